"""A campaign in an earlier format is read as it is, and rewritten only when it is played on."""

import shutil

import pytest

from apocrypha_tui.cli import main
from apocrypha_tui.core.changes import diff
from apocrypha_tui.core.entry import Highlight
from apocrypha_tui.core.model import replace
from apocrypha_tui.core.refusal import Refusal
from apocrypha_tui.features.history.views.summaries import summaries_of
from apocrypha_tui.storage.campaign import Campaign
from apocrypha_tui.storage.checking.check import examine, rescue
from apocrypha_tui.storage.folder import Folder
from apocrypha_tui.storage.search_index import index_steps
from apocrypha_tui.storage.sessions.endings import followed_by
from apocrypha_tui.storage.sessions.file_format import Damaged, session_text
from apocrypha_tui.storage.upgrade.formats import FORMAT, upgrade
from apocrypha_tui.storage.upgrade.ids import give_ids
from apocrypha_tui.wiring import GAMES
from tests.storage.sync.laptops import two_laptops
from tests.storage.test_full_disk import room_for
from tests.storage.upgrade.earlier_formats import SAVED, copy_into
from tests.support import ROOT


@pytest.fixture(params=SAVED)
def old(request):
    return request.param


@pytest.fixture(params=GAMES)
def folder(request, library, old):
    return copy_into(library, request.param, old)


def files(folder):
    paths = folder.path.rglob("*.toml")
    return {path.relative_to(folder.path).as_posix(): path.read_bytes() for path in paths}


def formats(folder):
    return folder.manifest_format(), [folder.session(n).format for n in folder.sessions()]


def upgraded(system, opening, **entry):
    entry = {"n": 1, "lines": ["A headline"], **entry}
    upgrade(1, GAMES[system].game, opening, [entry])
    return entry


def test_reading_and_opening_rewrite_nothing(library, folder, tmp_path):
    before = files(folder)
    for command, *rest in (["show"], ["log"], ["recap"], ["check"], ["export", tmp_path / "out"]):
        argv = ["--data-dir", library.data_dir, command, folder.name, *rest]
        assert main([*map(str, argv)]) == 0
    with Campaign(folder, library) as campaign, pytest.raises(Refusal):
        campaign.send("roll Nobody")
    assert files(folder) == before


def test_the_first_entry_backs_up_and_rewrites_the_latest_session_and_the_manifest(
    library, folder, old
):
    before, entries = files(folder), folder.journal().entries
    with Campaign(folder, library) as campaign:
        added = [campaign.send("note -- One"), campaign.send("note -- Two")]
        (notice,) = campaign.notices
    assert str(folder.path / "backups") in notice
    assert formats(folder) == (FORMAT, [old] * 4 + [FORMAT])
    assert folder.journal().entries == entries + added
    after = files(folder)
    for stem in ("campaign", "session-005"):
        after[f"{stem}.toml"] = after.pop(f"backups/{stem}.format-{old}.toml")
    assert after == before


def test_a_session_that_is_played_on_still_says_which_ending_it_follows(library, folder):
    path = folder.session_path(5)
    mark = followed_by(path)
    for line in ("note -- One", "undo", "session start"):
        with Campaign(folder, library) as campaign:
            assert campaign.notices == []
            campaign.send(line)
        found = examine(folder, GAMES)
        assert (followed_by(path), found.faults, found.forks.open) == (mark, [], [])


@pytest.mark.parametrize("old", [2])
def test_play_in_the_old_format_on_another_computer_can_be_kept_too(library, folder, old):
    a, b = two_laptops(library, folder)
    a.play("note -- on A")
    b.play("note -- on B")
    path = b.path / "session-005.toml"
    path.write_bytes(path.read_bytes().replace(b"format = %d" % FORMAT, b"format = %d" % old, 1))
    a.receive(b, path.name, "session-005 2.toml")
    a.keep("both")
    assert (a.texts[-2:], a.forks, a.folder.session(5).format) == (["on A", "on B"], [], FORMAT)


def test_a_new_session_leaves_the_last_one_in_its_format(library, folder, old):
    with Campaign(folder, library) as campaign:
        campaign.send("session start")
        campaign.send("note -- One")
    assert formats(folder) == (FORMAT, [old] * 5 + [FORMAT])


def test_a_renaming_keeps_the_format_and_an_upgrade_keeps_the_new_name(library, folder, old):
    with Campaign(folder, library) as campaign:
        library.rename(folder, "Pepper")
        assert folder.manifest_format() == old
        campaign.send("note -- One")
    assert library.find("Pepper").manifest_format() == FORMAT


