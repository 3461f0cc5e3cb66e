"""What becomes of a Condition. Taking one is part of a wound: see `wounds.py`."""

from typing import Annotated

from apocrypha_tui.core.command import Command
from apocrypha_tui.core.grammar.args import Adjustment
from apocrypha_tui.core.grammar.names import swap
from apocrypha_tui.core.model import PartId, given, replace
from apocrypha_tui.core.reading import (
    Ask,
    reads_adjustment,
    reads_name,
)
from apocrypha_tui.core.rulebook import ASKS, FREE, Rulebook
from apocrypha_tui.core.text import Name, Text
from apocrypha_tui.features.party.rules.reading import Who
from apocrypha_tui.games.aprpg.rules.sheet import ASPECTS, CONDITIONS
from apocrypha_tui.games.aprpg.rules.state import (
    Adventurer,
    Aspect,
    Condition,
    Context,
)
from apocrypha_tui.games.aprpg.rules.wounds import (
    WORST_SEVERITY,
)

book = Rulebook("Wounds and minds")


def set_severity(context: Context, who: Adventurer, held: Condition, severity: int) -> None:
    """At 0 the Condition is gone."""
    rest = [replace(held, severity=severity)] if severity > 0 else []
    context.put(replace(who, conditions=swap(who.conditions, held, *rest)))
    change = f"severity {held.severity}→{severity}" if rest else "is gone"
    context.say(f"{who.name}'s {held.name} {change}")


class ConditionCommand(Command):
    who: Who
    condition: Annotated[PartId, CONDITIONS.reads, Ask("Condition")]


def _held(context: Context, command: ConditionCommand) -> tuple[Adventurer, Condition]:
    who = context.character(command.who)
    return who, CONDITIONS.find(who, command.condition)


class ChangeSeverity(ConditionCommand):
    severity: Annotated[Adjustment, reads_adjustment("the severity")]


@book.rule(
    ChangeSeverity,
    "severity WHO CONDITION N|+N|-N",
    "condition {pc} Limp physical\nseverity {pc} Limp +1",
    assistant=FREE,
)
def severity(context: Context, command: ChangeSeverity) -> None:
    """Worsen or lessen a Condition. At 0 it is gone."""
    who, held = _held(context, command)
    now = command.severity.applied("the severity", held.severity, WORST_SEVERITY)
    set_severity(context, who, held, now)


class Recover(ConditionCommand):
    pass


@book.rule(
    Recover,
    "recover WHO CONDITION",
    "condition {pc} Limp physical\nrecover {pc} Limp",
    assistant=FREE,
)
def recover(context: Context, command: Recover) -> None:
    """Remove a Condition."""
    who, held = _held(context, command)
    set_severity(context, who, held, 0)


class Scar(ConditionCommand):
    flaw: Annotated[Name | None, reads_name("the Flaw's name"), Ask("Flaw")] = None
    """Without it, the Flaw has the Condition's name."""
    text: Annotated[Text, Ask("Description")] = ""


@book.rule(
    Scar,
    "scar WHO CONDITION [FLAW-NAME]",
    'condition {pc} Dread mental\nscar {pc} Dread "Afraid of the Dark" -- Never without a lamp.',
    assistant=ASKS,
)
def scar(context: Context, command: Scar) -> None:
    """Turn a Condition into a Flaw: one left too long, or a mental one at full Stress."""
    who, held = _held(context, command)
    name = given(command.flaw, held.name)
    ASPECTS.require_unused(name, who)
    flaw = Aspect(name=name, kind="flaw", description=command.text).among(who.aspects)
    context.put(replace(who, conditions=swap(who.conditions, held), aspects=(*who.aspects, flaw)))
    context.say(f"{who.name}'s {held.name} becomes the Flaw {name}")
    context.highlight("", f"{who.name}'s {held.name} hardened into the Flaw {name}")
