import json

import pytest

from apocrypha_tui.core.refusal import Refusal
from apocrypha_tui.features.history.views.summaries import Query, summaries_of
from apocrypha_tui.storage.search_index import index_steps
from tests.support import cli

TOLLKEEPER = 'foe add Toll standard vs 15 threshold 5 "Debts +2" ability Drown 1 deep'


def found(game, **filters):
    entries = game.bus.journal.entries
    hits = Query(**filters).hits(summaries_of(game.bus.journal))
    return [entries[card.n - 1].text or card.kind for card in hits]


def indexed(folder, session):
    steps, count = index_steps(folder, session, folder.rewordings()), 0
    try:
        while True:
            next(steps)
            count += 1
    except StopIteration as end:
        return end.value, count


@pytest.mark.parametrize(
    ("written", "typed"),
    [
        ("Éowyn's café", "EOWYN CAFE"),
        ("Eowyn", "éowyn"),
        ("Cafe\u0301", "café"),
        ("Straße", "strasse"),
        ("Søren of Łódź", "soren lodz"),
        ("ΟΔΟΣ Ёлка", "οδός елка"),
        ("Lise’s name", "lise's"),
        ("the bell rang", "rang   bell"),
        ("the bell rang", "“bell  rang"),
        ("a [bold] (.*) thing", "[bold] (.*)"),
    ],
)
def test_search_ignores_case_accents_order_and_spacing(apocrypha, written, typed):
    apocrypha.do(f"note -- {written}", "note -- Something else")
    assert found(apocrypha, text=typed) == [written]


def test_double_quotes_find_a_phrase(apocrypha):
    apocrypha.do("note -- red door", "note -- door, red")
    assert found(apocrypha, text='"red door"') == ["red door"]


def test_filters_combine(apocrypha):
    apocrypha.do("roll Mira dice 12 9 -- a", "roll Ode dice 12 9 -- b", "roll Ode dice 1 2 -- c")
    assert found(apocrypha, who=2, kind="roll") == ["b", "c"]
    assert found(apocrypha, outcome="success_hope") == ["a", "b"]
    assert found(apocrypha, who=2, outcome="success_hope") == ["b"]


def test_a_kind_covers_whatever_caused_it(apocrypha, aprpg):
    apocrypha.do(
        TOLLKEEPER, "ability Toll Drown Mira Keeper -- a", "stress Ode Bell light free -- b"
    )
    apocrypha.do("note -- c", "secret -- d", "clock add Dawn 4 hidden -- e", "undo")
    assert found(apocrypha, kind="stress") == ["a", "b"]
    assert found(apocrypha, kind="note") == ["c", "d"]
    assert found(apocrypha, kind="secret") == ["d", "e"]
    aprpg.do("foe add Ghoul takes 3 deals 1", "attack Dell strong at Ghoul dice 3 3 -- f")
    assert found(aprpg, kind="roll") == found(aprpg, kind="harm") == ["f"]


def test_hiding_what_was_undone_hides_the_undo_too_but_not_what_was_redone(apocrypha):
    apocrypha.do("note -- gone", "undo", "note -- back", "undo", "redo")
    assert found(apocrypha, undone=False) == ["pc_add", "pc_add", "back"]


def test_an_entry_belongs_to_the_scene_that_stood_open(apocrypha):
    apocrypha.do("scene start -- Slip?", "undo", "scene start -- One?", "session start")
    apocrypha.do("scene end -- Yes", "note -- Between", "scene start -- Two?")
    first, second = (summaries_of(apocrypha.folder.journal(n)) for n in (1, 2))
    assert [card.scene for card in first[2:]] == [None, None, (1, "One?")]
    assert [card.scene for card in second] == [(0, "One?"), (0, "One?"), None, (1, "Two?")]


