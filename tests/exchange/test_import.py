"""What an import does to the table, and what it says."""

import shutil

import pytest

from apocrypha_tui.exchange.importing.importer import import_paths
from tests.exchange.files import (
    ADVENTURE,
    SAMPLES,
    exchange_of,
    import_into,
    refused,
    sample,
    saved,
    sheets,
    tried,
)
from tests.support import WINDOWS, cli

MIRA, WORLD = ADVENTURE / "characters" / "mira.md", ADVENTURE / "world.md"


@pytest.fixture
def playing(empty):
    """The sample adventure, with some play since its import."""
    import_into(empty, [ADVENTURE])
    empty.do("hope Mira 6", "fear 9", "foe enter Tollkeeper")
    return empty


def test_an_adventure_folder_brings_its_party_adversaries_and_fear(empty):
    import_into(empty, [ADVENTURE])
    mira, keeper = empty.table.characters[0], empty.table.foes[0]
    assert (empty.table.fear, mira.name, mira.level, mira.hope) == (4, "Mira Voss", 2, 3)
    assert mira.keywords[0].plain() == {
        "name": "Smuggler of the Salt Marsh",
        "modifier": 2,
        "origin": "Ten years of night crossings.",
        "applies": "Boats, tides, hidden cargo",
        "excludes": "The open sea, honest trade",
        "light": 1,
        "deep": [""],
    }
    assert mira.progression[0].deepened == "Sister's Keeper +1→+2"
    assert mira.notes.startswith("### Appearance\nSmall and weathered")
    assert (keeper.tier, keeper.difficulty, keeper.threshold) == ("standard", 15, 5)
    assert [(k.modifier, k.stress) for k in keeper.keywords] == [(2, 1), (2, 0), (1, 0)]
    assert [(a.name, a.cost, a.does) for a in keeper.abilities] == [
        ("Call In the Debt", 1, "light"),
        ("The water rises to the gunwales", 2, "story"),
    ]
    assert keeper.description == "A drowned clerk who still collects."
    assert keeper.notes == "He cannot refuse a correct account."


def test_what_came_in_can_be_played_with(playing):
    playing.do("roll Ode Bell at Tollkeeper dice 12 9", "ability Tollkeeper Call Ode Pardon")
    assert (playing.foe("The Tollkeeper")["stress"], playing.state["fear"]) == (3, 8)


def test_the_report_says_what_was_read_and_what_was_skipped(empty, tmp_path):
    folder = shutil.copytree(ADVENTURE, tmp_path / "adventure")
    for name in ("map.png", "shopping.md", "settings.toml", ".DS_Store"):
        (folder / name).write_text("colour = 'blue'")
    assert import_into(empty, [folder]) == [
        "Imported 2 characters, 2 adversaries, 2 cards, Fear and notes on the premise, history and "
        "world",
        *("Read adventure.md", "  Fear 1→4", "  notes on the premise (1 passage)"),
        *("Read history.md", "  notes on the history (2 passages)"),
        *("Read world.md", "  The Tollkeeper (waiting)", "  Reed Cutthroat (waiting)"),
        "  notes on the world (2 passages)",
        "  new in the notebook: The Marsh and The Eel Loft",
        "  line 14: Call In the Debt, for 1 Fear, deals light stress on 1 keyword",
        "  line 15: The water rises to the gunwales, for 2 Fear, is left to the story",
        "  line 26: prose that has no field is kept in the GM notes",
        *("Read characters/mira.md", "  Mira Voss", "Read characters/ode.md", "  Brother Ode"),
        "Skipped map.png: only .md and .toml files are read",
        "Skipped settings.toml: it has nothing to import",
        "Skipped shopping.md: it has no sheet or adversary. Name it to keep its prose as notes",
    ]


