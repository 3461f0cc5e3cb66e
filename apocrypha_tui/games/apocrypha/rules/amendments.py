"""The ways to amend a character's latest roll. Without a name, each reaches the last roll made."""

from collections.abc import Callable
from functools import partial

from apocrypha_tui.core.command import Command
from apocrypha_tui.core.grammar.args import Args
from apocrypha_tui.core.ids import CharacterId, PartId
from apocrypha_tui.core.model import replace
from apocrypha_tui.core.refusal import Refusal
from apocrypha_tui.core.rights import ROLL_STANDS, SPENDS, Right, needs_trust
from apocrypha_tui.core.rolls import Roll
from apocrypha_tui.core.rulebook import Rulebook
from apocrypha_tui.core.text import listing, one_line
from apocrypha_tui.features.party.rules.reading import read_character
from apocrypha_tui.features.rolls.rules.commands import Adjust, Overrule
from apocrypha_tui.games.apocrypha.rules.adversaries import NO_AIM, read_aim, require_aim
from apocrypha_tui.games.apocrypha.rules.amendment_receipt import say_what_changed
from apocrypha_tui.games.apocrypha.rules.odds import DICE, OUTCOMES, Die
from apocrypha_tui.games.apocrypha.rules.rolls import (
    FORGONE,
    REROLLED,
    TOKENLESS,
    apply,
    scored,
    sum_of,
)
from apocrypha_tui.games.apocrypha.rules.state import Adversary, ApocryphaTable, Context

book = Rulebook("Rolls")


def _offer_rollers(context: Context, args: Args) -> None:
    rollers = (who for who in context.party if context.table.roll_of(who.id))
    args.offer(who for who in rollers if not context.seat or who.id == context.seat.character)


def _read_whose(context: Context, args: Args, rest: Callable[[Args], object]) -> CharacterId | None:
    """An optional name. Words that `rest` can read by themselves are not one: `reroll hope 5`."""
    _offer_rollers(context, args)
    if args.at_name(context.characters) and not args.fits(rest):
        return read_character(context, args).id
    return None


def _read_last_name(context: Context, args: Args) -> CharacterId | None:
    _offer_rollers(context, args)
    return read_character(context, args).id if args.more else None


def _resolve_again(context: Context, roll: Roll, left: ApocryphaTable) -> None:
    """Apply a roll to the table as it was before it. `left` holds the result that it replaces."""
    context.amendment.lines_on_the_roll = len(context.lines)
    with context.quietly():
        apply(context, roll)
    say_what_changed(context, roll, left)


def _without(marks: tuple[str, ...], *unwanted: str) -> tuple[str, ...]:
    return tuple(mark for mark in marks if mark not in unwanted)


class Reroll(Command):
    who: CharacterId | None = None
    die: Die
    face: int | None = None
    """That of a real die. Without it, the app rolls."""
    own_die: bool = False
    """A player typed the face in, which the log says."""


def _read_die(context: Context, args: Args) -> Reroll:
    die = args.choice(*DICE)
    face = args.maybe_number("a die's face", 0, 1, context.rules.dice.sides)
    return Reroll(die=die, face=face or None)


def _read_reroll(context: Context, args: Args) -> Reroll:
    who = _read_whose(context, args, partial(_read_die, context))
    return replace(_read_die(context, args), who=who)


