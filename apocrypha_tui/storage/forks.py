"""Finding play that the table lacks, and files of which there are two versions.

The table is what the latest session gives, and its past is whatever that session follows. All
other play is "the other side". A session is read only where a quick look gives cause.
"""

from collections import Counter, defaultdict
from collections.abc import Hashable, Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import chain, pairwise
from pathlib import Path
from typing import Literal

from apocrypha_tui.engine.changes import DERIVED, inverse, patched
from apocrypha_tui.engine.entry import Entry
from apocrypha_tui.engine.journal import Journal
from apocrypha_tui.engine.model import Json, replace
from apocrypha_tui.engine.refusal import Refusal
from apocrypha_tui.engine.table import Table
from apocrypha_tui.storage.copies import (
    Copy,
    SetAside,
    Version,
    other_copies,
    read_copies,
    read_version,
)
from apocrypha_tui.storage.endings import Ending, followed_by, last_entry_of
from apocrypha_tui.storage.folder import Folder
from apocrypha_tui.storage.session_file import Damaged, session_text, split_cut
from apocrypha_tui.storage.settings_copies import OtherSettings, other_settings

_NO_PLAY = ("session_start", "rules_reload")
"""Each computer does these for itself."""
_MAY_BE_NEEDLESS = (*_NO_PLAY, "session_end", "undo", "redo")
"""Keeping both sides may leave these out."""
_NOT_CARRIED_ON = {*DERIVED, "session", "call", "requests", "paused"}


@dataclass(frozen=True)
class OtherPlay:
    """A version of a session with entries that the table lacks."""

    session: int
    ours: Version | None
    """That session as the table has it. None if it has no such session, or its file is missing."""
    theirs: Version
    shared: int
    """How many entries they begin with alike."""
    entries: Sequence[Entry]
    """Those that only the other side has, and that the GM has not decided about."""


@dataclass(frozen=True)
class OtherEnding:
    """A session's file does not hold the ending that the next session follows."""

    session: int
    found: Version
    following: Version
    followed: Version | None
    """A copy that does hold it."""


@dataclass(frozen=True)
class MissingFile:
    """A session of the table's past has no file, and a copy holds it."""

    session: int
    followed: Version


@dataclass(frozen=True)
class UnreadableCopy:
    copy: Copy
    cause: str


Fork = OtherPlay | OtherEnding | MissingFile | OtherSettings | UnreadableCopy
_OfAFile = OtherEnding | MissingFile | UnreadableCopy
Keep = Literal["both", "table", "other"]
"""Which side of a fork is to count."""


@dataclass
class Forks:
    open: list[Fork] = field(default_factory=list)
    """Earliest first, which is the order in which to settle them."""
    nothing_new: list[Copy] = field(default_factory=list)
    outdated: list[Copy] = field(default_factory=list)
    """Spare copies that hold nothing new, but that have to be read in full to learn that."""


def find_forks(folder: Folder, *, thorough: bool = False) -> Forks:
    """`thorough` also compares every session that has no mark, and looks for git's markers."""
    found, aside = Forks(), SetAside(folder)
    copies: dict[int, list[Copy]] = defaultdict(list)
    settings: list[Copy] = []
    own: dict[int, list[Copy]] = {}
    others = [*other_copies(folder)]
    for copy in others:
        if (number := copy.session) is None:
            settings.append(copy)
            continue
        if number not in own:
            own[number] = read_copies(folder, folder.session_path(number))
        if own[number] and own[number][0].data.startswith(copy.data):
            found.nothing_new.append(copy)
        elif copy.is_spare and _only_ends_a_cut_entry(copy, [*own[number], *others]):
            found.outdated.append(copy)
        elif not aside.holds(copy.data):
            copies[number].append(copy)
        elif copy.is_spare:
            found.outdated.append(copy)
    numbers = folder.sessions()
    doubtful = {*copies, *_doubtful_endings(folder, aside, numbers, thorough=thorough)}
    if thorough:
        doubtful.update(n for n in numbers if read_copies(folder, folder.session_path(n))[1:])
    finder = _Finder(folder, aside, found)
    for number in sorted(doubtful, reverse=True):
        found.open[:0] = finder.forks_in(number, copies[number])
    found.open += other_settings(folder, settings, aside, found.nothing_new)
    return found