def test_an_import_is_one_step_of_undo_across_a_restart(empty):
    before = empty.table
    import_into(empty, [ADVENTURE])
    after = empty.table
    empty.reopen()
    assert empty.table == after
    empty.do("undo")
    assert empty.table == before
    empty.do("redo")
    assert empty.table == after


def test_prose_that_has_no_field_is_kept(empty):
    text = sample("mira.md").replace("## Tokens", "## Gear\n- A [map](map.md)\n## Tokens")
    assert tried(empty, "mira.md", text)[0].characters[0].notes.endswith("Gear\n- A [map](map.md)")
    assert tried(empty, "rumours.md", "The eels talk.")[0].lore.world == ("The eels talk.",)


def test_prose_longer_than_a_text_is_kept_in_passages(empty):
    text = "\n\n".join(f"Paragraph {n} {'of many words ' * 70}".strip() for n in range(50))
    passages = tried(empty, "history.md", text)[0].lore.history
    assert (len(passages), "\n\n".join(passages)) == (3, text)


def test_a_name_that_is_there_with_another_sheet_refuses_the_whole_import(playing):
    reason = refused(playing, SAMPLES / "foes.toml", ADVENTURE)
    assert "already has Mira Voss: add --replace" in reason


def test_a_name_is_the_same_in_any_case(playing):
    shouted = saved(playing, "m.md", sample("mira.md").replace("Mira Voss", "MIRA  VOSS"))
    assert "already has Mira Voss" in refused(playing, shouted)


def test_replacing_keeps_a_characters_place_and_an_adversary_in_play(playing):
    ids = [c.id for c in playing.table.characters]
    report = import_into(playing, [ADVENTURE], replace=True)
    assert "  Mira Voss is replaced: hope 6→3" in report
    assert [c.id for c in playing.table.characters] == ids
    assert (playing.table.fear, playing.foe("The Tollkeeper")["status"]) == (4, "in_play")


def test_keeping_brings_in_only_what_is_new(playing):
    before = playing.table
    report = import_into(playing, [ADVENTURE, SAMPLES / "foes.toml"], keep=True)
    assert (report[0], playing.table.fear) == ("Imported 1 adversary", 9)
    assert (sheets(playing.table)[:-1], playing.table.lore) == (sheets(before), before.lore)


def test_the_same_files_again_are_nothing_new(empty):
    import_into(empty, [ADVENTURE, MIRA])
    assert "nothing new" in refused(empty, ADVENTURE)


def test_changed_prose_is_added_unless_it_is_to_replace(playing):
    path = saved(playing, "history.md", "It was all a dream.")
    import_into(playing, [path])
    assert len(playing.table.lore.history) == 3
    import_into(playing, [path], replace=True)
    assert playing.table.lore.history == ("It was all a dream.",)


def test_two_files_that_disagree_on_one_name_are_both_named(empty):
    other = saved(empty, "character.md", sample("mira.md").replace("3/6", "5/6"))
    assert f"Mira Voss is given twice, differently, in {MIRA} and {other}" in refused(
        empty, MIRA, other
    )


@pytest.mark.parametrize(
    ("name", "old", "new", "warning"),
    [
        ("mira.md", "Keeper (+2)", "Keeper (+5)", "Sister's Keeper +5 is outside +1 to +3"),
        ("mira.md", "light, deep", "deep, deep", "carries -4 of stress"),
        ("ode.md", "(+2)", "(+3)", "a new character has keywords at +2, +1 and +1"),
        ("world.md", "**: 15", "**: 22", "difficulty 22 is outside the standard tier"),
        ("world.md", " (Cost: 1 Fear)", "", "has no cost, so it costs 1 Fear"),
    ],
)
def test_a_sheet_that_bends_the_rules_comes_in_with_a_warning(empty, name, old, new, warning):
    table, report = tried(empty, name, sample(name).replace(old, new))
    assert sheets(table)
    assert [warning in line for line in report.splitlines() if "warning:" in line] == [True]
    assert empty.bus.journal.entries[-2].lines[-1] == "1 warning"


