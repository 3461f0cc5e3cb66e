"""What play or an edit renames or reshapes stays true to the game's file."""

import pytest

from apocrypha_tui.exchange.setting_file import write_setting
from apocrypha_tui.storage.settings.house_rules import FILE, read_house_rules
from tests.games.from_file.files import KIT, NIGHT_SHIFT

MORE = """
[tracks.oil]
max = 6
states = { Bright = { at_least = 4 } }
[tracks.grit]
max = 6
[playbooks.keeper]
tracks = { grit = 5 }
"""


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("track edit xp max 3", "A level-up comes at 5"),
        ("track edit xp of Kit max 3", "A level-up comes at 5"),
        ("track hide xp", "cannot be hidden"),
        ("track edit oil max 3", "Bright comes at 4"),
        ('track add Heat max 2 states "Hot at least 3"', "Hot comes at 3"),
    ],
)
def test_a_change_of_a_track_that_its_file_could_not_hold_is_refused(start, line, cause):
    assert cause in start(NIGHT_SHIFT + MORE, KIT).refused(line)


def test_a_change_that_fits_is_made_and_handed_on(start, tmp_path):
    game = start(NIGHT_SHIFT + MORE, KIT, "track edit xp max 8", "track edit grit max 3")
    game.do("track hide grit")
    game.do('track edit oil max 3 states "Bright at least 3"')
    write_setting(game.folder, tmp_path / "ours.toml")
    assert "max = 8" in (tmp_path / "ours.toml").read_text("utf-8")


def test_a_move_in_the_file_follows_a_track_through_its_renamings(start):
    game = start(NIGHT_SHIFT, KIT, "track add Fuel start 5", "track edit Fuel name Petrol")
    game.house_rules(NIGHT_SHIFT + "[moves.drive]\npay = { Petrol = 1 }")
    game.do("track edit Petrol name Diesel")
    game.reopen()
    assert read_house_rules(game.folder, game.table) == game.table.house
    assert "Diesel 5→4" in game.do("move Kit drive")


def test_a_renamed_stat_keeps_its_json_key_and_answers_to_both_names(start):
    game = start(NIGHT_SHIFT, KIT)
    game.house_rules(NIGHT_SHIFT.replace("min = -1", 'min = -1\ncalled = { nerve = "Grit" }'))
    assert game.pc("Kit")["stats"] == {"nerve": 2, "wits": 1, "charm": 0}
    assert game.do("roll Kit nerve dice 4 4") == game.do("roll Kit grit dice 4 4")
    assert "Grit +2→+3" in game.do("track set xp of Kit 5", "advance Kit stat nerve")


def test_a_campaign_is_listed_with_the_name_that_its_copy_of_the_game_has_now(start):
    game = start(NIGHT_SHIFT)
    game.house_rules(NIGHT_SHIFT.replace("Night Shift", "Day Shift"))
    assert game.folder.read_again().plays == "Day Shift"
    (game.folder.path / FILE).write_text("name = [", "utf-8")
    assert game.folder.read_again().plays == "Night Shift"
