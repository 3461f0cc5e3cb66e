import random
from collections import Counter
from fractions import Fraction
from itertools import product

import pytest

from apocrypha_tui.core.grammar.words import split_line
from apocrypha_tui.features.rolls.rules.dice import DiceRequest, Throw
from apocrypha_tui.games.apocrypha.rules.dice import OUTCOMES, forecast, hope_and_fear, kept_besides
from apocrypha_tui.games.apocrypha.rules.rolls import ROLLS
from tests.games.play import OPENING, TOLLKEEPER, memory_bus

PAIRS = [*product(range(1, 13), repeat=2)]
GIVES = {
    "success_hope": (1, 0, 2),
    "success_fear": (0, 1, 1),
    "failure_hope": (1, 0, 0),
    "failure_fear": (0, 1, 0),
    "critical_success": (0, 0, 2),
    "critical_failure": (0, 0, 0),
}


def pools(game):
    return game.pc("Mira")["hope"], game.state["fear"]


def test_each_of_the_144_pairs_gives_its_outcome_its_token_and_its_stress():
    bus, seen = memory_bus("apocrypha", OPENING["apocrypha"]), Counter()
    for hope, fear in PAIRS:
        table = bus.rehearse(
            bus.parse(split_line(f"roll Mira Sister vs 14 at Toll dice {hope} {fear}"))
        )
        outcome, table = table.roll.outcome, table.table
        seen[outcome] += 1
        assert ("success" in outcome) == (hope + fear >= 13)
        assert outcome.startswith("critical") == (hope == fear)
        assert outcome.endswith("hope") == (hope > fear)
        gained = table.characters[0].hope - 1, table.fear - 1, table.foes[0].hurt
        assert gained == GIVES[outcome]
    assert [seen[outcome] for outcome in GIVES] == [36, 36, 30, 30, 6, 6]
    assert ROLLS.odds(hope_and_fear(12, 1, 14)) == {
        outcome: Fraction(n, 144) for outcome, n in seen.items()
    }


@pytest.mark.parametrize("modifier", range(-2, 4))
@pytest.mark.parametrize("difficulty", [1, 10, 14, 17, 20, 40])
def test_the_odds_of_success_are_the_share_of_pairs_that_reach_the_difficulty(modifier, difficulty):
    chances = ROLLS.odds(hope_and_fear(12, modifier, difficulty))
    reach = sum(a + b + modifier >= difficulty for a, b in PAIRS)
    assert sum(p for o, p in chances.items() if OUTCOMES[o].success) == Fraction(reach, 144)
    assert sum(chances.values()) == 1


@pytest.mark.parametrize(
    ("words", "difficulty"),
    [
        ("", 14),
        ("vs routine", 10),
        ("vs Moderate", 14),
        ("vs HARD", 17),
        ("vs desperate", 20),
        ("vs 31", 31),
        ("at Toll", 15),
        ("at Toll vs 9", 9),
    ],
)
def test_the_difficulty_is_a_number_a_preset_the_targets_or_moderate(apocrypha, words, difficulty):
    apocrypha.do(TOLLKEEPER, f"roll Mira {words}")
    assert apocrypha.table.last_roll.difficulty == difficulty


def test_a_roll_adds_the_effective_modifier_of_at_most_one_keyword(apocrypha):
    apocrypha.do("roll Mira dice 5 4")
    assert apocrypha.state["last_roll"] == {"dice": [5, 4], "total": 9, "outcome": "failure_hope"}
    apocrypha.do("stress Mira Owes deep free", "roll Mira Owes dice 5 4")
    assert apocrypha.table.last_roll.total == 8
    assert "does not fit" in apocrypha.refused("roll Mira Owes Smuggler")


@pytest.mark.parametrize("faces", ["13 1", "1 0", "-1 4"])
def test_a_face_that_no_d12_has_is_refused(apocrypha, faces):
    assert "1 to 12" in apocrypha.refused(f"roll Mira dice {faces}")


