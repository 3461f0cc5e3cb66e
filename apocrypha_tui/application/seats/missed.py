"""What a player missed while they were away.

It is read from the players' log as it stands, so it never names what has since been withdrawn.
"""

from collections.abc import Iterator
from contextlib import suppress
from itertools import takewhile
from typing import NamedTuple

from apocrypha_tui.application.public_view import PublicView, publishes
from apocrypha_tui.application.seats.host import SeatHost
from apocrypha_tui.application.seats.news import answer_news, revealed_news
from apocrypha_tui.core.context import Seat
from apocrypha_tui.core.entry import Entry
from apocrypha_tui.core.kinds import Trait
from apocrypha_tui.core.model import CardId
from apocrypha_tui.core.refusal import Refusal
from apocrypha_tui.core.text import counted, one_line, shorten
from apocrypha_tui.features.notebook.rules.hidden_again import Withheld
from apocrypha_tui.features.notebook.rules.players_copies import RevealedCard
from apocrypha_tui.features.pictures.rules.commands import ShowPicture
from apocrypha_tui.features.rolls.rules.commands import CallForRolls
from apocrypha_tui.features.story.rules.scenes import StartScene
from apocrypha_tui.features.table.rules.public import is_public, public_entry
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


def _after(mark: Bookmark, journal: Journal, withheld: Withheld) -> list[Entry]:
    """The public entries of the bookmark's own session that came after it, oldest first."""
    newest_first = (e for e in journal.latest_first() if is_public(e, mark.session, withheld))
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

    def _entries(self, withheld: Withheld) -> Iterator[tuple[int, Entry]]:
        """Those that have a part for the players, each whole, with its session."""
        since, until = self.since, self._until
        for session, journal in (*self._earlier, (until.session, self._journal)):
            if session < since.session:
                continue
            start = since if session == since.session else Bookmark(session)
            found = _after(start, journal, withheld)
            if session == until.session:
                found = found[: max(len(found) - len(_after(until, journal, withheld)), 0)]
            yield from ((session, entry) for entry in found)

    def news(self, seat: Seat) -> list[Notice]:
        """The cards and whatever concerns this player, with a count of the rest."""
        withheld, cards = Withheld.at(self._host.bus.table), self._view.cards()
        shown: dict[CardId, RevealedCard] = {}
        told: list[Notice] = []
        rest = 0
        for session, entry in self._entries(withheld):
            if publishes(entry) and entry.card in cards:
                shown[entry.card] = cards[entry.card]
            elif answer := answer_news(entry, seat, names_request=True):
                told.append(answer)
            elif _concerns(seat, entry) and (public := public_entry(entry, session, withheld)):
                words = filter(None, (" · ".join(public.lines), one_line(public.text)))
                told.append(Notice(shorten(": ".join(words), _LONGEST)))
            elif not _is_own(seat, entry):
                rest += 1
        rest, told = rest + len(told[:-_MOST_TOLD]), told[-_MOST_TOLD:]
        if shown:
            told.insert(0, revealed_news([*shown.values()]))
        if told and rest:
            told.append(Notice(f"The log has {counted(rest, 'more line')}.", "dim"))
        return told


def _is_own(seat: Seat, entry: Entry) -> bool:
    return entry.seat is not None and entry.seat == seat.character


def _concerns(seat: Seat, entry: Entry) -> bool:
    """A call is left out: one that still waits is on their screen."""
    if entry.is_a(StartScene, ShowPicture) or entry.has(Trait.STARTS_SESSION):
        return True
    return seat.character in entry.who and not (_is_own(seat, entry) or entry.is_a(CallForRolls))
