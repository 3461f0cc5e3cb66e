"""An amendment is never refused for what others did afterwards, and never charges for nothing."""

import pytest

from apocrypha_tui.core.context import Seat
from apocrypha_tui.core.grammar.words import split_line
from apocrypha_tui.features.history.views.totals import Statistics
from tests.games.play import CRAB, GHOUL, TOLLKEEPER

FIRST = Seat(1)
FACES = range(1, 13)


def why_not(game, line, seat=None):
    return game.bus.why_not(game.bus.parse(split_line(line), seat), seat)


def each(game, field):
    return [who[field] for who in game.state["characters"]]


def tally(game):
    return (
        +Statistics.of(game.bus.game, game.bus.journal, lambda _: game.bus.rules).sessions[0].tally
    )


# Apocrypha


@pytest.mark.parametrize("seat", [None, FIRST])
def test_a_blow_at_an_adversary_that_is_now_already_down_deals_nothing(apocrypha, seat):
    game = apocrypha
    game.do(
        CRAB, "roll Mira at Crab dice 2 6", "roll Ode at Crab dice 11 9", "foe defeat Crab dead"
    )
    assert {why_not(game, f"reroll Mira hope {face}", seat) for face in FACES} == {""}
    game.do("reroll Mira hope 12", seat=seat)
    game.reopen()
    crab = game.table.foes[0]
    assert (crab.hurt, crab.status, crab.manner) == (2, "defeated", "dead")
    assert (each(game, "hope"), game.state["fear"]) == ([1, 2], 1)
    assert game.table.roll_of(2).outcome == "success_hope"


def test_saying_how_an_adversary_fell_does_not_fell_one_that_is_back_on_its_feet(apocrypha):
    game = apocrypha
    game.do(CRAB, "foe stress Crab 1", "roll Mira at Crab dice 11 9", "roll Ode dice 2 3")
    game.do("foe defeat Crab fled", "overrule Mira failure_hope -- It ducks.")
    game.reopen()
    crab = game.table.foes[0]
    assert (crab.hurt, crab.status, crab.manner) == (1, "in_play", "")
    game.do("undo")
    assert (game.table.foes[0].status, game.table.foes[0].manner) == ("defeated", "fled")


def test_that_blow_lands_again_once_the_adversary_is_back_on_its_feet(apocrypha):
    game = apocrypha
    game.do(CRAB, "roll Mira at Crab dice 2 6", "roll Ode at Crab dice 9 11", "reroll Mira hope 12")
    game.do("reroll Ode hope 12")
    assert game.foe("Crab")["stress"] == 2
    game.do("overrule Mira failure_fear -- She slipped.")
    assert (game.foe("Crab")["stress"], game.foe("Crab")["defeated"]) == (2, True)


def test_fear_that_was_spent_but_is_no_longer_earned_leaves_the_pool_at_0(apocrypha):
    game = apocrypha
    game.do("roll Mira dice 2 9", "stress Ode Bell deep -- The bell.", "reroll Mira hope 12")
    assert (game.state["fear"], game.pc("Brother")["keywords"][0]["deep"]) == (0, 1)
    assert tally(game) == {"fear_spent": 1}
    game.do("undo")
    assert tally(game) == {"fear_earned": 1, "fear_spent": 2}


def test_the_log_says_that_a_late_reroll_was_made_with_a_real_die(apocrypha):
    apocrypha.do("roll Mira dice 2 9", "complicate")
    said = apocrypha.do("reroll hope 12", seat=FIRST)
    assert "the Hope die was 2 (a real die) · Fear 1→0" in said


def test_an_ability_stands_though_it_has_nothing_left_to_heal(apocrypha):
    game = apocrypha
    game.do(TOLLKEEPER, "fear 3", "roll Mira at Toll dice 12 9", "ability Toll Mend")
    game.do("reroll Mira hope 1")
    assert (game.foe("Tollkeeper")["stress"], game.state["fear"]) == (0, 3)
    assert game.table.foes[0].abilities[2].used


@pytest.mark.parametrize(("before", "later", "after"), [(1, "fear -2", 0), (12, "fear -3", 9)])
def test_a_later_correction_of_a_pool_stops_at_its_end(apocrypha, before, later, after):
    apocrypha.do(f"fear {before}", "roll Mira dice 2 9", later, "reroll Mira hope 12")
    assert apocrypha.state["fear"] == after


def test_a_reroll_counts_though_the_pools_were_set_outright_since(apocrypha):
    apocrypha.do("hope Mira 2", "roll Mira dice 9 2", "hope Mira 5", "fear 4", "reroll Mira hope 1")
    assert (apocrypha.pc("Mira")["hope"], apocrypha.state["fear"]) == (3, 5)


