"""All that the bus needs from outside: somewhere to save, dice and the time."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from datetime import datetime
from typing import Protocol

from apocrypha_tui.core.changes import house_after
from apocrypha_tui.core.entry import Entry
from apocrypha_tui.core.table import BaseTable


class Store(Protocol):
    """Where entries are made durable. A write that fails raises `Refusal`."""

    def append(self, entry: Entry) -> None: ...

    def begin_session(self, opening: BaseTable, first: Entry) -> None: ...


@dataclass(frozen=True, kw_only=True, eq=False, repr=False)
class BaseServices:
    """What the rules need from outside the table."""

    store: Store
    die: Callable[[int], int]
    now: Callable[[], datetime]
    house_rules: Callable[[BaseTable], Mapping[str, object]]
    """Those that a table is to take up."""
    id_salt: str = ""
    """Goes into each entry's id, so that the same action on two computers is two actions."""


def rules_in_force(table: BaseTable) -> Mapping[str, object]:
    """For a bus that reads no file."""
    return table.house


def house_rules_of(entry: Entry, table: BaseTable) -> Mapping[str, object]:
    """For playing an entry again: the table's, with the changes that the entry made."""
    return house_after(entry.changes, table.house)
