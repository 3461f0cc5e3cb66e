"""The past as players may read it: the recap, and a search of every session's public log."""

import asyncio
from collections.abc import Callable, Generator, Iterable, Iterator, Sequence
from contextlib import suppress
from contextvars import Context
from functools import lru_cache
from itertools import islice
from typing import NamedTuple

from apocrypha_tui.application.seats.host import SeatHost
from apocrypha_tui.core.entry import Entry
from apocrypha_tui.core.refusal import Refusal
from apocrypha_tui.features.history.rules.rewording import reworded_journal
from apocrypha_tui.features.history.views.receipts import receipt_of
from apocrypha_tui.features.history.views.summaries import Query, plain
from apocrypha_tui.features.notebook.rules.hidden_again import Withheld
from apocrypha_tui.features.story.rules.scenes import session_to_recap
from apocrypha_tui.features.story.views.recap import recap_of, recap_text
from apocrypha_tui.features.table.rules.public import public_entry, public_log
from apocrypha_tui.features.table.state import Journal
from apocrypha_tui.ui.views import Receipt

_ENTRIES_A_STEP = 100
_SECONDS_BETWEEN_STEPS = 0.01
_LONGEST_SEARCH = 200
_SEARCHES_KEPT = 32


class LogHit(NamedTuple):
    session: int
    receipt: Receipt


class _Searchable(NamedTuple):
    words: str
    hit: LogHit


def _matching(
    entries: Iterable[_Searchable], terms: Sequence[str], limit: int, session: int
) -> list[LogHit]:
    within = (entry for entry in entries if session in (0, entry.hit.session))
    found = (hit for words, hit in within if all(term in words for term in terms))
    return [*islice(found, limit)]


class SeatHistory:
    """It is shared by all the seats, and reads earlier sessions in steps: the GM never waits."""

    def __init__(self, host: SeatHost, read_more: Callable[[], None]) -> None:
        """`read_more` is called when a search may find more than it did."""
        self._host, self._read_more = host, read_more
        self._recap: tuple[object, str] = None, ""
        self._open: dict[int, _Searchable | None] = {}
        """By their numbers, the open session's entries that a search has come to."""
        self._open_as_of: object = None
        self._found_earlier = lru_cache(_SEARCHES_KEPT)(self._search_earlier)
        self._earlier: list[_Searchable] = []
        self._earlier_as_of: object = None
        self._reading: Generator[None, None, None] | None = None
        self._timer: asyncio.TimerHandle | None = None

    @property
    def busy(self) -> bool:
        return self._reading is not None

    def close(self) -> None:
        if self._timer:
            self._timer.cancel()
        self._reading = self._timer = None

    def recap(self) -> str:
        journal = self._host.bus.journal
        table = journal.table
        goes_on = session_to_recap(table) == table.session
        as_of = self._past(), table.story, journal.story_version, goes_on and len(journal.entries)
        if as_of != self._recap[0]:
            folder = self._host.folder
            with self._host.using_files():
                if goes_on:
                    journal = reworded_journal(journal, table.rewordings)
                    told = recap_of(folder, table, journal, None)
                else:
                    told = recap_text(folder, table)
            self._recap = as_of, told
        return self._recap[1]

    def search(self, words: str, limit: int, session: int = 0) -> list[LogHit]:
        """Newest first, from one session or all. While it is `busy`, the earliest are missing."""
        journal, past = self._host.bus.journal, self._past()
        if (as_of := (past, journal, journal.story_version)) != self._open_as_of:
            self._open_as_of, self._open = as_of, {}
        if past != self._earlier_as_of:
            self.close()
            self._earlier_as_of, self._earlier = past, []
            self._found_earlier.cache_clear()
            self._start_reading()
        terms = tuple(Query(words[:_LONGEST_SEARCH]).terms)
        in_open = self._open_session(journal) if session in (0, journal.table.session) else ()
        hits = _matching(in_open, terms, limit, session)
        if len(hits) < limit:
            hits += self._found_earlier(terms, limit, session, len(self._earlier))
        return hits[:limit]

    def _open_session(self, journal: Journal) -> Iterator[_Searchable]:
        """A search stays open while play goes on, so each entry is worked out only once."""
        session, withheld = journal.table.session, Withheld.at(journal.table)
        for entry in journal.latest_first():
            if entry.n not in self._open:
                public = public_entry(entry, session, withheld)
                self._open[entry.n] = self._searchable(session, public) if public else None
            if known := self._open[entry.n]:
                yield known

    def _search_earlier(
        self, terms: tuple[str, ...], limit: int, session: int, read: int
    ) -> list[LogHit]:
        return _matching(islice(self._earlier, read), terms, limit, session)

    def _past(self) -> object:
        """All that can change what players may read of an earlier session."""
        table, opening = self._host.bus.table, self._host.bus.journal.opening
        return self._host.folder.path, opening, table.rewordings, Withheld.at(table)

    def _searchable(self, session: int, public: Entry) -> _Searchable:
        receipt = receipt_of(self._host.bus.game, public, undone=False, for_gm=False)
        return _Searchable(plain(public.line), LogHit(session, receipt))

    def _start_reading(self) -> None:
        if self._host.bus.table.session == 1:
            return
        self._reading = self._read_earlier()
        try:
            loop = asyncio.get_running_loop()
        except RuntimeError:
            # With no event loop there is nobody to keep waiting.
            for _ in self._reading:
                pass
            self._reading = None
        else:
            self._step_soon(loop)

    def _step_soon(self, loop: asyncio.AbstractEventLoop) -> None:
        self._timer = loop.call_later(_SECONDS_BETWEEN_STEPS, self._step, loop, context=Context())

    def _step(self, loop: asyncio.AbstractEventLoop) -> None:
        if self._reading and next(self._reading, True):
            self.close()
            self._read_more()
        else:
            self._step_soon(loop)

    def _read_earlier(self) -> Generator[None, None, None]:
        """A session that cannot be read is left out: the GM's own log says why."""
        folder, table = self._host.folder, self._host.bus.table
        for session in range(table.session - 1, 0, -1):
            with suppress(Refusal):
                journal = yield from folder.journal_steps(session, table.rewordings)
                entries = public_log(journal, table, newest_first=True)
                while some := [*islice(entries, _ENTRIES_A_STEP)]:
                    self._earlier += (self._searchable(session, entry) for entry in some)
                    yield
