"""A folder that is moved, a session that is missing, and a number that is past its cap."""

import re
import sys

import pytest

from apocrypha_tui.cli import main
from apocrypha_tui.features.history.views.search import Search
from apocrypha_tui.features.history.views.statistics import StatisticsReader
from apocrypha_tui.storage.checking.check import examine
from apocrypha_tui.wiring import GAMES


@pytest.mark.skipif(sys.platform == "win32", reason="Windows cannot move a folder that is in use")
@pytest.mark.parametrize("to", ["campaigns/brine", "elsewhere"])
def test_a_folder_that_is_moved_during_play_never_becomes_two(apocrypha, to):
    path = apocrypha.folder.path
    moved = path.rename(apocrypha.library.data_dir / to)
    for line in ("fear 4", "session start"):
        assert "renamed or moved" in apocrypha.refused(line)
    assert not path.exists()
    moved.rename(path)
    apocrypha.do("fear 4")
    assert apocrypha.campaign.notices == []


@pytest.fixture
def without_second(apocrypha):
    apocrypha.do(*["session start"] * 3)
    apocrypha.folder.session_path(2).unlink()
    return apocrypha


@pytest.mark.parametrize("command", ["log", "log --session 2", "recap", "export {out}"])
def test_the_command_line_says_that_a_session_is_missing(without_second, command, tmp_path, capsys):
    verb, *rest = (word.format(out=tmp_path / "out") for word in command.split())
    main(["--data-dir", str(without_second.library.data_dir), verb, "Salt", *rest])
    assert "session-002.toml is missing" in capsys.readouterr().err


def test_an_export_spares_the_earlier_journal_of_a_missing_session(apocrypha, tmp_path):
    apocrypha.do("session start", "session start")
    export = [
        "--data-dir",
        str(apocrypha.library.data_dir),
        "export",
        "Salt",
        str(tmp_path / "out"),
    ]
    main(export)
    apocrypha.folder.session_path(2).unlink()
    main(export)
    assert [*(tmp_path / "out").rglob("session-002.md")]


def test_search_and_statistics_say_that_a_session_is_missing(without_second):
    campaign = without_second.campaign
    for reader in (Search(campaign), StatisticsReader(campaign)):
        assert reader.warning == "The file of session 2 is missing."
        assert "session-002.toml" in str(reader.why_skipped().content(""))


PAST_CAPS = [
    ("apocrypha", ["hope Mira 4"], "hope", "Mira Voss's Hope is 99/6"),
    ("apocrypha", ["fear 4"], "fear", "Fear is 99/12"),
    ("apocrypha", ["stress Mira Smuggler light"], "light", "Smuggler is 99/3"),
    ("apocrypha", ["clock add Dawn 6", "clock tick Dawn"], "filled", "Dawn is 99/6"),
    ("aprpg", ["correct Dell harm 2"], "harm", "Dell's Harm is 99/7"),
    ("aprpg", ["stress Dell 2"], "stress", "Dell's Stress is 99/7"),
    ("aprpg", ["correct Dell luck 3"], "luck", "Dell's Luck is 99/8"),
    ("aprpg", ["correct Dell xp 3"], "xp", "Dell's Experience is 99/5"),
]


@pytest.mark.parametrize("where", ["an entry", "the opening"])
@pytest.mark.parametrize(("system", "script", "field", "told"), PAST_CAPS)
def test_a_number_past_its_cap_is_a_fault_by_line(request, system, script, field, told, where):
    game = request.getfixturevalue(system)
    game.do(*script, *(["session start"] if where == "the opening" else []), "note -- later")
    game.campaign.close()
    path = game.folder.session_path(game.table.session)
    gives = rf'{field}", .*after = ' if where == "an entry" else rf"\b{field} = "
    text = re.sub(rf"({gives})\d+", r"\g<1>99", path.read_text("utf-8"), count=1)
    path.write_text(text, "utf-8")
    line = text.count("\n", 0, re.search(f"{gives}99", text).start()) + 1
    found = examine(game.folder, GAMES)
    assert [f"line {line}: " in str(f) and told in str(f) for f in found.faults] == [True]
    game.reopen()
    assert (found.forks.open, game.campaign.notices) == ([], [])


def correct_named_lines(game, fault, wrong, right):
    """Do as the message says."""
    for name, line in re.findall(r"(session-\d+\.toml), line (\d+)", str(fault)):
        lines = (path := game.folder.path / name).read_text("utf-8").split("\n")
        assert wrong in lines[int(line) - 1]
        lines[int(line) - 1] = lines[int(line) - 1].replace(wrong, right)
        path.write_text("\n".join(lines), "utf-8")


