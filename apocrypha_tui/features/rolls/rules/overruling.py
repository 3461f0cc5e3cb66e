"""The GM's two ways to change a roll that has been made: another outcome, or another modifier."""

from apocrypha_tui.core.model import replace
from apocrypha_tui.core.refusal import Refusal
from apocrypha_tui.core.rolls import Roll
from apocrypha_tui.core.text import listing, one_line
from apocrypha_tui.features.rolls.rules.commands import Adjust, Overrule
from apocrypha_tui.features.rolls.rules.game_rolls import GameRolls
from apocrypha_tui.features.table.rules.context import RuleContext
from apocrypha_tui.features.table.rules.descriptions import C, F, R, T


def overrule(
    rolls: GameRolls[T, R, C, F], context: RuleContext[T, R, C, F], command: Overrule
) -> None:
    outcomes = rolls.outcomes
    if command.outcome not in outcomes:
        raise Refusal(f"There is no such outcome: choose from {listing(outcomes, 'or')}.")
    first = context.open_roll(command.who)
    context.needs_text("the reason")
    context.say(f"{first.name}'s roll is overruled: {outcomes[command.outcome].label}")
    context.say(f"it was a {outcomes[first.outcome].label.lower()}")
    now = replace(first, outcome=command.outcome).without(*rolls.marks_of_the_outcome)
    rolls.amend(context, now, context.begin_amendment())


def _resized(
    rolls: GameRolls[T, R, C, F], context: RuleContext[T, R, C, F], command: Adjust, roll: Roll
) -> Roll:
    """A pool keeps its dice. If it has grown more are thrown, and if it has shrunk the last go."""
    dice = context.throw_again(rolls.scoring(context.rules, roll.numbers), roll.dice, command.faces)
    context.command = replace(command, faces=dice[len(roll.dice) :])
    return replace(roll, dice=dice)


def adjust(rolls: GameRolls[T, R, C, F], context: RuleContext[T, R, C, F], command: Adjust) -> None:
    first, bonus = context.open_roll(command.who), command.bonus
    reason = one_line(context.text) if bonus else ""
    if bonus == first.bonus and reason in ("", first.reason):
        raise same_modifier(first)
    now = replace(first, modifier=first.modifier - first.bonus + bonus, bonus=bonus, reason=reason)
    if rolls.dice_count is None:
        now = _resized(rolls, context, command, now)
    now = rolls.adjusted(context, first, now)
    if now.outcome != first.outcome:
        now = now.without(*rolls.marks_of_the_outcome)
    context.say(f"{first.name}'s roll is now {rolls.result(context.rules, now)}")
    instead = f" in place of {first.bonus:+d}" if first.bonus not in (0, bonus) else ""
    context.say(f"{bonus:+d} for this roll{instead}")
    rolls.amend(context, now, context.begin_amendment())


def same_modifier(roll: Roll) -> Refusal:
    if not roll.bonus:
        return Refusal(f"{roll.name}'s roll has no modifier to remove.")
    return Refusal(f"{roll.name}'s roll has {roll.bonus:+d} already: give the whole modifier.")
