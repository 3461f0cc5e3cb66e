"""Making a move: what it is rolled with, its price, its result and its choice."""

from dataclasses import replace

import pytest

from tests.features.moves.settings import FIRST, SECOND, SETTINGS, held, standing
from tests.games.play import CRAB


def test_a_move_is_paid_for_rolled_with_its_stat_and_tells_its_result(ship):
    said = ship.do("move Dell jury dice 6 6")
    assert "Dell rolls Jury-rig with Sharp: 6 + 6 +0 = 12 FULL SUCCESS · It holds." in said
    assert held(ship, "credits") == 80
    assert ship.state["last_roll"] == {
        **{"dice": [6, 6], "total": 12, "outcome": "full_success"},
        **{"move": "Jury-rig", "text": "It holds.", "options": [], "chosen": None},
    }


@pytest.mark.parametrize("typed", ["jury_rig", "Jury-rig", "JURY", '"jury-rig"', "rig"])
def test_a_move_is_found_by_its_id_or_its_name(ship, typed):
    assert "Jury-rig" in ship.do(f"move Dell {typed}")


def test_a_result_changes_the_rollers_a_groups_and_the_gms_tracks_and_earns_experience(ship):
    ship.do("move Dell jury dice 1 1")
    assert standing(ship) == {"credits": 80, "oxygen": 4, "hull": 7, "heat": 4, "harm": 1, "xp": 1}
    assert held(ship, "oxygen", 1) == 6


def test_a_move_in_apocrypha_earns_hope_and_fear(barge):
    barge.do("move Mira jury with Smuggler vs 10 +1 dice 9 2", "move Mira jury dice 1 2")
    assert (held(barge, "hope"), held(barge, "fear"), held(barge, "oxygen")) == (2, 2, 4)
    assert [e.roll.modifier for e in barge.bus.journal.entries if e.roll] == [3, 0]


def test_the_player_chooses_among_the_stats_that_a_move_allows(ship):
    ship.do("pc learn Dell burn")
    assert "Swift or Strong" in ship.refused("move Dell burn")
    assert "rolled with Swift or Strong" in ship.refused("move Dell burn with sharp")
    assert "rolled with Sharp" in ship.refused("move Dell jury with swift")
    assert "Say which skill" in ship.refused("move Dell scavenge")
    assert "with Strong: 6 + 6 +2" in ship.do("move Dell burn dice 6 6 with strong")
    assert "with Smooth" in ship.do("move Dell scavenge with smooth")


def test_someone_without_a_moves_keyword_rolls_it_with_none(barge):
    barge.do("pc learn Mira burn", "pc learn Ode burn", "move Mira burn", "move Ode burn")
    assert [e.roll.using for e in barge.bus.journal.entries if e.roll] == ["Smuggler", ""]


def test_a_move_that_cannot_be_paid_for_is_refused_before_any_die_is_thrown(ship):
    ship.do("track set credits 19")
    ship.bus.services = replace(ship.bus.services, die=lambda _: pytest.fail("a die was thrown"))
    assert "Jury-rig costs 20 Credits" in ship.refused("move Dell jury")


def test_the_roller_pays_first_and_the_party_the_rest(ship):
    ship.do("track pass credits 5 from party to Dell", "move Dell jury dice 6 6")
    assert (held(ship, "credits"), ship.table.tracks["credits"]) == (0, 80)


def test_paying_stress_marks_it(ship):
    ship.do("pc learn Dell burn", "move Dell burn with swift dice 6 6")
    assert held(ship, "stress") == 1


def test_a_result_that_takes_more_than_there_is_takes_what_there_is(ship):
    said = ship.do("move Dell scavenge with sharp dice 1 1")
    assert held(ship, "credits") == 0 and "cannot cover the last 400" in said


