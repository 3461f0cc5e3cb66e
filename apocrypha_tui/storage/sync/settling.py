"""The ways to settle a fork. Whatever loses its place is first kept in `backups/set-aside`."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import closing, suppress
from dataclasses import dataclass, field
from itertools import takewhile
from pathlib import Path
from typing import Literal, NamedTuple

from apocrypha_tui.core.entry import Entry
from apocrypha_tui.core.kinds import Trait
from apocrypha_tui.core.refusal import Refusal
from apocrypha_tui.features.table.state import Journal, Table
from apocrypha_tui.files import read_bytes, refusing, stamp, write_whole
from apocrypha_tui.storage.folder import MANIFEST, SESSION_NAME, Folder
from apocrypha_tui.storage.game_files import load_pack
from apocrypha_tui.storage.record.file_versions import Versions
from apocrypha_tui.storage.record.sessions import RecordedSessions
from apocrypha_tui.storage.sessions.endings import Ending
from apocrypha_tui.storage.sessions.file_format import SESSION_LIMIT, session_text
from apocrypha_tui.storage.settings import house_rules
from apocrypha_tui.storage.sync.copies import (
    SetAside,
    Version,
    own_copies,
    read_version,
)
from apocrypha_tui.storage.sync.forks import (
    Fork,
    Keep,
    MissingFile,
    OtherEnding,
    OtherPlay,
    Play,
    Repeated,
    UnreadableCopy,
    accepted_ending,
    retire_outdated_copies,
)
from apocrypha_tui.storage.sync.merging import Merge
from apocrypha_tui.storage.sync.settings_copies import OtherSettings
from apocrypha_tui.storage.upgrade.formats import FORMAT
from apocrypha_tui.storage.upgrade.ids import EntryIds


class Aside(NamedTuple):
    of: Path
    data: bytes
    left_out: Sequence[str] | None = None
    """For a session, the ids of the entries that are not to count."""


@dataclass
class Settlement:
    """All that one choice would do to the files."""

    files: dict[Path, bytes | None] = field(default_factory=dict)
    """What each is to hold. With None, it leaves the campaign."""
    aside: list[Aside] = field(default_factory=list)
    table: Table | None = None
    """The table afterwards, if that is another."""
    on_top: Literal["table", "other", ""] = ""
    """The side that is played on top of the other."""


def plan(folder: Folder, fork: Fork, keep: Keep) -> Settlement:
    """It changes nothing, and refuses a choice that cannot be had."""
    if isinstance(fork, OtherPlay):
        return {"both": _both, "table": _table, "other": _other}[keep](folder, fork)
    if isinstance(fork, OtherSettings):
        return _settings(folder, fork, keep)
    if isinstance(fork, MissingFile):
        if keep == "table":
            return _accepted(folder, fork.session)
        return Settlement({folder.session_path(fork.session): fork.followed.copy.data})
    if isinstance(fork, Repeated):
        return _before_the_repeat(folder, fork) if keep == "other" else _once(folder, fork)
    if isinstance(fork, UnreadableCopy):
        if keep != "table":
            raise Refusal("The copy cannot be read: repair it in an editor first.")
        return Settlement(aside=[Aside(Path("unreadable"), fork.copy.data)])
    return _ending(folder, fork, keep)


def settle(folder: Folder, settlement: Settlement, notices: list[str] | None = None) -> str:
    """Carry it out, with the campaign's lock held. Returns what to tell the GM.

    A side counts as decided only at the end, so after an interruption the GM is asked again.
    Trouble with this computer's record stops nothing, and is added to `notices`.
    """
    aside, record = SetAside(folder), RecordedSessions(folder, [] if notices is None else notices)
    replaced = {path: read_bytes(path, SESSION_LIMIT) for path in settlement.files if stamp(path)}
    changing = {path: data for path, data in settlement.files.items() if replaced.get(path) != data}
    sessions = {path: int(m[1]) for path in changing if (m := SESSION_NAME.fullmatch(path.name))}
    for path in sorted(changing.keys() & replaced.keys()):
        aside.add_replaced(path, replaced[path])
        if path in sessions:
            record.copy(sessions[path])
    if sessions:
        with suppress(Refusal):
            if (now := folder.read_again()).manifest_format() < FORMAT:
                now.write_manifest()
    for path, data in changing.items():
        if data is None:
            with refusing("move", path):
                path.unlink()
        else:
            write_whole(path, data)
            if path in sessions:
                record.copy(sessions[path])
    if (rules := folder.path / house_rules.FILE) in changing:
        with closing(Versions(folder)) as versions:
            versions.wrote(rules, replaced.get(rules), changing[rules])
    for item in settlement.aside:
        aside.add(*item)
    retire_outdated_copies(folder, record)
    if settlement.aside or changing.keys() & replaced.keys():
        return f"That is settled. What was replaced or left out is kept in {aside.path}."
    return "That is settled."


def _settings(folder: Folder, fork: OtherSettings, keep: Keep) -> Settlement:
    if keep == "both":
        raise Refusal(f"Only one {fork.path.name} can be in force: choose which.")
    if keep == "other" and fork.path.name == MANIFEST and "system" in fork.differences:
        raise Refusal(f"The other is not a campaign of {folder.game.title}.")
    kept, left = (fork.ours, fork.theirs) if keep == "table" else (fork.theirs, fork.ours)
    settlement = Settlement({fork.path: kept.data} if kept else {})
    settlement.aside += (Aside(fork.path, copy.data) for copy in (left, fork.theirs) if copy)
    return settlement


def _ending(folder: Folder, fork: OtherEnding, keep: Keep) -> Settlement:
    path = folder.session_path(fork.session)
    if keep == "other":
        kept = _ids_of([fork.found]), fork.lineage.ids(before=fork.session)
        later = [_without(version, *kept) for version in later_sessions(folder, fork.session)]
        return _returning_to(folder, [fork.found], later)
    if fork.followed:
        return Settlement({path: fork.followed.copy.data})
    if keep == "both":
        raise Refusal("The entries that lie between the two are in none of the files.")
    return _accepted(folder, fork.session)


def _accepted(folder: Folder, session: int) -> Settlement:
    return Settlement(aside=[Aside(Path("ending"), accepted_ending(folder, session))])


def later_sessions(folder: Folder, session: int) -> list[Version]:
    """The table's sessions after that one."""
    return [*_read_sessions(folder, (number for number in folder.sessions() if number > session))]


