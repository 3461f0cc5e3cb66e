"""Finding play that the table lacks, and files of which there are two versions.

The table is what the latest session gives, and its past is whatever that session follows. An
entry whose id is not in that past is "the other side". A session is parsed only where a quick
look gives cause.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cached_property
from itertools import chain, islice, pairwise, takewhile
from pathlib import Path
from typing import Literal, NamedTuple

from apocrypha_tui.core.entry import Entry
from apocrypha_tui.core.kinds import Trait
from apocrypha_tui.core.refusal import Refusal
from apocrypha_tui.storage.folder import Folder
from apocrypha_tui.storage.record.location import find_record
from apocrypha_tui.storage.record.sessions import (
    EARLIER,
    RECENT_SESSIONS,
    RecordedSessions,
    numbered_copies,
)
from apocrypha_tui.storage.sessions.endings import followed_by, last_entry_of
from apocrypha_tui.storage.sessions.file_format import Damaged, cause_of, ids_seen_in
from apocrypha_tui.storage.sync.copies import (
    Copy,
    SetAside,
    Version,
    ids_of,
    other_copies,
    own_copies,
    recorded_copies,
)
from apocrypha_tui.storage.sync.lineage import Lineage, SessionVersions
from apocrypha_tui.storage.sync.settings_copies import OtherSettings, other_settings
from apocrypha_tui.storage.upgrade.ids import EntryIds, lasting_part


class Play(NamedTuple):
    """Some of the entries of one version of a session."""

    version: Version
    entries: Sequence[Entry]


class OtherPlay(NamedTuple):
    """A version of a session with entries that the table lacks."""

    session: int
    ours: Version | None
    """That session as the table has it. None if it has no such session, or its file is missing."""
    side: Sequence[Play]
    """What only the other side has, and the GM has not decided about.

    Play that this computer has recorded may go on through several sessions.
    """
    shared: int
    """How many entries the two versions of the first session begin with alike."""
    lineage: Lineage
    after_a_gap: bool
    """Whether the play that led to the other side is in no file here."""

    @property
    def theirs(self) -> Version:
        return self.side[0].version

    @property
    def entries(self) -> list[Entry]:
        return [entry for play in self.side for entry in play.entries]


class OtherEnding(NamedTuple):
    """A session's file does not hold the ending that the next session follows."""

    session: int
    found: Version
    following: Version
    followed: Version | None
    """A copy that does hold it."""
    lineage: Lineage


class MissingFile(NamedTuple):
    """A session of the table's past has no file, or a damaged one, and a copy holds it."""

    session: int
    followed: Version
    damaged: bool = False


class Repeated(NamedTuple):
    """Two computers each kept an action, in different sessions, and both files are here."""

    session: int
    """The later of the two."""
    earlier: int
    entries: Sequence[Entry]
    lineage: Lineage


class UnreadableCopy(NamedTuple):
    copy: Copy
    cause: str


Fork = OtherPlay | OtherEnding | MissingFile | Repeated | OtherSettings | UnreadableCopy
Keep = Literal["both", "table", "other"]
"""Which side of a fork is to count."""


@dataclass(eq=False, repr=False)
class Forks:
    """What a look at a campaign's copies has found."""

    open: list[Fork] = field(default_factory=list)
    """Earliest first, which is the order in which to settle them."""
    nothing_new: list[Copy] = field(default_factory=list)
    outdated: list[Copy] = field(default_factory=list)
    """Spare copies that differ from the campaign's files, but hold nothing to ask about."""


def find_forks(folder: Folder, *, thorough: bool = False) -> Forks:
    """`thorough` also compares every session that has no mark, and looks for git's markers."""
    return _Finder(folder, thorough).find()


def retire_outdated_copies(folder: Folder, record: RecordedSessions) -> None:
    """Stop offering the spare copies that hold nothing but play that stands or was declined.

    The sessions are recorded first, since the play that stands may be in any of them.
    """
    with suppress(Refusal):
        if all(map(record.copy, folder.sessions())):
            for copy in find_forks(folder).outdated:
                record.retire(copy.path)


