"""All that the engine needs from outside: somewhere to save, dice, a clock and some files."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import datetime
from typing import Protocol

from apocrypha_tui.engine.cards import NoNotebook, Notebook
from apocrypha_tui.engine.entry import Entry
from apocrypha_tui.engine.ids import CharacterId
from apocrypha_tui.engine.refusal import Refusal
from apocrypha_tui.engine.table import Foe, Table


class Store(Protocol):
    """Where entries are made durable. A write that fails raises `Refusal`."""

    def append(self, entry: Entry) -> None: ...

    def begin_session(self, opening: Table, first: Entry) -> None: ...


class Bestiary(Protocol):
    """Adversaries kept outside any campaign."""

    def entries(self) -> Sequence[Foe]: ...

    def save(self, foe: Foe) -> None: ...

    def remove(self, name: str) -> None: ...


def _no_earlier_sessions(session: int, _n: int) -> Entry:
    raise Refusal(f"Session {session} cannot be read from here.")


def _no_improvising() -> Mapping[str, object]:
    raise Refusal("The tables of names and sparks cannot be read from here.")


@dataclass(frozen=True)
class Services:
    store: Store
    die: Callable[[int], int]
    now: Callable[[], datetime]
    bestiary: Bestiary
    house_rules: Callable[[], Mapping[str, object]]
    earlier_entry: Callable[[int, int], Entry] = _no_earlier_sessions
    """An entry that stands in an earlier session, by session and number. It may refuse."""
    damage: dict[CharacterId, int] = field(default_factory=dict)
    """What the GM has set each character's attacks to deal, which holds for their seat too."""
    notebook: Notebook = field(default_factory=NoNotebook)
    improvising: Callable[[], Mapping[str, object]] = _no_improvising
    """The tables of names and sparks, and the oracle's odds."""
    id_salt: str = ""
    """Goes into each entry's id, so that the same action on two computers is two actions."""