def _read_sessions(folder: Folder, numbers: Iterable[int]) -> Iterator[Version]:
    return (read_version(folder, copy) for n in numbers for copy in own_copies(folder, n)[:1])


def _ids_of(versions: Iterable[Version]) -> EntryIds:
    return EntryIds(entry.id for version in versions for entry in version.journal.entries)


def _without(version: Version, *known: EntryIds, start: int = 0) -> Play:
    """Its entries from `start` on, but for the known ones. A session always has its start."""

    def is_new(entry: Entry) -> bool:
        return entry.has(Trait.STARTS_SESSION) or not any(entry.id in ids for ids in known)

    return Play(version, [*filter(is_new, version.journal.entries[start:])])


def _path(folder: Folder, version: Version) -> Path:
    return folder.session_path(version.journal.opening.session)


def _set_aside(folder: Folder, side: Iterable[Play], merge: Merge | None = None) -> list[Aside]:
    """All of that play is left out, or what the merge had no need of."""
    aside = []
    for version, entries in side:
        left_out = [entry.id for entry in entries if merge is None or entry.id in merge.left_out]
        aside.append(Aside(_path(folder, version), version.copy.data, left_out))
    return aside


def _returning_to(folder: Folder, kept: Sequence[Version], given_up: Sequence[Play]) -> Settlement:
    """The campaign then ends with the `kept` sessions."""
    table = kept[-1].journal.table
    later = (n for n in reversed(folder.sessions()) if n > table.session)
    files: dict[Path, bytes | None] = {_path(folder, each): each.copy.data for each in kept}
    files |= dict.fromkeys(map(folder.session_path, later))
    return Settlement(files, _set_aside(folder, given_up), table)


# Play that the table lacks


def _table(folder: Folder, fork: OtherPlay, merge: Merge | None = None) -> Settlement:
    path = folder.session_path(fork.session)
    files: dict[Path, bytes | None] = {path: fork.ours.copy.data} if fork.ours else {}
    return Settlement(files, _set_aside(folder, fork.side, merge))


def _other(folder: Folder, fork: OtherPlay) -> Settlement:
    ours = [*own_play(folder, fork)]
    settlement = _returning_to(folder, [play.version for play in fork.side], ours)
    if lies_beyond_a_gap(folder, fork):
        settlement.files |= _cut_back(folder, fork, ours)
    return settlement


