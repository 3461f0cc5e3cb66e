"""Wounds and Conditions.

A wound is some Harm and the Conditions that belong to it. Each character's latest stays open to
Luck, and to Stress in place of a Condition, until their next or the end of the scene.
"""

from collections.abc import Mapping
from typing import Annotated, cast

from apocrypha_tui.core.command import Command
from apocrypha_tui.core.entry import Entry
from apocrypha_tui.core.grammar.args import Args
from apocrypha_tui.core.grammar.names import swap
from apocrypha_tui.core.model import CharacterId, PartId, given, replace
from apocrypha_tui.core.reading import (
    Ask,
    Number,
    Reads,
    reads_name,
)
from apocrypha_tui.core.refusal import Refusal
from apocrypha_tui.core.rulebook import FREE, SPENDS, Rulebook
from apocrypha_tui.core.text import Name
from apocrypha_tui.features.adversaries.rules.reading import FoeInPlay
from apocrypha_tui.features.moves.rules.commands import make_unrolled_again
from apocrypha_tui.features.party.rules.reading import Who, last_named
from apocrypha_tui.games.aprpg.rules.harm_and_stress import HarmCommand, they
from apocrypha_tui.games.aprpg.rules.resolution import suffer, take_condition
from apocrypha_tui.games.aprpg.rules.rolls import ROLLS
from apocrypha_tui.games.aprpg.rules.sheet import CONDITIONS
from apocrypha_tui.games.aprpg.rules.state import (
    WOUND,
    Adventurer,
    AprpgTable,
    Condition,
    ConditionKind,
    Context,
    Wound,
)

book = Rulebook("Wounds and minds")
WORST_SEVERITY = 99
_SEVERITY: Number = Number("the severity", 1, WORST_SEVERITY)


def _open_wound(context: Context, who: Adventurer) -> Wound | None:
    """Their latest, to amend it. If others have acted since, the rule starts again, back then."""
    context.reopen(who.id, WOUND)
    wound = context.table.wound_of(who.id)
    return wound if wound and not wound.cancelled else None


def _amend(context: Context, wound: Wound, action: str) -> None:
    roll = context.table.last_roll
    wounds = [wound if each.who == wound.who else each for each in context.table.open_wounds]
    left = context.begin_amendment()
    context.say(f"{context.sheet(wound.who).name} {action}")
    if roll and roll.entry == left.open_since and not roll.final:
        ROLLS.amend(context, roll, left, wound)
        return
    with context.quietly():
        make_unrolled_again(context, besides="harm")
        for each in wounds:
            suffer(context, each)
    ROLLS.say_what_changed(context, left)
    context.who = [wound.who]


def cancel_wound(context: Context, who: Adventurer) -> None:
    wound, luck = _open_wound(context, who), context.rules.luck.name
    if wound is None:
        raise Refusal(f"{who.name} has no open wound: {luck} cancels their latest of this scene.")
    _amend(context, replace(wound, cancelled=True), f"spends {luck} on the wound")
    useless = f"Cancelling that wound would no longer change {who.name}'s sheet: keep the point."
    context.require_effect(who.id, "luck", useless)


class DealHarm(HarmCommand):
    pass


@book.rule(
    DealHarm,
    "harm WHO ...|all N",
    "harm {pc} 2 -- The stairs give way.",
    assistant=FREE,
)
def harm(context: Context, command: DealHarm) -> None:
    """Wound one character or several. Each can amend their own wound."""
    named = command.characters(context)
    context.say(f"{they(named, 'take')} {command.amount} {context.rules.harm.name}")
    for who in named:
        context.add("harm", command.amount, who.id)


class Strike(Command):
    foe: FoeInPlay
    who: Who


@book.rule(Strike, "strike FOE WHO", "strike {foe} {pc} -- She turned her back.", assistant=FREE)
def strike(context: Context, command: Strike) -> None:
    """An enemy that was given an opening deals its Harm."""
    foe, who = context.opponent(command.foe), context.character(command.who)
    if not foe.deals:
        raise Refusal(f'{foe.name} cannot fight back: use "harm" for any other wound.')
    context.flow = "opens"
    context.say(f"{foe.name} strikes {who.name} for {foe.deals} {context.rules.harm.name}")
    suffer(context, Wound(who=who.id, harm=foe.deals))


def _has_wound(context: Context, chosen: Mapping[str, object]) -> bool:
    wound = context.table.wound_of(cast("CharacterId", chosen["who"]))
    return wound is not None and not wound.cancelled


class GiveCondition(Command):
    who: Who
    name: Annotated[
        Name,
        reads_name("the Condition's name"),
        Ask("Condition", "Such as Twisted Ankle, or Dread."),
    ]
    kind: Annotated[ConditionKind, Ask("Kind", "Stress can be marked in place of a physical one.")]
    severity: Annotated[int, _SEVERITY, Ask("Severity", "How bad is it?")] = 1
    joins: Annotated[
        bool | None,
        Reads(
            lambda _, args: args.choice("wound", "apart") == "wound",
            at=lambda _, args: args.at("wound", "apart"),
        ),
        Ask(
            "Part of the wound",
            "Does it belong to their latest wound? Then Luck cancels both.",
            when=_has_wound,
            no_yes=("no", "yes"),
            seldom=True,
        ),
    ] = None
    """Whether it is part of their latest wound. If not said, it is when that was just dealt."""


