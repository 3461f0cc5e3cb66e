"""The roll, the ways to amend it, and the GM's call for one."""

from apocrypha_tui.engine.args import Args
from apocrypha_tui.engine.command import Command, Overrule, RollCommand
from apocrypha_tui.engine.context import require_face
from apocrypha_tui.engine.ids import CharacterId, FoeId, PartId
from apocrypha_tui.engine.model import Positive, replace
from apocrypha_tui.engine.reading import read_character, read_faces, read_foe
from apocrypha_tui.engine.refusal import Refusal
from apocrypha_tui.engine.rulebook import Rulebook
from apocrypha_tui.engine.table import Call, Roll
from apocrypha_tui.engine.text import listing
from apocrypha_tui.games.apocrypha.rules.adversaries import (
    NO_AIM,
    deal_stress,
    read_aim,
    require_aim,
)
from apocrypha_tui.games.apocrypha.rules.amendments import say_what_changed
from apocrypha_tui.games.apocrypha.rules.odds import DICE, OUTCOMES, Die, outcome_of
from apocrypha_tui.games.apocrypha.rules.pools import gain_fear, gain_hope, pay_hope
from apocrypha_tui.games.apocrypha.rules.state import Adversary, ApocryphaTable, Context
from apocrypha_tui.games.apocrypha.rules.stress import keyword_of, read_keyword

book = Rulebook("Rolls")
_CLAUSES = ("vs", "at", "dice")
_GM_DECLARES = "The GM declares the difficulty and the target: just name your keyword."
FORGONE = "forgo"
REROLLED = "reroll"
"""This and `FORGONE` are what a roll's `marks` may hold."""


def _read_difficulty(context: Context, args: Args) -> int:
    if args.at_number():
        return args.number("a difficulty", 1)
    presets = context.rules.difficulty.presets
    return presets[args.choice(*presets)]


def _against(
    context: Context, difficulty: int | None, target: FoeId | None
) -> tuple[int, Adversary | None]:
    """The difficulty and the target. A difficulty left out is the target's, or the usual one."""
    foe = None if target is None else context.foe(target)
    return difficulty or (foe.difficulty if foe else context.rules.difficulty.usual), foe


def _called(context: Context) -> tuple[int, Adversary | None]:
    """The difficulty and target that the GM has declared for the players."""
    call = context.table.call
    if call is None or call.difficulty is None:
        raise Refusal("The GM has not declared a difficulty yet: ask for one.")
    foe = next((f for f in context.foes if f.id == call.target and f.status == "in_play"), None)
    if call.target is not None and foe is None:
        raise Refusal("The declared target is out of play: ask the GM to declare again.")
    context.text = context.text or call.stakes
    return call.difficulty, foe


class RollDice(RollCommand):
    keyword: PartId | None = None
    difficulty: Positive | None = None
    foe: FoeId | None = None
    aim: PartId = NO_AIM
    """The target's keyword that takes the stress first."""


def _read_roll(context: Context, args: Args) -> RollDice:
    who, sides = read_character(context, args), context.rules.dice.sides
    command = RollDice(who=who.id)
    clauses = ("dice",) if context.seat else _CLAUSES
    if args.wants(who.keywords, before=clauses) and not args.at(*_CLAUSES):
        command = replace(command, keyword=read_keyword(context, args))
    if context.seat and args.more and args.at("vs", "at"):
        raise Refusal(_GM_DECLARES)
    while args.at(*clauses):
        if args.at("dice"):
            command = replace(command, faces=read_faces(args, sides, sides))
        elif args.flag("vs", "at") == "vs":
            command = replace(command, difficulty=_read_difficulty(context, args))
        else:
            foe = read_foe(context, args)
            aim = next((k.id for k in foe.keywords if k.id == command.aim), NO_AIM)
            if args.wants(foe.keywords, before=_CLAUSES):
                aim = read_aim(args, foe)
            command = replace(command, foe=foe.id, aim=aim)
    return command


