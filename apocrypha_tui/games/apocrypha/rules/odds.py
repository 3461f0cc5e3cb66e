"""Outcomes, and their exact chances."""

from collections import Counter
from collections.abc import Iterable, Mapping
from fractions import Fraction
from functools import lru_cache
from itertools import product
from typing import Literal, NamedTuple

from apocrypha_tui.core.rolls import Outcome, Roll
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


def outcome_of(hope: int, fear: int, modifier: int, difficulty: int) -> str:
    result = "success" if hope + fear + modifier >= difficulty else "failure"
    if hope == fear:
        return f"critical_{result}"
    return f"{result}_{'hope' if hope > fear else 'fear'}"


def _over(pairs: Iterable[tuple[int, int]], modifier: int, difficulty: int) -> dict[str, Fraction]:
    counts = Counter(outcome_of(hope, fear, modifier, difficulty) for hope, fear in pairs)
    return {outcome: Fraction(counts[outcome], counts.total()) for outcome in OUTCOMES}


@lru_cache(maxsize=1024)
def odds(sides: int, modifier: int, difficulty: int) -> Mapping[str, Fraction]:
    faces = range(1, sides + 1)
    return _over(product(faces, faces), modifier, difficulty)


def reroll_odds(sides: int, roll: Roll, die: Die) -> Mapping[str, Fraction]:
    """The chances if one die is thrown again and the other is kept."""
    hope, fear = roll.dice
    pairs = ((face, fear) if die == "hope" else (hope, face) for face in range(1, sides + 1))
    return _over(pairs, roll.modifier, roll.difficulty or 0)


class Forecast(NamedTuple):
    rolls: Fraction
    fear: Fraction
    """Earned on the way, before any is lost at the cap."""


def forecast(rules: ApocryphaRules, modifier: int, difficulty: int, left: int) -> Forecast | None:
    """What it takes, on average, to deal `left` stress. None if no roll can deal any."""
    chances = odds(rules.dice.sides, modifier, difficulty)
    blows = tuple((rules.outcomes[o].stress, p) for o, p in chances.items() if p)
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
