"""A second copy of what is played here, under a name that no other computer writes to.

Some sync tools settle a conflict by overwriting one side. This is then all that is left of it.
"""

import os
from contextlib import suppress
from pathlib import Path

PLAYED = ".played"
_SESSIONS_KEPT = 10


class SpareCopy:
    """The session's own file is what makes an action durable, so a failure here stops nothing."""

    def __init__(self, folder: Path) -> None:
        self._directory = folder / PLAYED
        self._of: Path | None = None
        self._path = self._directory
        self._size = 0

    def forget(self) -> None:
        """The session was read or written anew. What was copied until now stays as it is."""
        self._of = None

    def add(self, session: Path, entry: bytes) -> None:
        """Call it once the entry is in the session's file."""
        with suppress(OSError):
            if session == self._of and self._append(entry):
                return
        self.copy(session)

    def _append(self, entry: bytes) -> bool:
        with self._path.open("r+b", buffering=0) as file:
            if file.seek(0, os.SEEK_END) != self._size:
                return False
            self._size += len(entry)
            return file.write(entry) == len(entry)

    def copy(self, session: Path) -> bool:
        """Begin a copy of the file, in the place of those that hold only a part of it."""
        self._of = None
        path = self._directory / f"{session.stem}.{_unique()}.toml"
        with suppress(OSError):
            data = session.read_bytes()
            self._directory.mkdir(exist_ok=True)
            path.write_bytes(data)
            self._of, self._path, self._size = session, path, len(data)
            self._remove_superseded(session)
        return self._of is not None

    def _remove_superseded(self, session: Path) -> None:
        copies = [*self._directory.glob("session-*.toml")]
        recent = sorted({_stem(copy) for copy in copies})[-_SESSIONS_KEPT:]
        for copy in copies:
            stem = _stem(copy)
            if copy != self._path and (stem == session.stem or stem not in recent):
                whole = self._path if stem == session.stem else session.with_stem(stem)
                with suppress(OSError):
                    if whole.read_bytes().startswith(copy.read_bytes()):
                        copy.unlink()


def _unique() -> str:
    return os.urandom(4).hex()


def _stem(copy: Path) -> str:
    return copy.name.partition(".")[0]