def _only_ends_a_cut_entry(spare: Copy, copies: list[Copy]) -> bool:
    """That an entry was cut short is told in its own words."""
    last_entry = spare.data.rfind(b"\n[[entry]]")
    cut = (copy.data for copy in copies if not copy.is_spare and split_cut(copy.data)[1])
    begun = (data.rstrip(b"\0").replace(b"\r", b"") for data in cut)
    return any(len(data) > last_entry and spare.data.startswith(data) for data in begun)


def _doubtful_endings(
    folder: Folder, aside: SetAside, numbers: list[int], *, thorough: bool
) -> Iterator[int]:
    paths = {number: folder.session_path(number) for number in numbers}
    marks = {number: followed_by(path) for number, path in paths.items()}
    for before, number in pairwise(numbers):
        mark = marks[number]
        if number != before + 1 and any(aside.sessions(number - 1)):
            yield number - 1
        if number != before + 1 or not (mark or thorough or number == numbers[-1]):
            continue
        agrees = mark and mark.seems_to_be_of(paths[before], marks[before])
        if not agrees and not aside.holds(accepted_ending(folder, before)):
            yield before


def accepted_ending(folder: Folder, session: int) -> bytes:
    """The note that the GM goes on although this session ends as it does."""
    last = last_entry_of(folder.session_path(session)) or (0, "-")
    paths = map(folder.session_path, (session, session + 1))
    own, mark = (followed_by(path) or "no mark" for path in paths)
    return (
        f"# Session {session} follows {own}, and ends with entry {last[0]} at {last[1]}.\n"
        f"# Session {session + 1} follows {mark}.\n"
    ).encode()


