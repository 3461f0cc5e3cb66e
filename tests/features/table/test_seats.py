"""Who may do what is decided at the bus."""

import pytest

from apocrypha_tui.core.context import Seat
from apocrypha_tui.core.grammar.words import split_line
from tests.games.play import GHOUL, TOLLKEEPER

FIRST, SECOND, SPECTATOR = Seat(1), Seat(2), Seat(None)
OPEN_TO_SEATS = {
    "apocrypha": "note, pause, dice, roll, reroll, forgo, soothe, declare, hope, correct, levelup, "
    "pc edit, pc level, keyword edit, keyword add, keyword retire, approve, deny",
    "aprpg": "note, pause, dice, roll, attack, pick, invoke, luck, endure, advance, correct, "
    "pc edit, aspect add, aspect improve, aspect edit, aspect remove, approve, deny",
}
IN_EVERY_GAME = [
    "move",
    "choose",
    "pc learn",
    "pc forget",
    "say",
    "track set",
    "track pass",
    "track share",
    "item add",
    "item pass",
    "item use",
    "item edit",
    "item remove",
]


@pytest.mark.parametrize("system", OPEN_TO_SEATS)
def test_a_seat_is_refused_every_command_but_a_players_own(system, request):
    game = request.getfixturevalue(system)
    allowed = {*OPEN_TO_SEATS[system].split(", "), *IN_EVERY_GAME}
    for verb in {" ".join(verb) for verb in game.bus.game.rulebook.rules} - allowed:
        assert "Only the GM" in game.refused(verb, seat=FIRST)
    offered = {word.text for word in game.bus.expected_after(split_line(""), FIRST)}
    assert offered == {verb.split()[0] for verb in allowed}


@pytest.mark.parametrize("line", ["roll Mira", "soothe Mira Smuggler", "declare Mira"])
def test_an_apocrypha_seat_acts_for_its_own_character_only(apocrypha, line):
    apocrypha.do("call", "hope Mira 6", "stress Mira Smuggler light")
    assert "you play Brother Ode" in apocrypha.refused(line, seat=SECOND)
    assert "no character" in apocrypha.refused(line, seat=SPECTATOR)
    assert apocrypha.do(line, seat=FIRST).endswith("(by Mira Voss)")


@pytest.mark.parametrize(
    "line", ["invoke Dell Brave", "luck Dell wound", "endure Dell 1", "pick guard by Dell"]
)
def test_an_aprpg_seat_acts_for_its_own_character_only(aprpg, line):
    aprpg.do(GHOUL, "harm Dell 3", "attack Dell sharp at Ghoul dice 6 6")
    assert "Dell" in aprpg.refused(line, seat=SECOND)
    assert aprpg.do(line, seat=FIRST).endswith("(by Dell)")


def test_an_amendment_that_names_nobody_is_of_the_seats_own_roll(aprpg):
    aprpg.do(GHOUL, "attack Dell sharp at Ghoul dice 6 6")
    assert "You have not rolled" in aprpg.refused("pick guard", seat=SECOND)
    assert aprpg.do("pick guard", seat=FIRST).endswith("(by Dell)")


def test_a_seat_rolls_against_the_difficulty_target_and_stakes_that_the_gm_declared(apocrypha):
    assert "not declared" in apocrypha.refused("roll Mira", seat=FIRST)
    apocrypha.do(TOLLKEEPER, "call vs hard at Toll -- Or the boat sinks.")
    assert "The GM declares" in apocrypha.refused("roll Mira vs 2", seat=FIRST)
    line = apocrypha.do("roll Mira dice 12 9", seat=FIRST)
    assert "vs 17" in line and "real dice" in line and line.endswith("Or the boat sinks.")
    assert apocrypha.foe("Tollkeeper")["stress"] == 2
    apocrypha.do("foe withdraw Toll")
    assert "out of play" in apocrypha.refused("roll Ode", seat=SECOND)


def test_a_seat_cannot_name_its_attacks_harm(aprpg):
    aprpg.do(GHOUL)
    assert "does not fit" in aprpg.refused("attack Dell strong at Ghoul harm 9", seat=FIRST)


@pytest.mark.parametrize("line", ["roll Mira", "reroll hope"])
@pytest.mark.parametrize(("stop", "go"), [("rolling lock", "rolling unlock"), ("pause", "resume")])
def test_a_lock_or_a_pause_stops_the_seats_dice_but_not_the_gms(apocrypha, stop, go, line):
    apocrypha.do(stop, "roll Mira dice 2 9", "call")
    assert "wait until" in apocrypha.refused(line, seat=FIRST)
    apocrypha.do(go)
    assert "rolls" in apocrypha.do(line, seat=FIRST)


