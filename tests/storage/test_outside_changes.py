"""An editor or a sync tool touches the files while the campaign is open."""

import os
import shutil

import pytest

from apocrypha_tui.core.refusal import Refusal
from apocrypha_tui.files import write_whole
from tests.support import WINDOWS

in_use = pytest.mark.skipif(WINDOWS, reason="Windows cannot remove or replace a file that is open")


@pytest.fixture
def path(apocrypha):
    return apocrypha.folder.session_path(1)


def agrees_with_disk(game):
    disk = game.library.find(game.folder.name).journal()
    return (disk.table, disk.entries) == (game.table, game.bus.journal.entries)


def backups(game):
    return [file.read_bytes() for file in (game.folder.path / "backups").iterdir()]


@pytest.mark.parametrize("save", [write_whole, lambda path, data: path.write_bytes(data)])
def test_a_corrected_note_is_taken_up_and_the_action_goes_ahead(apocrypha, path, save):
    apocrypha.do("note -- The bel")
    save(path, path.read_bytes().replace(b"The bel", b"The bell"))
    apocrypha.do("fear 4")
    assert "edited outside the app" in apocrypha.campaign.notices[0]
    assert apocrypha.bus.journal.entries[2].text == "The bell"
    assert agrees_with_disk(apocrypha)


def test_a_file_replaced_by_an_equal_one_needs_no_notice(apocrypha, path):
    write_whole(path, path.read_bytes())
    apocrypha.do("fear 4")
    assert apocrypha.campaign.notices == []
    assert agrees_with_disk(apocrypha)


def test_an_older_copy_is_shown_and_what_was_played_is_kept(apocrypha, path):
    older = path.read_bytes()
    apocrypha.do("fear 9")
    played, heard = path.read_bytes(), []
    apocrypha.bus.subscribe(heard.append)
    write_whole(path, older)
    with pytest.raises(Refusal, match=r"Not done.*outside the app.*backups"):
        apocrypha.do("fear +1")
    assert (apocrypha.state["fear"], heard, backups(apocrypha)) == (1, [None], [played])
    apocrypha.do("fear +1")
    assert apocrypha.state["fear"] == 2
    assert agrees_with_disk(apocrypha)


def test_the_table_does_not_give_way_until_what_was_played_is_kept(apocrypha, path):
    older = path.read_bytes()
    apocrypha.do("fear 9")
    played = path.read_bytes()
    write_whole(path, older)
    (obstacle := apocrypha.folder.path / "backups").touch()
    for _ in range(2):
        assert "Could not write" in apocrypha.refused("fear +1")
    obstacle.unlink()
    with pytest.raises(Refusal, match="Not done"):
        apocrypha.do("fear +1")
    assert backups(apocrypha) == [played]


@pytest.mark.parametrize("damage", [b"", b"<<<<<<< ours\n"])
def test_a_damaged_file_is_kept_aside_and_written_again(apocrypha, path, damage):
    write_whole(path, damage)
    apocrypha.do("fear 4")
    assert "damaged from outside" in apocrypha.campaign.notices[0]
    assert backups(apocrypha) == [damage]
    assert agrees_with_disk(apocrypha)


@pytest.mark.parametrize(
    "remove", [os.unlink, pytest.param(lambda path: shutil.rmtree(path.parent), marks=in_use)]
)
def test_a_vanished_file_or_folder_is_written_again(apocrypha, path, remove):
    remove(path)
    apocrypha.do("fear 4")
    assert "vanished" in apocrypha.campaign.notices[0]
    assert agrees_with_disk(apocrypha)


@in_use
def test_a_file_replaced_during_a_write_is_noticed_at_the_next_action(apocrypha, path, monkeypatch):
    (older := path.with_name("older")).write_bytes(path.read_bytes())
    with monkeypatch.context() as patch:
        patch.setattr("os.fsync", lambda _: older.replace(path))
        apocrypha.do("note -- in the gap")
    with pytest.raises(Refusal, match="outside the app"):
        apocrypha.do("fear 4")
    assert b"in the gap" in backups(apocrypha)[0]
    assert agrees_with_disk(apocrypha)


def test_nothing_is_added_to_a_file_that_changed_while_the_rule_ran(apocrypha, path):
    def decide(context):
        write_whole(path, b"# theirs\n" + path.read_bytes())
        context.say("Something")

    with pytest.raises(Refusal, match="try again"):
        apocrypha.campaign.perform("note", decide)
    assert b"Something" not in path.read_bytes()


def test_a_later_session_from_another_computer_takes_over(apocrypha, path):
    theirs = path.read_text("utf-8").replace("session = 1\n", "session = 2\n")
    apocrypha.folder.session_path(2).write_text(theirs, "utf-8")
    with pytest.raises(Refusal, match=r"session-002\.toml"):
        apocrypha.do("fear 4")
    apocrypha.do("fear 4")
    assert apocrypha.state["session"] == 2
    assert agrees_with_disk(apocrypha)


def test_a_later_session_that_has_half_arrived_is_never_overwritten(apocrypha):
    (later := apocrypha.folder.session_path(2)).write_text("format = 1\n[open")
    assert "session-002.toml" in apocrypha.refused("session start")
    assert later.read_text("utf-8") == "format = 1\n[open"
    later.unlink()
    apocrypha.do("session start")
    assert agrees_with_disk(apocrypha)