@book.rule(
    RollDice,
    "roll WHO [KEYWORD] [vs NUMBER|PRESET] [at FOE [FOE-KEYWORD]] [dice A B]",
    "roll {pc} {keyword} vs hard -- Or the cargo sinks.\nroll {pc} at {foe} dice 10 4",
    read=_read_roll,
    seats=True,
)
def roll(context: Context, command: RollDice) -> None:
    """Roll Hope and Fear with a keyword. With real dice, give the Hope die first."""
    who, sides = context.character(command.who), context.rules.dice.sides
    keyword = None if command.keyword is None else keyword_of(who, command.keyword)
    if not context.seat:
        difficulty, foe = _against(context, command.difficulty, command.foe)
    elif command.difficulty or command.foe is not None or command.aim:
        raise Refusal(_GM_DECLARES)
    else:
        difficulty, foe = _called(context)
    aim = require_aim(foe, command.aim) if foe else NO_AIM
    resolved = replace(command, difficulty=difficulty, foe=foe.id if foe else None, aim=aim)
    thrown = Roll(
        entry=context.n,
        who=who.id,
        name=who.name,
        option=keyword.id if keyword else PartId(""),
        using=keyword.name if keyword else "",
        dice=context.throw(resolved, (sides, sides)),
        modifier=keyword.effective(context.rules) if keyword else 0,
        difficulty=difficulty,
        foe=resolved.foe,
        target=foe.name if foe else "",
        aim=aim,
    )
    scored = context.as_heard(_scored(thrown))
    context.say(f"{who.name} rolls {_sum(scored)}")
    if keyword:
        context.say(f"with {keyword.name}", role="roll")
    if foe and not context.rules.outcomes[scored.outcome].stress:
        context.say(f"at {foe.name}", role="roll")
    if context.own_dice:
        context.say("real dice")
    _apply(context, scored)


def _scored(roll: Roll) -> Roll:
    hope, fear = roll.dice
    outcome = outcome_of(hope, fear, roll.modifier, roll.difficulty or 0)
    return replace(roll, total=hope + fear + roll.modifier, outcome=outcome)


def _sum(roll: Roll) -> str:
    """Short enough that, after a name, the outcome stays on the first row of 80 columns."""
    return (
        f"Hope {roll.dice[0]} Fear {roll.dice[1]} {roll.modifier:+d} "
        f"= {roll.total} vs {roll.difficulty} {OUTCOMES[roll.outcome].label}"
    )


def _resolve_again(context: Context, roll: Roll, left: ApocryphaTable) -> None:
    """Apply a roll to the table as it was before it. `left` holds the result that it replaces."""
    with context.quietly():
        _apply(context, roll)
    say_what_changed(context, roll, left)


def _apply(context: Context, roll: Roll) -> None:
    context.roll = roll
    who, gives = context.sheet(roll.who), context.rules.outcomes[roll.outcome]
    if roll.spent:
        pay_hope(context, who, roll.spent, "A reroll")
    if FORGONE not in roll.marks:
        gain_hope(context, who, gives.hope)
    gain_fear(context, gives.fear)
    if roll.target and gives.stress:
        deal_stress(context, context.target_of(roll), gives.stress, roll.aim)
    if roll.outcome in ("critical_success", "critical_failure"):
        using = f" with {roll.using}" if roll.using else ""
        context.highlight(who.name, f"had a {OUTCOMES[roll.outcome].label.lower()}{using}")


class Reroll(Command):
    who: CharacterId | None = None
    """Whose latest roll. Without it, the last roll made."""
    die: Die
    face: int | None = None
    """That of a real die. Without it, the app rolls."""


def _read_reroll(context: Context, args: Args) -> Reroll:
    who = read_character(context, args).id if args.wants(context.party, before=DICE) else None
    die = args.choice(*DICE)
    face = args.maybe_number("a die's face", 0, 1, context.rules.dice.sides)
    return Reroll(who=who, die=die, face=face or None)


@book.rule(
    Reroll,
    "reroll [WHO] hope|fear [FACE]",
    "roll {pc} dice 3 9\nreroll hope 11",
    read=_read_reroll,
    seats=True,
)
def reroll(context: Context, command: Reroll) -> None:
    """Spend Hope to throw one die of the open roll again. The first result is taken back."""
    first, sides = context.open_roll(command.who), context.rules.dice.sides
    if REROLLED in first.marks and not context.rules.rulings.rerolls_repeat:
        raise Refusal("By house rule a roll is rerolled once only: this result stands.")
    left = context.rewind()
    price, spare = context.rules.hope.reroll, context.sheet(first.who).hope - first.spent
    if spare < price:
        raise Refusal(
            f"A reroll costs {price} Hope and {first.name} has {spare} to spend: "
            "Hope from this very roll cannot pay for it."
        )
    context.require_rolling()
    face = context.die(sides) if command.face is None else require_face(command.face, sides)
    context.command = replace(command, face=face)
    hope, fear = first.dice
    was, dice = (hope, (face, fear)) if command.die == "hope" else (fear, (hope, face))
    again = _scored(replace(first, dice=dice, spent=first.spent + price, marks=(REROLLED,)))
    real = " (a real die)" if command.face and context.seat else ""
    context.say(f"{first.name} rerolls {_sum(again)}")
    context.say(f"the {command.die.title()} die was {was}{real}")
    _resolve_again(context, again, left)