class _Finder:
    def __init__(self, folder: Folder, thorough: bool) -> None:
        self._folder, self._thorough = folder, thorough
        self._aside, self._found = SetAside(folder), Forks()
        self._numbers = folder.sessions()
        self._copies: dict[int, list[Copy]] = defaultdict(list)
        """By session, those that differ from its file."""
        self._lineage = Lineage(folder, {})
        self._told: set[str] = set()

    def find(self) -> Forks:
        found, settings = self._found, self._sort_copies(other_copies(self._folder))
        mismatched = {*self._mismatched()}
        has_doubts = self._has_doubts(mismatched)
        if earlier := self._earlier_copies(has_doubts or self._thorough or bool(found.outdated)):
            self._sort_copies(earlier)
            has_doubts = has_doubts or self._has_doubts(mismatched)
        if has_doubts:
            doubtful = {number: self._copies[number] for number in (*self._copies, *mismatched)}
            self._lineage = Lineage(self._folder, doubtful)
            sessions = self._lineage.sessions
            # A session that only a later one's copy casts doubt on waits until that is settled.
            for numbers in (doubtful.keys(), sessions.keys() - doubtful.keys()):
                if not found.open:
                    found.open += (
                        f for n in sorted(numbers) for f in self._forks_in(n, sessions[n])
                    )
        if not found.open:
            found.open += islice(self._repeated(), 1)
        for number, copies in self._copies.items():
            self._note_what_holds_nothing_new(number, copies)
        found.open += other_settings(self._folder, settings, self._aside, found.nothing_new)
        return found

    # The quick look

    def _earlier_copies(self, has_cause: bool) -> list[Copy]:
        """Without cause they are left unread: each session's mark vouches for those before it."""
        if not (record := find_record(self._folder)):
            return []
        if has_cause or not all(self._has(n) for n, _ in numbered_copies(record / EARLIER)):
            return [*recorded_copies(self._folder, record, EARLIER)]
        return []

    def _sort_copies(self, others: Iterable[Copy]) -> list[Copy]:
        """Returns those that are no session."""
        folder, settings = self._folder, []
        own: dict[int, list[Copy]] = {}
        for copy in others:
            if (number := copy.session) is None:
                settings.append(copy)
                continue
            if number not in own:
                own[number] = own_copies(folder, number)
            if own[number] and own[number][0].data.startswith(copy.data):
                self._found.nothing_new.append(copy)
            elif not self._aside.holds(copy.data):
                self._copies[number].append(copy)
            elif copy.is_spare:
                self._found.outdated.append(copy)
        return settings

    def _mismatched(self) -> Iterator[int]:
        """The sessions whose files may not be what the next grew from, or hold git's two sides."""
        folder, numbers = self._folder, self._numbers
        paths = {number: folder.session_path(number) for number in numbers}
        marks = {number: followed_by(path) for number, path in paths.items()}
        for before, number in pairwise(numbers):
            if number != before + 1:
                if any(self._aside.sessions(number - 1)):
                    yield number - 1
            elif mark := marks[number]:
                if not mark.seems_to_be_of(paths[before], marks[before]):
                    yield before
                elif self._thorough or number == numbers[-1]:
                    # Two endings can have the same length, and fall in the same second.
                    ids = self._ids_seen(before)
                    if len(ids) == mark.entries and not mark.is_of(ids):
                        yield before
            elif self._thorough or number == numbers[-1]:
                yield before
        if self._thorough:
            yield from (n for n in numbers if own_copies(folder, n)[1:])

    def _ids_seen(self, number: int) -> list[str]:
        own = own_copies(self._folder, number)
        return ids_seen_in(own[0].data) if own else []

    def _has_doubts(self, mismatched: set[int]) -> bool:
        if any(number in self._copies or not self._is_accepted(number) for number in mismatched):
            return True
        copies = [*chain.from_iterable(self._copies.values())]
        # A spare copy is retired once it has been read, so it is worth reading in full.
        return any(copy.is_spare or not self._holds_nothing_new(copy) for copy in copies)

    def _is_accepted(self, number: int) -> bool:
        return self._aside.holds(accepted_ending(self._folder, number))

    def _holds_nothing_new(self, copy: Copy) -> bool:
        ids = ids_of(self._folder, copy)
        if ids is None:
            return False
        own = EntryIds(self._lineage.ids_in(copy.session or 0) or ())
        left = [each for each in ids if each not in own and each not in self._declined]
        everywhere = self._lineage.ids() if left else own
        return all(each in everywhere for each in left)

    @cached_property
    def _declined(self) -> EntryIds:
        return EntryIds(self._aside.left_out())

    def _note_what_holds_nothing_new(self, number: int, copies: list[Copy]) -> None:
        versions = self._lineage.sessions.get(number)
        if versions and versions.ours is not versions.file:
            return
        for copy in copies:
            if not copy.is_spare:
                if not versions or self._holds_nothing_new(copy):
                    self._found.nothing_new.append(copy)
            elif not self._found.open and versions and (versions.file or not self._has(number)):
                self._found.outdated.append(copy)

    def _has(self, number: int) -> bool:
        return number in self._numbers

    # The sessions that are in doubt

    def _forks_in(self, number: int, versions: SessionVersions) -> Iterator[Fork]:
        folder, file, followed = self._folder, versions.file, versions.followed
        path = folder.session_path(number)
        is_damaged = file is None and self._has(number)
        play = [] if is_damaged else [*self._other_play(number, versions)]
        yield from play
        for copy, refusal in versions.unreadable:
            if copy.path.parent == folder.path and copy.path != path:
                yield UnreadableCopy(copy, cause_of(refusal))
        if file and versions.following and followed is not file:
            # Settling the other play puts the file right too, if a copy holds the right ending.
            needs_no_choice = bool(play) if followed else self._is_accepted(number)
            if not needs_no_choice:
                yield OtherEnding(number, file, versions.following, followed, self._lineage)
        elif not (file or play):
            whole = _in_place_of_damage(versions, path) if is_damaged else followed
            if whole and not self._is_accepted(number):
                yield MissingFile(number, whole, is_damaged)

    def _other_play(self, number: int, versions: SessionVersions) -> Iterator[OtherPlay]:
        ours = versions.ours
        for theirs in _longest_first([each for each in versions.readable if each is not ours]):
            shared = _shared(ours, theirs) if ours else 0
            entries = self._lacking(theirs, shared, in_the_log=theirs is versions.file)
            side = [Play(theirs, entries), *self._going_on_from(theirs)] if entries else []
            new = {e.id for play in side for e in play.entries if not e.has(Trait.AUTOMATIC)}
            if not new <= self._told:
                self._told |= new
                same_past = ours is not None and ours.follows == theirs.follows
                after_a_gap = not (same_past or self._lineage.holds_play_before(theirs))
                yield OtherPlay(number, ours, side, shared, self._lineage, after_a_gap)

    def _lacking(self, version: Version, shared: int, *, in_the_log: bool = False) -> list[Entry]:
        """What the log shows must not be left unsaid, whatever was decided before."""
        lacked = (e for e in version.journal.entries[shared:] if e.id not in self._counted)
        return [entry for entry in lacked if in_the_log or entry.id not in self._declined]

    @cached_property
    def _counted(self) -> EntryIds:
        return self._lineage.ids()

    def _going_on_from(self, version: Version) -> Iterator[Play]:
        """The later sessions that this computer recorded after that one, and the table lacks."""
        later = self._lineage.sessions.get(version.journal.opening.session + 1)
        if later and version.copy.is_spare:
            ending = version.ending
            spare = [v for v in later.readable if v.copy.is_spare and v is not later.ours]
            for after in _longest_first([v for v in spare if v.follows == ending])[:1]:
                yield Play(after, self._lacking(after, 0))
                yield from self._going_on_from(after)

    def _repeated(self) -> Iterator[Repeated]:
        """Only a choice between two sides can bring it about, so most campaigns are spared this."""
        if not (self._thorough or self._aside.path.exists()):
            return
        first_seen: dict[str, int] = {}
        for number in self._numbers if self._thorough else self._numbers[-RECENT_SESSIONS:]:
            ids = self._ids_seen(number)
            for earlier in sorted({first_seen.setdefault(each, number) for each in ids} - {number}):
                with suppress(Refusal):
                    then, now = (self._folder.journal(n).standing() for n in (earlier, number))
                    counted = {entry.id for entry in then if not entry.has(Trait.AUTOMATIC)}
                    if twice := [entry for entry in now if entry.id in counted]:
                        yield Repeated(number, earlier, twice, self._lineage)