class _Finder:
    """Ask it about the later sessions first: each says which version of the one before is ours."""

    def __init__(self, folder: Folder, aside: SetAside, found: Forks) -> None:
        self._folder, self._aside, self._found = folder, aside, found
        self._ours: Version | None = None
        self._unmatched: dict[int, Ending] = {}
        """By session, the ending that the next follows, where no file here holds it."""

    def forks_in(self, number: int, copies: list[Copy]) -> list[Fork]:
        forks: list[_OfAFile] = []
        own = read_copies(self._folder, self._folder.session_path(number))
        versions = self._read([*own, *copies], forks)
        main = versions[0] if own and versions and versions[0].copy.label == own[0].label else None
        if own and main is None:
            # That the file is damaged is told in its own words.
            return [*forks]
        ours = main
        if not self._leads_to_the_table(number, main) and (following := self._following(number)):
            followed = self._followed(chain(versions, self._set_aside(number)), following)
            ours = followed or main
            if followed is None and following.follows:
                self._unmatched[number] = following.follows
            accepted = self._aside.holds(accepted_ending(self._folder, number))
            if main and followed is not main and not accepted:
                forks.append(OtherEnding(number, main, following, followed))
            elif not main and followed and not accepted:
                forks.append(MissingFile(number, followed))
        self._ours = ours
        if play := [*self._other_play(number, ours, versions)]:
            # Settling the other play puts the file right too.
            forks = [f for f in forks if isinstance(f, UnreadableCopy) or not f.followed]
        return [*play, *forks]

    def _read(self, copies: list[Copy], forks: list[_OfAFile]) -> list[Version]:
        versions = []
        for copy in copies:
            try:
                versions.append(read_version(self._folder, copy))
            except Refusal as refusal:
                stray = copy.path.parent == self._folder.path
                if stray and copy.path != self._folder.session_path(copy.session or 0):
                    cause = refusal.cause if isinstance(refusal, Damaged) else str(refusal)
                    forks.append(UnreadableCopy(copy, cause))
        return versions

    def _following(self, number: int) -> Version | None:
        if self._ours and self._ours.journal.opening.session == number + 1:
            return self._ours
        for copy in read_copies(self._folder, self._folder.session_path(number + 1))[:1]:
            with suppress(Refusal):
                return read_version(self._folder, copy)
        return None

    def _leads_to_the_table(self, number: int, main: Version | None) -> bool:
        """Whether it does so through a version of the next session that has yet to arrive."""
        if main is None or (mark := self._unmatched.get(number + 1)) is None:
            return False
        return Ending.of(main.journal.entries, main.follows).play == mark.after

    def _set_aside(self, number: int) -> Iterator[Version]:
        """The other computer may have gone on from a side that was set aside here."""
        return (side.version for side in self._aside.sessions(number))

    def _followed(self, versions: Iterable[Version], following: Version) -> Version | None:
        """The version that the next session grew from, as far as it had got by then."""
        for version in versions:
            opening, entries = version.journal.opening, version.journal.entries
            if mark := following.follows:
                ending = Ending.of(entries[: mark.entries], version.follows)
                length = mark.entries if ending == mark else None
            else:
                length = _length_that_leaves(version.journal, following.journal.opening)
            if length == len(entries):
                return version
            if length is not None:
                data = session_text(opening, entries[:length], version.follows).encode()
                return Version(version.copy._replace(data=data), Journal(opening, entries[:length]))
        return None

    def _other_play(
        self, number: int, ours: Version | None, versions: list[Version]
    ) -> Iterator[OtherPlay]:
        others = [version for version in versions if version is not ours]
        # What was carried over must be found at the table: if it was lost again, it is news again.
        decided = {
            (side.version.follows, entry.n, action(entry))
            for side in (self._aside.sessions(number) if others else ())
            for entry in side.version.journal.entries[side.start - 1 :]
            if not side.carried or entry.kind in _MAY_BE_NEEDLESS
        }
        told: set[Hashable] = set()
        for theirs in sorted(others, key=lambda version: -len(version.journal.entries)):
            shared = _shared(ours, theirs) if ours else 0
            known = ours.journal.entries[shared:] if ours else []
            wording = not theirs.copy.is_spare
            lacked = lacking(known, theirs.journal.entries[shared:], wording=wording)
            mark = theirs.follows
            # What the log shows now must not leave it unsaid, whatever was decided before.
            in_the_log = theirs.copy.label == self._folder.session_path(number).name
            new = [e for e in lacked if in_the_log or (mark, e.n, action(e)) not in decided]
            if all(action(entry) in told for entry in new if entry.kind not in _NO_PLAY):
                new = []
            else:
                new = self._not_carried_elsewhere(number, new)
            if any(entry.kind not in _NO_PLAY for entry in new):
                told.update(map(action, new))
                yield OtherPlay(number, ours, theirs, shared, new)
            elif theirs.copy.path != self._folder.session_path(number) and not lacked:
                self._found.nothing_new.append(theirs.copy)
                if theirs.copy.is_spare and ours:
                    self._found.outdated.append(theirs.copy)

    def _not_carried_elsewhere(self, number: int, entries: list[Entry]) -> list[Entry]:
        """The other computer may have settled the same fork, and put them in another session."""
        for other in {*self._folder.sessions()} - {number}:
            with suppress(Refusal):
                there = {entry.id for entry in self._folder.session(other).journal.entries}
                entries = [entry for entry in entries if entry.id not in there]
        return entries


def action(entry: Entry, *, wording: bool = True) -> Hashable:
    """What makes two entries the same action, wherever each stands in its session.

    A spare copy is compared without its `wording`, which the GM may have corrected by hand since.
    """
    return entry.id if wording else entry.id[:8]


def lacking(known: Iterable[Entry], entries: Iterable[Entry], *, wording: bool) -> list[Entry]:
    """Those of `entries` that are not among the `known`."""
    left = Counter(action(entry, wording=wording) for entry in known)
    new = []
    for entry in entries:
        left[key := action(entry, wording=wording)] -= 1
        if left[key] < 0:
            new.append(entry)
    return new


def _shared(ours: Version, theirs: Version) -> int:
    wording = not theirs.copy.is_spare
    count = 0
    for one, other in zip(ours.journal.entries, theirs.journal.entries, strict=False):
        if action(one, wording=wording) != action(other, wording=wording):
            break
        count += 1
    return count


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


def watched_files(folder: Folder, forks: Forks, session: int) -> list[Path]:
    """A new fork changes one of these: the folder, the session before, or a copy under way."""
    copies = [*forks.nothing_new, *(f.copy for f in forks.open if isinstance(f, UnreadableCopy))]
    copies += (fork.theirs.copy for fork in forks.open if isinstance(fork, OtherPlay))
    strays = {copy.path for copy in copies if copy.path.parent == folder.path}
    strays.discard(folder.session_path(session))
    return [folder.path, folder.session_path(session - 1), *strays]
