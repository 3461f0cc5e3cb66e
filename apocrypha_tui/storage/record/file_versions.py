"""Recent versions of a campaign's cards, players' files and house rules, in this computer's record.

It only keeps them. `restoring/lost_files.py` decides whether a change lost anything.
"""

import os
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from itertools import pairwise
from pathlib import Path
from threading import RLock
from typing import TYPE_CHECKING, NamedTuple

from apocrypha_tui.core.refusal import Refusal
from apocrypha_tui.files import MB, Stamp, read_bytes, stamp
from apocrypha_tui.storage.folder import Folder
from apocrypha_tui.storage.record.location import find_record, make_record

if TYPE_CHECKING:
    from sqlite3 import Connection
from apocrypha_tui.features.notebook.files.earlier_versions import FileVersion

VERSIONS_KEPT = 20
"""Of one file."""
SIZE_LIMIT = 50 * MB
"""Of all of one campaign's versions."""
_NEWEST_KEPT = 5
_FILE = "versions.sqlite"
_SET_UP = """
PRAGMA journal_mode = WAL;
PRAGMA synchronous = NORMAL;
CREATE TABLE IF NOT EXISTS version (
    id INTEGER PRIMARY KEY AUTOINCREMENT, file BLOB, at REAL, by_app INTEGER, data BLOB
);
CREATE INDEX IF NOT EXISTS by_file ON version (file, id);
CREATE TABLE IF NOT EXISTS file (name BLOB PRIMARY KEY, good INTEGER, latest INTEGER, stamp TEXT);
"""


class History(NamedTuple):
    versions: list[FileVersion]
    """Oldest first."""
    good: int
    """The id of the last version that is known to have lost nothing."""


