"""The Hope die and the Fear die: their six outcomes, and how long a fight should take."""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache
from typing import Literal, NamedTuple

from apocrypha_tui.core.rolls import DieKind, Outcome, Roll
from apocrypha_tui.features.rolls.rules.scoring import Kept, Score, Scoring, Tally, odds
from apocrypha_tui.games.apocrypha.rules.pack import ApocryphaRules

Die = Literal["hope", "fear"]
DICE: tuple[Die, ...] = ("hope", "fear")
OUTCOMES = {
    "success_hope": Outcome("SUCCESS WITH HOPE", "good", True, "it works cleanly"),
    "success_fear": Outcome("SUCCESS WITH FEAR", "mixed", True, "it works, at a price"),
    "failure_hope": Outcome("FAILURE WITH HOPE", "miss", False, "a miss with a silver lining"),
    "failure_fear": Outcome("FAILURE WITH FEAR", "bad", False, "a miss, and things get worse"),
    "critical_success": Outcome("CRITICAL SUCCESS", "triumph", True, "more than was attempted"),
    "critical_failure": Outcome("CRITICAL FAILURE", "disaster", False, "the situation turns"),
}


@dataclass(frozen=True)
class HopeAndFear(Scoring):
    """The sum says whether it succeeds, and the higher die says how."""

    modifier: int
    difficulty: int

    @property
    def added(self) -> int:
        return self.modifier

    def add(self, tally: Tally, face: int) -> Tally:
        return (*tally, face)

    def result(self, tally: Tally) -> Score:
        hope, fear = tally
        total = hope + fear + self.modifier
        result = "success" if total >= self.difficulty else "failure"
        if hope == fear:
            return Score(total, f"critical_{result}")
        return Score(total, f"{result}_{'hope' if hope > fear else 'fear'}")

    def arithmetic(self, faces: Sequence[int]) -> str:
        """Short enough that, after a name, the outcome stays on the first row of 80 columns."""
        (hope, fear), total = faces, self.score(faces).total
        return f"Hope {hope} Fear {fear} {self.modifier:+d} = {total} vs {self.difficulty}"


@lru_cache(maxsize=256)
def hope_and_fear(sides: int, modifier: int, difficulty: int) -> HopeAndFear:
    dice = DieKind("Hope", sides, "resource"), DieKind("Fear", sides, "threat")
    return HopeAndFear(dice, modifier, difficulty)


def kept_besides(roll: Roll, die: Die) -> Kept:
    """What stays when that die is thrown again."""
    return tuple(None if each == die else face for each, face in zip(DICE, roll.dice, strict=True))


class Forecast(NamedTuple):
    rolls: Fraction
    fear: Fraction
    """Earned on the way, before any is lost at the cap."""


def forecast(rules: ApocryphaRules, modifier: int, difficulty: int, left: int) -> Forecast | None:
    """What it takes, on average, to deal `left` stress. None if no roll can deal any."""
    chances = odds(hope_and_fear(rules.dice.sides, modifier, difficulty))
    blows = tuple((rules.outcomes[o].stress, p) for o, p in chances.items())
    rolls = _expected_rolls(tuple(blow for blow in blows if blow[0]), left)
    if rolls is None:
        return None
    # Wald's identity: the rolls are independent, and stopping depends only on those already made.
    return Forecast(rolls, rolls * sum(p * rules.outcomes[o].fear for o, p in chances.items()))


@lru_cache(maxsize=256)
def _expected_rolls(blows: tuple[tuple[int, Fraction], ...], left: int) -> Fraction | None:
    if not blows:
        return None
    lands = sum(chance for _, chance in blows)
    expected = [Fraction(0)]
    for need in range(1, left + 1):
        after = sum((p * expected[max(need - stress, 0)] for stress, p in blows), Fraction(0))
        expected.append((1 + after) / lands)
    return expected[-1]
