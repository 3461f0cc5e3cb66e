"""The receipt of an amendment: only what differs from the result that it replaces."""

from apocrypha_tui.core.rolls import Roll
from apocrypha_tui.features.adversaries.rules.placing import say_amended
from apocrypha_tui.games.apocrypha.rules.adversaries import say_keyword_changes
from apocrypha_tui.games.apocrypha.rules.state import ApocryphaTable, Context


def say_what_changed(context: Context, roll: Roll, left: ApocryphaTable) -> None:
    first = left.last_roll or roll
    was = next(who.hope for who in left.characters if who.id == roll.who)
    _say_pool(context, "Hope", was, context.sheet(roll.who).hope, roll.spent - first.spent)
    _say_pool(context, "Fear", left.fear, context.table.fear, 0)
    if (roll.dice, roll.outcome) != (first.dice, first.outcome):
        for pool, cap, lost in (
            ("Hope", context.rules.hope.max, context.tally["hope_lost"]),
            ("Fear", context.rules.fear.max, context.tally["fear_lost"]),
        ):
            if lost:
                context.say(f"{pool} is full at {cap}: {lost} lost")
    for old, new in zip(left.foes, context.foes, strict=True):
        say_amended(context, old, new, "stress", (old.stress, new.stress), new.threshold)
        say_keyword_changes(context, old, new)


def _say_pool(context: Context, pool: str, was: int, now: int, paid: int) -> None:
    """A price and a gain can cancel out, so each is named."""
    gained = now - was + paid
    parts = [f"{paid} paid"] if paid else []
    if gained < 0:
        parts.append(f"{-gained} taken back")
    elif gained and paid:
        parts.append(f"{gained} gained")
    if parts or gained:
        context.say(f"{pool} {was}→{now}" + (f" ({', '.join(parts)})" if parts else ""))