class Versions:
    """Any thread or process may use it. Nothing is opened until it is needed."""

    def __init__(self, folder: Folder) -> None:
        self.trouble = ""
        """Why a version could not be kept, if one could not."""
        self._folder = folder
        self._lock = RLock()
        self._connection: Connection | None = None
        self._removed: tuple[Path, bytes] | None = None
        """The file that the app has just removed, since a rename comes as that and a new file."""

    def close(self) -> None:
        with self._lock:
            if self._connection:
                self._connection.close()
            self._connection = None

    @property
    def exists(self) -> bool:
        if self._connection:
            return True
        return bool((record := find_record(self._folder)) and stamp(record / _FILE))

    @contextmanager
    def _using(self) -> Iterator["Connection"]:
        """One transaction. Any failure is a `Refusal`."""
        import sqlite3

        with self._lock:
            path = None
            try:
                if self._connection is None:
                    if (record := make_record(self._folder)) is None:
                        raise Refusal("A demo keeps no earlier versions.")
                    path = record / _FILE
                    self._connection = sqlite3.connect(path, check_same_thread=False)
                    self._connection.executescript(_SET_UP)
                with self._connection:
                    yield self._connection
            except sqlite3.Error as error:
                self.close()
                where = path or (find_record(self._folder) or Path()) / _FILE
                raise Refusal(
                    f"This computer cannot keep earlier versions of cards and players' files "
                    f"({error}). If {where} is damaged, delete it."
                ) from None

    def _name(self, path: Path) -> bytes:
        """From the campaign's folder if it is inside that, so that the folder can be moved."""
        top, path = self._folder.path.absolute(), path.absolute()
        return os.fsencode(path.relative_to(top) if path.is_relative_to(top) else path)

    # Reading

    def files(self) -> list[Path]:
        return [self._folder.path / name for name, _, _ in self._rows("")]

    def changed(self, start: str = "") -> list[Path]:
        """The files that have changed since they were last found to have lost nothing.

        With `start`, only those whose paths from the campaign's folder begin so.
        """
        top = str(self._folder.path)
        return [
            Path(top, name)
            for name, is_good, seen in self._rows(start)
            # pathlib would take most of the time, in a notebook of a thousand cards.
            if not is_good or seen != str(stamp(os.path.join(top, name)))  # noqa: PTH118
        ]

    def _rows(self, start: str) -> list[tuple[str, bool, str]]:
        if not self.exists:
            return []
        with self._using() as db:
            query = "SELECT name, good = latest, stamp FROM file WHERE name BETWEEN ? AND ?"
            rows = db.execute(query, (start.encode(), start.encode() + b"\xff"))
            return [(os.fsdecode(name), is_good, seen) for name, is_good, seen in rows]

    def history(self, path: Path) -> History:
        if not self.exists:
            return History([], 0)
        with self._using() as db:
            name = (self._name(path),)
            query = "SELECT id, at, by_app, data FROM version WHERE file = ? ORDER BY id"
            versions = [FileVersion(*row) for row in db.execute(query, name)]
            good = db.execute("SELECT good FROM file WHERE name = ?", name).fetchone()
        return History(versions, good[0] if good else 0)

    # Writing

    def wrote(self, path: Path, before: bytes | None, after: bytes | None) -> None:
        """The app has changed a file. That stands even if its version cannot be kept."""
        if not self._folder.recorded:
            return
        removed, self._removed = self._removed, (path, before) if before and not after else None
        try:
            if removed and (before, after) == (None, removed[1]) and self.moved(removed[0], path):
                before = after
            with self._using() as db:
                self._add(db, path, before, by_app=False)
                self._add(db, path, after, by_app=True)
        except Refusal as refusal:
            self.trouble = str(refusal)

    def notice(self, path: Path) -> None:
        """Keep what a file holds now, if that can be done."""
        with suppress(Refusal):
            seen = stamp(path)
            self.saw(path, read_bytes(path) if seen else None, seen)

    def saw(self, path: Path, data: bytes | None, seen: Stamp | None) -> None:
        """`seen` is the stamp that the file had before `data` was read from it."""
        with self._using() as db:
            self._add(db, path, data, by_app=False, seen=seen)
            db.execute("UPDATE file SET stamp = ? WHERE name = ?", (str(seen), self._name(path)))

    def set_good(self, path: Path, version: int | None = None) -> None:
        """By default the latest, after which nothing is asked about what came before."""
        with self._using() as db:
            query = "UPDATE file SET good = coalesce(?, latest) WHERE name = ?"
            db.execute(query, (version, self._name(path)))

    def moved(self, old: Path, new: Path) -> bool:
        """A file's versions follow it, unless its new path has a past of its own."""
        was, now = self._name(old), self._name(new)
        with self._using() as db:
            if db.execute("SELECT count(*) FROM version WHERE file = ?", (now,)).fetchone()[0] > 1:
                db.execute("UPDATE file SET good = latest WHERE name = ?", (was,))
                return False
            db.execute("DELETE FROM file WHERE name = ?", (now,))
            db.execute("DELETE FROM version WHERE file = ?", (now,))
            db.execute("DELETE FROM version WHERE file = ? AND data IS NULL", (was,))
            db.execute("UPDATE version SET file = ? WHERE file = ?", (now, was))
            latest = "(SELECT max(id) FROM version WHERE file = ?1)"
            changes = f"name = ?1, stamp = '', latest = {latest}, good = min(good, {latest})"
            db.execute(f"UPDATE file SET {changes} WHERE name = ?2", (now, was))
        return True

    def _add(
        self,
        db: "Connection",
        path: Path,
        data: bytes | None,
        *,
        by_app: bool,
        seen: Stamp | None = None,
    ) -> None:
        name = self._name(path)
        query = "SELECT good, latest, data FROM file JOIN version ON id = latest WHERE name = ?"
        good, latest, held = db.execute(query, (name,)).fetchone() or (None, None, None)
        if data == held:
            return
        row = name, seen[2] / 1e9 if seen else time.time(), by_app, data
        new = db.execute("INSERT INTO version VALUES (NULL, ?, ?, ?, ?)", row).lastrowid
        if good is None or (by_app and good == latest):
            good = new
        db.execute("REPLACE INTO file VALUES (?, ?, ?, '')", (name, good, new))
        _thin(db, name, good)
        _keep_within_limit(db)


def _thin(db: "Connection", name: bytes, good: int | None) -> None:
    """An editor saves every few seconds, so the version that lasted the least time goes first."""
    query = "SELECT id, at, by_app FROM version WHERE file = ? ORDER BY id"
    rows = db.execute(query, (name,)).fetchall()
    if len(rows) > VERSIONS_KEPT:
        latest_of_each_writer = {by_app: version for version, _, by_app in rows}.values()
        kept = {good, *latest_of_each_writer, *(row[0] for row in rows[-_NEWEST_KEPT:])}
        lasted = [(then[1] - row[1], row[0]) for row, then in pairwise(rows) if row[0] not in kept]
        db.execute("DELETE FROM version WHERE id = ?", (min(lasted)[1],))


def _keep_within_limit(db: "Connection") -> None:
    """The oldest of the earlier versions go first, and then the files that changed longest ago."""
    pages = "pragma_page_count, pragma_freelist_count, pragma_page_size"
    size = f"SELECT (page_count - freelist_count) * page_size FROM {pages}"
    earlier = "SELECT id FROM version JOIN file ON name = file WHERE id < good ORDER BY id LIMIT 1"
    while db.execute(size).fetchone()[0] > SIZE_LIMIT:
        if not db.execute(f"DELETE FROM version WHERE id = ({earlier})").rowcount:
            oldest = db.execute("SELECT name FROM file ORDER BY latest LIMIT 1").fetchone()
            if oldest is None:
                return
            db.execute("DELETE FROM version WHERE file = ?", oldest)
            db.execute("DELETE FROM file WHERE name = ?", oldest)
