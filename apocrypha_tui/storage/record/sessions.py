"""The sessions in this computer's record: a second copy of what was played here.

A sync tool may overwrite or delete a session's file. The copy is then all that is left of it.
"""

import os
import re
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from apocrypha_tui.core.refusal import Refusal
from apocrypha_tui.files import MB, refusing, stamp, unused
from apocrypha_tui.storage.folder import Folder
from apocrypha_tui.storage.record.location import make_record

SESSIONS = "sessions"
"""The recent copies, and any that differ from the campaign's files. Each opening reads these."""
EARLIER = "earlier-sessions"
"""The copies of sessions before those, which are read only where there is cause."""
RETIRED = "retired-sessions"
"""Copies that are no longer offered: their play is at the table, or the GM has declined it."""
RECENT_SESSIONS = 10
_COPY_NAME = re.compile(r"session-([0-9]+)(-[0-9]+)?\.toml")
_MOST_BYTES = 200 * MB
_MOST_COPIES = {SESSIONS: 60, RETIRED: 20}
"""The first is reached only if a sync tool keeps losing play, and the GM never chooses."""


class RecordedSessions:
    """The session's own file makes an action durable, so nothing here is synced or stops play."""

    def __init__(self, folder: Folder, notices: list[str]) -> None:
        """A failure joins `notices` once, and then again only after the record has worked."""
        self._folder, self._notices = folder, notices
        self._failing = False
        self._following: tuple[int, Path, int] | None = None
        """The session that is being appended to, its copy, and that copy's size."""

    def forget(self) -> None:
        """The session was read or written anew, so its copy may no longer match."""
        self._following = None

    def add(self, session: int, entry: bytes) -> None:
        """Call it once the entry is in the session's file."""
        if self._following and self._following[0] == session:
            _, path, size = self._following
            with suppress(OSError), path.open("r+b", buffering=0) as file:
                if file.seek(0, os.SEEK_END) == size and file.write(entry) == len(entry):
                    self._following = session, path, size + len(entry)
                    return
        self.copy(session)

    def copy(self, session: int) -> bool:
        """Record the session's file as it is now. Copies that hold anything else are left."""
        self._following = None
        with self._writing(SESSIONS) as directory:
            if directory and stamp(file := self._folder.session_path(session)):
                data = file.read_bytes()
                self._following = session, _extended_copy(directory / file.name, data), len(data)
                self._put_away_old(directory, session)
        return not self._failing

    def retire(self, copy: Path) -> None:
        with self._writing(RETIRED) as directory:
            if directory:
                # It may be in `.played`, on another drive.
                unused(directory / copy.name).write_bytes(copy.read_bytes())
                copy.unlink()
                for old in _surplus(directory):
                    old.unlink()

    @contextmanager
    def _writing(self, name: str) -> Iterator[Path | None]:
        """Gives that subfolder, or None if the campaign has no record."""
        directory = None
        try:
            if record := make_record(self._folder):
                with refusing("write to", record):
                    (record / name).mkdir(exist_ok=True)
                directory = record / name
        except Refusal as refusal:
            self._fail(refusal)
        try:
            with refusing("write to", directory or self._folder.path):
                yield directory
                if directory:
                    self._failing = False
        except Refusal as refusal:
            self._fail(refusal)

    def _fail(self, refusal: Refusal) -> None:
        if not self._failing:
            self._notices.append(
                "Play is saved, but not in this computer's own record, so a sync tool could "
                f"lose it unnoticed. {refusal}"
            )
        self._failing = True

    def _put_away_old(self, directory: Path, session: int) -> None:
        """An old copy stays while it holds something that the campaign's file lacks."""
        for number, copy in numbered_copies(directory):
            if number <= session - RECENT_SESSIONS:
                with suppress(OSError):
                    if self._folder.session_path(number).read_bytes().startswith(copy.read_bytes()):
                        self._put_away(number, copy)
        surplus = _surplus(directory)
        for number, copy in numbered_copies(directory):
            if copy in surplus:
                self._put_away(number, copy)

    def _put_away(self, number: int, copy: Path) -> None:
        """Make it an earlier copy, and drop the oldest of those while the record is too large."""
        (earlier := copy.parent.with_name(EARLIER)).mkdir(exist_ok=True)
        _extended_copy(earlier / self._folder.session_path(number).name, copy.read_bytes())
        copy.unlink()
        size = sum(path.stat().st_size for path in (*copy.parent.iterdir(), *earlier.iterdir()))
        for _, oldest in numbered_copies(earlier):
            if size > _MOST_BYTES:
                size -= oldest.stat().st_size
                oldest.unlink()


def numbered_copies(directory: Path) -> list[tuple[int, Path]]:
    """Those in one of the record's subfolders, in the order of their sessions. None is read."""
    with suppress(OSError):
        names = ((_COPY_NAME.fullmatch(path.name), path) for path in directory.iterdir())
        return sorted((int(name[1]), path) for name, path in names if name)
    return []


def _extended_copy(usual: Path, data: bytes) -> Path:
    """Add to a copy that holds the start of `data`, or else begin one. None is ever cut back."""
    held = {copy: copy.read_bytes() for copy in usual.parent.glob(f"{usual.stem}[.-]*")}
    starts = sorted((len(start), copy) for copy, start in held.items() if data.startswith(start))
    size, path = starts.pop() if starts else (0, unused(usual))
    with path.open("ab") as file:
        file.write(data[size:])
    for _, shorter in starts:
        shorter.unlink()
    return path


def _surplus(directory: Path) -> list[Path]:
    """The least recently written of its copies, if it has too many."""
    copies = sorted(directory.iterdir(), key=lambda path: path.stat().st_mtime_ns)
    return copies[: -_MOST_COPIES[directory.name]]