@book.rule(
    Reroll,
    "reroll [WHO] hope|fear [FACE]",
    "roll {pc} dice 3 9\nreroll {pc} hope 11",
    read=_read_reroll,
    seats=True,
    assistant=SPENDS,
    timely=True,
)
def reroll(context: Context, command: Reroll) -> None:
    """Spend Hope to throw one die of a roll again. The first result is taken back."""
    first, sides = context.open_roll(command.who), context.rules.dice.sides
    if REROLLED in first.marks and not context.rules.rulings.rerolls_repeat:
        raise Refusal("By house rule a roll is rerolled once only: this result stands.")
    left = context.begin_amendment()
    price, spare = context.rules.hope.reroll, context.sheet(first.who).hope - first.spent
    if spare < price:
        since = "" if context.today.open_since == first.entry else ", or gained since,"
        raise Refusal(
            f"A reroll costs {price} Hope and {first.name} has {spare} to spend: "
            f"Hope from this very roll{since} cannot pay for it."
        )
    face = context.throw_again(sides, command.face)
    own_die = command.own_die or bool(command.face and context.seat)
    whose = first.who if context.seat else command.who
    context.command = replace(command, who=whose, face=face, own_die=own_die)
    hope, fear = first.dice
    was, dice = (hope, (face, fear)) if command.die == "hope" else (fear, (hope, face))
    marks = (*_without(first.marks, FORGONE, REROLLED), REROLLED)
    again = scored(replace(first, dice=dice, spent=first.spent + price, marks=marks))
    context.say(f"{first.name} rerolls {sum_of(again)}")
    context.say(f"the {command.die.title()} die was {was}{' (a real die)' if own_die else ''}")
    _resolve_again(context, again, left)


def can_forgo(roll: Roll) -> bool:
    return roll.outcome == "failure_hope" and not {FORGONE, TOKENLESS} & {*roll.marks}


class Forgo(Command):
    who: CharacterId | None = None


def _read_forgo(context: Context, args: Args) -> Forgo:
    return Forgo(who=_read_last_name(context, args))


@book.rule(
    Forgo,
    "forgo [WHO]",
    "roll {pc} dice 5 2\nforgo {pc} -- She spots the other door.",
    read=_read_forgo,
    seats=True,
    assistant=SPENDS,
    timely=True,
)
def forgo(context: Context, command: Forgo) -> None:
    """Trade the Hope of a failure with Hope for information or position. The roll is final."""
    first = context.open_roll(command.who)
    if TOKENLESS in first.marks:
        raise Refusal("That roll is tokenless: it gave no Hope to forgo.")
    if not can_forgo(first):
        raise Refusal("Only the Hope of a failure with Hope can be forgone, and only once.")
    if context.seat:
        context.command = replace(command, who=first.who)
    final = context.rules.rulings.forgo_is_final
    traded = replace(first, marks=(*first.marks, FORGONE), final=final)
    context.say(f"{first.name} forgoes the Hope, for information or position")
    _resolve_again(context, traded, context.begin_amendment())


class Aim(Command):
    who: CharacterId | None = None
    keyword: PartId


def _aimable_target(context: Context, roll: Roll) -> Adversary:
    if not roll.target:
        raise Refusal("The open roll has no target: roll at an adversary first.")
    foe = context.target_of(roll)
    if context.rules.tiers[foe.tier].pooled:
        raise Refusal(f"{foe.name} keeps its stress as one pool: there is nothing to aim at.")
    return foe


def _read_aim(context: Context, args: Args) -> Aim:
    table = context.table
    target = table.target_of(table.open_roll) if table.open_roll else None
    keywords = [keyword for foe in context.foes if foe.id == target for keyword in foe.keywords]
    who = _read_whose(context, args, lambda rest: rest.pick("keyword", keywords))
    first = context.open_roll() if who is None else table.roll_of(who)
    if first is None:
        name = context.sheet(context.who[-1]).name
        raise Refusal(f"No roll is open: {name} has none to amend in this scene.")
    return Aim(who=who, keyword=read_aim(args, _aimable_target(context, first)))


@book.rule(
    Aim,
    "aim [WHO] FOE-KEYWORD",
    "roll {pc} at {foe} dice 12 9\naim {foe_keyword}",
    read=_read_aim,
    assistant=Right("final", "their roll stands as it fell", "refused"),
    timely=True,
)
def aim(context: Context, command: Aim) -> None:
    """Move a roll's stress to another keyword of its target."""
    first = context.open_roll(command.who)
    foe = _aimable_target(context, first)
    aimed = replace(first, aim=require_aim(foe, command.keyword))
    context.say(f"{first.name}'s blow lands elsewhere on {foe.name}")
    _resolve_again(context, aimed, context.begin_amendment())


