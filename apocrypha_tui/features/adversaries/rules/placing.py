"""Putting adversaries on the table and into the players' sight, each under a label of its own.

Labels tell adversaries of one kind apart, and tell nothing of those out of sight.
"""

import re
from collections.abc import Iterable, Sequence
from itertools import islice, product
from string import ascii_uppercase
from typing import Annotated

from apocrypha_tui.core.grammar.names import kind_of
from apocrypha_tui.core.model import FoeId, replace
from apocrypha_tui.core.reading import Ask, Clause, Number
from apocrypha_tui.core.refusal import Refusal
from apocrypha_tui.core.text import identity, listing, some
from apocrypha_tui.features.adversaries.state import FOE_LIMIT, Foe
from apocrypha_tui.features.table.rules.context import RuleContext
from apocrypha_tui.features.table.state import Table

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


def _numbers(kind: str, names: Iterable[str]) -> dict[str, int]:
    """The number in each name of that kind. The kind's bare name counts as the first."""
    label = re.compile(rf"{re.escape(identity(kind))}(?: ([0-9]+))?")
    matches = {name: label.fullmatch(identity(name)) for name in names}
    return {name: max(int(match[1] or 0), 1) for name, match in matches.items() if match}


def _last_number(kind: str, names: Iterable[str]) -> int:
    return max(_numbers(kind, names).values(), default=0)


def _after(kind: str, last: int, count: int) -> list[str]:
    return [f"{kind} {last + n}" if last or count > 1 else kind for n in range(1, count + 1)]


def _given(table: Table) -> list[str]:
    return [*(foe.name for foe in table.foes), *table.former_foes, *table.foe_aliases]


def next_labels(table: Table, kind: str, count: int) -> list[str]:
    """Numbered after every one of that kind that there has been."""
    return _after(kind, _last_number(kind, _given(table)), count)


def labels_in_sight(table: Table, arriving: Sequence[str]) -> dict[str, str]:
    """New labels for those of these waiting adversaries whose numbers count someone unseen.

    They are numbered after those that the players have met. If such a number is one that the GM
    knows another by, they are lettered, so that a label always means one adversary.
    """
    unmet, given = {*table.unmet_foes}, _given(table)
    met = {
        *(foe.name for foe in table.foes if foe.status != "waiting"),
        *table.withdrawn_foes,
        *(name for name in table.former_foes if name not in unmet),
    }
    new = [name for name in arriving if name not in met]
    labels: dict[str, str] = {}
    for kind in {identity(kind_of(name)): kind_of(name) for name in new}.values():
        numbers = _numbers(kind, given)
        series = {*numbers.values()}
        # A number with no neighbour, as in Unit 731, is part of the name.
        group = [
            name
            for name in _numbers(kind, new)
            if name != kind_of(name) and series & {numbers[name] - 1, numbers[name] + 1}
        ]
        if not group or numbers.keys() <= {*met, *new}:
            continue
        wanted = _after(kind, _last_number(kind, {*met, *new} - {*group}), len(group))
        if {*map(identity, wanted)} != {*map(identity, group)}:
            labels.update(zip(group, _free(kind, wanted, given), strict=True))
    return labels


def _free(kind: str, wanted: list[str], given: Iterable[str]) -> list[str]:
    taken = {*map(identity, given)}
    if taken.isdisjoint(map(identity, wanted)):
        return wanted
    letters = ("".join(each) for n in (1, 2, 3) for each in product(ascii_uppercase, repeat=n))
    lettered = (f"{kind} ({letter})" for letter in letters)
    return [*islice((label for label in lettered if identity(label) not in taken), len(wanted))]
