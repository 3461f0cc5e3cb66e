"""A search of the whole campaign, which goes back one session at a time."""

from bisect import bisect_left
from collections.abc import Generator

from apocrypha_tui.engine.journal import Journal
from apocrypha_tui.engine.refusal import Refusal
from apocrypha_tui.engine.search import Card, Query, cards_of
from apocrypha_tui.storage.campaign import Campaign
from apocrypha_tui.storage.memory import Index, index_steps

Place = tuple[int, int]
"""A session and an entry's number in it. Unlike a row, it stays put as hits arrive."""
_JOURNALS_KEPT = 4


def place_of(card: Card) -> Place:
    return card.session, card.n


class Search:
    def __init__(self, campaign: Campaign, skipped: dict[int, str]) -> None:
        self._folder, self._bus, self._skipped = campaign.folder, campaign.bus, skipped
        self.query = Query()
        self.hits: list[Card] = []
        """Newest first."""
        self.sessions = self._folder.sessions()
        self.indexes: dict[int, Index] = {}
        self.left: list[int] = []
        """The sessions still to search, the next one last."""
        self._reading: dict[int, Generator[None, None, Index]] = {}
        self._journals: dict[int, Journal | Refusal] = {}
        self.catch_up()

    def catch_up(self) -> None:
        """Take in the open session as it is now."""
        journal = self._bus.journal
        names = {
            who.id: who.name for who in (*journal.opening.characters, *journal.table.characters)
        }
        self.indexes[journal.table.session] = Index(cards_of(journal), names)
        self.sessions = sorted({*self.sessions, journal.table.session})
        self.ask(self.query)

    def ask(self, query: Query) -> None:
        """Search what has been read at once, and leave the rest to `step`."""
        self.query, self.hits = query, []
        self.left = [n for n in self.sessions if query.session in (None, n)]
        while self.left and (self.left[-1] in self.indexes or self.left[-1] in self._skipped):
            self.step()

    def step(self) -> None:
        session = self.left[-1]
        if session in self.indexes:
            self.hits += reversed(self.query.hits(self.indexes[self.left.pop()].cards))
        elif session in self._skipped:
            self.left.pop()
        else:
            try:
                next(self._reading.setdefault(session, index_steps(self._folder, session)))
            except StopIteration as end:
                self.indexes[session] = end.value
            except Refusal as refusal:
                self._skipped[session] = str(refusal)

    def find(self, place: Place) -> int:
        """Which hit is at that place, or else the nearest before it."""
        at = bisect_left(self.hits, (-place[0], -place[1]), key=lambda c: (-c.session, -c.n))
        return min(at, len(self.hits) - 1)

    @property
    def names(self) -> dict[int, str]:
        """The party in its order, then everyone else met so far, under their latest names."""
        names = {who.id: who.name for who in self._bus.table.characters if who.status == "active"}
        for session in sorted(self.indexes):
            names |= self.indexes[session].names
        return names

    def has_read(self, session: int) -> bool:
        return session == self._bus.table.session or session in self._journals

    def journal(self, session: int) -> Journal | Refusal:
        """A session in full, as an entry's details need it, or the reason that it is not."""
        if session == self._bus.table.session:
            return self._bus.journal
        if session not in self._journals:
            if len(self._journals) >= _JOURNALS_KEPT:
                del self._journals[next(iter(self._journals))]
            try:
                self._journals[session] = self._folder.journal(session)
            except Refusal as refusal:
                self._journals[session] = refusal
        return self._journals[session]
