"""Each character's own open roll, and the GM's adjustments to a roll."""

import pytest

from apocrypha_tui.core.context import Seat
from tests.games.play import CRAB, TOLLKEEPER

MIRA, ODE = Seat(1), Seat(2)


@pytest.fixture
def game(apocrypha):
    apocrypha.do(TOLLKEEPER)
    return apocrypha


def tokens(game):
    return game.pc("Mira")["hope"], game.state["fear"]


def stress(game):
    return [keyword["stress"] for keyword in game.foe("Tollkeeper")["keywords"]]


def test_a_named_reroll_reaches_that_roll_after_others_have_acted(game):
    game.do("roll Mira dice 2 9", "roll Ode dice 3 9", "complicate", "reroll Mira hope 12")
    assert tokens(game) == (1, 1)
    assert [game.table.roll_of(who).dice for who in (1, 2)] == [(12, 9), (3, 9)]


def test_without_a_name_the_gm_amends_the_last_roll_and_a_seat_its_own(game):
    game.do("roll Mira dice 5 2", "roll Ode dice 5 2")
    assert game.do("forgo").startswith("Brother Ode forgoes")
    assert game.do("forgo", seat=MIRA).startswith("Mira Voss forgoes")
    assert (game.pc("Mira")["hope"], game.pc("Brother")["hope"]) == (1, 1)


@pytest.mark.parametrize("line", ["reroll Mira hope", "forgo Mira"])
def test_a_seat_cannot_amend_anothers_roll(game, line):
    game.do("roll Mira dice 5 2")
    assert "you play Brother Ode" in game.refused(line, seat=ODE)


def test_hope_gained_since_cannot_pay_for_a_late_reroll(game):
    game.do("hope Mira 0", "roll Mira dice 2 9", "hope Mira 3")
    assert "or gained since" in game.refused("reroll Mira hope")


def test_a_late_reroll_is_made_though_its_fear_has_been_spent(game):
    game.do("fear 0", "roll Mira dice 2 9", "complicate", "reroll Mira hope 12")
    assert tokens(game) == (1, 0)


@pytest.mark.parametrize("later", ["foe stress Crab 1", "foe withdraw Crab"])
def test_a_seats_late_reroll_fells_an_adversary_whatever_was_done_to_it_since(game, later):
    game.do(CRAB, "roll Mira at Crab dice 3 4", later)
    assert "Crab is DEFEATED" in game.do("reroll hope 12", seat=MIRA)
    assert game.foe("Crab")["stress"] == 2


def test_a_late_forgo_makes_that_roll_final(game):
    game.do("roll Mira dice 5 2", "roll Ode dice 3 9", "forgo Mira")
    assert tokens(game) == (1, 2)
    assert "final" in game.refused("reroll Mira hope")


def test_aim_and_overrule_reach_a_named_characters_roll(game):
    game.do("roll Mira at Toll dice 12 9", "roll Ode dice 9 3", "aim Mira Voss Ledger")
    assert stress(game) == [0, 2, 0]
    game.do("overrule Mira success_fear -- It cost her.")
    assert (stress(game), tokens(game)) == ([0, 1, 0], (1, 2))


@pytest.mark.parametrize(
    ("line", "who", "face"),
    [
        ("reroll hope 5", "Mira Voss", "Hope 5"),
        ("reroll fear 5", "Mira Voss", "Fear 5"),
        ("reroll hope", "Mira Voss", "Fear 9"),
        ("reroll hope fear", "Hope", "Hope 3"),
        ("reroll hope hope 5", "Hope", "Hope 5"),
        ("reroll fear hope 5", "Fear", "Hope 5"),
    ],
)
def test_a_character_may_be_called_hope_or_fear(game, line, who, face):
    for name in ("Hope", "Fear"):
        game.do(f'pc add {name} "A +2" "B +1" "C +1"', f"roll {name} dice 3 8")
    said = game.do("roll Mira dice 2 9", line)
    assert said.startswith(f"{who} rerolls") and face in said


def test_a_keyword_of_the_target_wins_over_a_characters_name(game):
    game.do('foe edit Toll "Hates Mira Voss +1"', "roll Ode at Toll dice 12 9", "aim Mira Voss")
    assert stress(game) == [0, 0, 0, 2]


