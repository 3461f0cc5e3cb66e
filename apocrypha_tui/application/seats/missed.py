"""What a player missed while they were away.

It is read from the players' log as it stands, so it never names what has since been withdrawn.
"""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import takewhile
from typing import NamedTuple

from apocrypha_tui.application.public_view import PublicView, publishes
from apocrypha_tui.application.seats.host import SeatHost
from apocrypha_tui.application.seats.news import answer_news, revealed_news
from apocrypha_tui.core.context import Seat
from apocrypha_tui.core.entry import Entry
from apocrypha_tui.core.kinds import Trait
from apocrypha_tui.core.refusal import Refusal
from apocrypha_tui.core.text import counted, one_line, shorten
from apocrypha_tui.features.rolls.rules.commands import CallForRolls
from apocrypha_tui.features.story.rules.scenes import StartScene
from apocrypha_tui.features.table.rules.public import public_log
from apocrypha_tui.features.table.state import Journal
from apocrypha_tui.ui.events import Notice

_SESSIONS_READ = 2
"""How many are read besides the open one."""
_MOST_TOLD = 5
_LONGEST = 160


class Bookmark(NamedTuple):
    """A place in the players' log. An entry's number would tell how many others are secret."""

    session: int
    at: float = 0
    """When the latest entry was made."""
    made: int = 0
    """How many were made at that moment."""

    def __str__(self) -> str:
        return f"{self.session} {self.at} {self.made}"

    @classmethod
    def read(cls, text: str) -> "Bookmark | None":
        with suppress(ValueError):
            session, at, made = text.split()
            return cls(int(session), float(at), int(made))
        return None


def bookmark_of(view: PublicView) -> Bookmark:
    session, _ = view.position
    times = (entry.at for entry in view.latest())
    if (last := next(times, None)) is None:
        return Bookmark(session)
    return Bookmark(session, last.timestamp(), 1 + sum(1 for _ in takewhile(last.__eq__, times)))


def _after(mark: Bookmark, newest_first: Iterable[Entry]) -> list[Entry]:
    """Those of the bookmark's own session that came after it, oldest first."""
    recent = [*takewhile(lambda entry: entry.at.timestamp() >= mark.at, newest_first)][::-1]
    seen = sum(entry.at.timestamp() == mark.at for entry in recent)
    return recent[min(seen, mark.made) :]


class Missed:
    """The entries between a bookmark and now, to be told until the player has read them."""

    def __init__(self, host: SeatHost, view: PublicView, since: Bookmark) -> None:
        self._host, self._view, self.since = host, view, since
        self._until = bookmark_of(view)
        self._earlier: list[tuple[int, Journal]] = []
        first = max(since.session, self._until.session - _SESSIONS_READ, 1)
        for session in range(first, self._until.session):
            with suppress(Refusal):
                self._earlier.append((session, host.folder.journal(session)))
        self._journal = host.bus.journal

    def _entries(self) -> Iterator[Entry]:
        since, until, today = self.since, self._until, self._host.bus.table
        for session, journal in (*self._earlier, (until.session, self._journal)):
            if session < since.session:
                continue
            start = since if session == since.session else Bookmark(session)
            found = _after(start, public_log(journal, today, newest_first=True))
            if session == until.session:
                later = _after(until, public_log(journal, today, newest_first=True))
                found = found[: max(len(found) - len(later), 0)]
            yield from found

    def news(self, seat: Seat) -> list[Notice]:
        """The cards and whatever concerns this player, with a count of the rest."""
        cards, entries = self._view.cards(), [*self._entries()]
        reveals = [e for e in entries if publishes(e) and e.card in cards]
        shown = [cards[card] for card in dict.fromkeys(entry.card for entry in reveals)]
        own = [news for entry in entries if (news := _news_for(seat, entry))][-_MOST_TOLD:]
        told = [revealed_news(shown), *own] if shown else own
        others = sum(entry.seat is None or entry.seat != seat.character for entry in entries)
        if told and (rest := others - len(reveals) - len(own)) > 0:
            told.append(Notice(f"The log has {counted(rest, 'more line')}.", "dim"))
        return told


def _news_for(seat: Seat, entry: Entry) -> Notice | None:
    if answer := answer_news(entry, seat, names_request=True):
        return answer
    concerns_them = seat.character in entry.who and entry.seat != seat.character
    if entry.is_a(CallForRolls):
        # One that still waits is on their screen.
        return None
    if concerns_them or entry.is_a(StartScene) or entry.has(Trait.STARTS_SESSION):
        words = ": ".join(filter(None, (" · ".join(entry.lines), one_line(entry.text))))
        return Notice(shorten(words, _LONGEST))
    return None
