"""Putting adversaries on the table, and bringing them into the players' sight."""

from collections.abc import Sequence
from typing import Annotated

from apocrypha_tui.core.ids import FoeId
from apocrypha_tui.core.model import replace
from apocrypha_tui.core.reading import Ask, Clause, Number
from apocrypha_tui.core.refusal import Refusal
from apocrypha_tui.core.text import listing, some
from apocrypha_tui.features.adversaries.rules.labels import labels_in_sight, next_labels
from apocrypha_tui.features.adversaries.state import FOE_LIMIT, Foe
from apocrypha_tui.features.table.rules.context import RuleContext

# The two clauses that end every command which puts new adversaries on the table.
HowMany = Annotated[
    int,
    Number("the count", 1, FOE_LIMIT),
    Clause(group=1),
    Ask("How many", "A group gets numbered labels."),
]
Waiting = Annotated[
    bool,
    Clause(group=1),
    Ask("Where", "Players cannot see one that waits.", no_yes=("in play", "waiting")),
]


def require_room(context: RuleContext, count: int) -> None:
    if sum(foe.status == "in_play" for foe in context.foes) + count > FOE_LIMIT:
        raise Refusal(f"At most {FOE_LIMIT} adversaries can be in play: withdraw or remove some.")


def prepare(context: RuleContext, foe: Foe, count: int = 1) -> list[Foe]:
    """Put copies on the table, out of sight. No label is ever given out twice."""
    copies = [
        replace(foe, id=FoeId(context.new_id()), name=name, status="waiting")
        for name in next_labels(context.table, foe.name, count)
    ]
    context.table = replace(context.table, foes=(*context.foes, *copies))
    return copies


def show_foes(context: RuleContext, foes: Sequence[Foe]) -> dict[str, str]:
    """Put these, which have their new status, in the place of those that wait.

    This is the one way into the players' sight. It returns the labels that changed on the way:
    the GM can still type the old ones.
    """
    table = context.table
    labels = labels_in_sight(table, [foe.name for foe in foes])
    shown = {foe.id: replace(foe, name=labels.get(foe.name, foe.name)) for foe in foes}
    context.table = replace(
        table,
        foes=tuple(shown.get(foe.id, foe) for foe in table.foes),
        foe_aliases=table.foe_aliases | {foe.name: foe.id for foe in foes if foe.name in labels},
    )
    return labels


def enter_play(context: RuleContext, foes: Sequence[Foe]) -> None:
    """Bring adversaries that are on the table into play, and say so."""
    require_room(context, len(foes))
    labels = show_foes(context, [replace(foe, status="in_play", manner="") for foe in foes])
    names = [labels.get(foe.name, foe.name) for foe in foes]
    context.say(f"{listing(names)} {'enters' if len(names) == 1 else 'enter'} play")
    known = {foe.name for foe in context.journal.table.foes}
    if changed := [f"{old} is now {new}" for old, new in labels.items() if old in known]:
        context.say_to_gm(some(changed))


def bring(context: RuleContext, foe: Foe, count: int, *, waiting: bool) -> None:
    """Put copies of an adversary on the table, in play or out of sight, and say so."""
    copies = prepare(context, foe, count)
    if waiting:
        context.say_to_gm(f"Prepared out of sight: {listing(copy.name for copy in copies)}")
    else:
        enter_play(context, copies)


def retire_label(context: RuleContext, foe: Foe) -> None:
    table = context.table
    context.table = replace(table, former_foes=(*table.former_foes, foe.name))
    if foe.status == "waiting" and foe.name not in table.withdrawn_foes:
        context.table = replace(context.table, unmet_foes=(*table.unmet_foes, foe.name))