def just_wounded(table: AprpgTable, last: Entry | None, who: CharacterId) -> bool:
    """Whether the last entry dealt a character's wound, amended it, or added to it."""
    if last is None or not any(w.who == who and not w.cancelled for w in table.open_wounds):
        return False
    return table.open_since in (last.n, last.amends) or last.is_a(GiveCondition)


@book.rule(
    GiveCondition,
    "condition WHO NAME physical|mental [SEVERITY] [wound|apart]",
    'condition {pc} "Twisted Ankle" physical 2',
    assistant=FREE,
)
def condition(context: Context, command: GiveCondition) -> None:
    """Give a Condition: as part of their latest `wound`, or `apart` as a wound of its own. With
    neither word, it is part of a wound that was the entry just before."""
    who, table = context.character(command.who), context.table
    last = next((step.entry for step in reversed(context.journal.story)), None)
    joins = given(command.joins, just_wounded(table, last, who.id))
    wound = _open_wound(context, who) if joins else Wound(who=who.id)
    if wound is None:
        raise Refusal(f"{who.name} has no open wound for {command.name} to be part of.")
    taken = Condition(
        name=command.name,
        kind=command.kind,
        severity=command.severity,
        session=table.session,
        scene=table.story.scenes_ever,
    ).among(who.conditions)
    context.command = replace(command, joins=joins)
    context.flow = "aside" if joins else "opens"
    context.opened(who.id, WOUND)
    context.table = table.with_wound(replace(wound, conditions=(*wound.conditions, taken)))
    take_condition(context, who.id, taken)
    if joins:
        context.say("part of the wound")


def _at_condition(context: Context, args: Args) -> bool:
    named = last_named(context).conditions
    return not args.fields.get("unstable") and not args.at_number() and args.wants(named)


class Endure(Command):
    who: Who
    unstable: bool = False
    """It is in place of Unstable, even if the wound has a physical Condition."""
    condition: Annotated[PartId | None, Reads(CONDITIONS.read, at=_at_condition)] = None
    """Without it, the wound's latest physical one."""
    severity: Annotated[int | None, _SEVERITY] = None
    """Without it, the Condition's own. Unstable has none."""


def _to_endure(context: Context, command: Endure) -> tuple[Wound, Condition | None]:
    """Their latest wound, and the Condition that Stress would replace. None means Unstable."""
    who = context.character(command.who)
    wound = _open_wound(context, who)
    if wound and not command.unstable:
        for held in wound.endurable:
            if command.condition in (None, held.id):
                return wound, held
    if command.condition is not None:
        raise Refusal(f"That is no physical Condition of {who.name}'s latest wound.")
    if wound and who.unstable:
        before = context.journal.before_open().characters
        if not any(c.id == who.id and c.unstable for c in before):
            return wound, None
    raise Refusal(f"{who.name} has not just taken a physical Condition or become Unstable.")


@book.rule(
    Endure,
    "endure WHO [CONDITION|unstable] [SEVERITY]",
    'condition {pc} "Twisted Ankle" physical 2\nendure {pc} 2',
    seats=True,
    assistant=SPENDS,
    timely=True,
)
def endure(context: Context, command: Endure) -> None:
    """Mark Stress in place of a physical Condition of their latest wound, or else of being
    Unstable."""
    who, track = context.character(command.who), context.rules.stress.name
    wound, held = _to_endure(context, command)
    if held:
        name, stress = held.name, given(command.severity, held.severity)
        if context.seat and stress != held.severity:
            raise Refusal(f"The GM has set the severity of {name} at {held.severity}.")
        rest = swap(wound.conditions, held)
        wound = replace(wound, conditions=rest, endured=wound.endured + stress)
    elif command.severity:
        name, stress = "Unstable", command.severity
        wound = replace(wound, steadied=stress)
    else:
        raise Refusal(
            f"Give the severity of Unstable, as {track} to mark: it has no severity of its own."
        )
    room = context.rules.stress.boxes - who.stress
    if stress > room:
        raise Refusal(f"{who.name} has room for only {room} more {track}: the Condition stays.")
    context.ask_gm(f"mark {stress} {track} in place of {name}")
    which = held.id if held else None
    context.command = replace(command, condition=which, unstable=held is None, severity=stress)
    _amend(context, wound, f"marks {track} in place of {name}")
    context.require_effect(who.id, "stress", f"{who.name} is rid of {name} already.")
    if held and stress != held.severity:
        context.say(f"its severity is taken as {stress}, not {held.severity}")
