"""The players' view, history and files, which are kept once for all the seats."""

from collections import defaultdict
from functools import cached_property

from apocrypha_tui.application.gm_controller import GmController
from apocrypha_tui.application.public_view import PublicView
from apocrypha_tui.application.seats.drafts import Drafts
from apocrypha_tui.application.seats.history import SeatHistory
from apocrypha_tui.application.seats.host import LocalHost, SeatHost
from apocrypha_tui.application.seats.missed import Bookmark
from apocrypha_tui.application.seats.newcomer import NewCharacters
from apocrypha_tui.application.seats.news import (
    revealed_news,
)
from apocrypha_tui.core.context import Seat
from apocrypha_tui.core.entry import Entry
from apocrypha_tui.core.model import CharacterId
from apocrypha_tui.features.notebook.rules.players_copies import copies_in_sight
from apocrypha_tui.storage.players.files import NotesFile, PlayerFiles
from apocrypha_tui.ui.events import Changed, Listeners


class SharedBySeats:
    """What all the seats at one table share, whichever way their players have joined."""

    def __init__(self, table: GmController | SeatHost) -> None:
        self.host = host = table if isinstance(table, SeatHost) else LocalHost(table)
        self.view = PublicView(host.folder, host.bus.journal, host.digits)
        self.events = Listeners()
        self._revealed = copies_in_sight(host.bus.table)
        self.history = SeatHistory(host, lambda: host.shared_events.publish(Changed()))
        self.notes = PlayerFiles(host.folder, lambda: host.bus.journal, "notes", NotesFile)
        self.drafts: defaultdict[CharacterId, Drafts] = defaultdict(Drafts)
        self.paused_by: object = None
        """Who called the pause. It is never saved or shown, so the bus cannot know it."""
        self.left_at: dict[Seat, Bookmark] = {}
        self.latest: Entry | None = None
        """The entry that the seats are being told of."""
        self.tables = host.bus.table, host.bus.table
        """The GM's table before that entry, and after it."""
        self._unsubscribe = host.bus.subscribe(self._heard)

    @cached_property
    def new_characters(self) -> NewCharacters:
        return NewCharacters(self.host)

    def close(self) -> None:
        self._unsubscribe()
        self.history.close()

    def _announce_cards(self, entry: Entry | None) -> None:
        """An undo that brings an earlier copy back is no news."""
        before, self._revealed = self._revealed, copies_in_sight(self.host.bus.table)
        if before != self._revealed:
            again = entry.card if entry and entry.undoes is None else None
            new = (card for card in self._revealed if card not in before or card == again)
            if shown := [self.view.cards()[card] for card in new]:
                self.host.shared_events.publish(revealed_news(shown))

    def _heard(self, entry: Entry | None) -> None:
        self.view.follow(self.host.folder, self.host.bus.journal)
        self.latest, self.tables = entry, (self.tables[1], self.host.bus.table)
        if not self.host.bus.table.paused:
            self.paused_by = None
        # Undoing a new character frees their id for someone else.
        for who in [*self.drafts]:
            if not self.host.bus.table.has_character(who):
                del self.drafts[who]
        self._announce_cards(entry)
        self.events.publish(Changed(log_to_end=entry is None or entry.n == 1))