def test_no_pool_comes_in_past_its_cap(empty):
    table, report = tried(empty, "mira.md", sample("mira.md").replace("3/6", "9/6"))
    assert (table.characters[0].hope, "Hope 9 is past the cap" in report) == (6, True)
    empty.house_rules("[fear]\nmax = 8")
    table, report = tried(empty, "adventure.md", "---\nfear: 11\n---")
    assert (table.fear, "Fear 11 is past the cap" in report) == (8, True)


def test_an_adversary_that_has_taken_all_it_can_comes_in_defeated(empty):
    table, _ = tried(empty, "world.md", sample("world.md").replace("Current: 1", "Current: 5"))
    assert [foe.status for foe in table.foes] == ["defeated", "waiting"]


def test_an_import_stops_at_the_limits_of_play(empty_aprpg):
    skills = "skills = {strong = 2, swift = 1, smooth = 0, sharp = -1}"
    party = "".join(f'[[character]]\nname = "P{n}"\n{skills}\n' for n in range(51))
    horde = "".join(
        f'[[foe]]\nname = "F{n}"\ntakes = 1\ndeals = 1\nstatus = "in play"\n' for n in range(201)
    )
    assert "At most 50" in refused(empty_aprpg, saved(empty_aprpg, "party.toml", party))
    assert "At most 200" in refused(empty_aprpg, saved(empty_aprpg, "horde.toml", horde))


def test_toml_gives_a_character_or_an_adversary_in_either_game(empty, empty_aprpg):
    dell = tried(empty_aprpg, "dell.toml", sample("dell.toml"))[0].characters[0]
    assert (dell.skills.smooth, dell.harm, dell.luck, len(dell.aspects)) == (-2, 2, 8, 3)
    ghoul = tried(empty_aprpg, "g.toml", 'name = "Ghoul"\ntakes = 3\ndeals = 2')[0].foes[0]
    assert (ghoul.takes, ghoul.deals, ghoul.status) == (3, 2, "waiting")
    text = 'name = "Tam"\n[[keywords]]\nname = "Runaway"\nmodifier = 2'
    tam = tried(empty, "tam.toml", text)[0].characters[0]
    assert (tam.hope, tam.keywords[0].name) == (1, "Runaway")
    hound = tried(empty, "foes.toml", sample("foes.toml"))[0].foes[0]
    assert (hound.threshold, hound.abilities[0].minion) == (3, "Brine Hound")


@pytest.mark.skipif(WINDOWS, reason="no file's name holds a control character there")
def test_a_files_name_cannot_drive_the_terminal(empty):
    assert "\x1b" not in tried(empty, "m\x1b[2J.md", sample("mira.md"))[1]


def test_the_command_line_reports_on_stdout_and_refuses_on_stderr(library, tmp_path):
    library.create("Salt")
    done = cli(library, "import", "salt", MIRA, WORLD)
    assert (done.returncode, done.stdout[:24], done.stderr) == (0, "Imported 1 character, 2 ", "")
    again = cli(library, "import", "salt", "--keep", WORLD)
    assert (again.returncode, again.stdout, again.stderr[:20]) == (1, "", "Nothing was imported")
    out = cli(library, "export", "salt", tmp_path / "out", "--players")
    assert (out.returncode, out.stdout[:29]) == (0, "Exported Salt for the players")


def test_the_report_marks_a_bent_rule_and_a_skipped_file_as_warnings(empty):
    saved(empty, "party/map.png", "")
    path = saved(empty, "party/mira.md", sample("mira.md").replace("3/6", "9/6"))
    report = import_paths(empty.campaign, exchange_of(empty.folder), [path.parent])
    assert [line.text.split()[0] for line in report if line.warning] == ["warning:", "Skipped"]
    assert empty.bus.journal.entries[-1].lines[-1] == "1 warning"
