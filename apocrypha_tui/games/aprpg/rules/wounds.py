"""Wounds and Conditions.

A wound is some Harm and the Conditions given straight after it. Like a roll, it stays open to
Luck, and to Stress in place of a Condition, until the next rules command.
"""

from typing import Annotated

from pydantic import Field

from apocrypha_tui.engine.args import Adjustment, Args
from apocrypha_tui.engine.command import Command
from apocrypha_tui.engine.ids import CharacterId
from apocrypha_tui.engine.model import given, replace
from apocrypha_tui.engine.names import require_unused, swap
from apocrypha_tui.engine.reading import (
    FoeInPlay,
    Number,
    Reads,
    Who,
    read_character,
    reads_adjustment,
    reads_name,
)
from apocrypha_tui.engine.refusal import Refusal
from apocrypha_tui.engine.rulebook import Rulebook
from apocrypha_tui.engine.table import part_by_id
from apocrypha_tui.engine.text import Name
from apocrypha_tui.games.aprpg.rules.amendments import say_what_changed
from apocrypha_tui.games.aprpg.rules.reading import TheirCondition
from apocrypha_tui.games.aprpg.rules.resolution import resolve, suffer, take_condition
from apocrypha_tui.games.aprpg.rules.state import (
    WOUND,
    Adventurer,
    Aspect,
    Condition,
    ConditionKind,
    Context,
    Wound,
)
from apocrypha_tui.games.aprpg.rules.tracks import HarmAmount

book = Rulebook("Wounds and minds")
WORST_SEVERITY = 99


def _open_wound(context: Context, who: Adventurer) -> Wound | None:
    wound = context.table.open_wound
    return wound if wound and wound.who == who.id and not wound.cancelled else None


def _amend(context: Context, wound: Wound, action: str) -> None:
    roll = context.table.last_roll
    left = replace(context.rewind(), wound=wound)
    context.say(f"{context.sheet(wound.who).name} {action}")
    if roll and roll.entry == left.open_since and not roll.final:
        resolve(context, roll, left)
    else:
        with context.quietly():
            suffer(context, wound)
        say_what_changed(context, left)


def cancel_wound(context: Context, who: Adventurer) -> None:
    context.go_back_to(who.id, WOUND)
    wound = _open_wound(context, who)
    if wound is None:
        raise Refusal(f"{who.name} has no open wound: Luck cancels one only until the next action.")
    _amend(context, replace(wound, cancelled=True), "spends Luck on the wound")
    if replace(context.sheet(who.id), luck=who.luck) == who:
        raise Refusal(f"That wound changed nothing on {who.name}'s sheet: keep the point.")


class DealHarm(Command):
    who: Who
    amount: HarmAmount


@book.rule(DealHarm, "harm WHO N", "harm {pc} 2 -- The stairs give way.")
def harm(context: Context, command: DealHarm) -> None:
    """Wound a character."""
    who = context.character(command.who)
    context.flow = "opens"
    context.say(f"{who.name} takes {command.amount} Harm")
    suffer(context, Wound(who=who.id, harm=command.amount))


class Strike(Command):
    foe: FoeInPlay
    who: Who


@book.rule(Strike, "strike FOE WHO", "strike {foe} {pc} -- She turned her back.")
def strike(context: Context, command: Strike) -> None:
    """An enemy that was given an opening deals its Harm."""
    foe, who = context.foe(command.foe), context.character(command.who)
    if not foe.deals:
        raise Refusal(f'{foe.name} cannot fight back: use "harm" for any other wound.')
    context.flow = "opens"
    context.say(f"{foe.name} strikes {who.name} for {foe.deals} Harm")
    suffer(context, Wound(who=who.id, harm=foe.deals))


class GiveCondition(Command):
    who: Who
    name: Annotated[Name, reads_name("the Condition's name")]
    kind: ConditionKind
    severity: Annotated[int, Number("the severity", 1, WORST_SEVERITY)] = 1


@book.rule(
    GiveCondition,
    "condition WHO NAME physical|mental [SEVERITY]",
    'condition {pc} "Twisted Ankle" physical 2',
)
def condition(context: Context, command: GiveCondition) -> None:
    """Give a Condition. Straight after Harm, it is part of that wound."""
    who, table = context.character(command.who), context.table
    taken = Condition(
        name=command.name,
        kind=command.kind,
        severity=command.severity,
        session=table.session,
        scene=table.story.scenes_ever,
    ).among(who.conditions)
    wound = _open_wound(context, who)
    context.flow = "aside" if wound else "opens"
    wound = wound or Wound(who=who.id)
    wound = replace(wound, conditions=(*wound.conditions, taken), sealed=True)
    context.table = replace(table, wound=wound)
    take_condition(context, who.id, taken)


class Endure(Command):
    who: CharacterId
    unstable: bool = False
    """It is in place of Unstable, even if the wound has a physical Condition."""
    severity: Annotated[int, Field(ge=1, le=WORST_SEVERITY)] | None = None
    """Without it, the Condition's own. Unstable has none."""


