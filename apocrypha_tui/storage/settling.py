"""The ways to settle a fork. Whatever loses its place is first kept in `backups/set-aside`."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import Literal, NamedTuple

from apocrypha_tui.engine.entry import Entry
from apocrypha_tui.engine.journal import Journal
from apocrypha_tui.engine.merging import Merge
from apocrypha_tui.engine.refusal import Refusal
from apocrypha_tui.engine.table import Table
from apocrypha_tui.files import read_bytes, refusing, stamp, write_whole
from apocrypha_tui.storage.copies import SetAside, Version, read_copies, read_version
from apocrypha_tui.storage.endings import Ending
from apocrypha_tui.storage.folder import MANIFEST, Folder
from apocrypha_tui.storage.forks import (
    Fork,
    Keep,
    MissingFile,
    OtherEnding,
    OtherPlay,
    UnreadableCopy,
    accepted_ending,
    lacking,
)
from apocrypha_tui.storage.packs import load_pack
from apocrypha_tui.storage.session_file import SESSION_LIMIT, session_text
from apocrypha_tui.storage.settings_copies import OtherSettings
from apocrypha_tui.storage.spare_copy import SpareCopy
from apocrypha_tui.storage.upgrade import FORMAT


class Aside(NamedTuple):
    of: Path
    data: bytes
    start: int | None = None
    """For a session, the first entry that is decided about."""
    carried: bool = False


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
        if keep == "both":
            return _both(folder, fork)
        return _table(folder, fork) if keep == "table" else _other(folder, fork)
    if isinstance(fork, OtherSettings):
        return _settings(folder, fork, keep)
    if isinstance(fork, MissingFile):
        if keep == "table":
            return _accepted(folder, fork.session)
        return Settlement({folder.session_path(fork.session): fork.followed.copy.data})
    if isinstance(fork, UnreadableCopy):
        if keep != "table":
            raise Refusal("The copy cannot be read: mend it in an editor first.")
        return Settlement(aside=[Aside(Path("unreadable"), fork.copy.data)])
    return _ending(folder, fork, keep)


def settle(folder: Folder, settlement: Settlement) -> Path:
    """Carry it out, with the campaign's lock held. Returns where the rest is kept.

    A side counts as decided only at the end, so after an interruption the GM is asked again.
    """
    aside, spare = SetAside(folder), SpareCopy(folder.path)
    replaced = {path: read_bytes(path, SESSION_LIMIT) for path in settlement.files if stamp(path)}
    changing = {path: data for path, data in settlement.files.items() if replaced.get(path) != data}
    for path in sorted(changing.keys() & replaced.keys()):
        aside.add_replaced(path, replaced[path])
        if path.name.startswith("session-"):
            spare.copy(path)
    if any(path.name.startswith("session-") for path in changing):
        with suppress(Refusal):
            if (now := Folder.read(folder.path, folder.games)).manifest_format() < FORMAT:
                now.write_manifest()
    for path, data in changing.items():
        if data is None:
            with refusing("move", path):
                path.unlink()
        else:
            write_whole(path, data)
            if path.name.startswith("session-"):
                spare.copy(path)
    for item in settlement.aside:
        if not (item.carried and item.data in settlement.files.values()):
            aside.add(*item)
    return aside.path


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
        later = later_sessions(folder, fork.session)
        settlement = Settlement({path: fork.found.copy.data}, table=fork.found.journal.table)
        _leave_out(settlement, later)
        return settlement
    if fork.followed:
        return Settlement({path: fork.followed.copy.data})
    if keep == "both":
        raise Refusal("The entries that lie between the two are in none of the files.")
    return _accepted(folder, fork.session)


def _accepted(folder: Folder, session: int) -> Settlement:
    return Settlement(aside=[Aside(Path("ending"), accepted_ending(folder, session))])


def later_sessions(folder: Folder, session: int) -> list[Version]:
    """The table's sessions after that one."""
    paths = (folder.session_path(number) for number in folder.sessions() if number > session)
    return [read_version(folder, copy) for path in paths for copy in read_copies(folder, path)[:1]]