def accepted_ending(folder: Folder, session: int) -> bytes:
    """The note that the GM goes on although this session ends as it does."""
    last = last_entry_of(folder.session_path(session)) or (0, "-")
    paths = map(folder.session_path, (session, session + 1))
    own, mark = (followed_by(path) or "no mark" for path in paths)
    return (
        f"# Session {session} follows {own}, and ends with entry {last[0]} at {last[1]}.\n"
        f"# Session {session + 1} follows {mark}.\n"
    ).encode()


def _longest_first(versions: list[Version]) -> list[Version]:
    return sorted(versions, key=lambda each: (-len(each.journal.entries), not each.copy.is_spare))


def _in_place_of_damage(versions: SessionVersions, path: Path) -> Version | None:
    """A spare copy that has every entry which can still be seen in the damaged file."""
    faults = (c for c, why in versions.unreadable if c.path == path and isinstance(why, Damaged))
    if (damaged := next(faults, None)) is None:
        return None
    seen = {*ids_seen_in(damaged.data)}
    spare = _longest_first([each for each in versions.readable if each.copy.is_spare])
    candidates = chain(filter(None, [versions.followed]), () if versions.following else spare)
    return next((v for v in candidates if seen <= {e.id for e in v.journal.entries}), None)


def _shared(ours: Version, theirs: Version) -> int:
    """A spare copy has the words as they were played, which may have been corrected since."""
    known_by = lasting_part if theirs.copy.is_spare else str
    pairs = zip(ours.journal.entries, theirs.journal.entries, strict=False)
    return len([*takewhile(lambda pair: known_by(pair[0].id) == known_by(pair[1].id), pairs)])


def watched_files(folder: Folder, forks: Forks, session: int) -> list[Path]:
    """A new fork changes one of these: the folder, the session before, or a copy under way."""
    copies = [*forks.nothing_new, *(f.copy for f in forks.open if isinstance(f, UnreadableCopy))]
    copies += (fork.theirs.copy for fork in forks.open if isinstance(fork, OtherPlay))
    strays = {copy.path for copy in copies if copy.path.parent == folder.path}
    strays.discard(folder.session_path(session))
    return [folder.path, folder.session_path(session - 1), *strays]