def test_wherever_the_disk_fills_an_upgrade_loses_nothing_and_is_tried_again(library, folder):
    before, journal = files(folder), folder.journal()
    rewritten = len(session_text(journal.opening, journal.entries).encode())
    with Campaign(folder, library) as campaign:
        for room in (0, 100, len(before["session-005.toml"]), rewritten - 1, rewritten + 9):
            with room_for(room), pytest.raises(Refusal, match="Not saved"):
                campaign.send("note -- One")
            assert folder.journal().entries == journal.entries
            assert {*before.values()} <= {*files(folder).values()}
        campaign.send("note -- One")
    assert folder.journal().entries[-1].text == "One"
    assert len([*(folder.path / "backups").iterdir()]) == 2


def test_a_session_too_large_to_upgrade_is_left_for_the_next(library, folder, monkeypatch):
    before = files(folder)
    monkeypatch.setattr(
        "apocrypha_tui.storage.session_writer.SESSION_LIMIT", len(before["session-005.toml"])
    )
    with Campaign(folder, library) as campaign:
        with pytest.raises(Refusal, match="session start"):
            campaign.send("note -- One")
        assert files(folder) == before
        assert campaign.send("session start").lines[0] == "Session 6 begins"


def test_an_old_copy_that_a_sync_tool_puts_back_is_upgraded_again(library, folder):
    path = folder.session_path(5)
    original = path.read_bytes()
    with Campaign(folder, library) as campaign:
        campaign.send("note -- One")
        path.write_bytes(original)
        with pytest.raises(Refusal, match="changed outside"):
            campaign.send("note -- Two")
        campaign.send("note -- Two")
        assert folder.journal().entries == campaign.bus.journal.entries
    assert folder.session(5).format == FORMAT


def test_the_quick_index_agrees_with_a_full_reading(folder, monkeypatch):
    wanted = [summaries_of(journal) for journal in folder.journals([])]
    assert any(summary.alerts for summaries in wanted for summary in summaries)
    monkeypatch.delattr("apocrypha_tui.storage.folder.Folder.journal")
    for number, summaries in enumerate(wanted, 1):
        steps = index_steps(folder, number, folder.rewordings())
        with pytest.raises(StopIteration) as finished:
            while True:
                next(steps)
        assert finished.value.value.summaries == summaries


def test_a_rescue_keeps_the_facts_of_the_whole_entries(library, folder, old):
    path, entries = folder.session_path(2), folder.journal(2).entries
    path.write_text(path.read_text("utf-8").replace(f"format = {old}", "format = ?"), "utf-8")
    copy = rescue(library, examine(folder, GAMES))
    assert [e.highlights for e in copy.journal(2).entries] == [e.highlights for e in entries]
    assert examine(copy, GAMES).faults == []


@pytest.mark.parametrize("value", ['"x"', "[1]", "3", "{ a = 1 }"])
def test_a_damaged_field_is_still_named(folder, value):
    path = folder.session_path(5)
    text = path.read_text("utf-8").replace("\nn = 1\n", f"\nn = 1\nhighlights = {value}\n")
    path.write_text(text, "utf-8")
    with pytest.raises(Damaged, match=r"line .*highlights"):
        folder.journal()


@pytest.mark.parametrize("old", [1])
def test_format_1_gives_the_facts_that_the_same_play_records_now(folder):
    """The first two sessions are those of the demo, as 0.1.0 played them, with no cards."""
    demo = folder.read(folder.files.example, GAMES)
    added_since = "card", "ally", "pc_secret", "track", "item"
    for number in (1, 2):
        play = [e for e in demo.journal(number).entries if not e.kind.startswith(added_since)]
        place = {entry.n: n for n, entry in enumerate(play, 1)}
        for then, now in zip(folder.journal(number).entries, play, strict=True):
            roll = now.roll and replace(now.roll, entry=place[now.roll.entry])
            assert (then.roll, then.strained, then.seat) == (roll, now.strained, now.seat)
            assert {*then.defeated} <= {*now.defeated}
            assert bool(then.defeated) == bool(now.defeated) or now.amends
            # A level-up had no line of its own then.
            was, is_now = ([(e.lines[m.line], m.role) for m in e.marked] for e in (then, now))
            assert was == [mark for mark in is_now if "has a LEVEL UP" not in mark[0]]


