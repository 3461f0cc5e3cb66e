"""The ways to amend a character's latest roll."""

from typing import Annotated

from apocrypha_tui.core.command import Command
from apocrypha_tui.core.grammar.args import Args
from apocrypha_tui.core.model import CharacterId, PartId, replace
from apocrypha_tui.core.reading import Ask, Clause
from apocrypha_tui.core.refusal import Refusal
from apocrypha_tui.core.rulebook import ROLL_STANDS, SPENDS, Rulebook
from apocrypha_tui.core.table import part_by_id
from apocrypha_tui.features.party.rules.reading import Who, read_character, read_teammate
from apocrypha_tui.games.aprpg.rules.resolution import OUTCOMES, bonus_used, one_tier_up
from apocrypha_tui.games.aprpg.rules.rolls import ROLLS, with_modifier
from apocrypha_tui.games.aprpg.rules.sheet import ASPECTS
from apocrypha_tui.games.aprpg.rules.state import OPTIONS, RAISED, CombatOption, Context, picked

book = Rulebook("Rolls")


class PickOption(Command):
    option: CombatOption
    ally: CharacterId | None = None
    """Whom `reveal` helps."""
    who: CharacterId | None = None
    """Whose attack. Without it, a player's own, and for the GM the last roll made."""


def _read_pick(context: Context, args: Args) -> PickOption:
    command = PickOption(option=args.choice(*OPTIONS))
    if command.option == "reveal":
        command = replace(command, ally=read_teammate(context, args).id)
    if args.flag("by") or (command.ally is None and args.more):
        command = replace(command, who=read_character(context, args).id)
    return command


@book.rule(
    PickOption,
    "pick vicious|guard|advantage|force|reveal [WHO] [by WHO]",
    "attack {pc} strong at {foe} dice 6 6\npick vicious",
    read=_read_pick,
    seats=True,
    assistant=SPENDS,
    timely=True,
)
def pick(context: Context, command: PickOption) -> None:
    """After a full success in an attack: more Harm, less Harm, a +1 for later, or position.
    `reveal` names whom it helps, and `by` says whose attack it was."""
    if (command.option == "reveal") != (command.ally is not None):
        raise Refusal('"reveal" names the player whom it helps, and no other option does.')
    first = context.open_roll(command.who)
    ally = None if command.ally is None else context.teammate(command.ally)
    if not first.target or first.outcome != "full_success":
        raise Refusal("An option is picked only after a full success in an attack.")
    if earlier := picked(first):
        remedy = "ask the GM to take it back" if context.seat else "undo it to pick another"
        raise Refusal(f'"{earlier}" is already picked for this attack: {remedy}.')
    if ally and ally.id == first.who:
        raise Refusal('"reveal" helps another player: for their own next attack, pick advantage.')
    context.say(f"{first.name} picks {command.option}")
    amended = replace(first, marks=(*first.marks, command.option), ally=command.ally)
    ROLLS.amend(context, amended, context.begin_amendment())


class Invoke(Command):
    who: Who
    aspect: Annotated[PartId, ASPECTS.reads, Ask("Aspect", "Which is meant?")]
    raises: Annotated[
        bool, Clause("raise", once=True), Ask("Raise", "Does their roll go up one tier?")
    ] = False


@book.rule(
    Invoke,
    "invoke WHO ASPECT [raise]",
    "roll {pc} sharp dice 1 2\ninvoke {pc} {aspect} raise",
    seats=True,
    assistant=SPENDS,
    timely=True,
)
def invoke(context: Context, command: Invoke) -> None:
    """Invoke an Aspect. With `raise`, their latest roll goes up one tier, once."""
    who = context.character(command.who)
    aspect = part_by_id(who.aspects, command.aspect, "Aspect")
    if not command.raises:
        context.flow = "aside"
        context.say(f"{who.name} invokes {aspect.name}")
        return
    first = context.open_roll(who.id)
    if not context.rules.rulings.invoking_raises:
        raise Refusal("By house rule an invocation is only logged, and raises no roll.")
    if RAISED in first.marks or first.outcome == "full_success":
        raise Refusal("A roll is raised once only, and no higher than a full success.")
    context.ask_gm(f"raise the roll with {aspect.name}")
    outcome = one_tier_up(first.outcome)
    raised = replace(first, outcome=outcome, marks=(*first.marks, RAISED))
    context.say(f"{who.name} invokes {aspect.name}: raised to a {OUTCOMES[outcome].label}")
    ROLLS.amend(context, raised, context.begin_amendment())


class Spare(Command):
    who: Who


@book.rule(
    Spare,
    "spare WHO",
    "attack {pc} strong at {foe}\nspare {pc} -- She only shoved past.",
    assistant=ROLL_STANDS,
)
def spare(context: Context, command: Spare) -> None:
    """Their latest roll was not a blow: the attack becomes a plain roll, with the same dice."""
    first = context.open_roll(command.who)
    if not first.target:
        raise Refusal(f"{first.name}'s roll is no attack.")
    left = context.begin_amendment()
    who = context.sheet(first.who)
    for_attacks = min(bonus_used(context.table, who, first), who.next_attack)
    now = with_modifier(context.rules, first, first.modifier - for_attacks)
    marks = tuple(mark for mark in first.marks if mark not in OPTIONS)
    now = replace(now, foe=None, target="", harm=0, marks=marks, ally=None)
    context.say(
        f"{first.name}'s roll was not a blow at {first.target}: {OUTCOMES[now.outcome].label}"
    )
    ROLLS.amend(context, now, left)
