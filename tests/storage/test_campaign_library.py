"""Making, finding, renaming and deleting campaigns."""

import os
import shutil
from dataclasses import replace

import pytest

from apocrypha_tui.core.refusal import Refusal
from apocrypha_tui.features.table.files import GameFiles
from apocrypha_tui.storage.campaign import Campaign
from apocrypha_tui.storage.campaign_library import CampaignLibrary, Unreadable
from apocrypha_tui.wiring import GAMES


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
def test_any_name_gets_a_safe_folder_and_stays_as_typed(library, name, folder):
    assert library.create(name).path == library.campaigns_dir / folder
    assert library.find(name).name == name


@pytest.mark.parametrize(
    ("name", "cause"), [(" ", "empty"), ("x" * 201, "200"), ("SALT ", "already")]
)
def test_a_name_that_cannot_work_makes_nothing(library, name, cause):
    salt = library.create("Salt")
    with pytest.raises(Refusal, match=cause):
        library.create(name)
    assert [*library.campaigns_dir.iterdir()] == [salt.path]


def test_names_that_share_a_folder_name_do_not_share_a_folder(library):
    first, second = library.create("Salt!"), library.create("Salt?")
    assert (library.find("salt!"), library.find("salt?")) == (first, second)
    assert second.path.name == "salt-2"


@pytest.mark.parametrize(
    "typed", ["The Salt Road", "the  SALT road", "the-salt-road", "sal", "Road"]
)
def test_a_campaign_is_found_by_name_folder_or_the_start_of_a_word(library, typed):
    library.create("The Night Line")
    wanted = library.create("The Salt Road")
    assert library.find(typed) == wanted


@pytest.mark.parametrize("typed", ["The", "Pepper", "", ".."])
def test_an_ambiguous_or_unknown_name_lists_the_campaigns(library, typed):
    library.create("The Night Line")
    library.create("The Salt Road")
    with pytest.raises(Refusal, match="The Night Line or The Salt Road"):
        library.find(typed)


def test_a_folder_copied_by_hand_is_told_from_its_original_by_folder(library):
    original = library.create("Salt Road")
    copy = shutil.copytree(original.path, original.path.with_name("salt-road copy"))
    with pytest.raises(Refusal, match="salt-road or salt-road copy"):
        library.find("Salt Road")
    assert (library.find("salt-road"), library.find("salt-road copy").path) == (original, copy)


def test_one_damaged_campaign_does_not_block_the_others(library):
    (library.create("Broken").path / "campaign.toml").write_text("?")
    (library.campaigns_dir / ".DS_Store").touch()
    sound = library.create("Sound")
    broken, found = library.everything()
    assert isinstance(broken, Unreadable)
    assert found == library.find("sound") == library.last_played() == sound


def test_renaming_leaves_an_open_campaign_playable(apocrypha):
    apocrypha.library.rename(apocrypha.folder, "Pepper")
    apocrypha.do("fear 3")
    assert apocrypha.library.find("Pepper").journal().table.fear == 3


def test_a_rename_may_change_case_but_not_take_another_name(library):
    salt, _ = library.create("salt"), library.create("Pepper")
    salt = library.rename(salt, "SALT")
    assert salt.name == "SALT"
    with pytest.raises(Refusal, match="already"):
        library.rename(salt, "pepper")


def test_deleting_moves_to_the_trash_and_overwrites_nothing_there(library):
    gone = [library.delete(library.create("Salt", system)) for system in ("apocrypha", "aprpg")]
    assert library.everything() == []
    assert gone == [library.data_dir / "trash" / name for name in ("salt", "salt-2")]
    assert all((path / "session-001.toml").exists() for path in gone)


def test_the_last_played_is_the_one_remembered_or_else_the_last_written(library):
    assert library.last_played() is None
    old, new = library.create("Old"), library.create("New")
    for file in old.path.iterdir():
        os.utime(file, (0, 0))
    assert library.last_played() == new
    library.remember(old)
    assert library.last_played() == old
    library.delete(old)
    assert library.last_played() == new


def test_a_game_may_come_without_a_demo_or_a_bestiary(tmp_path):
    plugin = GAMES["aprpg"]
    library = CampaignLibrary(
        {"aprpg": replace(plugin, files=GameFiles(plugin.files.pack))}, tmp_path
    )
    with pytest.raises(Refusal, match="APRPG has no example campaign"):
        library.install_example("aprpg")
    with Campaign(library.create("Night"), library) as campaign:
        campaign.send("foe add Ghoul takes 3 deals 1")
        campaign.send("bestiary save Ghoul")
        assert [foe.name for foe in campaign.bus.services.bestiary.entries()] == ["Ghoul"]
