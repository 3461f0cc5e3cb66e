"""Rolls and attacks, and the ways to amend them."""

from typing import Annotated, Literal

from pydantic import Field

from apocrypha_tui.engine.args import Args
from apocrypha_tui.engine.command import Command, Overrule, RollCommand
from apocrypha_tui.engine.ids import CharacterId, FoeId, PartId
from apocrypha_tui.engine.model import given, replace
from apocrypha_tui.engine.reading import Who, read_character, read_faces, read_foe, read_teammate
from apocrypha_tui.engine.refusal import Refusal
from apocrypha_tui.engine.rulebook import Rulebook
from apocrypha_tui.engine.table import Roll, part_by_id
from apocrypha_tui.engine.text import listing
from apocrypha_tui.games.aprpg.rules.odds import OUTCOMES, outcome_of
from apocrypha_tui.games.aprpg.rules.reading import read_aspect, read_skill
from apocrypha_tui.games.aprpg.rules.resolution import resolve
from apocrypha_tui.games.aprpg.rules.state import (
    LUCKY,
    OPTIONS,
    RAISED,
    SKILLS,
    Context,
    Option,
    picked,
)
from apocrypha_tui.games.aprpg.rules.wounds import cancel_wound

book = Rulebook("Rolls")
MOST_HARM = 99


class RollSkill(RollCommand):
    skill: PartId


class Attack(RollSkill):
    foe: FoeId
    harm: Annotated[int, Field(ge=0, le=MOST_HARM)] | None = None
    """Without it, the rules' usual amount. Only the GM names another."""


def _throw(context: Context, command: RollSkill, at: FoeId | None = None, harm: int = 0) -> None:
    who, skill = context.character(command.who), context.table.skill(command.skill)
    foe, rules = None if at is None else context.foe(at), context.rules
    waiting = [c.name for c in context.party if c.level_up_pending(rules)]
    if waiting and rules.rulings.level_up_stops_play:
        raise Refusal(f'Play waits for a level-up: choose for {listing(waiting)} with "advance".')
    dice = context.throw(command, (rules.dice.sides, rules.dice.sides))
    modifier = who.skills.of(skill) + who.bonus(attack=foe is not None)
    thrown = Roll(
        entry=context.n,
        who=who.id,
        name=who.name,
        option=skill.id,
        using=skill.name,
        dice=dice,
        modifier=modifier,
        total=sum(dice) + modifier,
        outcome=outcome_of(rules.dice, sum(dice) + modifier),
        foe=at,
        target=foe.name if foe else "",
        harm=harm,
    )
    thrown = context.as_heard(thrown)
    context.say(
        f"{who.name} {'attacks with' if foe else 'rolls'} {skill.name}: {dice[0]} + {dice[1]} "
        f"{modifier:+d} = {thrown.total} {OUTCOMES[thrown.outcome].label}"
    )
    if foe and thrown.outcome == "failure":
        context.say(f"at {foe.name}", role="roll")
    if context.own_dice:
        context.say("real dice")
    resolve(context, thrown)


def _read_roll(context: Context, args: Args) -> RollSkill:
    command = RollSkill(who=read_character(context, args).id, skill=read_skill(context, args).id)
    while faces := read_faces(args, context.rules.dice.sides, context.rules.dice.sides):
        command = replace(command, faces=faces)
    return command


@book.rule(
    RollSkill,
    "roll WHO SKILL [dice A B]",
    "roll {pc} sharp -- Or the trail goes cold.",
    read=_read_roll,
    seats=True,
    telltale="|".join(SKILLS),
)
def roll(context: Context, command: RollSkill) -> None:
    """Roll 2d6 and a skill. A failure gives Experience."""
    _throw(context, command)


def _read_attack(context: Context, args: Args) -> Attack:
    who, skill = read_character(context, args), read_skill(context, args)
    args.choice("at")
    command = Attack(who=who.id, skill=skill.id, foe=read_foe(context, args).id)
    while True:
        if faces := read_faces(args, context.rules.dice.sides, context.rules.dice.sides):
            command = replace(command, faces=faces)
        elif not context.seat and args.flag("harm"):
            command = replace(command, harm=args.number("the Harm", 0, MOST_HARM))
        else:
            return command


@book.rule(
    Attack,
    "attack WHO SKILL at FOE [harm N] [dice A B]",
    "attack {pc} strong at {foe} harm 2",
    read=_read_attack,
    seats=True,
)
def attack(context: Context, command: Attack) -> None:
    """Roll against an enemy, and exchange Harm."""
    harm = given(command.harm, context.rules.combat.harm)
    if context.seat and harm != context.rules.combat.harm:
        raise Refusal("Only the GM says how much Harm an attack deals.")
    _throw(context, replace(command, harm=harm), command.foe, harm)


class PickOption(Command):
    option: Option
    ally: CharacterId | None = None
    """Whom `reveal` helps."""


