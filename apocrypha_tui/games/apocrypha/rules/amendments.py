"""The receipt of an amendment: only what differs from the result that it replaces."""

from apocrypha_tui.engine.commands.foes import say_amended
from apocrypha_tui.engine.table import Roll
from apocrypha_tui.games.apocrypha.rules.adversaries import whisper_keywords
from apocrypha_tui.games.apocrypha.rules.state import ApocryphaTable, Play


def say_what_changed(context: Context, roll: Roll, left: ApocryphaTable) -> None:
    first = left.last_roll or roll
    was = next(who.hope for who in left.characters if who.id == roll.who)
    _say_pool(context, "Hope", was, context.by_id(roll.who).hope, roll.spent - first.spent)
    _say_pool(context, "Fear", left.fear, context.table.fear, 0)
    if (roll.dice, roll.outcome) != (first.dice, first.outcome):
        for pool, cap in (("Hope", context.rules.hope.max), ("Fear", context.rules.fear.max)):
            if lost := context.tally[f"{pool.lower()}_lost"]:
                context.say(f"{pool} is full at {cap}: {lost} lost")
    for old, new in zip(left.foes, context.foes, strict=True):
        say_amended(context, old, new, "stress", (old.stress, new.stress), new.threshold)
        whisper_keywords(context, old, new)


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
