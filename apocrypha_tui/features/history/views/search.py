"""A search of the whole campaign, which goes back one session at a time."""

from bisect import bisect_left
from collections.abc import Generator, Sequence
from functools import lru_cache
from typing import NamedTuple

from apocrypha_tui.core.model import CharacterId
from apocrypha_tui.core.refusal import Refusal
from apocrypha_tui.features.history.views.reader import SessionReader
from apocrypha_tui.features.history.views.summaries import (
    EntrySummary,
    Index,
    Query,
    plain,
    summaries_of,
)
from apocrypha_tui.features.table.views.campaign import GmCampaign

_plain_letter = lru_cache(maxsize=1024)(plain)


class Place(NamedTuple):
    """Where an entry is in the campaign. Unlike a place among the hits, it never changes."""

    session: int
    n: int


def place_of(summary: EntrySummary) -> Place:
    return Place(summary.session, summary.n)


def matching_letters(text: str, words: Sequence[str]) -> set[int]:
    """The positions in a text of what a search for these words finds there."""
    if not words:
        return set()
    forms = [_plain_letter(letter) for letter in text]
    whole = "".join(forms)
    origin = [position for position, form in enumerate(forms) for _ in form] + [len(text)]
    found: set[int] = set()
    for word in words:
        at = -1
        while (at := whole.find(word, at + 1)) >= 0:
            end = at + len(word)
            # An accent that is a character of its own goes with its letter.
            found.update(range(origin[at], max(origin[end], origin[end - 1] + 1)))
    return found


class Search(SessionReader):
    def __init__(self, campaign: GmCampaign) -> None:
        super().__init__(campaign)
        self.query = Query()
        self.hits: list[EntrySummary] = []
        """Newest first."""
        self.indexes: dict[int, Index] = {}
        self.left: list[int] = []
        """The sessions still to search, the next one last."""
        self._reading: dict[int, Generator[None, None, Index]] = {}
        self._rewordings = self.bus.table.rewordings
        self.catch_up()

    @property
    def busy(self) -> bool:
        return bool(self.left)

    def catch_up(self) -> None:
        journal = self.bus.journal
        before, self._rewordings = self._rewordings, journal.table.rewordings
        for rewording in {*before} ^ {*self._rewordings}:
            for session in self.sessions:
                if rewording.concerns(session):
                    self.forget(session)
        characters = (*journal.opening.characters, *journal.table.characters)
        names = {who.id: who.name for who in characters}
        self.indexes[journal.table.session] = Index(summaries_of(journal), names)
        self.sessions = sorted({*self.sessions, journal.table.session})
        self.ask(self.query)

    def forget(self, session: int) -> None:
        """Its words have been corrected, so it is to be read again."""
        self.indexes.pop(session, None)
        self._reading.pop(session, None)
        self._journal_under_way = None

    def close(self) -> None:
        super().close()
        self.hits, self.indexes, self.left, self._reading = [], {}, [], {}

    def ask(self, query: Query) -> None:
        """Search what has been read at once, and leave the rest to `step`."""
        self.query, self.hits = query, []
        self.left = [n for n in self.sessions if query.session in (None, n)]
        while self.left and (self.left[-1] in self.indexes or self.left[-1] in self.skipped):
            self._search_next()

    def step(self) -> None:
        self._search_next()

    def _search_next(self) -> None:
        session = self.left[-1]
        if session in self.indexes:
            self.hits += reversed(self.query.hits(self.indexes[self.left.pop()].summaries))
        elif session in self.skipped:
            self.left.pop()
        else:
            try:
                steps = self.campaign.index_steps(session)
                next(self._reading.setdefault(session, steps))
            except StopIteration as end:
                self.indexes[session] = end.value
            except Refusal as refusal:
                self.skipped[session] = str(refusal)

    def find(self, place: Place) -> int:
        """Which hit is at that place, or else the nearest before it."""
        at = bisect_left(self.hits, (-place.session, -place.n), key=lambda h: (-h.session, -h.n))
        return min(at, len(self.hits) - 1)

    @property
    def words(self) -> tuple[str, ...]:
        """What to make stand out in a hit."""
        return tuple(word for term in self.query.terms for word in term.split())

    @property
    def names(self) -> dict[CharacterId, str]:
        """The party in its order, then everyone else met so far, under their latest names."""
        names = {who.id: who.name for who in self.bus.table.party}
        for session in sorted(self.indexes):
            names |= self.indexes[session].names
        return names