@pytest.mark.parametrize("fear", [0, 2, 7])
def test_amending_a_roll_back_again_restores_a_pool_that_was_set_outright(apocrypha, fear):
    game = apocrypha
    game.do("hope Mira 3", "fear 1", "roll Mira dice 2 9", f"fear {fear}", "reroll Mira hope 12")
    game.reopen()
    game.do("reword 5 -- Odd.")
    assert game.state["fear"] == max(fear - 1, 0)
    game.do("reroll Mira hope 1")
    assert game.state["fear"] == fear


def test_others_still_enter_beside_an_adversary_that_is_now_down(apocrypha):
    game = apocrypha
    game.do(CRAB, f"{TOLLKEEPER} waiting", "roll Mira at Crab dice 2 6", "foe withdraw Crab")
    game.do("encounter add Tide Crab Toll", "encounter start Tide", "reroll Mira hope 12")
    assert [foe.status for foe in game.table.foes] == ["defeated", "in_play"]


def test_an_adversary_that_is_no_longer_felled_fights_on_whatever_was_said_of_its_fall(apocrypha):
    game = apocrypha
    game.do(CRAB, "roll Mira at Crab dice 9 11", "roll Ode at Crab dice 9 11")
    game.do("foe defeat Crab dead", "reroll Mira fear 1")
    assert [(f.hurt, f.status, f.manner) for f in game.table.foes] == [(1, "in_play", "")]


def test_a_sheet_that_was_typed_in_later_stands(apocrypha):
    def edit(context):
        context.say("Mira Voss's sheet is corrected")
        context.put(context.sheet(1).model_copy(update={"hope": 5, "concept": "Pilot"}))

    apocrypha.do("roll Mira dice 9 2")
    apocrypha.campaign.perform("pc_edit", edit)
    apocrypha.do("reroll Mira hope 1")
    mira = apocrypha.table.characters[0]
    assert (mira.hope, mira.concept, apocrypha.state["fear"]) == (5, "Pilot", 2)


@pytest.mark.parametrize(("seat", "subject"), [(None, "Mira Voss has"), (FIRST, "You have")])
@pytest.mark.parametrize("held", [1, 2])
def test_no_face_of_a_reroll_is_allowed_once_its_hope_has_been_spent(
    apocrypha, seat, subject, held
):
    apocrypha.do(f"hope Mira {held}", "roll Mira dice 5 2", "declare Mira -- A skiff.")
    reasons = {why_not(apocrypha, f"reroll Mira hope {face}", seat) for face in FACES}
    assert reasons == {f"{subject} already spent the Hope that this needs, on a declaration."}


def test_hope_that_has_been_spent_cannot_be_forgone(apocrypha):
    apocrypha.do("roll Mira dice 5 2", "declare Mira -- A skiff.")
    assert "already spent the Hope" in apocrypha.refused("forgo", seat=FIRST)


def test_a_player_with_hope_to_spare_rerolls_after_spending_some(apocrypha):
    apocrypha.do("hope Mira 3", "roll Mira dice 5 2", "declare Mira -- A skiff.")
    apocrypha.do("reroll Mira hope 1")
    assert apocrypha.pc("Mira")["hope"] == 0


@pytest.mark.parametrize(
    "correction", ["retract 3", "reword 3 -- Odd.", "reword 6 -- A rope frays."]
)
def test_an_entry_that_was_left_standing_does_not_block_a_correction(apocrypha, correction):
    game = apocrypha
    game.do("stress Ode Bell light free", "fear 0", "roll Mira dice 2 9", "complicate")
    game.do("reroll Mira hope 12", correction)
    assert game.state["fear"] == 0


def test_a_correction_is_refused_with_the_cause_and_none_of_the_rules_own_advice(apocrypha):
    apocrypha.do("fear 0", "roll Mira dice 2 9", "complicate")
    assert apocrypha.refused("retract 4") == (
        "Nothing is changed, since entry 5 (A complication) depends on it. At that moment it would "
        "be refused: A complication costs 1 Fear and the pool holds 0. "
        "Correct or take out that entry first."
    )


def test_rewording_the_start_of_a_session_does_not_begin_another(apocrypha):
    apocrypha.do("session start", "roll Mira", "reword 1 -- At the inn.")
    apocrypha.reopen()
    assert apocrypha.table.session == 2
    assert apocrypha.bus.journal.entry_to_correct(1).text == "At the inn."


# APRPG


