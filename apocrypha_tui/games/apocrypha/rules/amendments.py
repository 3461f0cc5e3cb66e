"""The ways to amend a character's latest roll. Without a name, each reaches the last roll made."""

from typing import Annotated

from apocrypha_tui.core.command import Command
from apocrypha_tui.core.grammar.args import Args
from apocrypha_tui.core.model import CharacterId, PartId, replace
from apocrypha_tui.core.reading import NOT_TYPED, Ask, Number, Reads, always
from apocrypha_tui.core.refusal import Refusal
from apocrypha_tui.core.rolls import Roll
from apocrypha_tui.core.rulebook import ROLL_STANDS, SPENDS, Right, Rulebook
from apocrypha_tui.features.adversaries.rules.hurting import require_aim
from apocrypha_tui.features.adversaries.rules.reading import read_aim
from apocrypha_tui.features.adversaries.state import NO_AIM
from apocrypha_tui.features.party.rules.reading import read_character
from apocrypha_tui.features.rolls.rules.game_rolls import TOKENLESS
from apocrypha_tui.features.rolls.rules.grammar import offer_rollers, read_roller
from apocrypha_tui.games.apocrypha.rules.dice import DICE, Die, kept_besides
from apocrypha_tui.games.apocrypha.rules.rolls import FORGONE, REROLLED, ROLLS, can_forgo
from apocrypha_tui.games.apocrypha.rules.state import Adversary, Context

book = Rulebook("Rolls")


def _read_last_name(context: Context, args: Args) -> CharacterId | None:
    offer_rollers(context, args)
    return read_character(context, args).id if args.more else None


_LastName = Annotated[CharacterId | None, Reads(_read_last_name, at=always)]
_FACE = Number[Context]("a die's face", 1, lambda context: context.rules.dice.sides)
_Face = Annotated[int | None, Reads(_FACE.read, at=_FACE.at, answer="phrase")]
"""The type takes any number, so that the rule can say which faces the die has."""


def _read_reroller(context: Context, args: Args) -> CharacterId | None:
    def die_and_face(rest: Args) -> None:
        rest.choice(*DICE)
        if rest.at_number():
            _FACE.read(context, rest)

    return read_roller(context, args, die_and_face)


class Reroll(Command):
    who: Annotated[CharacterId | None, Reads(_read_reroller, at=always)] = None
    die: Annotated[Die, Ask("Die", "Which was thrown again?")]
    face: Annotated[_Face, Ask("Face", "What did it show?")] = None
    """That of a real die. Without it, the app rolls."""
    own_die: Annotated[bool, NOT_TYPED] = False
    """A player typed the face in, which the log says."""


@book.rule(
    Reroll,
    "reroll [WHO] hope|fear [FACE]",
    "roll {pc} dice 3 9\nreroll {pc} hope 11",
    seats=True,
    assistant=SPENDS,
    timely=True,
)
def reroll(context: Context, command: Reroll) -> None:
    """Spend Hope to throw one die of a roll again. The first result is taken back."""
    first = context.open_roll(command.who)
    if REROLLED in first.marks and not context.rules.rulings.rerolls_repeat:
        raise Refusal("By house rule a roll is rerolled once only: this result stands.")
    left = context.begin_amendment()
    # What a move cost is not there to spend.
    held = first.held if first.move and first.held is not None else context.sheet(first.who).hope
    price, spare = context.rules.hope.reroll, held - first.spent
    if spare < price:
        since = "" if context.today.open_since == first.entry else ", or gained since,"
        raise Refusal(
            f"A reroll costs {price} Hope and {first.name} has {spare} to spend: "
            f"Hope from this very roll{since} cannot pay for it."
        )
    scoring, place = ROLLS.scoring(context.rules, first.numbers), DICE.index(command.die)
    real = () if command.face is None else (command.face,)
    dice = context.throw_again(scoring, kept_besides(first, command.die), real)
    was, face = first.dice[place], dice[place]
    own_die = command.own_die or bool(command.face and context.seat)
    whose = first.who if context.seat else command.who
    context.command = replace(command, who=whose, face=face, own_die=own_die)
    marks = (*first.without(FORGONE, REROLLED).marks, REROLLED)
    again = replace(first, dice=dice, spent=first.spent + price, marks=marks)
    again = ROLLS.scored(context.rules, again)
    context.say(f"{first.name} rerolls {ROLLS.result(context.rules, again)}")
    context.say(f"the {command.die.title()} die was {was}{' (a real die)' if own_die else ''}")
    ROLLS.amend(context, again, left)


class Forgo(Command):
    who: _LastName = None


@book.rule(
    Forgo,
    "forgo [WHO]",
    "roll {pc} dice 5 2\nforgo {pc} -- She spots the other door.",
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
    ROLLS.amend(context, traded, context.begin_amendment())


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
    who = read_roller(context, args, lambda rest: rest.pick("keyword", keywords))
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
    ROLLS.amend(context, aimed, context.begin_amendment())


class Spare(Command):
    who: _LastName = None


@book.rule(
    Spare,
    "spare [WHO]",
    "roll {pc} at {foe} dice 12 9\nspare {pc}",
    assistant=ROLL_STANDS,
)
def spare(context: Context, command: Spare) -> None:
    """Say that a roll was not a blow: it stands, and its target takes nothing."""
    first = context.open_roll(command.who)
    if not first.target:
        raise Refusal(f"{first.name}'s roll has no target: there is nobody to spare.")
    context.say(f"{first.name}'s roll was not a blow at {first.target}")
    ROLLS.amend(context, replace(first, foe=None, target="", aim=NO_AIM), context.begin_amendment())