@pytest.mark.parametrize("system", ["apocrypha", "aprpg"])
def test_skimming_a_file_in_pieces_gives_the_same_cards_as_reading_it(library, system, monkeypatch):
    folder = library.install_example(system)
    read = {n: summaries_of(folder.journal(n)) for n in folder.sessions()}
    monkeypatch.setattr("apocrypha_tui.storage.sessions.file_format._PIECE", 2_000)
    monkeypatch.setattr(type(folder), "journal", None)
    for session, cards in read.items():
        index, steps = indexed(folder, session)
        assert index.summaries == cards
        assert steps > 5


@pytest.mark.parametrize(
    "edit",
    [
        lambda text: "\ufeff" + text.replace("\n", "\r\n"),
        lambda text: text.replace("[[entry]]", "  [[ entry ]]"),
        lambda text: text + '\n[[entry]]\nn = 4\nkind = "no',
        lambda text: text.replace("ferry", "fer\\u001bry"),
    ],
)
def test_a_file_as_an_editor_or_a_crash_leaves_it_is_searched_like_a_clean_one(apocrypha, edit):
    apocrypha.do("note -- The ferry", "session start")
    path, clean = apocrypha.folder.session_path(1), indexed(apocrypha.folder, 1)[0]
    path.write_bytes(edit(path.read_text("utf-8")).encode())
    assert indexed(apocrypha.folder, 1)[0] == clean


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ('text = "The ferry"', 'text = "The ferry'),
        ('text = "The ferry"', "text = 4"),
        ("n = 3", "n = 7"),
        ('kind = "note"', "kind = [1]"),
        ("at = 2026-03-14 20:41:00+00:00", 'at = "dusk"'),
        ('"Note",', "4,"),
    ],
)
def test_a_damaged_session_is_refused_by_its_line(apocrypha, old, new):
    apocrypha.do("note -- The ferry", "session start")
    path = apocrypha.folder.session_path(1)
    path.write_text(path.read_text("utf-8").replace(old, new), "utf-8")
    with pytest.raises(Refusal, match=r"session-001.toml.* line \d+"):
        indexed(apocrypha.folder, 1)


def test_the_command_line_has_the_same_filters(apocrypha):
    apocrypha.do("scene start -- Cross?", "roll Mira dice 12 9 -- Row", "roll Ode dice 12 9")
    apocrypha.do("roll Mira dice 12 9 -- Slip", "undo", "session start", "roll Mira dice 1 2")
    filters = ["--character", "mira", "--kind", "Roll", "--outcome", "Success with Hope"]
    heading, scene, kept, undone = cli(
        apocrypha.library, "log", "Salt", *filters
    ).stdout.splitlines()
    assert (heading, scene) == ("Session 1 · 2026-03-14", "  (Scene 1: Cross?)")
    assert kept.endswith("— Row")
    assert undone.startswith("  20:41 [undone] Mira")
    run = cli(apocrypha.library, "log", "Salt", "--search", "MIRA rolls", "--hide-undone", "--json")
    assert [(e["session"], e["n"]) for e in map(json.loads, run.stdout.splitlines())] == [
        (1, 4),
        (2, 2),
    ]


def test_the_command_line_finds_a_character_who_has_left(apocrypha):
    apocrypha.do("session start", "roll Ode -- Last words", "pc remove Ode")
    assert "Last words" in cli(apocrypha.library, "log", "Salt", "--character", "ode").stdout


@pytest.mark.parametrize(
    ("flag", "remedy"),
    [("--kind", "roll, stress"), ("--outcome", "full_success"), ("--character", "Dell or Kit")],
)
def test_an_unknown_filter_lists_the_known_ones(aprpg, flag, remedy):
    run = cli(aprpg.library, "log", "Night", flag, "nonsense")
    assert (run.returncode, run.stdout) == (1, "")
    assert remedy in run.stderr


def test_the_command_line_reports_a_damaged_session_and_prints_the_rest(apocrypha):
    apocrypha.do("session start", "note -- Still here")
    apocrypha.folder.session_path(1).write_text("format = [")
    run = cli(apocrypha.library, "log", "Salt")
    assert run.returncode == 1
    assert "Still here" in run.stdout
    assert "session-001.toml" in run.stderr
