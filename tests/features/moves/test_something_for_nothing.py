"""A move with no roll and no price gives a player nothing that they would have to ask for."""

import pytest

from tests.features.moves.settings import FIRST, SETTINGS, held, standing


def with_move(game, keys):
    game.house_rules(f"{SETTINGS[game.bus.game.id]}[moves.trick]\n{keys}")
    return game


@pytest.mark.parametrize(
    "keys",
    [
        "add = { credits = 5 }",
        "add = { xp = 1 }",
        "add = { harm = -1 }",
        "add = { hull = 1 }",
        "add = { heat = -1 }",
        "pay = { credits = 5 }\nadd = { credits = 6 }",
        "pay = { stress = 1 }\nadd = { credits = 5 }",
    ],
)
def test_a_gain_at_no_cost_waits_for_the_gm(ship, keys):
    with_move(ship, keys).do("harm Dell 2", "stress Dell 7", "track set Hull 5")
    before = standing(ship)
    assert "Dell asks the GM to use Trick" in ship.do("move Dell trick", seat=FIRST)
    assert standing(ship) == before
    assert "Dell uses Trick" in ship.do("approve")
    assert standing(ship) != before


@pytest.mark.parametrize(
    "keys",
    [
        'text = "Ta-da."',
        "add = { oxygen = 1, credits = -5, harm = 1 }",
        "pay = { credits = 5 }\nadd = { hull = 1, xp = 1 }",
        "pay = { stress = 1 }\nadd = { credits = 5 }",
    ],
)
def test_a_move_that_costs_something_or_gains_nothing_is_the_players_to_make(ship, keys):
    assert "Dell uses Trick" in with_move(ship, keys).do("move Dell trick", seat=FIRST)


def test_free_hope_waits_for_the_gm_who_needs_nobodys_consent(barge):
    with_move(barge, "add = { hope = 1 }")
    hope = held(barge, "hope")
    assert "asks the GM" in barge.do("move Mira trick", seat=FIRST)
    barge.do("move Mira trick")
    assert held(barge, "hope") == hope + 1
