"""Two computers go on from the same files, and a sync tool brings them together."""

import re
import shutil
import subprocess

import pytest

from apocrypha_tui.core.refusal import Refusal
from apocrypha_tui.storage import folder
from apocrypha_tui.storage.sync import copies
from tests.frontends.tui.pilot import Screen, launcher_on
from tests.storage.sync.laptops import CONFLICT_NAMES, two_laptops
from tests.storage.upgrade.earlier_formats import copy_into

FIRST, SECOND, COPY = "session-001.toml", "session-002.toml", "session-001 2.toml"
LEVEL_UP = 'levelup Mira new "Ferry Pilot" -- She crossed the marsh.'


@pytest.fixture
def late_level(laptops):
    """B began session 2 before it had heard that Mira gained a level in session 1."""
    a, b = laptops
    a.play(LEVEL_UP, "session end")
    b.play("session start", "roll Ode Bell dice 9 4 -- on B")
    b.receive(a, FIRST)
    return b


@pytest.fixture
def conflict(laptops):
    a, b = laptops
    a.play("fear 7 -- on A")
    b.play("hope Ode 5 -- on B")
    b.receive(a, FIRST, COPY)
    return b


def test_a_session_that_follows_another_ending_is_named_at_opening_and_by_check(late_level, check):
    assert "Session 2 does not start where session 1 ended" in late_level.open().notices[0]
    status, said = check(late_level)
    assert (status, "sound" in said) == (1, False)
    assert "level 1→2" in said
    assert "She crossed the marsh" in said


def test_the_later_session_is_played_on_top_with_its_dice(late_level, check):
    roll = late_level.table.last_roll
    assert check(late_level, "--keep", "both")[0] == 0
    assert (late_level.table.characters[0].level, late_level.table.session) == (2, 2)
    assert late_level.table.last_roll.dice == roll.dice
    assert late_level.texts == ["She crossed the marsh.", "on B"]
    assert late_level.open().notices == []


@pytest.mark.parametrize(("side", "left"), [("table", "She crossed"), ("other", "on B")])
def test_the_side_that_is_not_chosen_is_kept_and_not_asked_about_again(late_level, side, left):
    late_level.keep(side)
    assert late_level.table.characters[0].level == (1 if side == "table" else 2)
    assert left not in " ".join(late_level.texts)
    aside = (late_level.path / "backups" / "set-aside").glob("*.toml")
    assert any(left in file.read_text("utf-8") for file in aside)
    assert (late_level.forks, late_level.open().notices) == ([], [])


def test_a_fork_further_back_is_noticed_at_opening(laptops):
    a, b = laptops
    a.play("note -- on A")
    b.play("session start", "session start", "session start")
    b.receive(a, FIRST)
    assert "where session 1 ended" in b.open().notices[0]


def test_opening_a_sound_campaign_reads_only_its_latest_session(laptops, monkeypatch):
    a, _ = laptops
    a.play(*["note -- x", "session start"] * 5)
    read, read_session = [], folder.read_session
    monkeypatch.setattr(copies, "parse_session", None)
    monkeypatch.setattr(
        folder,
        "read_session",
        lambda path, game: read.append(path.name) or read_session(path, game),
    )
    a.open()
    assert read == ["session-006.toml"]


def test_a_fork_that_arrives_during_play_is_told_once_and_play_goes_on(laptops):
    a, b = laptops
    a.play("note -- on A")
    b.open().send("session start")
    b.receive(a, FIRST)
    for line in ("fear 4", "fear 5"):
        b.campaign.send(line)
    assert ["does not start where" in notice for notice in b.campaign.notices] == [True]


def test_an_ending_that_has_yet_to_arrive_is_told_until_it_does(laptops, check):
    a, b = laptops
    a.play("fear 7", "session start")
    b.receive(a, SECOND)
    assert "Fear 1→7" in check(b)[1]
    b.receive(a, FIRST)
    assert check(b)[0] == 0


def test_correcting_a_text_by_hand_makes_no_fork(laptops):
    a, _ = laptops
    a.play("note -- The bel", "session start", "note -- The fery")
    for path in (a.path / FIRST, a.path / SECOND):
        data = path.read_bytes().replace(b"bel", b"bell").replace(b"fery", b"ferry")
        path.write_bytes(data.replace(b"\n", b"\r\n"))
    assert (a.forks, a.open().notices) == ([], [])


@pytest.mark.parametrize("system", ["apocrypha", "aprpg"])
def test_sessions_of_format_1_are_compared_by_their_tables(library, system):
    a, b = two_laptops(library, copy_into(library, system))
    assert a.forks == []
    a.play("clock add Dawn 6")
    b.play("session start", "note -- on B")
    later = b.path / "session-006.toml"
    later.write_bytes(re.sub(rb"follows = .*\n", b"", later.read_bytes()))
    b.receive(a, "session-005.toml")
    assert "does not start where session 5 ended" in b.open().notices[0]
    b.keep("both")
    assert (b.table.clocks[-1].name, b.texts[-1], b.forks) == ("Dawn", "on B", [])


