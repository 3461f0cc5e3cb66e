"""Outcomes, and their exact chances."""

from collections import Counter
from collections.abc import Mapping
from fractions import Fraction
from functools import lru_cache
from itertools import product

from apocrypha_tui.core.rolls import Outcome
from apocrypha_tui.games.aprpg.rules.pack import Dice

OUTCOMES = {
    "full_success": Outcome("FULL SUCCESS", "good", True, "the best they can do"),
    "mixed_success": Outcome("MIXED SUCCESS", "mixed", True, "it works, with a drawback"),
    "failure": Outcome("FAILURE", "bad", False, "it fails, and they learn from it"),
}


def outcome_of(dice: Dice, total: int) -> str:
    if total >= dice.full_success:
        return "full_success"
    return "mixed_success" if total >= dice.mixed_success else "failure"


@lru_cache(maxsize=256)
def odds(dice: Dice, modifier: int) -> Mapping[str, Fraction]:
    faces = range(1, dice.sides + 1)
    counts = Counter(outcome_of(dice, a + b + modifier) for a, b in product(faces, faces))
    return {outcome: Fraction(counts[outcome], counts.total()) for outcome in OUTCOMES}
