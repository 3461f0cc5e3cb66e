"""The campaign for a seat in a process of its own. It reads the saves, and writes by a `Link`."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress

from apocrypha_tui.application.plugin import GamePlugin
from apocrypha_tui.application.seats.host import SeatHost
from apocrypha_tui.core.command import Command
from apocrypha_tui.core.context import Seat
from apocrypha_tui.core.entry import Entry
from apocrypha_tui.core.grammar.words import TypedLine
from apocrypha_tui.core.model import CharacterId
from apocrypha_tui.core.refusal import Refusal
from apocrypha_tui.features.table.views.digits import Digits
from apocrypha_tui.files import stamp
from apocrypha_tui.frontends.programs.channel.answers import FILE_TROUBLE
from apocrypha_tui.frontends.programs.channel.link import Link
from apocrypha_tui.frontends.programs.channel.messages import Whisper
from apocrypha_tui.frontends.programs.channel.reading import TableReader
from apocrypha_tui.frontends.programs.channel.table_copy import TableCopy
from apocrypha_tui.storage.campaign_library import CampaignLibrary
from apocrypha_tui.storage.folder import Folder
from apocrypha_tui.storage.players.files import PLAYERS
from apocrypha_tui.storage.players.seat_marks import SeatMark
from apocrypha_tui.storage.players.whispers import Whispers
from apocrypha_tui.storage.sessions.file_format import Damaged
from apocrypha_tui.ui.events import Changed, Listeners, Notice

SECONDS_BETWEEN_POLLS = 0.1


class RemoteHost(SeatHost):
    """It works alike with the app open or not, so either may start or end at any time."""

    bus: TableCopy

    def __init__(self, plugin: GamePlugin, folder: Folder, library: CampaignLibrary) -> None:
        self.plugin, self._link = plugin, Link(folder, library, visits=True)
        with self.using_files():
            self.bus = TableCopy(self._link.saves)
        self.digits = Digits(self.bus.journal.opening, self.bus.table)
        self.bus.subscribe(lambda _: self.digits.follow(self.bus.table))
        self.whispers = Whispers(folder, lambda: self.bus.journal)
        self.shared_events = Listeners()
        self._marks: list[SeatMark] = []
        self._players_stamp = stamp(folder.path / PLAYERS)
        self._readable = True

    @property
    def folder(self) -> Folder:
        return self._link.folder

    def poll(self) -> None:
        """Take in what others have done."""
        for mark in self._marks:
            mark.hold()
        try:
            self.bus.catch_up()
        except Refusal as trouble:
            if self._readable:
                self.tell_gm(trouble)
            self._readable = False
            return
        self._readable = True
        if stamp(self.folder.path / PLAYERS) != self._players_stamp:
            self._follow_whispers()

    def _follow_whispers(self) -> None:
        self._players_stamp = stamp(self.folder.path / PLAYERS)
        self.whispers.forget()
        self.shared_events.publish(Changed())

    def send(self, command: Command | TypedLine, seat: Seat | None, seen: int) -> Entry:
        if isinstance(command, TypedLine):
            command = self.bus.parse(command, seat)
        try:
            with self.using_files(Damaged):
                session, n = self._link.send_from(seat, seen, self.bus.saved(command)).at
        finally:
            # They are the GM's to read.
            self._link.notices.clear()
            self.poll()
        with suppress(IndexError), self.using_files():
            journal = self.bus.journal
            if journal.opening.session != session:
                journal = self.folder.journal(session)
            return journal.entries[n - 1]
        raise Refusal(FILE_TROUBLE)

    def whisper(self, who: CharacterId, text: str) -> None:
        with self.using_files():
            self._link.whisper(Whisper(who=who, from_gm=False, text=text))
        self._follow_whispers()

    def read_whispers(self, who: CharacterId) -> None:
        self.whisper(who, "")

    def sit(self, who: CharacterId) -> Callable[[], None]:
        self._marks.append(mark := SeatMark(self.folder.path, who))

        def leave() -> None:
            self._marks.remove(mark)
            mark.release()

        return leave

    def is_seated(self, who: CharacterId) -> bool:
        return who in TableReader(self._link).seated()

    def tell_gm(self, trouble: Refusal) -> None:
        """No GM is in this process, so the player learns only that there is trouble."""
        self.shared_events.publish(Notice(FILE_TROUBLE, "bad"))

    @contextmanager
    def using_files(self, kind: type[Refusal] = Refusal) -> Iterator[None]:
        try:
            yield
        except kind:
            raise Refusal(FILE_TROUBLE) from None

    def close(self) -> None:
        self._link.close()