@pytest.mark.parametrize("seat", [None, FIRST])
def test_luck_cancels_a_wound_that_has_been_partly_healed(aprpg, seat):
    aprpg.do("harm Dell 2", "heal Dell 1")
    aprpg.do("luck Dell wound", seat=seat)
    assert (aprpg.pc("Dell")["harm"], aprpg.pc("Dell")["luck"]) == (0, 7)


@pytest.mark.parametrize("healing", ["heal all 2", "heal Dell 2", "correct Dell harm 0"])
def test_luck_is_not_spent_on_a_wound_that_is_gone(aprpg, healing):
    aprpg.do("harm Dell 2", "harm Kit 3", healing)
    assert "keep the point" in aprpg.refused("luck Dell wound")


@pytest.mark.parametrize("seat", [None, FIRST])
def test_luck_takes_a_wounds_harm_off_a_number_that_was_set_outright_since(aprpg, seat):
    aprpg.do("harm Dell 2", "correct Dell harm 3 luck 5 stress 2")
    before = aprpg.table
    aprpg.do("luck Dell wound", seat=seat)
    aprpg.reopen()
    assert [aprpg.pc("Dell")[field] for field in ("harm", "luck", "stress")] == [1, 4, 2]
    aprpg.do("undo")
    assert aprpg.table == before


def test_experience_that_was_set_outright_loses_that_of_an_amended_failure(aprpg):
    aprpg.do("roll Dell sharp dice 1 1", "correct Dell xp 3", "luck Dell roll")
    assert aprpg.pc("Dell")["xp"] == 2


def test_a_number_that_was_set_outright_stays_when_an_earlier_entry_is_taken_out(aprpg):
    aprpg.do("harm Dell 2", "correct Dell harm 3")
    aprpg.do(f"retract {len(aprpg.bus.journal.entries) - 1}")
    assert aprpg.pc("Dell")["harm"] == 3


def test_luck_still_ends_being_unstable_after_the_harm_is_healed(aprpg):
    aprpg.do("harm Dell 5", "heal Dell 5", "luck Dell wound")
    assert (aprpg.pc("Dell")["unstable"], aprpg.pc("Dell")["luck"]) == (False, 7)


@pytest.mark.parametrize(
    ("wound", "cure", "endure"),
    [
        ("condition Dell Limp physical 2", "recover Dell Limp", "endure Dell"),
        ("harm Dell 5", "stabilize Dell", "endure Dell unstable 2"),
    ],
)
@pytest.mark.parametrize("seat", [None, FIRST])
def test_stress_is_not_marked_in_place_of_what_is_gone(aprpg, wound, cure, endure, seat):
    aprpg.do(wound, cure)
    assert "is rid of" in aprpg.refused(endure, seat=seat)


@pytest.mark.parametrize("line", ["luck Dell roll", "invoke Dell Brave raise"])
def test_a_roll_whose_experience_has_bought_a_level_cannot_be_raised(aprpg, line):
    aprpg.do("correct Dell xp 4", "roll Dell sharp dice 1 1", "advance Dell skill sharp")
    reason = aprpg.refused(line, seat=FIRST)
    assert reason == "You have already used this roll's Experience to level up."


def test_the_last_point_of_luck_is_not_spent_twice(aprpg):
    aprpg.do("correct Dell luck 1", "harm Dell 2", "roll Dell sharp dice 1 1", "luck Dell roll")
    assert "already spent the Luck that this needs, on changing a roll" in aprpg.refused(
        "luck Dell wound"
    )


def test_a_level_up_stands_though_it_has_nothing_left_to_heal(aprpg):
    aprpg.do("harm Dell 2", "correct Dell xp 5", "advance Dell heal", "luck Dell wound")
    dell = aprpg.table.characters[0]
    assert (dell.harm, dell.xp, dell.level) == (0, 0, 2)


def test_later_rolls_stand_though_a_level_up_would_have_held_them_up(aprpg):
    aprpg.do("correct Dell xp 4", "roll Dell sharp dice 4 4", "roll Kit sharp dice 1 1")
    aprpg.do("overrule Dell failure -- It was locked.")
    assert each(aprpg, "xp") == [5, 1]


def test_wounds_from_an_enemy_that_is_now_already_down_stand(aprpg):
    aprpg.do(GHOUL, "attack Dell sharp at Ghoul harm 3 dice 1 1", "strike Ghoul Kit")
    aprpg.do("attack Kit sharp at Ghoul dice 4 4", "luck Kit wound", "luck Dell roll")
    assert (aprpg.foe("Ghoul")["harm"], aprpg.foe("Ghoul")["defeated"]) == (3, True)
    assert (each(aprpg, "harm"), each(aprpg, "luck")) == ([2, 2], [7, 7])
