"""The GM's call for rolls."""

import pytest

from apocrypha_tui.core.context import Seat
from tests.games.play import CRAB, TOLLKEEPER

MIRA, ODE = Seat(1), Seat(2)


@pytest.fixture
def game(apocrypha):
    apocrypha.do(TOLLKEEPER, CRAB)
    return apocrypha


def terms(game):
    roll = game.table.last_roll
    return roll.difficulty, roll.target


@pytest.mark.parametrize(
    ("names", "who"),
    [("all", (1, 2)), ("Ode", (2,)), ("Brother Ode Mira Voss Mira", (2, 1)), ("", ())],
)
def test_a_call_names_one_several_all_or_nobody(game, names, who):
    game.do(f"call {names} vs hard")
    assert game.table.call.who == who


def test_a_character_called_all_is_named_in_quotes(game):
    game.do("pc rename Ode All", 'call "All"')
    assert game.table.call.who == (2,)


@pytest.mark.parametrize("names", ["", "all"])
def test_a_call_gives_each_seat_one_roll(game, names):
    game.do(f"call {names} vs 0")
    assert "vs 0 " in game.do("roll Mira", seat=MIRA)
    assert "already rolled" in game.refused("roll Mira", seat=MIRA)
    game.do("roll Ode", seat=ODE)
    game.do("undo")
    assert "vs 0 " in game.do("roll Ode", seat=ODE)


def test_a_call_ends_with_its_scene(game):
    game.do("scene start -- Do they cross?", "call", "scene end -- They do.")
    assert "not declared" in game.refused("roll Mira", seat=MIRA)


def test_a_seat_that_is_not_named_cannot_roll(game):
    game.do("call Ode")
    assert "not on Mira Voss" in game.refused("roll Mira", seat=MIRA)


@pytest.mark.parametrize(
    ("call", "own", "expected"),
    [
        ("Mira vs 17 at Toll", "", (17, "Tollkeeper")),
        ("Mira vs 17 at Toll", "vs 9", (9, "Tollkeeper")),
        ("Mira vs 17 at Toll", "at Toll Ledger", (17, "Tollkeeper")),
        ("Mira vs 17 at Toll", "at Crab", (12, "Crab")),
        ("Mira vs 17", "at Crab", (17, "Crab")),
        ("Ode vs 17 at Toll", "", (14, "")),
        ("vs 17 at Toll", "", (14, "")),
    ],
)
def test_the_gms_roll_takes_the_terms_of_a_call_that_names_the_character(game, call, own, expected):
    game.do(f"call {call}", f"roll Mira {own}")
    assert terms(game) == expected


def test_the_gms_roll_takes_the_stakes_and_uses_the_call_up(game):
    assert game.do("call Mira vs 17 -- Or she falls.", "roll Mira").endswith("Or she falls.")
    assert "falls" not in game.do("roll Mira")
    assert terms(game) == (14, "")


def test_a_roll_that_hit_nobody_still_does_when_the_calls_target_is_spared(game):
    game.do("call all at Crab", "roll Mira dice 12 9", "roll Ode dice 12 9")
    assert terms(game) == (12, "")
    game.do("spare Mira")
    assert game.foe("Crab")["stress"] == 0


def test_the_tally_follows_a_late_reroll_from_a_seat(game):
    game.do("call all vs 14")
    game.do("roll Mira dice 2 9", seat=MIRA)
    game.do("roll Ode dice 2 9", seat=ODE)
    game.do("reroll hope 12", seat=MIRA)
    assert [r.outcome for r in game.table.call.results] == ["success_hope", "failure_fear"]
