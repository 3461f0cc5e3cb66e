"""Making entries durable, and noticing when something else has touched the file."""

import os
from contextlib import suppress
from pathlib import Path

from apocrypha_tui.engine.entry import Entry
from apocrypha_tui.engine.journal import Journal
from apocrypha_tui.engine.refusal import Refusal
from apocrypha_tui.engine.table import Table
from apocrypha_tui.storage.files import MB, Stamp, refusing, stamp, unused, write_whole
from apocrypha_tui.storage.folder import Folder
from apocrypha_tui.storage.session_file import (
    SESSION_LIMIT,
    Damaged,
    entry_text,
    read_session,
    session_text,
)


class NotSaved(Refusal):
    def __init__(self, reason: object) -> None:
        super().__init__(f"Not saved, so not done. {reason}")


class SessionWriter:
    def __init__(self, folder: Folder) -> None:
        self._folder = folder
        self.path = folder.session_path(folder.latest())
        self._stamp: Stamp | None = None

    @property
    def changed_elsewhere(self) -> bool:
        return stamp(self.path) != self._stamp

    def load(self, notices: list[str]) -> Journal:
        """Read the latest session. A cut last entry is moved to a backup, with a notice."""
        number = self._folder.latest()
        path = self._folder.session_path(number)
        seen = stamp(path)
        journal, whole, cut = read_session(path, self._folder.game)
        if journal.table.session != number:
            raise Damaged(
                f"{path}: opening.session: this should be {number}, as in the file's name"
            )
        self._folder.rules(journal.table)
        if cut:
            backup = self.back_up(whole + cut, path)
            with refusing("repair", path):
                os.truncate(path, len(whole))
            seen = stamp(path)
            notices.append(f"The last entry was cut short, and is set aside in {backup}.")
        self.path, self._stamp = path, seen
        return journal

    def back_up(self, content: bytes | str, of: Path) -> Path:
        backup = unused(self._folder.path / "backups" / of.name)
        write_whole(backup, content)
        return backup

    def append(self, entry: Entry) -> None:
        data = entry_text(entry).encode()
        try:
            with refusing("write", self.path), self.path.open("r+b", buffering=0) as file:
                size = file.seek(0, os.SEEK_END)
                if size + len(data) > SESSION_LIMIT:
                    limit = SESSION_LIMIT // MB
                    raise Refusal(f'A session file holds at most {limit} MB: use "session start".')
                try:
                    while data:
                        data = data[file.write(data) :]
                    os.fsync(file.fileno())
                except OSError:
                    # If even this fails, the next action finds a cut entry and sets it aside.
                    with suppress(OSError):
                        file.truncate(size)
                        self._stamp = stamp(self.path)
                    raise
        except Refusal as refusal:
            raise NotSaved(refusal) from None
        self._stamp = stamp(self.path)

    def begin_session(self, opening: Table, first: Entry) -> None:
        path = self._folder.session_path(opening.session)
        if path.exists():
            raise NotSaved(f"{path} has appeared from elsewhere: open the campaign again.")
        self.write(path, session_text(opening, [first]))

    def write(self, path: Path, text: str) -> None:
        try:
            write_whole(path, text)
        except Refusal as refusal:
            raise NotSaved(refusal) from None
        self.path, self._stamp = path, stamp(path)