def test_a_modifier_counts_for_one_roll_and_gives_its_reason(game):
    said = game.do('roll Mira Smuggler +2 for "a rope" dice 6 4')
    assert "+4 = 14 vs 14 SUCCESS" in said and "+2 for a rope" in said
    assert "+4 = 20" in game.do("reroll hope 12")
    assert "+2 = 12" in game.do("roll Mira Smuggler dice 6 4")


@pytest.mark.parametrize("words", ["-1", "at Toll -1", "dice 6 4 -1", "at Toll Ledger -1 for mud"])
def test_a_modifier_may_stand_anywhere_among_the_clauses(game, words):
    game.do(f"roll Mira {words}")
    assert game.table.last_roll.modifier == -1


def test_a_reason_needs_a_modifier(game):
    assert "reason for a modifier" in game.refused("roll Mira vs 12 for rope")


@pytest.mark.parametrize("words", ["+1", "tokenless"])
def test_only_the_gm_adjusts_a_roll(game, words):
    game.do("call")
    assert "Only the GM" in game.refused(f"roll Mira {words}", seat=MIRA)


@pytest.mark.parametrize(
    ("name", "words"),
    [
        ("Tokenless Fare", '"tokenless"'),
        ("Tokenless Fare", "Tokenless Fare"),
        ("Pays Tokenless Fare", "Pays tokenless"),
        ("Keen Eye for Detail", "Eye for Detail"),
        ("Forager", "for"),
        ("+1", "+1"),
        ("Magic Sword +1", "Sword +1"),
    ],
)
def test_words_that_could_be_a_keyword_are_that_keyword(game, name, words):
    game.do(f'keyword edit Mira Smuggler name "{name}"', f"roll Mira {words} dice 9 3")
    roll = game.table.last_roll
    assert (roll.using, roll.bonus, roll.reason, roll.marks) == (name, 0, "", ())


def test_adjusting_reads_the_same_dice_afresh_after_others_have_acted(game):
    game.do("roll Mira at Toll dice 8 5", "roll Ode dice 9 3", "adjust Mira +2 -- Ode helps.")
    roll = game.table.roll_of(1)
    assert (roll.total, roll.outcome, roll.reason) == (15, "success_hope", "Ode helps.")
    assert (stress(game), tokens(game)) == ([2, 0, 0], (2, 1))


def test_an_adjustment_takes_the_place_of_the_rolls_modifier(game):
    game.do("roll Mira Smuggler +2 dice 8 5")
    assert "+2 already" in game.refused("adjust Mira +2")
    assert "+1 = 14" in game.do("adjust Mira -1 -- Mud.")
    assert "+2 = 15" in game.do("adjust Mira 0")


def test_a_tokenless_roll_gives_nothing_however_it_is_amended(game):
    game.do("roll Mira at Toll tokenless dice 9 12")
    assert (tokens(game), stress(game)) == ((1, 1), [1, 0, 0])
    game.do("overrule failure_hope -- No.")
    assert tokens(game) == (1, 1)
    assert "no Hope to forgo" in game.refused("forgo")
    game.do("reroll fear 7")
    assert (tokens(game), stress(game)) == ((0, 1), [2, 0, 0])


def test_a_roll_that_was_not_a_blow_stands_and_its_target_takes_nothing(game):
    game.do(CRAB, "roll Mira at Crab dice 12 9", "roll Ode dice 9 3")
    assert "Crab is back in the fight" in game.do("spare Mira")
    assert (game.foe("Crab")["stress"], tokens(game)) == (0, (2, 1))
    assert "vs 12 SUCCESS" in game.do("reroll Mira fear 8")
    assert game.foe("Crab")["stress"] == 0
    assert "no target" in game.refused("spare Mira")


@pytest.mark.parametrize("lines", [["roll Mira vs 0"], ["call Mira vs 0", "roll Mira"]])
def test_a_difficulty_may_be_zero(game, lines):
    assert "vs 0 " in game.do(*lines)
    assert "vs 0 " in game.do("reroll hope")