def own_play(folder: Folder, fork: OtherPlay) -> Iterator[Play]:
    """What only the table has, session by session."""
    if lies_beyond_a_gap(folder, fork):
        yield from _played_meanwhile(folder, fork)
        return
    known = _ids_of(play.version for play in fork.side), fork.lineage.ids(before=fork.session)
    if fork.ours:
        yield _without(fork.ours, *known, start=fork.shared)
    for version in later_sessions(folder, fork.session):
        yield _without(version, *known)


def _both(folder: Folder, fork: OtherPlay) -> Settlement:
    """The later play goes on top of the earlier, or else the other way round."""
    ours = [*own_play(folder, fork)]
    if lies_beyond_a_gap(folder, fork):
        return _across_the_gap(folder, fork, ours) if ours else _other(folder, fork)
    whole = _is_whole(fork)
    if whole and not ours and fork.theirs.follows == _latest(folder).ending:
        return _other(folder, fork)
    orders = [_other_on_top]
    # Played again across a missing session, the table would lose all that happened in that.
    whole &= all(gap.stop <= fork.session for gap in folder.gaps())
    if whole and _open_alike(fork) and fork.ours and fork.ours.follows == fork.theirs.follows:
        # The same order on both computers, so that both write the same files.
        own = [entry for play in ours for entry in play.entries]
        is_later = not own or (len(ours), *_time(own[0])) > (
            len(fork.side),
            *_time(fork.entries[0]),
        )
        orders.insert(0 if is_later else 1, _table_on_top)
    refusals = []
    for order in orders:
        try:
            return order(folder, fork, ours)
        except Refusal as refusal:
            refusals.append(refusal)
    raise refusals[0]


def _is_whole(fork: OtherPlay) -> bool:
    """Whether none of the other side's play counts already, or has been declined."""
    total = sum(len(play.version.journal.entries) for play in fork.side)
    return len(fork.entries) == total - fork.shared


def _time(entry: Entry) -> tuple[float, str]:
    """The id settles the order within a second."""
    return entry.at.timestamp(), entry.id


def _latest(folder: Folder) -> Version:
    return later_sessions(folder, folder.latest() - 1)[0]


def _table_on_top(folder: Folder, fork: OtherPlay, ours: Sequence[Play]) -> Settlement:
    return _played_on_top(folder, fork, ours, fork.shared, _first_own_id(fork))


def _played_on_top(
    folder: Folder, fork: OtherPlay, ours: Sequence[Play], shared: int, first_own_id: int
) -> Settlement:
    theirs = [play.version for play in fork.side]
    merge = _merge_onto(folder, theirs[-1].journal, first_own_id)
    for play in ours:
        merge.play(play.version.journal, play.entries, shared if play is ours[0] else 0)
    files: dict[Path, bytes | None] = {_path(folder, each): each.copy.data for each in theirs}
    files |= _files(folder, merge, theirs[-1].follows)
    aside = _set_aside(folder, (play for play in ours if play.entries), merge)
    return Settlement(files, aside, merge.table, "table" if aside else "")


def _other_on_top(folder: Folder, fork: OtherPlay, ours: Sequence[Play]) -> Settlement:
    unknown = fork.lineage.unknown_session(fork.theirs)
    if unknown and not all(
        e.has(Trait.NO_EFFECT) or e.has(Trait.STARTS_SESSION) for e in fork.entries
    ):
        raise Refusal(
            f"The table may count that play already, in a version of session {unknown} that is "
            "not here. Let the sync finish, or choose on the other computer."
        )
    latest = ours[-1].version if ours else _latest(folder)
    merge = _merge_onto(folder, latest.journal, _first_own_id(fork))
    counted = fork.lineage.ids()
    for play in fork.side:
        journal, shared = play.version.journal, fork.shared if play is fork.side[0] else 0
        lacked = {entry.n for entry in journal.entries if entry.id not in counted}
        merge.play(journal, play.entries, shared, lacked - {entry.n for entry in play.entries})
    settlement = _table(folder, fork, merge)
    settlement.files |= _files(folder, merge, latest.follows)
    settlement.table, settlement.on_top = merge.table, "other"
    return settlement


