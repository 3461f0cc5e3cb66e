"""Any way of scoring dice gets exact odds, without going through every throw."""

from collections import Counter
from dataclasses import dataclass
from fractions import Fraction
from itertools import product

import pytest

from apocrypha_tui.core.refusal import Refusal
from apocrypha_tui.core.rolls import DieKind
from apocrypha_tui.features.rolls.menus.rolling import typed_faces
from apocrypha_tui.features.rolls.rules.scoring import (
    Band,
    Scoring,
    Sum,
    odds,
    one_throw_per_score,
    score_by,
)
from apocrypha_tui.games.from_file.rules.scoring import Highest, Lowest

D6, D8, D20, FUDGE = DieKind("", 6), DieKind("", 8), DieKind("", 20), DieKind("", 3, lowest=-1)
PASS = (Band("hit", 0), Band("miss"))
THREE = (Band("hit", 10), Band("mixed", 7), Band("miss"))
HEIST = (Band("critical", 6, matches=2), Band("hit", 6), Band("mixed", 4), Band("miss"))


@dataclass(frozen=True)
class Under(Sum):
    def result(self, tally):
        return score_by(self.bands, self.modifier - sum(tally))


@dataclass(frozen=True)
class WithoutWorst(Sum):
    def add(self, tally, face):
        total, worst = tally or (0, face)
        return total + face, min(worst, face)

    def result(self, tally):
        return score_by(self.bands, tally[0] - tally[1] + self.modifier)


@dataclass(frozen=True)
class Fives(Scoring):
    method = "fives"

    def add(self, tally, face):
        return (sum(tally) + (face >= 5),)

    def result(self, tally):
        return score_by((Band("hit", 2), Band("mixed", 1), Band("miss")), sum(tally))


def three(total):
    return "hit" if total >= 10 else "mixed" if total >= 7 else "miss"


def heist(best, critical=False):
    return "critical" if critical else "hit" if best == 6 else "mixed" if best > 3 else "miss"


WAYS = {
    "mixed dice": (Sum((D8, D6), 1, THREE), lambda t: three(sum(t) + 1)),
    "fudge": (Sum((FUDGE,) * 4, -1, PASS), lambda t: "hit" if sum(t) >= 1 else "miss"),
    "under": (Under((D20,), 12, PASS), lambda t: "hit" if t[0] <= 12 else "miss"),
    "advantage": (WithoutWorst((D6,) * 3, 0, THREE), lambda t: three(sum(sorted(t)[1:]))),
    "highest": (Highest((D6,) * 4, HEIST), lambda t: heist(max(t), t.count(6) > 1)),
    "lowest": (Lowest((D6, D6), HEIST), lambda t: heist(min(t))),
    "count": (Fives((D6,) * 3), lambda t: ("miss", "mixed", "hit", "hit")[sum(f > 4 for f in t)]),
}


@pytest.mark.parametrize("way", WAYS)
@pytest.mark.parametrize("kept", [(), (1,), (None, 1)])
def test_the_odds_and_the_scores_agree_with_going_through_every_throw(way, kept):
    scoring, outcome = WAYS[way]
    throws = [
        throw
        for throw in product(*(die.faces for die in scoring.dice))
        if all(face in (None, shown) for face, shown in zip(kept, throw, strict=False))
    ]
    counts = Counter(map(outcome, throws))
    assert odds(scoring, kept) == {name: Fraction(n, len(throws)) for name, n in counts.items()}
    assert all(scoring.score(throw).outcome == outcome(throw) for throw in throws)
    examples = one_throw_per_score(scoring, kept)
    assert {*examples} <= {*throws}
    assert sorted(map(scoring.score, examples)) == sorted({*map(scoring.score, throws)})


def test_a_pool_of_thirty_dice_has_exact_odds():
    chances = odds(Highest((D6,) * 30, HEIST))
    assert chances["miss"] == Fraction(1, 2) ** 30
    assert chances["hit"] == 30 * Fraction(1, 6) * Fraction(5, 6) ** 29
    assert sum(chances.values()) == 1


def test_the_arithmetic_says_how_the_dice_were_scored():
    assert Sum((FUDGE,) * 4, 2, PASS).arithmetic((-1, 0, -1, 1)) == "-1 + 0 - 1 + 1 +2 = 1"
    assert Highest((D6,) * 3, HEIST).arithmetic((2, 5, 1)) == "highest of 2, [5], 1 = 5"


def test_real_dice_are_typed_with_the_faces_that_they_have():
    assert typed_faces("-1 0 +1 1", (FUDGE,) * 4) == (-1, 0, 1, 1)
    assert typed_faces("8, 6", (D8, D6)) == (8, 6)
    with pytest.raises(Refusal, match="from -1 to 1"):
        typed_faces("2 0 0 0", (FUDGE,) * 4)
    with pytest.raises(Refusal, match="such as: -1 0 1 -1"):
        typed_faces("0", (FUDGE,) * 4)
