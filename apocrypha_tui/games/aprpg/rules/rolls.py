"""Rolls and attacks."""

from typing import Annotated, TypeVar

from pydantic import Field

from apocrypha_tui.core.command import RollCommand
from apocrypha_tui.core.grammar.args import Args
from apocrypha_tui.core.ids import CharacterId, FoeId, PartId
from apocrypha_tui.core.model import given, replace
from apocrypha_tui.core.refusal import Refusal
from apocrypha_tui.core.rights import ROLLS
from apocrypha_tui.core.rolls import Roll
from apocrypha_tui.core.rulebook import Rulebook
from apocrypha_tui.core.text import listing
from apocrypha_tui.features.advancement.rules import require_no_level_up
from apocrypha_tui.features.adversaries.rules.reading import read_foe
from apocrypha_tui.features.party.rules.reading import read_character
from apocrypha_tui.features.rolls.rules.calls import leaves_target_open, still_to_roll
from apocrypha_tui.features.rolls.state import Call
from apocrypha_tui.games.aprpg.rules.odds import OUTCOMES, outcome_of
from apocrypha_tui.games.aprpg.rules.reading import read_skill
from apocrypha_tui.games.aprpg.rules.resolution import resolve
from apocrypha_tui.games.aprpg.rules.state import FIVE_SKILLS, HELD, TOKENLESS, Context

book = Rulebook("Rolls")
MOST_HARM = 99
MOST_BONUS = 99
AttackHarm = Annotated[int, Field(ge=0, le=MOST_HARM)]


class RollSkill(RollCommand):
    skill: PartId
    foe: FoeId | None = None
    """With one it is an attack. Without, it takes the target of a call that it answers."""
    no_target: bool = False
    """It is a plain roll, whatever the call says."""
    harm: AttackHarm | None = None
    """Without it, what the GM has set, or else the rules' usual amount."""
    tokenless: bool = False
    """A failure gives no Experience."""
    hold: bool = False
    """A bonus that waits for the character is kept for a later roll."""


class Attack(RollSkill):
    foe: FoeId


def _require_ready(context: Context, command: RollSkill) -> None:
    rules, call = context.rules, context.table.call
    require_no_level_up(context)
    if command.hold and not rules.rulings.bonus_can_be_held:
        raise Refusal("A waiting bonus can be held back only by the house rule bonus_can_be_held.")
    if not context.seat:
        return
    if command.tokenless:
        raise Refusal("Only the GM makes a roll tokenless.")
    answered = call and command.who in call.who and not call.awaits(command.who)
    if answered and (others := still_to_roll(context.table)):
        names = listing(who.name for who in others)
        raise Refusal(f"You have rolled on this call, which waits for {names}.")


def _harm_set(context: Context, who: CharacterId, call: Call | None) -> int:
    """What the GM has said that a blow deals. In a command of their own, they say it there."""
    if call and call.damage is not None:
        return call.damage
    usual = context.rules.combat.harm
    return context.services.damage.get(who, usual) if context.seat else usual


def _on_the_gms_terms(context: Context, command: RollSkill) -> RollSkill:
    """The command with all that a call, or the GM's setting, supplies."""
    call, foe = context.call_for(command.who), command.foe
    if call and context.seat and call.option not in ("", command.skill):
        raise Refusal(f"The GM calls for {context.table.skill(call.option).name}.")
    in_play = [each.id for each in context.foes if each.status == "in_play"]
    called_at = call.target if call and call.target in in_play else None
    if foe is None and not command.no_target and not context.replay.heard:
        foe = called_at
    if call and context.seat and foe != called_at and not leaves_target_open(call, in_play):
        if called_at is None:
            raise Refusal("The GM calls for a plain roll, not an attack.")
        raise Refusal(f"The GM calls for an attack on {context.any_foe(called_at).name}.")
    if foe is None:
        return command
    harm = _harm_set(context, command.who, call)
    if context.seat and command.harm not in (None, harm):
        raise Refusal(f"Only the GM says how much {context.rules.harm.name} an attack deals.")
    return replace(command, foe=foe, harm=given(command.harm, harm))