def _files(folder: Folder, merge: Merge, follows: Ending | None) -> dict[Path, bytes | None]:
    files: dict[Path, bytes | None] = {}
    for journal in merge.sessions:
        text = session_text(journal.opening, journal.entries, follows)
        files[folder.session_path(journal.opening.session)] = text.encode()
        follows = Ending.of(journal.entries, follows)
    return files


def _open_alike(fork: OtherPlay) -> bool:
    """The published copies are left out, since each computer's upgrade makes its own."""
    if fork.ours is None:
        return False
    ours, theirs = ({**dict(v.journal.opening), "copies": ()} for v in (fork.ours, fork.theirs))
    return ours == theirs


def _first_own_id(fork: OtherPlay) -> int:
    return fork.theirs.journal.table_after(fork.shared).next_id if _open_alike(fork) else 0


def _merge_onto(folder: Folder, base: Journal, first_own_id: int) -> Merge:
    return Merge(folder.game, load_pack(folder.files), base, first_own_id, folder.journal)


# Later sessions than the table's, when the play between is in no file


def lies_beyond_a_gap(folder: Folder, fork: OtherPlay) -> bool:
    """Such sessions keep their numbers, since only their own tables count the play between."""
    return fork.after_a_gap and _is_whole(fork) and fork.session > folder.latest()


def _played_meanwhile(folder: Folder, fork: OtherPlay) -> list[Play]:
    """The table's play since the other side's first session began, which that cannot count."""
    theirs, side = _ids_of(play.version for play in fork.side), []
    for version in _read_sessions(folder, reversed(folder.sessions())):
        if (start := _entries_before(version, fork)) < len(version.journal.entries):
            side.append(_without(version, theirs, start=start))
        if start:
            break
    return side[::-1]


def _entries_before(version: Version, fork: OtherPlay) -> int:
    """How many entries the version had when the other side's first session began."""
    began, entries = fork.theirs.journal.entries[0].at, version.journal.entries
    return len(entries) - len([*takewhile(lambda entry: entry.at > began, reversed(entries))])


def _cut_back(folder: Folder, fork: OtherPlay, ours: Sequence[Play]) -> dict[Path, bytes | None]:
    """The files of the table's sessions, without that play."""
    files: dict[Path, bytes | None] = {}
    for version, _ in ours:
        count = _entries_before(version, fork)
        stays = count or version.journal.opening.session == 1
        files[_path(folder, version)] = version.first(count).copy.data if stays else None
    return files


def _across_the_gap(folder: Folder, fork: OtherPlay, ours: Sequence[Play]) -> Settlement:
    first, shared = ours[0].version.journal, _entries_before(ours[0].version, fork)
    settlement = _played_on_top(folder, fork, ours, shared, first.table_after(shared).next_id)
    settlement.files |= _cut_back(folder, fork, ours)
    return settlement


# An action that stands in two sessions


def _once(folder: Folder, fork: Repeated) -> Settlement:
    """Play on again from the earlier of the two, or from as near it as no file is missing."""
    start = max([fork.earlier, *(gap.stop for gap in folder.gaps() if gap.stop <= fork.session)])
    stop = min((gap.start for gap in folder.gaps() if gap.start > start), default=None)
    first, *rest = (
        version
        for version in later_sessions(folder, start - 1)
        if stop is None or version.journal.opening.session < stop
    )
    base = _until_the_repeat(first, fork) if start == fork.session else first
    merge, side = _merge_onto(folder, base.journal, 0), []
    for version in (first, *rest):
        shared = len(base.journal.entries) if version is first else 0
        counted = fork.lineage.ids(before=version.journal.opening.session)
        side.append(play := _without(version, counted, start=shared))
        merge.play(version.journal, play.entries, shared)
    files = _files(folder, merge, first.follows)
    return Settlement(files, _set_aside(folder, side, merge), merge.table, "table")


def _before_the_repeat(folder: Folder, fork: Repeated) -> Settlement:
    sessions = later_sessions(folder, fork.session - 1)
    kept = _until_the_repeat(sessions[0], fork)
    known = _ids_of([kept]), fork.lineage.ids(before=fork.session)
    return _returning_to(folder, [kept], [_without(version, *known) for version in sessions])


def _until_the_repeat(version: Version, fork: Repeated) -> Version:
    return version.first(min(entry.n for entry in fork.entries) - 1)
