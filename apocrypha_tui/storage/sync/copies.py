"""Other copies of a campaign's files. Each is known by what it holds, whatever it is called."""

import re
import zlib
from collections.abc import Iterable, Iterator
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import NamedTuple

from apocrypha_tui.core.entry import Entry
from apocrypha_tui.core.refusal import Refusal
from apocrypha_tui.features.table.state import Journal
from apocrypha_tui.files import read_bytes, write_whole
from apocrypha_tui.storage.folder import BACKUPS, MANIFEST, SESSION_NAME, Folder
from apocrypha_tui.storage.record.location import find_record
from apocrypha_tui.storage.record.sessions import EARLIER, RETIRED, SESSIONS
from apocrypha_tui.storage.sessions.endings import Ending, followed
from apocrypha_tui.storage.sessions.file_format import (
    SESSION_LIMIT,
    ids_seen_in,
    parse_session,
    session_text,
    split_cut,
)
from apocrypha_tui.storage.sessions.git_markers import SIDES, sides_of
from apocrypha_tui.storage.settings import house_rules
from apocrypha_tui.storage.upgrade.files import SPARE_COPIES, is_original, left_out_by_name

SET_ASIDE = "set-aside"
_REPLACED = "replaced"
_RECORD = "this computer's own record"

_LEFT_OUT = re.compile(rb"\n# Left out:([^\n]*)\n\Z")
_OPENING = re.compile(rb"(?m)^[ \t]*\[opening\]\s+(?:session *= *([0-9]{1,9}))?")
_KEPT = r"(?P<stem>[^.]+)\.(?:[a-z]+-[0-9]+\.)?(?P<sum>[0-9a-f]{8})\.toml"


class Copy(NamedTuple):
    """What a file holds, or one side of it if git has left markers there."""

    path: Path
    data: bytes
    label: str
    """What to call it in front of the GM."""

    @property
    def session(self) -> int | None:
        """None if it is no session."""
        opening = _OPENING.search(self.data, 0, 4096)
        return int(opening[1] or 1) if opening else None

    @property
    def is_spare(self) -> bool:
        """Whether the app made it as the session was played."""
        return self.label == _RECORD or self.path.parent.name == SPARE_COPIES


class Version(NamedTuple):
    """A copy of a session, read."""

    copy: Copy
    journal: Journal

    @property
    def follows(self) -> Ending | None:
        return followed(self.copy.data)

    @property
    def ending(self) -> Ending:
        return Ending.of(self.journal.entries, self.follows)

    def first(self, count: int) -> "Version":
        """The session as it was after that many entries."""
        opening, entries = self.journal.opening, self.journal.entries[:count]
        data = session_text(opening, entries, self.follows).encode()
        return Version(self.copy._replace(data=data), Journal(opening, entries))


def read_copies(folder: Folder, path: Path) -> list[Copy]:
    """Nothing, if the file is not there to be read."""
    try:
        sides = sides_of(read_bytes(path, SESSION_LIMIT))
    except Refusal:
        return []
    inside = path.is_relative_to(folder.path)
    name = path.relative_to(folder.path).as_posix() if inside else _RECORD
    if len(sides) == 1:
        return [Copy(path, sides[0], name)]
    named = zip(SIDES, sides, strict=True)
    return [Copy(path, data, f"git's {side} side of {name}") for side, data in named]


def own_copies(folder: Folder, session: int) -> list[Copy]:
    """What the session's own file holds."""
    return read_copies(folder, folder.session_path(session))


def read_version(folder: Folder, copy: Copy) -> Version:
    whole = split_cut(copy.data)[0]
    journal = parse_session(whole, copy.path, folder.game)[0]
    folder.rules(journal.table)
    return Version(copy._replace(data=whole), journal)


def ids_of(folder: Folder, copy: Copy) -> list[str] | None:
    """Those of its whole entries, or None if they cannot be read."""
    whole = split_cut(copy.data)[0]
    if (seen := ids_seen_in(whole)) and len(seen) == whole.count(b"[entry.end]"):
        return seen
    with suppress(Refusal):
        return [entry.id for entry in read_version(folder, copy).journal.entries]
    return None


