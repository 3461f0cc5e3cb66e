"""The labels that tell adversaries of one kind apart, and tell nothing of those out of sight."""

import re
from collections.abc import Iterable
from itertools import islice, product
from string import ascii_uppercase

from apocrypha_tui.engine.table import Table
from apocrypha_tui.engine.text import identity


def _last_number(kind: str, names: Iterable[str]) -> int:
    label = re.compile(rf"{re.escape(identity(kind))}(?: ([0-9]+))?")
    matches = (label.fullmatch(identity(name)) for name in names)
    return max((max(int(match[1] or 0), 1) for match in matches if match), default=0)


def _after(kind: str, last: int, count: int) -> list[str]:
    return [f"{kind} {last + n}" if last or count > 1 else kind for n in range(1, count + 1)]


def _given(table: Table) -> list[str]:
    return [*(foe.name for foe in table.foes), *table.former_foes, *table.foe_aliases]


def next_labels(table: Table, kind: str, count: int) -> list[str]:
    """Numbered after every one of that kind that there has been."""
    return _after(kind, _last_number(kind, _given(table)), count)


def labels_in_sight(table: Table, kind: str, count: int) -> list[str]:
    """Numbered after those that the players have met. If such a number is taken, lettered."""
    unmet = set(table.unmet_foes)
    met = [
        *(foe.name for foe in table.foes if foe.status != "waiting"),
        *table.withdrawn_foes,
        *(name for name in table.former_foes if name not in unmet),
    ]
    labels = _after(kind, _last_number(kind, met), count)
    taken = {*map(identity, _given(table))}
    if taken.isdisjoint(map(identity, labels)):
        return labels
    letters = ("".join(each) for n in (1, 2, 3) for each in product(ascii_uppercase, repeat=n))
    lettered = (f"{kind} ({letter})" for letter in letters)
    return [*islice((label for label in lettered if identity(label) not in taken), count)]