def _throw(context: Context, command: RollSkill) -> None:
    who, skill = context.character(command.who), context.table.skill(command.skill)
    command, rules = _on_the_gms_terms(context, command), context.rules
    foe = None if command.foe is None else context.opponent(command.foe)
    _require_ready(context, command)
    dice = context.throw(command, (rules.dice.sides, rules.dice.sides))
    waiting = 0 if command.hold else who.bonus(attack=foe is not None)
    modifier = who.value_of(skill) + waiting + command.bonus
    marks = {TOKENLESS: command.tokenless, HELD: command.hold}
    thrown = Roll(
        entry=context.n,
        who=who.id,
        name=who.name,
        option=skill.id,
        using=skill.name,
        dice=dice,
        modifier=modifier,
        bonus=command.bonus,
        reason=command.reason,
        total=sum(dice) + modifier,
        outcome=outcome_of(rules.dice, sum(dice) + modifier),
        foe=command.foe,
        target=foe.name if foe else "",
        harm=given(command.harm, 0),
        marks=tuple(mark for mark, holds in marks.items() if holds),
    )
    thrown = context.as_heard(thrown)
    context.say(
        f"{who.name} {'attacks with' if foe else 'rolls'} {skill.name}: {dice[0]} + {dice[1]} "
        f"{thrown.modifier:+d} = {thrown.total} {OUTCOMES[thrown.outcome].label}"
    )
    if foe and thrown.outcome == "failure":
        context.say(f"at {foe.name}", role="roll")
    if command.bonus:
        context.say(f"{command.bonus:+d} for {command.reason or 'this roll'}")
    if command.tokenless:
        context.say("tokenless")
    if context.own_dice:
        context.say("real dice")
    resolve(context, thrown)


_Roll = TypeVar("_Roll", bound=RollSkill)


def _read_clauses(context: Context, args: Args, command: _Roll) -> _Roll:
    """What may follow the skill, in any order."""
    rules, words, signed = context.rules, ["dice", "hold"], False
    if not context.seat:
        words += ["for", "tokenless", *(["harm"] if isinstance(command, Attack) else [])]
    while True:
        if args.at_signed_number():
            if signed:
                args.fail("Two modifiers are given, and only one would count")
            bonus, signed = args.number("the modifier", -MOST_BONUS, MOST_BONUS), True
            command = replace(command, bonus=bonus)
            continue
        match args.flag(*words):
            case "dice":
                faces = (args.number("a die's face", 1, rules.dice.sides) for _ in range(2))
                command = replace(command, faces=args.once("dice", tuple(faces)))
            case "hold":
                command = replace(command, hold=True)
            case "for":
                command = replace(
                    command, reason=args.once("for", args.name("what the modifier is for"))
                )
            case "tokenless":
                command = replace(command, tokenless=True)
            case "harm":
                harm = args.number(f"the {rules.harm.name}", 0, MOST_HARM)
                command = replace(command, harm=args.once("harm", harm))
            case _:
                return command


def _require_modifier(args: Args, command: _Roll) -> _Roll:
    if command.reason and not command.bonus:
        args.fail('"for" says what a modifier is for: give one, such as +1')
    return command


def _read_roll(context: Context, args: Args) -> RollSkill:
    command = RollSkill(who=read_character(context, args).id, skill=read_skill(context, args).id)
    return _require_modifier(args, _read_clauses(context, args, command))


@book.rule(
    RollSkill,
    'roll WHO SKILL [+N|-N [for "TEXT"]] [tokenless] [hold] [dice A B]',
    "roll {pc} sharp -- Or the trail goes cold.",
    read=_read_roll,
    seats=True,
    telltale="|".join(FIVE_SKILLS),
    assistant=ROLLS,
)
def roll(context: Context, command: RollSkill) -> None:
    """Roll 2d6 and a skill. A failure gives Experience, unless the roll is `tokenless`. By house
    rule, `hold` keeps a waiting bonus for later."""
    _throw(context, command)


def _read_attack(context: Context, args: Args) -> Attack:
    who, skill = read_character(context, args), read_skill(context, args)
    early = args.number("the modifier", -MOST_BONUS, MOST_BONUS) if args.at_signed_number() else 0
    if not args.clause("at"):
        args.choice("at")
    command = Attack(who=who.id, skill=skill.id, foe=read_foe(context, args).id)
    command = _read_clauses(context, args, command)
    if early and command.bonus:
        args.fail("Two modifiers are given, and only one would count")
    if args.more:
        args.clause("at")
    return _require_modifier(args, replace(command, bonus=early or command.bonus))


@book.rule(
    Attack,
    'attack WHO SKILL at FOE [harm N] [+N|-N [for "TEXT"]] [tokenless] [hold] [dice A B]',
    "attack {pc} strong at {foe} harm 2",
    read=_read_attack,
    seats=True,
    assistant=ROLLS,
)
def attack(context: Context, command: Attack) -> None:
    """Roll against an enemy, and exchange Harm."""
    _throw(context, command)