class Spare(Command):
    who: CharacterId | None = None


def _read_spare(context: Context, args: Args) -> Spare:
    return Spare(who=_read_last_name(context, args))


@book.rule(
    Spare,
    "spare [WHO]",
    "roll {pc} at {foe} dice 12 9\nspare {pc}",
    read=_read_spare,
    assistant=ROLL_STANDS,
)
def spare(context: Context, command: Spare) -> None:
    """Say that a roll was not a blow: it stands, and its target takes nothing."""
    first = context.open_roll(command.who)
    if not first.target:
        raise Refusal(f"{first.name}'s roll has no target: there is nobody to spare.")
    context.say(f"{first.name}'s roll was not a blow at {first.target}")
    _resolve_again(
        context, replace(first, foe=None, target="", aim=NO_AIM), context.begin_amendment()
    )


def _read_adjust(context: Context, args: Args) -> Adjust:
    who = read_character(context, args)
    return Adjust(who=who.id, bonus=args.number("a modifier", -99, 99))


@book.rule(
    Adjust,
    "adjust WHO +N|-N -- REASON",
    "roll {pc} dice 8 5\nadjust {pc} +1 -- A rope.",
    read=_read_adjust,
    assistant=needs_trust('give a modifier before the dice fall, as in "roll WHO ... +1"'),
)
def adjust(context: Context, command: Adjust) -> None:
    """Set the one-off modifier of a character's latest roll, or with 0 take it away."""
    first, bonus = context.open_roll(command.who), command.bonus
    reason = one_line(context.text) if bonus else ""
    if bonus == first.bonus and reason in ("", first.reason):
        has = f"{bonus:+d} already: give the whole modifier" if bonus else "no modifier to remove"
        raise Refusal(f"{first.name}'s roll has {has}.")
    modifier = first.modifier - first.bonus + bonus
    again = scored(replace(first, modifier=modifier, bonus=bonus, reason=reason))
    if again.outcome != first.outcome:
        again = replace(again, marks=_without(again.marks, FORGONE))
    context.say(f"{first.name}'s roll is now {sum_of(again)}")
    instead = f" in place of {first.bonus:+d}" if first.bonus not in (0, bonus) else ""
    context.say(f"{bonus:+d} for this roll{instead}")
    _resolve_again(context, again, context.begin_amendment())


def _read_outcome(args: Args) -> str:
    return args.choice(*OUTCOMES)


def _read_overrule(context: Context, args: Args) -> Overrule:
    who = _read_whose(context, args, _read_outcome)
    return Overrule(who=who, outcome=_read_outcome(args))


@book.rule(
    Overrule,
    "overrule [WHO] OUTCOME -- REASON",
    "roll {pc} dice 3 9\noverrule success_fear -- The door was ajar.",
    read=_read_overrule,
    telltale="|".join(OUTCOMES),
    assistant=ROLL_STANDS,
)
def overrule(context: Context, command: Overrule) -> None:
    """Give a roll another outcome, whatever the dice say."""
    if command.outcome not in OUTCOMES:
        raise Refusal(f"There is no such outcome: choose from {listing(OUTCOMES, 'or')}.")
    first = context.open_roll(command.who)
    context.needs_text("the reason")
    marks = _without(first.marks, FORGONE)
    context.say(f"{first.name}'s roll is overruled: {OUTCOMES[command.outcome].label}")
    context.say(f"it was a {OUTCOMES[first.outcome].label.lower()}")
    _resolve_again(
        context, replace(first, outcome=command.outcome, marks=marks), context.begin_amendment()
    )
