"""Damage is refused by line or field, left as it is, and what is whole can be rescued."""

import re

import pytest

from apocrypha_tui.core.refusal import Refusal
from apocrypha_tui.storage.campaign import Campaign
from apocrypha_tui.storage.checking.check import examine, rescue
from apocrypha_tui.storage.folder import Folder
from apocrypha_tui.storage.sessions.file_format import Damaged
from apocrypha_tui.wiring import GAMES
from tests.frontends.tui.pilot import Screen, launcher_on

EVENING = ["note -- first", "roll Mira Smuggler dice 10 4", "fear 9", "note -- last", "hope Ode 5"]
# What is replaced in entry 4, with what, and a word of the explanation.
IN_AN_ENTRY = {
    "broken TOML": (b'kind = "roll"', b'kind "roll"', "TOML"),
    "not UTF-8": (b"rolls", b"r\xf6lls", "UTF-8"),
    "zeros": (b"rolls", bytes(40), "TOML"),
    "unknown field": (b'flow = "opens"', b'flaw = "opens"', "flaw"),
    "missing field": (b'kind = "roll"\n', b"", "kind"),
    "wrong type": (b"total = 16", b'total = "many"', "roll.total"),
    "unknown outcome": (b'"success_hope"', b'"victory"', "roll.outcome"),
    "wrong number": (b"n = 4\n", b"n = 40\n", "expected entry 4"),
    "no such character": (b"characters.0.hope", b"characters.7.hope", "does not fit"),
    "impossible value": (b"before = 1, after = 2", b"before = 1, after = -2", "hope"),
    "no end mark": (b'[entry.end]\nof = "entry 4"\n', b"", "end"),
}


def spoil(path, old, new):
    data = path.read_bytes()
    assert data.count(old) == 1
    path.write_bytes(data.replace(old, new))


def files(folder):
    return {file.name: file.read_bytes() for file in folder.path.glob("[!.]*")}


def rescued(game):
    before = files(game.folder)
    copy = rescue(game.library, examine(game.folder, GAMES))
    assert files(game.folder) == before
    assert examine(copy, GAMES).faults == []
    return copy


@pytest.fixture
def played(apocrypha):
    apocrypha.do(*EVENING)
    apocrypha.campaign.close()
    return apocrypha


@pytest.mark.parametrize("damage", IN_AN_ENTRY)
def test_damage_in_the_middle_is_refused_by_line_and_left_untouched(played, damage):
    old, new, word = IN_AN_ENTRY[damage]
    path = played.folder.session_path(1)
    lines = path.read_text("utf-8").splitlines()
    spoil(path, old, new)
    before = files(played.folder)
    with pytest.raises(Damaged, match=word) as refusal:
        played.reopen()
    assert str(path) in str(refusal.value)
    line = int(re.search(r"line (\d+)", str(refusal.value))[1])
    assert lines.index("n = 4") <= line <= lines.index("n = 5")
    assert files(played.folder) == before


@pytest.mark.parametrize("damage", IN_AN_ENTRY)
def test_a_rescue_keeps_the_entries_on_both_sides_of_the_damage(played, damage):
    spoil(played.folder.session_path(1), *IN_AN_ENTRY[damage][:2])
    journal = rescued(played).journal()
    assert [entry.text for entry in journal.entries if entry.text] == ["first", "last"]
    assert journal.table.fear == 9
    assert [character.hope for character in journal.table.characters] == [1, 5]


def test_a_rescue_marks_the_place_of_a_lost_entry(played):
    spoil(played.folder.session_path(1), b"[[entry]]\nn = 4", b"[[en#@!\nn = 4")
    assert examine(played.folder, GAMES).salvaged[1].lost == [4]
    assert [entry.kind for entry in rescued(played).journal().entries[2:5]] == [
        "note",
        "lost",
        "fear",
    ]


def test_entries_about_a_lost_character_stay_in_the_log_without_their_changes(played):
    spoil(played.folder.session_path(1), b"n = 2\n", b"n 2\n")
    assert examine(played.folder, GAMES).salvaged[1].without_changes == [7]
    journal = rescued(played).journal()
    assert [character.name for character in journal.table.characters] == ["Mira Voss"]
    assert "Brother Ode" in journal.entries[-1].line


def test_a_lost_undo_does_not_cost_the_undo_after_it(apocrypha):
    apocrypha.do("fear 3", "fear 5", "undo", "undo", "hope Mira 4")
    spoil(apocrypha.folder.session_path(1), b"n = 5\n", b"n 5\n")
    table = rescued(apocrypha).journal().table
    assert (table.fear, table.characters[0].hope) == (1, 4)


