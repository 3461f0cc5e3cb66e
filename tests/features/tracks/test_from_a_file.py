"""The tracks and groups of the house rules, as the file changes and play changes them too."""

import pytest

from tests.features.tracks.looking import all_that_players_get, held, seen

OXYGEN = "[tracks.oxygen]\nmax = 6\nstart = 6\n"
KESTREL = '[groups.kestrel]\ntracks.hull = { max = 10, start = 10 }\nitems = ["Skiff"]\n'


def group_names(game):
    return [group["name"] for group in game.state["groups"]]


def test_a_new_start_in_the_file_moves_nobodys_value(game):
    text = '[tracks.credits]\nfor = "party"\nstart = {0}\n[tracks.ammo]\nstart = {0}\n'
    game.house_rules(text.format(5))
    game.house_rules(text.format(9))
    assert (held(game, "Credits"), held(game, "Ammo")) == ({"party": 5}, {"Mira": 5, "Ode": 5})


def test_a_lower_max_in_the_file_reaches_every_holder(game):
    text = KESTREL + '[tracks.rage]\nfor = "adversaries"\nmax = 10\nstart = 10\n'
    game.do(f"foe add Ghoul {game.foe_numbers}")
    game.house_rules(text)
    game.house_rules(text.replace("10", "4"))
    assert (held(game, "Hull"), held(game, "Rage")) == ({"Kestrel": 4}, {"Ghoul": 4})
    assert "Kestrel's Hull 10→4: 6 lost" in game.bus.journal.entries[-1].line


def test_a_track_that_is_taken_out_keeps_its_values_unseen_and_comes_back_with_them(game):
    game.house_rules(OXYGEN)
    game.do("track set Oxygen of Mira 2", "track hide Oxygen of Mira")
    game.house_rules("")
    assert held(game, "Oxygen") == {} and "No track" in game.refused("track set Oxygen of Mira 1")
    game.house_rules(OXYGEN.replace("6", "9"))
    assert (held(game, "Oxygen"), seen(game, "Oxygen")) == ({"Mira": 2, "Ode": 6}, {"Ode": 6})


def test_only_the_keys_that_the_file_changes_overwrite_what_play_has_changed(game):
    game.house_rules(OXYGEN)
    game.do("track hide Oxygen", "track edit Oxygen max 8")
    game.house_rules(OXYGEN + 'name = "Air"')
    assert game.pc("Ode")["tracks"] == [{"name": "Air", "value": 6, "max": 8, "hidden": True}]
    game.house_rules(OXYGEN.replace("max = 6", "max = 7"))
    assert game.pc("Ode")["tracks"] == [{"name": "Oxygen", "value": 6, "max": 7, "hidden": True}]
    game.house_rules(OXYGEN + 'for = "party"')
    assert held(game, "Oxygen") == {"party": 6} and "oxygen" not in all_that_players_get(game)


def test_hiding_a_track_in_the_file_withdraws_what_was_said_of_it(game):
    game.house_rules(OXYGEN + KESTREL)
    game.do("track set Oxygen of Mira 2", "track set Hull 3")
    game.house_rules(OXYGEN + "hidden = true\n" + KESTREL.replace("10 }", "10, hidden = true }"))
    assert not [word for word in ("oxygen", "hull") if word in all_that_players_get(game)]


def test_the_file_takes_over_a_track_that_play_added_with_its_value_and_its_secrecy(game):
    game.do('track add "Jump fuel" max 4 start 3 hidden')
    game.house_rules('[tracks.jump_fuel]\nfor = "party"\nmax = 9')
    assert game.state["party"]["tracks"] == [
        {"name": "Jump fuel", "value": 3, "max": 9, "hidden": True}
    ]


def test_a_files_track_that_was_removed_stays_away_until_it_is_added_again(game):
    game.house_rules(OXYGEN)
    game.do("track remove Oxygen")
    game.house_rules(OXYGEN + "[tracks.ammo]")
    assert held(game, "Oxygen") == {}
    game.do("track add Oxygen for everyone max 6 start 6")
    game.house_rules(OXYGEN + 'name = "Air"')
    assert held(game, "Air") == {"Mira": 6, "Ode": 6}


def test_one_name_is_one_track_even_where_the_file_gives_it_two_ids(game):
    game.house_rules(
        '[tracks.credits]\nstart = 9\n[groups.base]\ntracks.safe = { name = "Credits" }'
    )
    game.do("track pass Credits 4 from Mira to Base", "track pass Credits 1 from Base to Ode")
    assert held(game, "Credits") == {"Mira": 5, "Ode": 10, "Base": 3}
    assert "already" in game.refused("track add Credits for Base")


def test_a_group_appears_once_with_its_starting_items(game):
    game.house_rules(KESTREL)
    assert game.state["groups"] == [
        {
            "name": "Kestrel",
            "tracks": [{"name": "Hull", "value": 10, "max": 10}],
            "items": [{"name": "Skiff", "count": 1}],
            "notes": "",
        }
    ]
    game.do("item use Skiff", "group edit Kestrel name Merlin")
    game.house_rules(KESTREL + 'notes = "Old."')
    game.reopen()
    (group,) = game.state["groups"]
    assert (group["name"], group["items"], group["notes"]) == ("Merlin", [], "Old.")


def test_a_group_that_is_taken_out_comes_back_with_what_it_held(game):
    game.house_rules(KESTREL + "tracks.fuel = { start = 5 }")
    game.do("track set Hull 3", "item add Rope to Kestrel")
    before = game.state["groups"]
    game.house_rules("")
    assert group_names(game) == [] and "No track" in game.refused("track set Hull 1")
    game.house_rules(KESTREL + "tracks.fuel = { start = 50 }")
    assert game.state["groups"] == before


def test_a_files_group_that_was_removed_stays_away_until_it_is_added_again(game):
    game.house_rules(KESTREL)
    game.do("group remove Kestrel")
    game.house_rules(KESTREL + OXYGEN)
    assert group_names(game) == []
    game.do("group add Kestrel")
    assert held(game, "Hull") == {"Kestrel": 10} and game.state["groups"][0]["items"] == []


def test_the_file_takes_over_a_group_that_play_added(game):
    game.do("group add Kestrel", "track add Fuel for Kestrel start 2")
    game.house_rules(KESTREL)
    assert (held(game, "Hull"), held(game, "Fuel")) == ({"Kestrel": 10}, {"Kestrel": 2})
    assert group_names(game) == ["Kestrel"]


@pytest.mark.parametrize("change", ["", KESTREL.replace("10", "2") + OXYGEN + "hidden = true"])
def test_undo_takes_a_change_of_the_file_back_whole(game, change):
    game.house_rules(KESTREL + OXYGEN)
    before = game.table
    game.house_rules(change)
    game.do("undo")
    assert game.table == before