def test_a_move_with_no_results_is_not_rolled(ship):
    said = ship.do("track set oxygen of Dell 5", "move Dell resupply -- At Vesta.")
    assert said.startswith("Dell uses Resupply · The tanks hiss.") and "1 lost" in said
    assert standing(ship) == {"credits": 70, "oxygen": 6, "hull": 9, "heat": 3, "harm": 0, "xp": 0}
    assert ship.state["last_roll"] is None
    for terms in ("dice 1 2", "with sharp", "+1"):
        assert "not rolled" in ship.refused(f"move Dell resupply {terms}")


def test_a_choice_waits_until_it_is_made_once(ship):
    assert "no choice" in ship.refused("choose Dell 1")
    assert "(1) It leaks or (2) It burns you" in ship.do("move Dell jury dice 4 4")
    options = ["It leaks.", "It burns you."]
    assert ship.state["choices"] == [{"name": "Dell", "move": "Jury-rig", "options": options}]
    assert "from 1 to 2" in ship.refused("choose Dell 3")
    assert "no choice" in ship.refused("choose Kit 1")
    assert "It leaks. · Dell's Oxygen 6→5" in ship.do("choose Dell 1")
    assert (ship.state["choices"], ship.state["last_roll"]["chosen"]) == ([], 1)
    assert "already" in ship.refused("choose Dell 2")
    assert held(ship, "credits") == 80


@pytest.mark.parametrize(
    "between", ["roll Kit swift", "roll Dell swift dice 6 6", "move Dell resupply", "note -- Hm."]
)
def test_a_choice_outlasts_other_play_and_reopening(ship, between):
    ship.do("move Dell jury dice 4 4", between)
    ship.reopen()
    ship.do("choose Dell 2")
    assert held(ship, "harm") == 1 and ship.state["choices"] == []
    ship.do("undo")
    assert held(ship, "harm") == 0 and len(ship.state["choices"]) == 1


def test_a_choice_lapses_with_its_scene_or_the_next_move(ship):
    ship.do("scene start -- Will it hold?", "move Dell jury dice 4 4")
    assert "choice of Jury-rig was never made" in ship.do("move Dell jury dice 6 6")
    assert "Jury-rig left none" in ship.refused("choose Dell 1")
    ship.do("move Dell jury dice 4 4", "scene end -- It held.")
    assert ship.state["choices"] == [] and "no choice" in ship.refused("choose Dell 1")


def test_an_option_that_cannot_be_afforded_is_refused(ship):
    ship.do("pc learn Dell burn", "move Dell burn with swift dice 3 3")
    assert "500 cannot be taken" in ship.refused("choose Dell 2")


def test_a_playbooks_move_is_only_for_those_who_have_it(ship):
    assert "does not have Hard burn" in ship.refused("move Dell burn with swift")
    ship.do("pc learn Dell burn", "move Dell burn with swift")
    assert "Hard burn" in ship.pc("Dell")["moves"] and "Hard burn" not in ship.pc("Kit")["moves"]
    assert "already" in ship.refused("pc learn Dell burn")
    assert "Everyone has" in ship.refused("pc forget Dell jury")
    ship.do("pc forget Dell burn")
    assert "does not have" in ship.refused("move Dell burn with swift")


def test_a_player_makes_only_their_own_moves_and_choices_and_asks_to_learn_one(ship):
    assert "you play Kit" in ship.refused("move Dell jury", seat=SECOND)
    assert "Only the GM gives a modifier" in ship.refused("move Dell jury +1", seat=FIRST)
    ship.do("move Dell jury dice 4 4", seat=FIRST)
    assert "you play Kit" in ship.refused("choose Dell 1", seat=SECOND)
    ship.do("choose Dell 1", "pc learn Dell burn", seat=FIRST)
    assert ship.table.characters[0].moves == ()
    ship.do("approve")
    assert ship.table.characters[0].moves == ("burn",)


