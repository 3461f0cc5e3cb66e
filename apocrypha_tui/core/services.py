"""All that the bus needs from outside: somewhere to save, dice and the time."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from datetime import datetime
from typing import Protocol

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
    house_rules: Callable[[], Mapping[str, object]]
    id_salt: str = ""
    """Goes into each entry's id, so that the same action on two computers is two actions."""


def house_rules_of(entry: Entry) -> Mapping[str, object]:
    """Those that an entry took up, for playing it again."""
    house = next((c.get("after") for c in entry.changes if c["path"] == "house"), {})
    return house if isinstance(house, dict) else {}