def _read_pick(context: Context, args: Args) -> PickOption:
    option = args.choice(*OPTIONS)
    ally = read_teammate(context, args).id if option == "reveal" else None
    return PickOption(option=option, ally=ally)


@book.rule(
    PickOption,
    "pick vicious|guard|advantage|force|reveal [WHO]",
    "attack {pc} strong at {foe} dice 6 6\npick vicious",
    read=_read_pick,
    seats=True,
)
def pick(context: Context, command: PickOption) -> None:
    """After a full success in an attack: more Harm, less Harm, a +1 for later, or position."""
    if (command.option == "reveal") != (command.ally is not None):
        raise Refusal('"reveal" names the player whom it helps, and no other option does.')
    ally = None if command.ally is None else context.teammate(command.ally)
    first = context.open_roll()
    if not first.target or first.outcome != "full_success":
        raise Refusal("An option is picked only after a full success in an attack.")
    if earlier := picked(first):
        raise Refusal(f'"{earlier}" is already picked for this attack: undo it to pick another.')
    if ally and ally.id == first.who:
        raise Refusal('"reveal" helps another player: for their own next attack, pick advantage.')
    context.say(f"{first.name} picks {command.option}")
    amended = replace(first, marks=(*first.marks, command.option), ally=command.ally)
    resolve(context, amended, context.rewind())


class Invoke(Command):
    who: CharacterId
    aspect: PartId
    raises: bool = False


def _read_invoke(context: Context, args: Args) -> Invoke:
    who, aspect = read_character(context, args), read_aspect(context, args)
    return Invoke(who=who.id, aspect=aspect, raises=bool(args.flag("raise")))


@book.rule(
    Invoke,
    "invoke WHO ASPECT [raise]",
    "roll {pc} sharp dice 1 2\ninvoke {pc} {aspect} raise",
    read=_read_invoke,
    seats=True,
)
def invoke(context: Context, command: Invoke) -> None:
    """Invoke an Aspect. With `raise`, the open roll goes up one tier, once."""
    who = context.character(command.who)
    aspect = part_by_id(who.aspects, command.aspect, "Aspect")
    if not command.raises:
        context.flow = "aside"
        context.say(f"{who.name} invokes {aspect.name}")
        return
    first = context.open_roll(who.id)
    if not context.rules.rulings.invoking_raises:
        raise Refusal('By house rule an invocation is only logged: leave out "raise".')
    if RAISED in first.marks or first.outcome == "full_success":
        raise Refusal("A roll is raised once only, and no higher than a full success.")
    context.ask_gm(f"raise the roll with {aspect.name}")
    outcome = "mixed_success" if first.outcome == "failure" else "full_success"
    raised = replace(first, outcome=outcome, marks=(*first.marks, RAISED))
    context.say(f"{who.name} invokes {aspect.name}: raised to a {OUTCOMES[outcome].label}")
    resolve(context, raised, context.rewind())


class SpendLuck(Command):
    who: Who
    on: Literal["roll", "wound"]


@book.rule(SpendLuck, "luck WHO roll|wound", "roll {pc} sharp dice 1 2\nluck {pc} roll", seats=True)
def luck(context: Context, command: SpendLuck) -> None:
    """Spend Luck to make the open roll a 12, or to cancel the latest wound."""
    who = context.character(command.who)
    if command.on == "wound":
        cancel_wound(context, who)
        return
    first, total = context.open_roll(who.id), context.rules.luck.total
    if first.outcome == "full_success" or LUCKY in first.marks:
        raise Refusal("Luck can do no more for this roll: keep the point.")
    outcome = outcome_of(context.rules.dice, total)
    lucky = replace(first, total=total, outcome=outcome, marks=(*first.marks, LUCKY))
    label = OUTCOMES[outcome].label
    context.say(f"{who.name} spends Luck on the roll: {first.total}→{total} {label}")
    resolve(context, lucky, context.rewind())


def _read_overrule(context: Context, args: Args) -> Overrule:
    return Overrule(outcome=args.choice(*OUTCOMES))


@book.rule(
    Overrule,
    "overrule OUTCOME -- REASON",
    "roll {pc} sharp dice 1 2\noverrule mixed_success -- The door was ajar.",
    read=_read_overrule,
    telltale="|".join(OUTCOMES),
)
def overrule(context: Context, command: Overrule) -> None:
    """Give the open roll another outcome, whatever the dice say."""
    if command.outcome not in OUTCOMES:
        raise Refusal(f"An outcome is {listing(OUTCOMES, 'or')}.")
    first = context.open_roll()
    context.needs_text("the reason")
    context.say(f"{first.name}'s roll is overruled: {OUTCOMES[command.outcome].label}")
    context.say(f"it was a {OUTCOMES[first.outcome].label.lower()}")
    resolve(context, replace(first, outcome=command.outcome), context.rewind())