def test_a_gain_at_the_cap_is_lost_and_the_log_says_so(apocrypha):
    assert "Hope is full at 6: 1 lost" in apocrypha.do("hope Mira 6", "roll Mira dice 9 2")
    assert "Fear is full at 12: 1 lost" in apocrypha.do("fear 12", "roll Mira dice 2 9")
    assert pools(apocrypha) == (6, 12)


def test_forgo_trades_back_the_hope_of_a_failure_and_makes_the_roll_final(apocrypha):
    apocrypha.do("roll Mira dice 5 2")
    assert pools(apocrypha) == (2, 1)
    apocrypha.do("forgo")
    assert pools(apocrypha) == (1, 1)
    assert "final" in apocrypha.refused("reroll hope")
    assert "final" in apocrypha.refused("forgo")


def test_forgo_at_the_cap_takes_nothing_that_was_not_given(apocrypha):
    apocrypha.do("hope Mira 6", "roll Mira dice 5 2", "forgo")
    assert pools(apocrypha) == (6, 1)


@pytest.mark.parametrize("faces", ["12 9", "2 5", "3 3"])
def test_only_a_failure_with_hope_can_be_forgone(apocrypha, faces):
    apocrypha.do(f"roll Mira dice {faces}")
    assert "failure with Hope" in apocrypha.refused("forgo")


def test_house_rule_a_forgone_roll_can_be_rerolled(apocrypha):
    apocrypha.house_rules("rulings.forgo_is_final = false")
    apocrypha.do("roll Mira dice 5 2", "forgo", "reroll hope 12")
    assert pools(apocrypha) == (1, 1)
    assert apocrypha.table.last_roll.outcome == "success_hope"


def test_a_reroll_starts_from_before_the_roll_so_a_full_pool_stays_full(apocrypha):
    apocrypha.do("fear 12", "roll Mira dice 2 9", "reroll hope 11")
    assert pools(apocrypha) == (1, 12)
    assert apocrypha.table.last_roll.dice == (11, 9)


def test_reroll_cannot_spend_the_hope_it_just_earned(apocrypha):
    apocrypha.do("hope Mira 0", "roll Mira dice 5 2")
    assert "cannot pay" in apocrypha.refused("reroll fear")


def test_a_reroll_can_be_repeated_while_hope_lasts(apocrypha):
    apocrypha.do("hope Mira 2", "roll Mira dice 2 9", "reroll hope 3", "reroll fear 1")
    assert pools(apocrypha) == (1, 1)
    assert "0 to spend" in apocrypha.refused("reroll hope")


def test_house_rule_a_roll_is_rerolled_once(apocrypha):
    apocrypha.house_rules("rulings.rerolls_repeat = false")
    apocrypha.do("hope Mira 6", "roll Mira dice 2 9", "reroll hope 3")
    assert "once only" in apocrypha.refused("reroll hope")


def test_notes_and_clocks_leave_the_roll_open_and_survive_its_reroll(apocrypha):
    apocrypha.do(
        "roll Mira dice 2 9", "note -- Rain", "clock add Tide 4", "clock tick Tide", "dice d6"
    )
    apocrypha.reopen()
    apocrypha.do("reroll hope 11")
    assert pools(apocrypha) == (1, 1)
    assert apocrypha.table.clocks[0].filled == 1


@pytest.mark.parametrize("closer", ["complicate", "rest", "session start"])
def test_the_next_rules_command_closes_the_roll(apocrypha, closer):
    apocrypha.do("roll Mira dice 2 9", closer)
    assert "No roll is open" in apocrypha.refused("reroll hope")


def test_a_refusal_does_not_close_the_roll_and_undo_opens_it_again(apocrypha):
    apocrypha.do("roll Mira dice 2 9", "rest", "undo")
    apocrypha.refused("interrupt")
    assert "SUCCESS WITH HOPE" in apocrypha.do("reroll hope 11")