def test_a_call_for_a_move_holds_players_to_it(ship):
    assert "to roll for Jury-rig" in ship.do("call all move jury -- Or it blows.")
    assert "calls for Jury-rig" in ship.refused("roll Dell sharp", seat=FIRST)
    assert "calls for Jury-rig" in ship.refused("move Dell scavenge with sharp", seat=FIRST)
    assert "Or it blows." in ship.do("move Dell jury dice 6 6", seat=FIRST)
    assert [result.outcome for result in ship.table.call.results] == ["full_success"]


def test_a_call_is_refused_for_a_move_that_could_not_answer_it(ship):
    assert "not rolled" in ship.refused("call all move resupply")
    assert "does not have" in ship.refused("call Dell move burn")
    assert "rolled with Sharp" in ship.refused("call all move jury with swift")


def test_a_move_takes_the_terms_of_a_call_for_any_roll(ship, barge):
    assert "with Swift" in ship.do("call all with swift", "move Dell scavenge")
    assert "not declared" in barge.refused("move Mira jury", seat=FIRST)
    barge.do("call vs 17")
    assert "vs 17" in barge.do("move Mira jury with Smuggler", seat=FIRST)


@pytest.mark.parametrize("edited", ["", SETTINGS["aprpg"].replace("oxygen = -1", "oxygen = -4")])
def test_a_move_that_is_edited_or_removed_is_finished_as_it_was_made(ship, edited):
    ship.do("move Dell jury dice 4 4")
    ship.house_rules(edited or "[tracks.oxygen]\nmax = 6\nstart = 6")
    ship.reopen()
    ship.do("choose Dell 1")
    assert held(ship, "oxygen") == 5
    assert "It holds." in ship.do("luck Dell roll") and held(ship, "oxygen") == 6


def test_a_move_whose_track_is_gone_changes_the_rest_and_one_that_costs_it_is_refused(ship):
    ship.do("track remove oxygen", "move Dell jury dice 1 1")
    assert (held(ship, "hull"), held(ship, "harm")) == (7, 1)
    ship.do("track remove credits")
    assert "cannot be paid for" in ship.refused("move Dell jury")


def test_a_table_with_no_moves_has_none_in_its_json(aprpg):
    aprpg.do("roll Dell sharp")
    assert "no moves" in aprpg.refused("move Dell jury")
    assert "choices" not in aprpg.state and "moves" not in aprpg.pc("Dell")
    assert [*aprpg.state["last_roll"]] == ["dice", "total", "outcome"]


def test_a_campaign_that_has_its_own_use_for_the_word_move_keeps_it(aprpg):
    aprpg.house_rules('[skills.swift]\nname = "Move"\n[stress]\nname = "Choose"')
    assert "with Move" in aprpg.do("call all move")
    assert "with Move" in aprpg.do("call Dell move")
    assert "Choose 0→2" in aprpg.do("choose Dell 2")


def test_a_move_in_apocrypha_is_aimed_as_a_roll_is(barge):
    barge.do(CRAB, "move Mira jury with Smuggler at Crab dice 11 9")
    assert barge.foe("Crab")["defeated"] and barge.table.last_roll.difficulty == 12


def test_an_unrolled_move_is_refused_where_it_would_take_a_count_below_nothing(ship):
    ship.house_rules(SETTINGS["aprpg"] + "[moves.tithe]\nadd = { credits = -101 }")
    assert "101 cannot be taken" in ship.refused("move Dell tithe")


def test_a_player_makes_no_move_while_rolling_is_locked(ship):
    ship.do("rolling lock")
    for move in ("jury", "resupply"):
        assert "locked" in ship.refused(f"move Dell {move}", seat=FIRST)


def test_a_move_answers_to_its_id_with_spaces(ship):
    assert "rolls Jury-rig" in ship.do("move dell jury rig dice 6 6")


def test_a_moves_target_and_its_keyword_come_in_either_order(barge):
    barge.do('foe add Ghoul minor vs 12 threshold 2 "Bite +1" "Hide +1"')
    first = barge.do("move Mira jury with Smuggler at Ghoul dice 5 2")
    barge.do("undo")
    assert barge.do("move Mira jury at Ghoul with Smuggler dice 5 2") == first