@pytest.mark.parametrize(
    ("statement", "wanted"),
    [
        ("Wolf Pack was defeated", Highlight(subject="Wolf Pack", deed="was defeated", vague=True)),
        (
            "Wolf died: Bravely: alone",
            Highlight(subject="Wolf", deed="died", words="Bravely: alone"),
        ),
        ("Time passed: A week", Highlight(deed="Time passed: A week")),
    ],
)
def test_a_highlight_is_split_after_the_longest_name(statement, wanted):
    opening = {"foes": [{"id": 1, "name": "Wolf"}, {"id": 2, "name": "Wolf Pack"}]}
    (highlight,) = upgraded("aprpg", opening, highlights=[statement])["highlights"]
    assert Highlight(**highlight) == wanted


def test_the_ally_of_a_reveal_is_taken_out_of_its_mark():
    opening = {"last_roll": {"marks": ["reveal 3"]}}
    entry = upgraded("aprpg", opening, roll={"marks": ["luck", "reveal 12"]})
    assert entry["roll"] == {"marks": ["luck", "reveal"], "ally": 12}
    assert opening["last_roll"] == {"marks": ["reveal"], "ally": 3}


@pytest.mark.parametrize(
    ("asks", "kind", "values"),
    [
        ("accept a declaration", "declare", {}),
        ("raise the roll with Old Hand", "invoke", {"aspect": "Old Hand", "raises": True}),
        ("mark 2 Stress in place of Limp", "endure", {"severity": 2, "unstable": False}),
        ("mark 1 Stress in place of Unstable", "endure", {"severity": 1, "unstable": True}),
    ],
)
def test_a_request_that_was_kept_as_typed_words_becomes_a_command(asks, kind, values):
    request = {"who": 3, "asks": asks, "command": {"words": [[kind, False]], "text": "Please."}}
    entry = upgraded(
        "aprpg", {}, n=7, kind="request", changes=[{"path": "requests.0", "after": request}]
    )
    command = {"kind": kind, "values": {"who": 3, **values}, "text": "Please."}
    assert entry["changes"][0]["after"] == [{**request, "command": command, "number": 7}]


@pytest.mark.parametrize("old", [1])
@pytest.mark.parametrize("folder", ["aprpg"], indirect=True)
def test_a_wound_that_was_left_open_in_format_1_can_be_amended(library, folder):
    for later in folder.sessions()[2:]:
        folder.session_path(later).unlink()
    (folder.path / "house-rules.toml").unlink()
    path, entries = folder.session_path(2), folder.journal(2).entries
    luck = next(entry for entry in entries if entry.kind == "luck" and not entry.roll)
    after = folder.journal(2).table_after(luck.n)
    path.write_text(path.read_text("utf-8").split(f"[[entry]]\nn = {luck.n}\n")[0], "utf-8")
    with Campaign(folder, library) as campaign:
        who = next(who for who in after.characters if who.id in luck.who)
        campaign.send(f'luck "{who.name}" wound')
    assert [*diff(after.characters, folder.journal().table.characters)] == []
    assert folder.journal().table.wounds == after.wounds


def test_a_warning_is_marked():
    entry = upgraded("apocrypha", {}, lines=["Hag enters play", "warning: too hard"])
    assert entry["marked"] == [{"line": 1, "role": "warning"}]


def test_old_entries_of_one_second_all_get_ids_of_their_own():
    at = "2026-03-14T20:41:00+00:00"
    entries = [{"kind": "undo", "at": at, "command": {}} for _ in range(2_000)]
    give_ids(entries, 1)
    assert len({entry["id"] for entry in entries}) == len(entries)


def test_a_session_that_began_with_the_rewording_of_its_own_start_opens(library):
    saved = ROOT / "tests" / "fixtures" / "0.3.0" / "campaigns" / "the-night-line"
    folder = Folder.read(shutil.copytree(saved, library.campaigns_dir / saved.name), GAMES)
    path = folder.session_path(number := folder.latest())
    opening = path.read_text("utf-8").partition("[[entry]]")[0]
    entry = f"""[[entry]]
n = 1
at = 2026-03-14 20:41:00+00:00
kind = "reword"
lines = ["Reworded entry 1"]
flow = "aside"

[entry.command]
text = "Other words"
entry = 1

[entry.revision]
of = 1

[[entry.revision.versions]]
n = 1
at = 2026-03-14 20:41:00+00:00
kind = "session_start"
lines = ["Session {number} begins"]
text = "Other words"
players = "same"

[entry.revision.versions.command]

[entry.end]
of = "entry 1"
"""
    path.write_text(opening + entry, "utf-8")
    with Campaign(folder, library) as campaign:
        campaign.send("note -- On we go")
    lines = [entry.line for entry in folder.journal().entries]
    # Between the two, the table takes up the house rules that the lost entries had.
    assert (lines[0], lines[-1]) == (f"Session {number} begins — Other words", "Note — On we go")
