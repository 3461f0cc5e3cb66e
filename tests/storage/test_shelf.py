"""Making, finding, renaming and deleting campaigns."""

import os
import shutil

import pytest

from apocrypha_tui.engine.refusal import Refusal
from apocrypha_tui.storage.shelf import Unreadable


@pytest.mark.parametrize(
    ("name", "folder"),
    [
        ("The Salt Road", "the-salt-road"),
        ("Zoë's Tale", "zoes-tale"),
        ("../../outside", "outside"),
        ("C:\\dir/.hidden", "c-dir-hidden"),
        ("影の子", "影の子"),
        ("[/]", "campaign"),
        ("CON", "con-campaign"),
        ("𠮷" * 200, "𠮷" * 50),
    ],
)
def test_any_name_gets_a_safe_folder_and_stays_as_typed(shelf, name, folder):
    assert shelf.create(name).path == shelf.campaigns_dir / folder
    assert shelf.find(name).name == name


@pytest.mark.parametrize(
    ("name", "cause"), [(" ", "empty"), ("x" * 201, "200"), ("SALT ", "already")]
)
def test_a_name_that_cannot_work_makes_nothing(shelf, name, cause):
    salt = shelf.create("Salt")
    with pytest.raises(Refusal, match=cause):
        shelf.create(name)
    assert [*shelf.campaigns_dir.iterdir()] == [salt.path]


def test_names_that_share_a_folder_name_do_not_share_a_folder(shelf):
    first, second = shelf.create("Salt!"), shelf.create("Salt?")
    assert (shelf.find("salt!"), shelf.find("salt?")) == (first, second)
    assert second.path.name == "salt-2"


@pytest.mark.parametrize(
    "typed", ["The Salt Road", "the  SALT road", "the-salt-road", "sal", "Road"]
)
def test_a_campaign_is_found_by_name_folder_or_the_start_of_a_word(shelf, typed):
    shelf.create("The Night Line")
    wanted = shelf.create("The Salt Road")
    assert shelf.find(typed) == wanted


@pytest.mark.parametrize("typed", ["The", "Pepper", "", ".."])
def test_an_ambiguous_or_unknown_name_lists_the_campaigns(shelf, typed):
    shelf.create("The Night Line")
    shelf.create("The Salt Road")
    with pytest.raises(Refusal, match="The Night Line or The Salt Road"):
        shelf.find(typed)


def test_a_folder_copied_by_hand_is_told_from_its_original_by_folder(shelf):
    original = shelf.create("Salt Road")
    copy = shutil.copytree(original.path, original.path.with_name("salt-road copy"))
    with pytest.raises(Refusal, match="salt-road or salt-road copy"):
        shelf.find("Salt Road")
    assert (shelf.find("salt-road"), shelf.find("salt-road copy").path) == (original, copy)


def test_one_damaged_campaign_does_not_block_the_others(shelf):
    (shelf.create("Broken").path / "campaign.toml").write_text("?")
    (shelf.campaigns_dir / ".DS_Store").touch()
    sound = shelf.create("Sound")
    broken, found = shelf.everything()
    assert isinstance(broken, Unreadable)
    assert found == shelf.find("sound") == shelf.last_played() == sound


def test_renaming_leaves_an_open_campaign_playable(apocrypha):
    apocrypha.shelf.rename(apocrypha.folder, "Pepper")
    apocrypha.do("fear 3")
    assert apocrypha.shelf.find("Pepper").journal().table.fear == 3


def test_a_rename_may_change_case_but_not_take_another_name(shelf):
    salt, _ = shelf.create("salt"), shelf.create("Pepper")
    salt = shelf.rename(salt, "SALT")
    assert salt.name == "SALT"
    with pytest.raises(Refusal, match="already"):
        shelf.rename(salt, "pepper")


def test_deleting_moves_to_the_trash_and_overwrites_nothing_there(shelf):
    gone = [shelf.delete(shelf.create("Salt", system)) for system in ("apocrypha", "aprpg")]
    assert shelf.everything() == []
    assert gone == [shelf.data_dir / "trash" / name for name in ("salt", "salt-2")]
    assert all((path / "session-001.toml").exists() for path in gone)


def test_the_last_played_is_the_one_remembered_or_else_the_last_written(shelf):
    assert shelf.last_played() is None
    old, new = shelf.create("Old"), shelf.create("New")
    for file in old.path.iterdir():
        os.utime(file, (0, 0))
    assert shelf.last_played() == new
    shelf.remember(old)
    assert shelf.last_played() == old
    shelf.delete(old)
    assert shelf.last_played() == new