def test_a_lost_opening_is_made_good_from_the_session_before(apocrypha):
    apocrypha.do("hope Mira 4", "session start", "fear 9")
    spoil(apocrypha.folder.session_path(2), b"[opening]", b"[openi")
    assert rescued(apocrypha).journal().table == apocrypha.table


def test_a_file_that_was_joined_to_itself_is_rescued_once(played):
    path = played.folder.session_path(1)
    path.write_bytes(path.read_bytes() * 2)
    assert rescued(played).journal().entries == played.bus.journal.entries


@pytest.mark.parametrize("system", ["apocrypha", "aprpg"])
@pytest.mark.parametrize("manifest", [None, "", "format = 1\nname = ''", "\0\0\0"])
def test_a_lost_manifest_is_made_good_from_the_sessions(request, system, manifest):
    game = request.getfixturevalue(system)
    path = game.folder.path / "campaign.toml"
    path.unlink() if manifest is None else path.write_text(manifest, "utf-8")
    with pytest.raises(Refusal, match=r"campaign\.toml"):
        game.library.find(game.folder.name)
    copy = rescued(game)
    assert (copy.system, copy.journal().table) == (system, game.table)


def test_a_rescued_copy_keeps_the_house_rules_and_can_be_played_on(apocrypha):
    apocrypha.house_rules("fear.max = 20")
    apocrypha.do("note -- x", "fear 15")
    spoil(apocrypha.folder.session_path(1), b'kind = "note"', b"kind")
    with Campaign(rescued(apocrypha), apocrypha.library) as campaign:
        campaign.send("fear +5")
        assert campaign.bus.table.fear == 20


def test_each_rescue_gets_a_name_of_its_own(played):
    spoil(played.folder.session_path(1), b"n = 4\n", b"n 4\n")
    assert [rescued(played).name for _ in range(2)] == ["Salt (rescued)", "Salt (rescued 2)"]


@pytest.mark.parametrize("file", ["campaign.toml", "session-001.toml"])
def test_a_newer_format_asks_for_an_upgrade_and_is_not_taken_for_damage(played, file):
    spoil(played.folder.path / file, b"format = 4", b"format = 5")
    with pytest.raises(Refusal, match=r"format 5.*upgrade"):
        Folder.read(played.folder.path, GAMES).journal()
    found = examine(played.folder, GAMES)
    assert (len(found.faults), found.damaged) == (1, False)


def test_a_session_copied_under_another_number_is_refused(played):
    played.folder.session_path(2).write_bytes(played.folder.session_path(1).read_bytes())
    with pytest.raises(Damaged, match=r"opening\.session: this should be 2"):
        played.reopen()


def test_a_misspelt_header_is_not_passed_over(played):
    path = played.folder.session_path(1)
    path.write_text(path.read_text("utf-8").replace("[entry", "[entries"), "utf-8")
    with pytest.raises(Damaged, match="entries"):
        played.reopen()


def test_a_refused_campaign_is_not_left_locked(played):
    path = played.folder.session_path(1)
    sound = path.read_bytes()
    path.write_bytes(b"?")
    with pytest.raises(Damaged):
        played.reopen()
    path.write_bytes(sound)
    played.reopen()
    assert played.state["fear"] == 9


def test_a_damaged_old_session_does_not_hide_the_others(apocrypha):
    apocrypha.do("session start", "session start")
    apocrypha.folder.session_path(2).write_text("?")
    skipped = []
    assert [j.table.session for j in apocrypha.folder.journals(skipped)] == [1, 3]
    assert ["session-002.toml" in reason for reason in skipped] == [True]


@pytest.mark.parametrize(
    ("old", "new"), [("who = 1\nname", "who = 99\nname"), ("foe = 3\ntarget", "foe = 99\ntarget")]
)
def test_a_roll_edited_to_name_nobody_is_drawn_and_cannot_be_amended(aprpg, old, new):
    aprpg.do("foe add Ghoul takes 3 deals 1", "attack Dell sharp at Ghoul dice 3 4")
    aprpg.campaign.close()
    spoil(aprpg.folder.session_path(1), old.encode(), new.encode())
    launcher = launcher_on(aprpg.library)
    launcher.open(aprpg.folder)
    with Screen(launcher) as gm:
        assert "Last roll: MIXED SUCCESS" in gm.screen
        assert "no open wound" in gm.do("luck Dell wound").said
        assert "No roll is open" in gm.press("<escape>").do("luck Dell roll").said


def test_a_missing_session_is_a_fault(apocrypha):
    apocrypha.do("session start", "session start")
    apocrypha.folder.session_path(2).unlink()
    (fault,) = examine(apocrypha.folder, GAMES).faults
    assert "session-002.toml is missing" in str(fault)