def _leave_out(settlement: Settlement, sessions: Sequence[Version]) -> None:
    for version in reversed(sessions):
        settlement.files[version.copy.path] = None
        settlement.aside.append(Aside(version.copy.path, version.copy.data, 1))


def _table(folder: Folder, fork: OtherPlay, *, carried: bool = False) -> Settlement:
    path = folder.session_path(fork.session)
    files: dict[Path, bytes | None] = {path: fork.ours.copy.data} if fork.ours else {}
    return Settlement(files, [Aside(path, fork.theirs.copy.data, fork.shared + 1, carried)])


def _other(folder: Folder, fork: OtherPlay) -> Settlement:
    path = folder.session_path(fork.session)
    settlement = Settlement({path: fork.theirs.copy.data}, table=fork.theirs.journal.table)
    if fork.ours:
        settlement.aside.append(Aside(path, fork.ours.copy.data, fork.shared + 1))
    _leave_out(settlement, later_sessions(folder, fork.session))
    return settlement


def own_play(folder: Folder, fork: OtherPlay) -> Iterator[tuple[Version, Sequence[Entry]]]:
    """What only the table has, session by session."""
    if fork.ours:
        theirs, ours = fork.theirs.journal.entries, fork.ours.journal.entries
        wording = not fork.theirs.copy.is_spare
        yield fork.ours, lacking(theirs[fork.shared :], ours[fork.shared :], wording=wording)
    for version in later_sessions(folder, fork.session):
        yield version, version.journal.entries


def _both(folder: Folder, fork: OtherPlay) -> Settlement:
    """The later play goes on top of the earlier, or else the other way round."""
    ours = [*own_play(folder, fork)]
    orders = [_other_on_top]
    whole = len(fork.entries) == len(fork.theirs.journal.entries) - fork.shared
    # Played again across a missing session, the table would lose all that happened in that.
    whole &= all(gap.stop <= fork.session for gap in folder.gaps())
    if whole and _open_alike(fork) and fork.ours and fork.ours.follows == fork.theirs.follows:
        began = next((entry.at for _, entries in ours for entry in entries), None)
        is_later = began is None or len(ours) > 1 or began > fork.entries[0].at
        orders.insert(0 if is_later else 1, _table_on_top)
    refusals = []
    for order in orders:
        try:
            return order(folder, fork, ours)
        except Refusal as refusal:
            refusals.append(refusal)
    raise refusals[0]


_Play = Sequence[tuple[Version, Sequence[Entry]]]


def _table_on_top(folder: Folder, fork: OtherPlay, ours: _Play) -> Settlement:
    merge, aside = _merge_onto(folder, fork, fork.theirs.journal), []
    for version, entries in ours:
        shared = fork.shared if version is fork.ours else 0
        # The other computer may have carried the same actions into another session.
        there = (e for session in merge.sessions for e in session.entries)
        merge.play(version.journal, lacking(there, entries, wording=True), shared)
        path = folder.session_path(version.journal.opening.session)
        aside.append(Aside(path, version.copy.data, shared + 1, carried=True))
    return Settlement(_files(folder, merge, fork.theirs.follows), aside, merge.table, "table")


def _other_on_top(folder: Folder, fork: OtherPlay, ours: _Play) -> Settlement:
    latest = ours[-1][0] if ours else later_sessions(folder, folder.latest() - 1)[0]
    merge, settlement = (
        _merge_onto(folder, fork, latest.journal),
        _table(folder, fork, carried=True),
    )
    merge.play(fork.theirs.journal, fork.entries, fork.shared)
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
    return fork.ours is not None and fork.ours.journal.opening == fork.theirs.journal.opening


def _merge_onto(folder: Folder, fork: OtherPlay, base: Journal) -> Merge:
    first_own_id = 0
    if _open_alike(fork):
        first_own_id = fork.theirs.journal.table_after(fork.shared).next_id
    return Merge(folder.game, load_pack(folder.files), base, first_own_id, folder.standing_entry)