@pytest.mark.parametrize("tool", CONFLICT_NAMES)
def test_a_conflict_copy_is_known_by_what_it_holds(laptops, check, tool):
    a, b = laptops
    a.play("fear 7 -- on A")
    b.play("hope Ode 5 -- on B")
    b.receive(a, FIRST, name := CONFLICT_NAMES[tool].format(stem="session-001", n=2))
    status, said = check(b)
    assert status == 1
    assert all(words in said for words in (name, "on A", "on B", "Fear 1→7"))
    assert name in b.open().notices[0]


def test_a_copy_that_holds_nothing_new_is_no_fault(laptops, check):
    a, b = laptops
    b.play("fear 3")
    b.receive(a, FIRST, COPY)
    (b.path / "map.png").write_bytes(b"\x89PNG\0")
    (b.path / "ideas.toml").write_text("villain = 'the miller'")
    status, said = check(b)
    assert (status, said.count("nothing new"), b.open().notices) == (0, 1, [])


def test_a_copy_that_cannot_be_read_is_named_until_it_is_set_aside(conflict, check):
    (conflict.path / COPY).write_text("format = 2\n[opening]\nsession = 1\nfear = ")
    assert f"{COPY} is a copy of a session, and cannot be read" in check(conflict)[1]
    assert check(conflict, "--keep", "table")[0] == 0


def test_only_what_a_side_has_added_since_it_was_settled_is_asked_about(laptops, conflict):
    conflict.keep("table")
    laptops[0].play("note -- more on A")
    conflict.receive(laptops[0], FIRST, "session-001 3.toml")
    assert [entry.text for entry in conflict.forks[0].entries] == ["more on A"]


@pytest.mark.parametrize("is_open", [True, False])
def test_play_that_a_sync_tool_wrote_over_is_a_side(laptops, is_open):
    a, b = laptops
    b.open().send("note -- on B")
    if not is_open:
        b.close()
    a.play("note -- on A")
    b.receive(a, FIRST)
    if is_open:
        with pytest.raises(Refusal, match="Not done"):
            b.campaign.send("fear 4")
    assert "1 action" in b.open().notices[0]
    b.keep("both")
    assert (b.texts, b.forks) == (["on B", "on A"], [])


def test_a_second_name_for_the_campaign_is_a_side(laptops, check):
    a, b = laptops
    a.library.rename(a.folder, "Brine")
    b.receive(a, "campaign.toml", "campaign-LAPTOP.toml")
    assert "name = Brine" in check(b)[1]
    b.keep("other")
    assert (b.folder.name, b.forks) == ("Brine", [])


@pytest.mark.parametrize(("side", "most"), [("table", 15), ("other", 20)])
def test_a_second_version_of_the_house_rules_is_a_side(laptops, check, side, most):
    _, b = laptops
    (b.path / "house-rules.toml").write_text("fear.max = 15")
    (b.path / "house-rules 2.toml").write_text("[fear]\nmax = 20")
    assert "fear.max = 20" in check(b)[1]
    b.keep(side)
    assert (b.open().bus.rules.fear.max, b.forks) == (most, [])
    assert b.holds("max = 15")
    assert b.holds("max = 20")


@pytest.fixture(params=[[], ["--diff3"]])
def marked(laptops, tmp_path, request):
    if not shutil.which("git"):
        pytest.skip("git is not installed")
    a, b = laptops
    base = shutil.copy(b.path / FIRST, tmp_path / "base")
    a.play("roll Mira Smuggler dice 10 4 -- on A", "note -- more on A")
    b.play("hope Ode 5 -- on B")
    merge = ["git", "merge-file", *request.param, b.path / FIRST, base, a.path / FIRST]
    assert subprocess.run(merge).returncode > 0
    b.lose_record()
    return b


def test_the_markers_of_git_are_named_and_each_side_is_rescued(marked, check):
    with pytest.raises(Refusal, match=r"line \d+: git has left conflict markers"):
        marked.open()
    assert "second side" in check(marked, "--rescue")[1]
    journals = (marked.library.find(name).journal() for name in ("salt-rescued", "salt-rescued-2"))
    texts = [[entry.text for entry in journal.entries if entry.text] for journal in journals]
    assert texts == [["on B"], ["on A", "more on A"]]


def test_both_sides_of_the_markers_can_be_kept(marked, check):
    assert check(marked, "--keep", "both")[0] == 0
    assert marked.texts == ["on A", "more on A", "on B"]


