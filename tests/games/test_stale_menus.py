"""A choice acts on the roll, wound or level that it showed, or else only refreshes its menu."""

import pytest

from apocrypha_tui.application.gm_controller import GmController
from apocrypha_tui.application.seats.controller import SeatService
from apocrypha_tui.core.context import Seat
from apocrypha_tui.ui.dialogs import Refreshed
from apocrypha_tui.ui.form_state import FormState
from apocrypha_tui.wiring import GAMES
from tests.games.aprpg.test_choices import act

FAILS = {"apocrypha": "roll Mira dice 5 2", "aprpg": "roll Dell sharp dice 1 1"}


def actor_at(game, who):
    gm = GmController(GAMES[game.bus.game.id], game.campaign)
    return gm if who == "gm" else SeatService(gm).join(Seat(1))


def choose(actor, menu, label):
    actor.mark_seen()
    return next(choice for choice in menu.choices if choice.label.startswith(label)).run()


def only_refreshes(game, run):
    entries = len(game.bus.journal.entries)
    step = run()
    assert isinstance(step, Refreshed) and len(game.bus.journal.entries) == entries
    return step.dialog


@pytest.mark.parametrize("who", ["gm", "seat"])
@pytest.mark.parametrize("since", ["harm Dell 1", "replace 3 with harm Dell 1"])
@pytest.mark.parametrize("action", ["amend", "luck"])
def test_luck_is_not_spent_on_a_wound_that_the_menu_did_not_show(aprpg, who, since, action):
    aprpg.do("harm Dell 4")
    actor = actor_at(aprpg, who)
    shown = act(actor, action if who == "gm" else "amend")
    aprpg.do(since)
    fresh = only_refreshes(aprpg, lambda: choose(actor, shown, "Luck: cancel"))
    harm = aprpg.pc("Dell")["harm"]
    choose(actor, fresh, "Luck: cancel")
    assert (aprpg.pc("Dell")["harm"], aprpg.pc("Dell")["luck"]) == (harm - 1, 7)


@pytest.mark.parametrize("who", ["gm", "seat"])
@pytest.mark.parametrize(
    ("system", "action", "label"),
    [
        ("apocrypha", "amend", "Reroll the Hope die"),
        ("apocrypha", "amend", "Type in a real Fear die"),
        ("apocrypha", "amend", "Forgo"),
        ("apocrypha", "hope", "Reroll the Fear die"),
        ("aprpg", "amend", "Luck: make the roll"),
        ("aprpg", "invoke", "Raise the roll"),
    ],
)
def test_a_roll_that_the_menu_did_not_show_is_not_amended(request, system, action, label, who):
    game = request.getfixturevalue(system)
    game.do(FAILS[system])
    actor = actor_at(game, who)
    shown = act(actor, action)
    game.do(FAILS[system])
    only_refreshes(game, lambda: choose(actor, shown, label))


@pytest.mark.parametrize(
    ("action", "label", "typed"),
    [
        ("amend", "Type in a real Hope die", "12"),
        ("amend", "Give it a modifier", "+1"),
        ("overrule", "Critical success", "Why not?"),
    ],
)
def test_nor_is_one_that_is_made_while_a_question_is_open(apocrypha, action, label, typed):
    apocrypha.do(FAILS["apocrypha"])
    gm = actor_at(apocrypha, "gm")
    question = choose(gm, act(gm, action), label)
    apocrypha.do(FAILS["apocrypha"])
    only_refreshes(apocrypha, lambda: question.answer(typed))


def test_what_others_do_leaves_a_menu_as_good_as_it_was(aprpg):
    aprpg.do(FAILS["aprpg"])
    dell = actor_at(aprpg, "seat")
    shown = act(dell, "amend")
    aprpg.do("roll Kit sharp dice 1 1", "harm all 1")
    choose(dell, shown, "Luck: make the roll")
    assert aprpg.table.roll_of(1).total == 12


@pytest.mark.parametrize("who", ["gm", "seat"])
def test_a_level_up_form_does_not_give_a_second_level(apocrypha, who):
    actor = actor_at(apocrypha, who)
    form = FormState(act(actor, "level_up"))
    form.set(form.form.fields[0], "The crossing")
    apocrypha.do("levelup Mira deepen Smuggler -- The crossing")
    assert "has changed" in form.verdict.text
    assert only_refreshes(apocrypha, form.submit).title == "Mira Voss: level 2 → 3"


def test_a_level_up_menu_does_not_choose_for_the_next_level(aprpg):
    aprpg.do("correct Dell xp 5")
    dell = actor_at(aprpg, "seat")
    shown = act(dell, "level_up")
    aprpg.do("advance Dell skill sharp", "correct Dell xp 5")
    only_refreshes(aprpg, lambda: choose(dell, shown, "Raise Swift"))


@pytest.mark.parametrize("who", ["gm", "seat"])
@pytest.mark.parametrize(
    ("system", "lines", "offer"),
    [
        ("apocrypha", ["roll Mira dice 5 2", "declare Mira -- A skiff."], "to succeed"),
        ("aprpg", ["harm Dell 2", "heal Dell 2"], "Luck on the wound"),
        ("aprpg", ["correct Dell xp 4", FAILS["aprpg"], "advance Dell skill sharp"], "Luck for"),
    ],
)
def test_the_banner_stops_offering_what_the_menu_greys_out(request, system, lines, offer, who):
    game = request.getfixturevalue(system)
    actor = actor_at(game, who)
    game.do(*lines[:-1])
    assert offer in str(actor.view().amendments)
    game.do(lines[-1])
    assert offer not in str(actor.view().amendments)
