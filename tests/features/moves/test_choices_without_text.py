"""A choice with no text is called by what it does, as far as the players may know that."""

import pytest

from tests.features.moves.settings import FIRST, SETTINGS
from tests.features.tracks.looking import all_that_players_get, players_table

BARE = """
[moves.vent]
on.failure.choose = [
    { add = { oxygen = -1, credits = 5 } },
    { add = { harm = 1, heat = 1 } },
    { add = { heat = 2 } },
]
"""
LABELS = ("-1 Oxygen, +5 Credits", "+1 Harm", "Option 3")


@pytest.fixture
def venting(ship):
    ship.house_rules(SETTINGS["aprpg"] + BARE)
    ship.do("move Dell vent with sharp dice 1 1")
    return ship


def options_seen(game):
    return players_table(game).last_roll.move.choices


def test_it_names_its_open_tracks_and_no_hidden_one(venting):
    venting.reopen()
    assert venting.state["choices"][0]["options"] == [*LABELS]
    assert options_seen(venting) == LABELS
    assert "heat" not in all_that_players_get(venting)
    assert "chooses for Vent: -1 Oxygen, +5 Credits" in venting.do("choose Dell 1")


@pytest.mark.parametrize("then", [(), ("track remove Oxygen", "session start")])
def test_hiding_one_of_its_tracks_leaves_players_only_its_number(venting, then):
    venting.do("choose Dell 1", "adjust Dell +1", "choose Dell 1", "track hide Oxygen")
    assert "Oxygen" not in venting.refused("choose Dell 1", seat=FIRST)
    venting.do(*then)
    assert options_seen(venting) == ("Option 1", *LABELS[1:])
    assert "oxygen" not in all_that_players_get(venting)
    assert "chooses for vent: option 1" in all_that_players_get(venting)


def test_revealing_the_track_gives_the_words_back(venting):
    venting.do("track hide Oxygen", "track reveal Oxygen")
    assert options_seen(venting) == LABELS