@pytest.mark.parametrize(
    ("name", "first", "second"),
    [
        ("campaign.toml", 'name = "Salt"', 'name = "Brine"'),
        ("house-rules.toml", "", "fear.max = 20"),
    ],
)
def test_markers_in_the_settings_are_two_sides_too(laptops, check, name, first, second):
    _, b = laptops
    rest = 'format = 2\nsystem = "apocrypha"\n' if first else ""
    (b.path / name).write_text(
        f"{rest}<<<<<<< HEAD\n{first}\n=======\n{second}\n>>>>>>> main\n", "utf-8"
    )
    assert "git has left conflict markers" in check(b)[1]
    assert check(b, "--keep", "other")[0] == 0
    assert (b.path / name).read_text("utf-8") == f"{rest}{second}\n"


def test_check_does_not_settle_a_campaign_that_is_open(conflict, check):
    conflict.open()
    status, said = check(conflict, "--keep", "other")
    assert (status, "is open in" in said, conflict.texts) == (1, True, ["on B"])


def test_the_gm_compares_the_sides_and_chooses_from_the_cue(conflict):
    launcher = launcher_on(conflict.library)
    launcher.open(conflict.folder)
    with Screen(launcher) as gm:
        assert "two sides" in gm.screen
        page = gm.press("<enter>").screen
        assert "on A" in page
        assert "on B" in page
        assert "Keep both" in gm.press("<enter>").screen
        assert "two sides" not in gm.press("b").screen
    assert conflict.texts == ["on A", "on B"]


def test_a_choice_that_is_put_off_does_not_hide_the_other_cues(conflict):
    conflict.play("session end")
    launcher = launcher_on(conflict.library)
    launcher.open(conflict.folder)
    with Screen(launcher) as gm:
        assert "start session 2" in gm.press("<enter>").press("<enter>").press("l").screen


def test_a_session_that_missed_a_choice_made_further_back_is_noticed(laptops):
    a, b = laptops
    a.play("fear 7")
    b.play("session start", "session start", "note -- on B")
    stale = (b.path / "session-003.toml").read_bytes()
    b.receive(a, FIRST)
    b.keep("both")
    (b.path / "session-003.toml").write_bytes(stale)
    assert "does not start where session 2 ended" in b.open().notices[0]
    b.keep("table")
    b.keep("both")
    assert (b.table.fear, b.texts, b.forks) == (7, ["on B"], [])


@pytest.mark.parametrize("arrival", ["conflict copy", "renamed over", "written in place"])
def test_an_idle_app_tells_of_a_fork_and_leaves_the_files_alone(laptops, monkeypatch, arrival):
    monkeypatch.setattr("apocrypha_tui.frontends.tui.screens.gm_table._SECONDS_BETWEEN_LOOKS", 0.01)
    a, b = laptops
    a.play("fear 7 -- on A")
    b.play("hope Ode 5 -- on B")
    launcher = launcher_on(b.library)
    launcher.open(b.folder)
    with Screen(launcher) as gm:
        if arrival == "written in place":
            shutil.copyfile(a.path / FIRST, b.path / FIRST)
        else:
            b.receive(a, FIRST, COPY if arrival == "conflict copy" else FIRST)
        arrived = (b.path / FIRST).read_bytes()
        gm.wait_for("The saves have two sides")
        assert "1 action" in gm.said and (b.path / FIRST).read_bytes() == arrived
        gm.press("<enter><enter>b")
    assert (b.texts[-2:], b.forks) == (["on A", "on B"], [])


@pytest.mark.parametrize(("side", "sessions"), [("both", [1, 2, 3]), ("table", [1, 3])])
def test_a_missing_session_is_offered_back_from_its_spare_copy(laptops, side, sessions):
    a, _ = laptops
    a.play("session start", "note -- Second", "session start")
    (a.path / SECOND).unlink()
    assert "The file of session 2 is missing" in a.open().notices[0]
    a.keep(side)
    assert (a.folder.sessions(), a.forks) == (sessions, [])
    assert ("Second" in a.texts) == (side == "both")


def test_other_play_in_a_session_whose_file_is_missing_is_a_side(laptops):
    a, b = laptops
    a.play("session start", "note -- on A", "session start")
    b.play("session start", "note -- on B")
    b.receive(a, "session-003.toml")
    (b.path / SECOND).unlink()
    b.keep("both")
    assert b.texts == ["on B"]


def test_the_table_is_not_played_again_across_a_missing_session(laptops):
    a, b = laptops
    b.play("note -- Early, on B")
    a.play("session start", "fear 9", "session start", "note -- on A")
    (a.path / SECOND).unlink()
    a.lose_record()
    a.receive(b, FIRST, COPY)
    a.keep("both")
    assert (a.texts, a.table.fear) == (["on A", "Early, on B"], 9)