@pytest.mark.parametrize("seat", [FIRST, SPECTATOR])
def test_a_pause_is_anonymous(aprpg, seat):
    entry = aprpg.campaign.send("pause -- It is me, Dell.", seat)
    assert (entry.line, entry.by, entry.who) == ("Someone asks for a pause", "", ())


def test_a_reroll_that_comes_too_late_is_not_applied_to_another_roll(apocrypha):
    seen = apocrypha.campaign.send("roll Mira dice 2 9").n
    apocrypha.do("roll Ode dice 2 9")
    assert "Too late" in apocrypha.refused("reroll hope", seen=seen)
    assert apocrypha.do("reroll hope", seat=FIRST, seen=seen).startswith("Mira Voss rerolls")


def test_luck_that_comes_too_late_is_not_spent_on_another_wound(aprpg):
    seen = aprpg.campaign.send("harm Dell 3").n
    aprpg.do("harm Dell 1")
    assert "Too late" in aprpg.refused("luck Dell wound", seat=FIRST, seen=seen)


def test_undo_never_takes_back_what_the_gm_has_not_seen(aprpg):
    seen = aprpg.campaign.send("harm Dell 3").n
    aprpg.do("note -- Mine", seat=SECOND)
    assert "only just come in" in aprpg.refused("undo", seen=seen)


def test_a_declaration_costs_nothing_until_the_gm_approves_it(apocrypha):
    assert "costs 2 Hope" in apocrypha.refused("declare Mira", seat=FIRST)
    apocrypha.do("hope Mira 3")
    assert "asks the GM" in apocrypha.do("declare Mira -- A skiff.", seat=FIRST)
    apocrypha.reopen()
    assert apocrypha.pc("Mira")["hope"] == 3
    assert apocrypha.do("approve").endswith("approved by the GM (by Mira Voss) — A skiff.")
    assert (apocrypha.pc("Mira")["hope"], apocrypha.table.requests) == (1, ())


def test_the_gm_answers_the_oldest_request_or_that_of_the_one_named(apocrypha):
    apocrypha.do("hope Mira 4", "hope Ode 2")
    apocrypha.do("declare Mira -- One", "declare Mira -- Two", seat=FIRST)
    apocrypha.do("declare Ode -- Three", seat=SECOND)
    assert "turns down Brother Ode's" in apocrypha.do("deny Ode")
    assert apocrypha.do("approve").endswith("One")
    assert apocrypha.do("approve").endswith("Two")
    assert "No request" in apocrypha.refused("approve")
    assert apocrypha.pc("Brother")["hope"] == 2


def test_a_request_to_raise_a_roll_leaves_it_open_and_approval_amends_it(aprpg):
    aprpg.do("roll Dell sharp dice 1 1", "invoke Dell Brave raise", seat=FIRST)
    assert aprpg.table.open_roll.outcome == "failure"
    aprpg.do("approve")
    assert (aprpg.table.open_roll.outcome, aprpg.pc("Dell")["xp"]) == ("mixed_success", 0)
    aprpg.do("luck Dell roll")
    assert aprpg.table.requests == ()


def test_a_request_is_never_applied_to_a_later_roll(aprpg):
    failure = "roll Dell sharp dice 1 1"
    aprpg.do(failure, "invoke Dell Brave raise", failure, seat=FIRST)
    assert "No request is waiting" in aprpg.refused("approve")


@pytest.mark.parametrize("change", ["pc rename Mira Wren", "pc remove Mira"])
def test_a_request_is_never_applied_to_whoever_has_since_taken_the_name(apocrypha, change):
    apocrypha.do("hope Mira 2", "hope Ode 2")
    apocrypha.do("declare Mira -- A skiff.", seat=FIRST)
    apocrypha.do(change)
    assert "No request is waiting" in apocrypha.refused("approve")
    apocrypha.do("pc rename Ode Mira")
    assert "No request is waiting" in apocrypha.refused("approve")
    assert apocrypha.pc("Mira")["hope"] == 2


def test_a_request_can_be_approved_before_its_roll_has_been_seen(aprpg):
    roll = aprpg.campaign.send("roll Dell strong dice 1 2", FIRST)
    asked = aprpg.campaign.send("invoke Dell Brave raise", FIRST)
    aprpg.do("approve", seen=frozenset({roll.n, asked.n}))
    assert aprpg.table.last_roll.outcome == "mixed_success"
