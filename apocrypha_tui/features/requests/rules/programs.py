"""Another process that sends commands: a script, an assistant, or a player's terminal."""

from collections.abc import Callable, Collection
from typing import Literal, NamedTuple

from apocrypha_tui.core.context import Seat, Seen
from apocrypha_tui.core.entry import Entry
from apocrypha_tui.core.ids import CharacterId
from apocrypha_tui.core.kinds import Trait
from apocrypha_tui.features.table.rules.services import Services

Standing = Literal["script", "trusted assistant", "assistant"]
"""A script may send anything. `assistant_rights.py` says what the other two may."""


class Program(NamedTuple):
    standing: Standing = "script"
    name: str = ""
    """What the log calls it. With none, its entries read as the GM's own."""
    ticket: str = ""
    """Saved with the entry, so that a program that gets no answer can look for it."""
    seated: Collection[CharacterId] = ()
    """The characters whose players have a seat of their own."""
    services: Callable[[Services], Services] = lambda services: services
    """Gives what its command runs with, which may be its own dice."""
    seat: Seat | None = None
    """With one, it has that player's powers in place of the GM's."""
    seen: Seen = None

    def signed(self, entry: Entry) -> Entry:
        name = "" if entry.has(Trait.ANONYMOUS) else self.name
        return entry.model_copy(update={"sender": name, "ticket": self.ticket})
