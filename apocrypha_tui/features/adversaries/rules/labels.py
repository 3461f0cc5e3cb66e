"""The labels that tell adversaries of one kind apart, and tell nothing of those out of sight."""

import re
from collections.abc import Iterable, Sequence
from itertools import islice, product
from string import ascii_uppercase

from apocrypha_tui.core.grammar.names import kind_of
from apocrypha_tui.core.text import identity
from apocrypha_tui.features.table.state import Table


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
