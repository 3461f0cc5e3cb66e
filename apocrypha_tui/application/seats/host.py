"""The campaign as seats reach it: in this process, or through the app that has it open."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from apocrypha_tui.application.gm_controller import GmController
from apocrypha_tui.application.plugin import GamePlugin
from apocrypha_tui.core.command import Command
from apocrypha_tui.core.context import Seat
from apocrypha_tui.core.entry import Entry
from apocrypha_tui.core.grammar.words import TypedLine
from apocrypha_tui.core.model import CharacterId
from apocrypha_tui.core.refusal import Refusal
from apocrypha_tui.features.table.rules.bus import Bus
from apocrypha_tui.features.table.views.digits import Digits
from apocrypha_tui.storage.folder import Folder
from apocrypha_tui.storage.players.whispers import Whispers
from apocrypha_tui.storage.session_writer import NotSaved
from apocrypha_tui.ui.events import Listeners


class SeatHost(ABC):
    plugin: GamePlugin
    bus: Bus
    """For looking and for rehearsing. Commands go through `send`."""
    digits: Digits
    whispers: Whispers
    """For reading."""
    shared_events: Listeners
    """What has changed for seats without an entry."""

    @property
    @abstractmethod
    def folder(self) -> Folder: ...

    @abstractmethod
    def send(self, command: Command | TypedLine, seat: Seat | None, seen: int) -> Entry:
        """With no seat, it is sent as the GM's."""

    @abstractmethod
    def whisper(self, who: CharacterId, text: str) -> None: ...

    @abstractmethod
    def read_whispers(self, who: CharacterId) -> None: ...

    @abstractmethod
    def sit(self, who: CharacterId) -> Callable[[], None]:
        """Count a player as seated, until the function that this returns is called."""

    @abstractmethod
    def is_seated(self, who: CharacterId) -> bool: ...

    @abstractmethod
    def tell_gm(self, trouble: Refusal) -> None: ...

    @contextmanager
    def using_files(self, kind: type[Refusal] = Refusal) -> Iterator[None]:
        """Trouble with the files names paths, and may quote a save: only the GM reads it."""
        try:
            yield
        except kind as trouble:
            self.tell_gm(trouble)
            raise Refusal(
                "Not done: the GM's app has trouble with its files. The GM has been told."
            ) from None


class LocalHost(SeatHost):
    """The campaign is open in this process."""

    def __init__(self, gm: GmController) -> None:
        self._gm = gm
        self.plugin, self.bus, self.digits = gm.plugin, gm.bus, gm.digits
        self.whispers, self.shared_events = gm.whispers, gm.shared_events

    @property
    def folder(self) -> Folder:
        return self._gm.campaign.folder

    def send(self, command: Command | TypedLine, seat: Seat | None, seen: int) -> Entry:
        with self.using_files():
            self._gm.campaign.follow_files()
        with self.using_files(NotSaved):
            if isinstance(command, TypedLine):
                return self.bus.send_line(command, seat, seen)
            return self.bus.send(command, seat, seen)

    def whisper(self, who: CharacterId, text: str) -> None:
        with self.using_files():
            self.whispers.send(who, text, from_gm=False, at=self.bus.services.now())

    def read_whispers(self, who: CharacterId) -> None:
        with self.using_files():
            self.whispers.mark_read(who, by_gm=False)

    def sit(self, who: CharacterId) -> Callable[[], None]:
        self._gm.seated[who] += 1
        return lambda: self._gm.seated.subtract([who])

    def is_seated(self, who: CharacterId) -> bool:
        return self._gm.seated[who] > 0

    def tell_gm(self, trouble: Refusal) -> None:
        self._gm.notify(f"A player's action failed. {trouble}", "bad")
