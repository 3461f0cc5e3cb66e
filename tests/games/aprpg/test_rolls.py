from collections import Counter
from fractions import Fraction
from itertools import product

import pytest

from apocrypha_tui.core.grammar.words import split_line
from apocrypha_tui.core.refusal import Refusal
from tests.games.play import OPENING, memory_bus

FAILURE, MIXED, FULL = (f"roll Dell sharp dice {faces}" for faces in ("3 3", "3 4", "4 6"))


def outcome(game):
    return game.state["last_roll"]["outcome"]


@pytest.mark.parametrize("modifier", range(-2, 6))
def test_each_of_the_36_pairs_gives_its_outcome_and_only_a_failure_gives_experience(modifier):
    skill = min(modifier, 3)
    sheet = f"correct Dell sharp {skill} bonus {modifier - skill} xp 1"
    bus, seen = memory_bus("aprpg", [*OPENING["aprpg"], sheet]), Counter()
    for a, b in product(range(1, 7), repeat=2):
        roll = bus.parse(split_line(f"roll Dell sharp dice {a} {b}"))
        context, total = bus.rehearse(roll), a + b + modifier
        wanted = "failure" if total <= 6 else "mixed_success" if total <= 9 else "full_success"
        assert (context.roll.total, context.roll.outcome) == (total, wanted)
        assert context.table.characters[0].xp == 1 + (wanted == "failure")
        seen[wanted] += 1
    odds = bus.game.odds(bus.rules, modifier, None)
    assert odds == {name: Fraction(seen[name], 36) for name in bus.game.outcomes}


def test_the_36_rolls_at_plus_one_are_10_16_and_10(aprpg):
    assert [p * 36 for p in aprpg.bus.game.odds(aprpg.bus.rules, 1, None).values()] == [10, 16, 10]


def test_there_are_no_difficulties(aprpg):
    with pytest.raises(Refusal, match="no difficulties"):
        aprpg.bus.game.odds(aprpg.bus.rules, 1, 14)


def test_the_apps_own_dice_are_two_d6():
    bus = memory_bus("aprpg", OPENING["aprpg"])
    faces = set()
    for _ in range(40):
        faces |= {*bus.send_line(split_line("roll Dell strong")).roll.dice}
        bus.send_line(split_line("undo"))
    assert faces == {1, 2, 3, 4, 5, 6}


@pytest.mark.parametrize("faces", ["7 1", "1 0"])
def test_a_face_that_no_d6_has_is_refused(aprpg, faces):
    assert "1 to 6" in aprpg.refused(f"roll Dell sharp dice {faces}")


@pytest.mark.parametrize(("roll", "raised"), [(FAILURE, "mixed_success"), (MIXED, "full_success")])
def test_an_invocation_raises_the_open_roll_one_tier_once(aprpg, roll, raised):
    aprpg.do(roll, "invoke Dell Brave raise")
    assert outcome(aprpg) == raised
    assert "once only" in aprpg.refused("invoke Dell Loyal raise")


def test_a_full_success_cannot_be_raised(aprpg):
    aprpg.do(FULL)
    assert "no higher" in aprpg.refused("invoke Dell Brave raise")


@pytest.mark.parametrize(("ruling", "xp"), [("false", 0), ("true", 1)])
def test_a_raised_failure_gives_no_experience_except_by_house_rule(aprpg, ruling, xp):
    aprpg.house_rules(f"rulings.raised_failure_gives_experience = {ruling}")
    aprpg.do(FAILURE, "invoke Dell Rash raise")
    assert aprpg.pc("Dell")["xp"] == xp


def test_an_invocation_that_is_only_logged_gives_no_bonus_and_leaves_the_roll_open(aprpg):
    aprpg.do(FAILURE)
    before = aprpg.table
    assert "invokes Brave" in aprpg.do("invoke Dell Brave")
    assert aprpg.table == before and aprpg.table.open_roll


def test_house_rule_an_invocation_is_only_logged(aprpg):
    aprpg.house_rules("rulings.invoking_raises = false")
    aprpg.do(FAILURE)
    assert "only logged" in aprpg.refused("invoke Dell Brave raise")


@pytest.mark.parametrize("line", ["invoke Kit Quick raise", "luck Kit roll"])
def test_only_the_roller_can_amend_a_roll(aprpg, line):
    aprpg.do(FAILURE)
    assert "Kit has not rolled" in aprpg.refused(line)


@pytest.mark.parametrize("skill", ["strong", "smooth"])
def test_luck_makes_the_total_twelve_whatever_the_skill(aprpg, skill):
    aprpg.do(f"roll Dell {skill} dice 1 2", "luck Dell roll")
    assert aprpg.state["last_roll"] == {"dice": [1, 2], "total": 12, "outcome": "full_success"}
    assert (aprpg.pc("Dell")["luck"], aprpg.pc("Dell")["xp"]) == (7, 0)


def test_luck_is_refused_on_a_full_success(aprpg):
    aprpg.do(FULL)
    assert "keep the point" in aprpg.refused("luck Dell roll")


def test_luck_can_follow_an_invocation(aprpg):
    aprpg.do(FAILURE, "invoke Dell Brave raise", "luck Dell roll")
    assert outcome(aprpg) == "full_success"


def test_luck_is_eight_points_never_regained_and_the_last_leaves_them_doomed(aprpg):
    aprpg.do(*[FAILURE, "luck Dell roll"] * 7)
    assert not aprpg.pc("Dell")["doomed"]
    assert "DOOMED" in aprpg.do(FAILURE, "luck Dell roll")
    aprpg.do("session end yes 1", "session start", FAILURE)
    assert "never regained" in aprpg.refused("luck Dell roll")
    assert aprpg.pc("Dell")["doomed"] and aprpg.pc("Dell")["status"] == "active"


def test_a_roll_is_open_whatever_others_do_until_its_scene_ends(aprpg):
    aprpg.do(FAILURE, "note -- Rain", "clock add Tide 4", "stress Kit 1", "luck Dell roll")
    aprpg.do(FAILURE, "scene start -- Next?")
    assert "No roll is open" in aprpg.refused("luck Dell roll")


def test_the_gm_overrules_an_outcome_with_a_reason_and_its_effects_follow(aprpg):
    aprpg.do(FULL)
    assert "reason" in aprpg.refused("overrule failure")
    assert aprpg.do("overrule failure -- Cursed.").endswith("Cursed.")
    assert (outcome(aprpg), aprpg.pc("Dell")["xp"]) == ("failure", 1)
    aprpg.do("undo")
    assert (outcome(aprpg), aprpg.pc("Dell")["xp"]) == ("full_success", 0)


def test_house_rules_move_the_outcomes_thresholds(aprpg):
    aprpg.house_rules("dice.mixed_success = 6")
    aprpg.do(FAILURE)
    assert outcome(aprpg) == "mixed_success"