@pytest.mark.parametrize(
    "later",
    [
        [],
        ["fear 4"],
        ["undo"],
        ["retract 3"],
        ["replace 3 with fear 2"],
        ["fear 4", "undo", "redo"],
        ["session start", "session start", "fear 4"],
    ],
    ids=str,
)
def test_a_number_past_its_cap_is_a_fault_until_the_named_lines_are_corrected(apocrypha, later):
    apocrypha.do("fear 4")
    line = edit_after(apocrypha, "fear", "99")
    apocrypha.reopen()
    apocrypha.do(*later, "note -- later")
    apocrypha.campaign.close()
    faults = examine(apocrypha.folder, GAMES).faults
    assert f"line {line}: Fear is 99/12" in str(faults[0]) and "in an editor" in str(faults[0])
    for fault in faults:
        correct_named_lines(apocrypha, fault, "= 99", "= 4")
    found = examine(apocrypha.folder, GAMES)
    assert (found.faults, found.forks.open) == ([], [])


@pytest.mark.parametrize("value", ["99", "-7", '"banana"'])
def test_a_covered_value_is_a_fault_though_the_next_entry_starts_from_it(apocrypha, value):
    apocrypha.do("fear 3", "fear 5")
    line, path = edit_after(apocrypha, "fear", value), apocrypha.folder.session_path(1)
    path.write_text(path.read_text("utf-8").replace("before = 3", f"before = {value}"), "utf-8")
    (fault,) = examine(apocrypha.folder, GAMES).faults
    assert f"line {line}: " in str(fault)
    correct_named_lines(apocrypha, fault, f"= {value}", "= 3")
    assert examine(apocrypha.folder, GAMES).faults == []


def test_a_number_within_the_house_rules_of_its_time_is_no_fault(apocrypha):
    apocrypha.house_rules("fear.max = 20\nhope.max = 9")
    apocrypha.do("fear 18", "hope Mira 9", "session start")
    apocrypha.house_rules("fear.max = 6")
    apocrypha.do("fear 2", "undo", "undo", "redo", "session start")
    assert examine(apocrypha.folder, GAMES).faults == []


def test_stress_that_outlasts_a_lower_cap_is_no_fault(apocrypha):
    apocrypha.do("fear 9", *["stress Mira Smuggler light"] * 3)
    apocrypha.house_rules("stress.max = 2")
    apocrypha.do("session start")
    assert examine(apocrypha.folder, GAMES).faults == []


def edit_after(game, field, value):
    """Give the first change to a field another value, as in an editor. Returns its line."""
    path = game.folder.session_path(1)
    text = path.read_text("utf-8")
    found = re.search(rf'{field}",[^\n]*? after = ([^ ]+)', text)
    path.write_text(text[: found.start(1)] + value + text[found.end(1) :], "utf-8")
    return text.count("\n", 0, found.start(1)) + 1


@pytest.mark.parametrize("value", ["99", "-7", '"banana"', "[]"])
@pytest.mark.parametrize(
    ("system", "script", "field"),
    [
        ("apocrypha", ["fear 4", "hope Mira 3", "fear 2"], "fear"),
        ("apocrypha", ["hope Mira 4", "hope Mira 2", "session start"], "hope"),
        ("apocrypha", ["clock add Dawn 6", "clock tick Dawn", "clock remove Dawn"], "filled"),
        ("aprpg", ["correct Dell harm 2", "undo"], "harm"),
    ],
)
def test_a_value_that_later_play_covers_is_a_fault_by_line(request, system, script, field, value):
    game = request.getfixturevalue(system)
    game.do(*script)
    table, line = game.table, edit_after(game, field, value)
    (fault,) = examine(game.folder, GAMES).faults
    assert f"session-001.toml, line {line}: " in str(fault) and "in an editor" in str(fault)
    game.reopen()
    assert game.table == table


def test_each_of_several_covered_values_is_named_once(apocrypha, capsys):
    apocrypha.do("fear 4", "hope Mira 4", "pause", "resume", "fear 2", "hope Mira 2")
    edits = {"fear": "-7", "hope": "99", "paused": '"banana"'}
    lines = [edit_after(apocrypha, field, value) for field, value in edits.items()]
    assert main(["--data-dir", str(apocrypha.library.data_dir), "check"]) == 1
    assert sorted(map(int, re.findall(r"line (\d+)", capsys.readouterr().out))) == lines


def test_a_covered_value_inside_a_new_sheet_is_named_by_its_own_line(apocrypha):
    apocrypha.do('pc add Tam "A +2" "B +1" "C +1"', "pc remove Tam")
    path = apocrypha.folder.session_path(1)
    before, _, after = path.read_text("utf-8").partition('name = "Tam"\nhope = ')
    path.write_text(f'{before}name = "Tam"\nhope = -{after}', "utf-8")
    (fault,) = examine(apocrypha.folder, GAMES).faults
    assert f"line {len(before.splitlines()) + 2}: characters.2.hope" in str(fault)