def can_forgo(roll: Roll) -> bool:
    return roll.outcome == "failure_hope" and FORGONE not in roll.marks


class Forgo(Command):
    pass


@book.rule(Forgo, "forgo", "roll {pc} dice 5 2\nforgo -- She spots the other door.", seats=True)
def forgo(context: Context, command: Forgo) -> None:
    """Trade the Hope of a failure with Hope for information or position. The roll is final."""
    first = context.open_roll()
    if not can_forgo(first):
        raise Refusal("Only the Hope of a failure with Hope can be forgone, and only once.")
    final = context.rules.rulings.forgo_is_final
    traded = replace(first, marks=(*first.marks, FORGONE), final=final)
    context.say(f"{first.name} forgoes the Hope, for information or position")
    _resolve_again(context, traded, context.rewind())


class Aim(Command):
    keyword: PartId


def _aimable_target(context: Context) -> Adversary:
    first = context.open_roll()
    if not first.target:
        raise Refusal("The open roll has no target: roll at an adversary first.")
    foe = context.target_of(first)
    if context.rules.tiers[foe.tier].pooled:
        raise Refusal(f"{foe.name} keeps its stress as one pool: there is nothing to aim at.")
    return foe


def _read_aim(context: Context, args: Args) -> Aim:
    return Aim(keyword=read_aim(args, _aimable_target(context)))


@book.rule(
    Aim, "aim FOE-KEYWORD", "roll {pc} at {foe} dice 12 9\naim {foe_keyword}", read=_read_aim
)
def aim(context: Context, command: Aim) -> None:
    """Move the open roll's stress to another keyword of its target."""
    first, foe = context.open_roll(), _aimable_target(context)
    aimed = replace(first, aim=require_aim(foe, command.keyword))
    context.say(f"{first.name}'s blow lands elsewhere on {foe.name}")
    _resolve_again(context, aimed, context.rewind())


def _read_overrule(context: Context, args: Args) -> Overrule:
    return Overrule(outcome=args.choice(*OUTCOMES))


@book.rule(
    Overrule,
    "overrule OUTCOME -- REASON",
    "roll {pc} dice 3 9\noverrule success_fear -- The door was ajar.",
    read=_read_overrule,
    telltale="|".join(OUTCOMES),
)
def overrule(context: Context, command: Overrule) -> None:
    """Give the open roll another outcome, whatever the dice say."""
    if command.outcome not in OUTCOMES:
        raise Refusal(f"There is no such outcome: choose from {listing(OUTCOMES, 'or')}.")
    first = context.open_roll()
    context.needs_text("the reason")
    marks = tuple(mark for mark in first.marks if mark != FORGONE)
    context.say(f"{first.name}'s roll is overruled: {OUTCOMES[command.outcome].label}")
    context.say(f"it was a {OUTCOMES[first.outcome].label.lower()}")
    _resolve_again(context, replace(first, outcome=command.outcome, marks=marks), context.rewind())


class CallForRoll(Command):
    difficulty: Positive | None = None
    foe: FoeId | None = None
    off: bool = False
    """Withdraw the call instead."""


def _read_call(context: Context, args: Args) -> CallForRoll:
    if args.flag("off"):
        return CallForRoll(off=True)
    difficulty = foe = None
    while clause := args.flag("vs", "at"):
        if clause == "vs":
            difficulty = _read_difficulty(context, args)
        else:
            foe = read_foe(context, args).id
    return CallForRoll(difficulty=difficulty, foe=foe)


@book.rule(
    CallForRoll,
    "call [vs NUMBER|PRESET] [at FOE] [off]",
    "call vs hard -- Or the alarm sounds.",
    read=_read_call,
    aside=True,
)
def call(context: Context, command: CallForRoll) -> None:
    """Declare the difficulty, target and stakes against which players roll from their seats."""
    if command.off:
        context.table = replace(context.table, call=None)
        context.say("The GM withdraws the call")
        return
    difficulty, foe = _against(context, command.difficulty, command.foe)
    context.command = replace(command, difficulty=difficulty)
    declared = Call(difficulty=difficulty, target=command.foe, stakes=context.text)
    context.table = replace(context.table, call=declared)
    at = f", at {foe.name}" if foe else ""
    context.say(f"The GM calls for a roll against {difficulty}{at}")
