"""Amending and correcting the roll of a move."""

import pytest

from apocrypha_tui.features.history.menus.correction_forms import correction_form
from apocrypha_tui.ui.dialogs import Form
from apocrypha_tui.ui.form_state import FormState
from tests.features.moves.settings import FIRST, SETTINGS, held, standing

PAID = {"credits": 80, "oxygen": 6, "hull": 10, "heat": 3, "harm": 0, "xp": 0}
LATE = pytest.mark.parametrize("between", [(), ("roll Kit swift dice 6 6",)], ids=["soon", "late"])


@LATE
@pytest.mark.parametrize(
    "amendment", ["luck Dell roll", "overrule Dell full_success -- Why not.", "adjust Dell +9"]
)
def test_an_amended_move_is_paid_for_once_and_its_first_result_is_taken_back(
    ship, between, amendment
):
    said = ship.do("move Dell jury dice 1 1", *between, amendment)
    assert standing(ship) == PAID
    assert "It holds." in said and "Hull 7→10" in said and "Credits" not in said


@LATE
def test_an_amendment_takes_the_choice_back_and_offers_it_again(ship, between):
    ship.do("move Dell jury dice 4 4", "choose Dell 1", *between)
    assert "taken back: It leaks. · to choose" in ship.do("adjust Dell +1")
    assert standing(ship) == PAID and len(ship.state["choices"]) == 1
    ship.do("choose Dell 2")
    assert standing(ship) == PAID | {"harm": 1}


def test_an_aspect_raises_a_move_to_a_result_with_a_choice(ship):
    ship.do("move Dell jury dice 1 1", "invoke Dell Brave raise", "choose Dell 1")
    assert standing(ship) == PAID | {"oxygen": 5}


@LATE
def test_harm_from_a_moves_result_its_choice_and_its_target_is_one_wound(ship, between):
    ship.do("foe add Ghoul takes 9 deals 2", "pc learn Dell burn")
    ship.do("move Dell burn with swift at Ghoul harm 3 dice 3 3", *between, "choose Dell 1")
    assert (held(ship, "harm"), ship.foe("Ghoul")["harm"]) == (5, 3)
    ship.do("luck Dell wound")
    assert [held(ship, key) for key in ("harm", "luck", "stress", "heat")] == [0, 7, 1, 4]
    assert not ship.pc("Dell")["unstable"] and ship.state["choices"] == []


@LATE
def test_luck_cancels_the_wound_of_an_unrolled_move_and_leaves_the_rest(ship, between):
    ship.do("move Dell overload", *between)
    assert held(ship, "harm") == 2
    ship.do("luck Dell wound")
    assert standing(ship) == PAID | {"credits": 90, "oxygen": 5}


def test_a_reroll_pays_for_the_move_once_and_takes_its_choice_back(barge):
    barge.do("hope Mira 3", "move Mira jury dice 5 2")
    assert "Fear 1→3" in barge.do("choose Mira 2")
    barge.do("reroll Mira hope 12")
    assert [held(barge, key) for key in ("credits", "hope", "fear")] == [80, 3, 1]


def test_hope_that_paid_for_a_move_cannot_pay_for_its_reroll(barge):
    barge.do("pc learn Mira burn", "move Mira burn dice 5 2")
    assert "has 0 to spend" in barge.refused("reroll Mira hope")


def test_the_choice_of_a_final_roll_is_still_made(barge):
    barge.do("move Mira jury dice 5 2", "forgo Mira", "choose Mira 1")
    assert (held(barge, "oxygen"), held(barge, "hope")) == (5, 1)
    assert "final" in barge.refused("reroll Mira hope")


def test_a_move_whose_money_has_been_spent_cannot_be_amended_to_take_it_back(ship):
    ship.do("move Dell scavenge with sharp dice 6 6", "track set credits -140")
    assert "already spent" in ship.refused("overrule Dell mixed_success -- No.")


def test_a_move_is_replaced_or_retracted_with_its_price_and_its_choice(ship):
    ship.do("move Dell jury dice 4 4")
    n = len(ship.bus.journal.entries)
    ship.do(f"replace {n} with move Dell resupply")
    assert standing(ship) == PAID | {"credits": 70, "hull": 9}
    ship.do("undo", "choose Dell 1", "roll Kit swift dice 6 6")
    assert "depends on it" in ship.refused(f"replace {n} with move Dell jury dice 6 6")
    ship.do(f"replace {n} with move Dell jury dice 4 5")
    assert standing(ship) == PAID | {"oxygen": 5}
    ship.do(f"retract {n}")
    assert standing(ship) == PAID | {"credits": 100}


def test_a_correction_never_turns_a_choice_into_one_of_other_options(ship):
    ship.do("pc learn Dell burn", "move Dell jury dice 4 4", "choose Dell 1")
    n = len(ship.bus.journal.entries) - 1
    assert "other options" in ship.refused(f"replace {n} with move Dell burn with swift")


@pytest.mark.parametrize(
    "lines",
    [
        ["move Dell scavenge with swift +1 dice 4 4 -- Or else."],
        ["move Dell resupply -- At Vesta."],
        ["move Dell jury dice 4 4", "choose Dell 2"],
        ["call all move jury"],
    ],
)
def test_the_form_that_corrects_an_entry_starts_from_its_command(ship, lines):
    ship.do(*lines)
    entry = ship.bus.journal.entries[-1]
    command = ship.bus.command_of(entry)
    form = correction_form(ship.bus.before_entry(entry.n), command)
    assert FormState(Form("", form.fields, form.build)).submit() == command


def test_a_late_choice_cannot_cost_money_that_has_been_spent_since(ship):
    bribe = '{ text = "Pay.", add = { credits = -90 } }, { text = "Bleed.", add = { harm = 1 } }'
    ship.house_rules(SETTINGS["aprpg"] + f"[moves.bribe]\non.failure.choose = [{bribe}]")
    ship.do("move Dell bribe with sharp dice 1 1", "item add Rifle to Kit pay 80 Credits")
    assert "Credits is 20, so 90 cannot be taken" in ship.refused("choose Dell 1", seat=FIRST)
    ship.do("choose Dell 2", seat=FIRST)
    assert (held(ship, "credits"), held(ship, "harm")) == (20, 1)
