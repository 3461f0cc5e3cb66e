"""A game's way of rolling, in words."""

from apocrypha_tui.core.text import counted
from apocrypha_tui.games.from_file.rules.roll_rules import OutcomeRules, WayOfRolling


def how_to_roll(way: WayOfRolling) -> str:
    shape = way.shape
    if shape.under:
        return f"Roll {shape.dice}, and take it from the stat: 0 or more is at or under."
    if shape.dice:
        less = (
            ""
            if shape.difficulty is None
            else f", less the difficulty (usually {shape.difficulty})"
        )
        return f"Roll {shape.dice} and add the stat{less}."
    die = (shape.pool or "").removeprefix("1")
    if shape.against:
        side = "less" if shape.against == "under" else "more"
        return (
            f"Roll {shape.size or 1}{die}, and one more die for each +1. "
            f"Count the dice that show {side} than the stat."
        )
    pool = f"Roll one {die} for each point of the stat"
    if shape.score == "highest":
        return f"{pool}, and keep the highest. At 0 or less, roll two and keep the lower."
    return f"{pool}, and count those that show {shape.at_least} or more. At 0 or less, roll one."


def condition(way: WayOfRolling, outcome: OutcomeRules) -> str:
    """When it comes up, unless an earlier one does: "10 or more"."""
    parts = [] if outcome.min is None else [_reaching(way, outcome.min)]
    if outcome.matches:
        parts.append(f"{counted(outcome.matches, 'die', 'dice')} showing the highest face")
    return ", with ".join(parts) or "anything else"


def _reaching(way: WayOfRolling, score: int) -> str:
    if not way.shape.under:
        is_best = way.shape.score == "highest" and score == way.dice[0].faces[-1]
        return f"{score}" if is_best else f"{score} or more"
    if score < 0:
        return f"at most {-score} over the stat"
    return f"{score} or more under the stat" if score else "at or under the stat"