def _to_endure(context: Context, command: Endure) -> tuple[Wound, Condition | None]:
    """The open wound, and the Condition that Stress would replace. None means Unstable."""
    who = context.character(command.who)
    wound = _open_wound(context, who)
    if wound and wound.endurable and not command.unstable:
        return wound, wound.endurable
    if wound and who.unstable:
        before = context.journal.before_open().characters
        if not any(c.id == who.id and c.unstable for c in before):
            return wound, None
    raise Refusal(f"{who.name} has not just taken a physical Condition or become Unstable.")


def _read_endure(context: Context, args: Args) -> Endure:
    command = Endure(who=read_character(context, args).id, unstable=bool(args.flag("unstable")))
    if args.at_number():
        return replace(command, severity=args.number("the severity", 1, WORST_SEVERITY))
    _, held = _to_endure(context, command)
    if held:
        return command
    return replace(command, severity=args.number("the severity of Unstable", 1, WORST_SEVERITY))


@book.rule(
    Endure,
    "endure WHO [unstable] SEVERITY",
    'condition {pc} "Twisted Ankle" physical 2\nendure {pc} 2',
    read=_read_endure,
    seats=True,
)
def endure(context: Context, command: Endure) -> None:
    """Mark Stress in place of the physical Condition just taken, or else of being Unstable."""
    who = context.character(command.who)
    wound, held = _to_endure(context, command)
    if held:
        name, stress = held.name, given(command.severity, held.severity)
        rest = swap(wound.conditions, held)
        wound = replace(wound, conditions=rest, endured=wound.endured + stress)
    elif command.severity:
        name, stress = "Unstable", command.severity
        wound = replace(wound, steadied=stress)
    else:
        raise Refusal("Unstable has no severity of its own: say how much Stress it costs.")
    room = context.rules.stress.boxes - who.stress
    if stress > room:
        raise Refusal(f"{who.name} has room for only {room} more Stress: the Condition stays.")
    context.ask_gm(f"mark {stress} Stress in place of {name}")
    context.command = replace(command, unstable=held is None, severity=stress)
    _amend(context, wound, f"marks Stress in place of {name}")
    if held and stress != held.severity:
        context.say(f"its severity is taken as {stress}, not {held.severity}")


def set_severity(context: Context, who: Adventurer, held: Condition, severity: int) -> None:
    """At 0 the Condition is gone."""
    rest = [replace(held, severity=severity)] if severity > 0 else []
    context.put(replace(who, conditions=swap(who.conditions, held, *rest)))
    change = f"severity {held.severity}→{severity}" if rest else "is gone"
    context.say(f"{who.name}'s {held.name} {change}")


class ConditionCommand(Command):
    who: Who
    condition: TheirCondition


def _held(context: Context, command: ConditionCommand) -> tuple[Adventurer, Condition]:
    who = context.character(command.who)
    return who, part_by_id(who.conditions, command.condition, "Condition")


class ChangeSeverity(ConditionCommand):
    severity: Annotated[Adjustment, reads_adjustment("the severity")]


@book.rule(
    ChangeSeverity,
    "severity WHO CONDITION N|+N|-N",
    "condition {pc} Limp physical\nseverity {pc} Limp +1",
)
def severity(context: Context, command: ChangeSeverity) -> None:
    """Worsen or lessen a Condition. At 0 it is gone."""
    who, held = _held(context, command)
    now = command.severity.applied("the severity", held.severity, WORST_SEVERITY)
    set_severity(context, who, held, now)


class Recover(ConditionCommand):
    pass


@book.rule(Recover, "recover WHO CONDITION", "condition {pc} Limp physical\nrecover {pc} Limp")
def recover(context: Context, command: Recover) -> None:
    """Remove a Condition."""
    who, held = _held(context, command)
    set_severity(context, who, held, 0)


def _read_flaw(context: Context, args: Args) -> str | None:
    return args.name("the Flaw's name") if args.more else None


class Scar(ConditionCommand):
    flaw: Annotated[Name | None, Reads(_read_flaw)] = None
    """Without it, the Flaw has the Condition's name."""


@book.rule(
    Scar,
    "scar WHO CONDITION [FLAW-NAME]",
    'condition {pc} Dread mental\nscar {pc} Dread "Afraid of the Dark" -- Never without a lamp.',
)
def scar(context: Context, command: Scar) -> None:
    """Turn a Condition into a Flaw: one left too long, or a mental one at full Stress."""
    who, held = _held(context, command)
    name = given(command.flaw, held.name)
    require_unused(name, "an Aspect", who.aspects)
    flaw = Aspect(name=name, kind="flaw", description=command.text).among(who.aspects)
    context.put(replace(who, conditions=swap(who.conditions, held), aspects=(*who.aspects, flaw)))
    context.say(f"{who.name}'s {held.name} becomes the Flaw {name}")
    context.highlight("", f"{who.name}'s {held.name} hardened into the Flaw {name}")
