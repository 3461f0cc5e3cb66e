"""An adversary's label tells nothing of those that wait out of sight."""

import pytest

from apocrypha_tui.engine.context import Seat
from apocrypha_tui.engine.public import public_foes

GUARD = "foe add Guard takes 3 deals 1"


def seen(game):
    return [foe.name for foe in public_foes(game.bus.game, game.table)]


@pytest.mark.parametrize("waiting", [3, 6])
def test_newcomers_are_not_numbered_after_those_who_wait(aprpg, waiting):
    aprpg.do(f"{GUARD} count {waiting} waiting", GUARD, f"{GUARD} count 2")
    assert seen(aprpg) == ["Guard", "Guard (A)", "Guard (B)"]


def test_those_who_wait_keep_their_labels_and_the_gm_can_type_a_newcomers_number(aprpg):
    aprpg.do(f"{GUARD} count 6 waiting", GUARD, 'foe enter "Guard 3"')
    aprpg.reopen()
    assert aprpg.do('foe harm "Guard 7" 1', "foe harm Guard 7 1").startswith("Guard takes")
    assert seen(aprpg) == ["Guard 3", "Guard"]
    assert "No adversary" in aprpg.refused('attack Dell strong at "Guard 7"', seat=Seat(1))
    assert aprpg.do(f"{GUARD} waiting").endswith("Guard 8")


def test_those_who_were_discarded_unseen_do_not_count(aprpg):
    aprpg.do(f"{GUARD} count 2 waiting", 'foe remove "Guard 2"', 'foe remove "Guard 1"', GUARD)
    assert seen(aprpg) == ["Guard"]


def test_those_whom_the_players_have_met_still_count(aprpg):
    aprpg.do(f"{GUARD} count 3", 'foe withdraw "Guard 3"', 'foe remove "Guard 3"', GUARD)
    assert seen(aprpg) == ["Guard 1", "Guard 2", "Guard 4"]


def test_a_copy_of_a_lettered_adversary_is_of_its_kind(aprpg):
    aprpg.do(f"{GUARD} count 6 waiting", f"{GUARD} count 2", 'foe copy "Guard (B)" count 2')
    assert seen(aprpg)[2:] == ["Guard (C)", "Guard (D)"]
