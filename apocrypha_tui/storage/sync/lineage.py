"""The table's past: which version of each earlier session the latest one grew from.

That is usually the session's own file. While a sync is under way it may be a copy, or be nowhere.
"""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from itertools import chain
from typing import NamedTuple

from apocrypha_tui.core.changes import DERIVED, inverse, patched
from apocrypha_tui.core.model import Json, replace
from apocrypha_tui.core.refusal import Refusal
from apocrypha_tui.features.table.state import Journal, Table
from apocrypha_tui.storage.folder import Folder
from apocrypha_tui.storage.sessions.endings import Ending, followed_by
from apocrypha_tui.storage.sync.copies import (
    Copy,
    Version,
    former_copies,
    ids_of,
    own_copies,
    read_version,
)
from apocrypha_tui.storage.upgrade.ids import EntryIds

_NOT_CARRIED_ON = {*DERIVED, "session", "call", "requests", "paused", "copies"}


class SessionVersions(NamedTuple):
    """All that there is of one session."""

    file: Version | None
    """What its own file holds. None if that is missing or damaged."""
    readable: list[Version]
    unreadable: list[tuple[Copy, Refusal]]
    following: Version | None
    """The next session, if it has to be compared with this one."""
    followed: Version | None
    """The version that it grew from, if there is one here."""

    @property
    def ours(self) -> Version | None:
        return self.followed or self.file


class Lineage:
    def __init__(self, folder: Folder, doubtful: Mapping[int, Sequence[Copy]]) -> None:
        """It reads the `doubtful` sessions, each with its copies, and trusts the others' files."""
        self._folder = folder
        self.sessions: dict[int, SessionVersions] = {}
        self._ids: dict[int, list[str] | None] = {}
        waiting = {*doubtful}
        # The latest first, since each says which version of the one before is the table's.
        while waiting:
            waiting.remove(number := max(waiting))
            self.sessions[number] = found = self._read(number, doubtful.get(number, ()))
            if found.ours is not found.file and number > 1:
                waiting.add(number - 1)

    def ids(self, before: int | None = None) -> EntryIds:
        """Those of the play that the table counts, in all sessions or in those before one."""
        numbers = (n for n in self._numbers() if before is None or n < before)
        return EntryIds(chain.from_iterable(self.ids_in(n) or () for n in numbers))

    def ids_in(self, number: int) -> list[str] | None:
        """None if the session cannot be read."""
        if number not in self._ids:
            ours = self.sessions[number].ours if number in self.sessions else None
            copies = [ours.copy] if ours else own_copies(self._folder, number)
            self._ids[number] = ids_of(self._folder, copies[0]) if copies else None
        return self._ids[number]

    def unknown_session(self, other: Version) -> int | None:
        """A session that may count the other side's play already, since it cannot be read here.

        One from before the two sides parted cannot.
        """
        unknown = [n for n in self._numbers() if self.ids_in(n) is None]
        unknown += (
            n for n, found in self.sessions.items() if found.following and not found.followed
        )
        unknown += (n for gap in self._folder.gaps() for n in gap[-1:] if not self.ids_in(n))
        last, number = max(unknown, default=0), other.journal.opening.session
        shared = {other.follows.play, other.follows.after} if other.follows else set()
        marks = (self._mark(n) for n in self._numbers() if last < n <= number)
        if not last or any(mark.play in shared if mark else not shared for mark in marks):
            return None
        return last

    def holds_play_before(self, other: Version) -> bool:
        """Whether any file here has the ending that the other side's session follows."""
        if not (number := other.journal.opening.session - 1):
            return True
        found = self.sessions.get(number)
        versions = found.readable if found else self._readable(own_copies(self._folder, number))
        former = self._readable(former_copies(self._folder, number))
        return _followed(chain(versions, former), other) is not None

    def _numbers(self) -> list[int]:
        found = (n for n, versions in self.sessions.items() if versions.ours)
        return sorted({*self._folder.sessions(), *found})

    def _mark(self, number: int) -> Ending | None:
        ours = self.sessions[number].ours if number in self.sessions else None
        return ours.follows if ours else followed_by(self._folder.session_path(number))

    def _read(self, number: int, copies: Sequence[Copy]) -> SessionVersions:
        own, readable, unreadable = own_copies(self._folder, number), [], []
        for copy in (*own, *copies):
            try:
                readable.append(read_version(self._folder, copy))
            except Refusal as refusal:
                unreadable.append((copy, refusal))
        file = readable[0] if own and readable and readable[0].copy.label == own[0].label else None
        following = None if self._leads_to_the_table(number, file) else self._next(number)
        # The other computer may have gone on from a version that was replaced here.
        candidates = chain(readable, self._readable(former_copies(self._folder, number)))
        followed = _followed(candidates, following) if following else None
        return SessionVersions(file, readable, unreadable, following, followed)

    def _readable(self, copies: Iterable[Copy]) -> Iterator[Version]:
        for copy in copies:
            with suppress(Refusal):
                yield read_version(self._folder, copy)

    def _next(self, number: int) -> Version | None:
        if number + 1 in self.sessions:
            return self.sessions[number + 1].ours
        return next(self._readable(own_copies(self._folder, number + 1)[:1]), None)

    def _leads_to_the_table(self, number: int, file: Version | None) -> bool:
        """Whether it does so through a version of the next session that has yet to arrive."""
        later = self.sessions.get(number + 1)
        mark = later and not later.followed and later.following and later.following.follows
        return bool(file and mark and file.ending.play == mark.after)


def _followed(versions: Iterable[Version], following: Version) -> Version | None:
    """The version that the next session grew from, as far as it had got by then."""
    for version in versions:
        entries = version.journal.entries
        if mark := following.follows:
            ending = Ending.of(entries[: mark.entries], version.follows)
            length = mark.entries if ending == mark else None
        else:
            length = _length_that_leaves(version.journal, following.journal.opening)
        if length is not None:
            return version if length == len(entries) else version.first(length)
    return None


def _carried_on(table: Table) -> Json:
    """All that the start of a session leaves as it was."""
    fields = {name: value for name, value in table if name not in _NOT_CARRIED_ON}
    return fields | {"story": replace(table.story, scene=0, ended=False)}


def _length_that_leaves(journal: Journal, opening: Table) -> int | None:
    """For a session without a mark: the most entries after which the table was its opening."""
    table, wanted = journal.table, _carried_on(opening)
    with suppress(Refusal, ValueError):
        for entry in reversed(journal.entries):
            if _carried_on(table) == wanted:
                return entry.n
            table = patched(table, inverse(entry.changes))
    return 0 if _carried_on(table) == wanted else None