def _listed(directory: Path) -> list[Path]:
    with suppress(OSError):
        # A name with a dot before it is a file under way, and with a tilde after it an editor's.
        return sorted(p for p in directory.iterdir() if p.name[0] != "." and p.name[-1] != "~")
    return []


def stray_files(folder: Folder) -> list[Path]:
    """The files beside the campaign's own."""
    own = (MANIFEST, house_rules.FILE)
    paths = _listed(folder.path)
    others = (p for p in paths if p.name not in own and not SESSION_NAME.fullmatch(p.name))
    return [path for path in others if path.is_file()]


def other_copies(folder: Folder) -> Iterator[Copy]:
    """What a sync tool has left, and then what the app itself has kept of its recent sessions."""
    for path in stray_files(folder):
        if _is_text(path):
            yield from read_copies(folder, path)
    if record := find_record(folder):
        yield from recorded_copies(folder, record, SESSIONS)
    for path in (*_listed(folder.path / BACKUPS), *_listed(folder.path / SPARE_COPIES)):
        if not is_original(path):
            yield from (copy for copy in read_copies(folder, path) if copy.session)


def recorded_copies(folder: Folder, record: Path, only: str | None = None) -> Iterator[Copy]:
    """All that may be offered back, or those in one of the record's subfolders."""
    for name in [only] if only else [EARLIER, SESSIONS]:
        for path in _listed(record / name):
            yield from (copy for copy in read_copies(folder, path) if copy.session)


def _is_text(path: Path) -> bool:
    """Maps and handouts may be kept in the folder too, and are not worth reading."""
    with suppress(OSError), path.open("rb") as file:
        return b"\0" not in file.read(4096)
    return False


def _checksum(data: bytes) -> str:
    return f"{zlib.crc32(data):08x}"


def former_copies(folder: Folder, session: int) -> Iterator[Copy]:
    """The versions of a session that have been set aside, replaced or retired."""
    aside, record = SetAside(folder), find_record(folder)
    yield from aside.sessions(session)
    for path in (*_listed(aside.path / _REPLACED), *(_listed(record / RETIRED) if record else ())):
        if path.name.startswith(folder.session_path(session).stem):
            yield from (copy for copy in read_copies(folder, path) if copy.session == session)


class SetAside:
    """The sides that the GM has decided about. Each is kept whole, and not asked about again.

    A file's name comes from what it holds, so that two computers never disagree about one.
    """

    def __init__(self, folder: Folder) -> None:
        self._folder = folder
        self.path = folder.path / BACKUPS / SET_ASIDE
        self._kept = [
            kept for path in _listed(self.path) if (kept := re.fullmatch(_KEPT, path.name))
        ]

    def holds(self, data: bytes) -> bool:
        return bool(self._kept) and _checksum(data) in (kept["sum"] for kept in self._kept)

    def sessions(self, number: int) -> Iterator[Copy]:
        for kept in self._kept:
            if kept["stem"] == self._folder.session_path(number).stem:
                for copy in read_copies(self._folder, self.path / kept[0]):
                    yield copy._replace(data=_LEFT_OUT.sub(b"", copy.data))

    def left_out(self) -> Iterator[str]:
        """The ids of the entries that are not to count."""
        for kept in self._kept:
            for copy in read_copies(self._folder, self.path / kept[0]):
                if listed := _LEFT_OUT.search(copy.data):
                    yield from listed[1].decode(errors="replace").split()
                else:
                    yield from left_out_by_name(copy.path, partial(self._entries, copy))

    def _entries(self, copy: Copy) -> list[Entry]:
        return read_version(self._folder, copy).journal.entries

    def add(self, of: Path, data: bytes, left_out: Iterable[str] | None = None) -> None:
        """A session is given with the ids that are left out, which its last line then lists."""
        if left_out is not None:
            data += f"\n# Left out: {' '.join(left_out)}\n".encode()
        write_whole(self.path / f"{of.stem}.{_checksum(data)}.toml", data)

    def add_replaced(self, of: Path, data: bytes) -> None:
        """Keep a file that is about to be written over. This decides nothing about it."""
        write_whole(self.path / _REPLACED / f"{of.stem}.{_checksum(data)}.toml", data)