def test_a_reroll_brings_a_defeated_adversary_back_exactly(apocrypha):
    apocrypha.do(TOLLKEEPER, "foe stress Toll 2", "foe stress Toll 2 Cold")
    before = apocrypha.table.foes
    apocrypha.do("roll Mira at Toll dice 12 4")
    assert apocrypha.foe("Tollkeeper")["defeated"]
    assert "back in the fight" in apocrypha.do("reroll hope 1")
    assert apocrypha.table.foes == before


def test_an_amendments_receipt_shows_only_what_differs(apocrypha):
    apocrypha.do(TOLLKEEPER, "roll Mira at Toll dice 12 4")
    assert apocrypha.campaign.send("aim Ledger").lines[1:] == (
        "Knows Every Debt +0→+2",
        "Ledger +1→-1",
    )
    assert apocrypha.campaign.send("reroll hope 11").lines == (
        "Mira Voss rerolls Hope 11 Fear 4 +0 = 15 vs 15 SUCCESS WITH HOPE",
        "the Hope die was 12",
        "Hope 2→1 (1 paid)",
    )


def test_a_reroll_says_when_its_gain_is_lost_at_the_cap(apocrypha):
    assert "Fear is full" in apocrypha.do("fear 12", "roll Mira dice 5 2", "reroll fear 9")


def test_reroll_odds_keep_the_other_die(apocrypha):
    def reroll_odds(die):
        roll = apocrypha.table.last_roll
        return ROLLS.odds(ROLLS.scoring(apocrypha.bus.rules, roll.numbers), kept_besides(roll, die))

    apocrypha.do("roll Mira dice 2 9")
    assert reroll_odds("hope") == {
        outcome: Fraction(n, 12) for outcome, n in zip(GIVES, [3, 4, 0, 4, 1, 0], strict=True)
    }
    assert reroll_odds("fear")["success_fear"] == Fraction(1, 12)


def test_house_rules_change_what_an_outcome_gives(apocrypha):
    apocrypha.house_rules("[outcomes.critical_success]\nstress = 3\nhope = 2")
    apocrypha.do(TOLLKEEPER, "roll Mira at Toll dice 9 9")
    assert (apocrypha.foe("Tollkeeper")["stress"], *pools(apocrypha)) == (3, 3, 1)


@pytest.mark.parametrize(("modifier", "difficulty", "left"), [(2, 15, 5), (0, 17, 12), (1, 10, 1)])
def test_the_forecast_agrees_with_simulated_fights(modifier, difficulty, left):
    chance, fights, rolls, fear = random.Random(7), 6_000, 0, 0
    for _ in range(fights):
        dealt = 0
        while dealt < left:
            a, b = chance.choice(PAIRS)
            rolls, fear = rolls + 1, fear + (b > a)
            if a + b + modifier >= difficulty:
                dealt += 1 if b > a else 2
    expected = forecast(memory_bus("apocrypha").rules, modifier, difficulty, left)
    assert float(expected.rolls) == pytest.approx(rolls / fights, rel=0.02)
    assert float(expected.fear) == pytest.approx(fear / fights, rel=0.04)


def test_there_is_no_forecast_when_no_roll_can_succeed():
    assert forecast(memory_bus("apocrypha").rules, 0, 25, 3) is None


def test_loose_hope_and_fear_dice_name_their_outcome(apocrypha):
    request = DiceRequest.read(
        '{"groups": [{"n": 1, "d": 12, "label": "fear"}, {"n": 1, "d": 12, "label": "Hope"}],'
        ' "modifier": 1, "threshold": 14}'
    )
    assert apocrypha.bus.game.rolls.name_throw(Throw(request, [[9], [4]])) == "success_fear"
    assert apocrypha.bus.game.rolls.name_throw(Throw(DiceRequest.read("2d12"), [[9, 4]])) is None
