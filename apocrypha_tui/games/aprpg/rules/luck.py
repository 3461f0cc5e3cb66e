"""Spending Luck, on a roll or on a wound.

Either is then resolved again, and `resolution.py` takes the point as it does that.
"""

from typing import Literal

from apocrypha_tui.core.command import Command
from apocrypha_tui.core.model import replace
from apocrypha_tui.core.refusal import Refusal
from apocrypha_tui.core.rulebook import SPENDS, Rulebook
from apocrypha_tui.features.party.rules.reading import Who
from apocrypha_tui.games.aprpg.rules.resolution import OUTCOMES, outcome_of
from apocrypha_tui.games.aprpg.rules.rolls import ROLLS
from apocrypha_tui.games.aprpg.rules.state import LUCKY, Context
from apocrypha_tui.games.aprpg.rules.wounds import cancel_wound

book = Rulebook("Rolls")


class SpendLuck(Command):
    who: Who
    on: Literal["roll", "wound"]


@book.rule(
    SpendLuck,
    "luck WHO roll|wound",
    "roll {pc} sharp dice 1 2\nluck {pc} roll",
    seats=True,
    assistant=SPENDS,
    timely=True,
)
def luck(context: Context, command: SpendLuck) -> None:
    """Spend Luck to make their latest roll a 12, or to cancel their latest wound."""
    who = context.character(command.who)
    if command.on == "wound":
        cancel_wound(context, who)
        return
    first, name, total = (
        context.open_roll(who.id),
        context.rules.luck.name,
        context.rules.luck.total,
    )
    outcome = outcome_of(context.rules, total)
    if first.outcome in ("full_success", outcome) or outcome == "failure" or LUCKY in first.marks:
        raise Refusal(f"{name} can do no more for this roll: keep the point.")
    lucky = replace(first, total=total, outcome=outcome, marks=(*first.marks, LUCKY))
    label = OUTCOMES[outcome].label
    context.say(f"{who.name} spends {name} on the roll: {first.total}→{total} {label}")
    ROLLS.amend(context, lucky, context.begin_amendment())
