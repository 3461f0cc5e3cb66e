"""Making entries durable, and noticing when something else has touched the file."""

import os
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from apocrypha_tui.engine.entry import Entry
from apocrypha_tui.engine.journal import Journal
from apocrypha_tui.engine.refusal import Refusal
from apocrypha_tui.engine.table import Table
from apocrypha_tui.storage.files import MB, Stamp, refusing, stamp, unused, write_whole
from apocrypha_tui.storage.folder import Folder
from apocrypha_tui.storage.session_file import SESSION_LIMIT, entry_text, session_text


class NotSaved(Refusal):
    def __init__(self, reason: object) -> None:
        super().__init__(f"Not saved, so not done. {reason}")


class SessionWriter:
    def __init__(self, folder: Folder) -> None:
        self._folder = folder
        self._stamp: Stamp | None = None
        self._turn_to(folder.latest())

    def _turn_to(self, number: int) -> None:
        self.path, self._next = map(self._folder.session_path, (number, number + 1))

    @property
    def overtaken(self) -> bool:
        """Whether a later session has arrived, as from another computer."""
        return stamp(self._next) is not None

    @property
    def changed_elsewhere(self) -> bool:
        return self._stamp is None or stamp(self.path) != self._stamp or self.overtaken

    def distrust(self) -> None:
        """Have the file read again before anything is added to it."""
        self._stamp = None

    def load(self, notices: list[str]) -> Journal:
        """Read the latest session. A cut last entry is moved to a backup, with a notice."""
        number = self._folder.latest()
        path = self._folder.session_path(number)
        seen = stamp(path)
        journal, whole, cut = self._folder.session(number)
        if cut:
            backup = self.back_up(whole + cut, path)
            with refusing("repair", path):
                os.truncate(path, len(whole))
            seen = stamp(path)
            notices.append(f"The last entry was cut short, and is set aside in {backup}.")
        self._turn_to(number)
        self._stamp = seen
        return journal

    def back_up(self, content: bytes | str, of: Path) -> Path:
        backup = unused(self._folder.path / "backups" / of.name)
        write_whole(backup, content)
        return backup

    def append(self, entry: Entry) -> None:
        data = entry_text(entry).encode()
        try:
            with refusing("write", self.path), self.path.open("r+b", buffering=0) as file:
                if stamp(file.fileno()) != self._stamp:
                    raise Refusal(f"{self.path.name} has just changed outside the app: try again.")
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
                        self._stamp = stamp(file.fileno())
                    raise
                # By descriptor, so that a file put in its place meanwhile is still noticed.
                self._stamp = stamp(file.fileno())
        except Refusal as refusal:
            raise NotSaved(refusal) from None

    def begin_session(self, opening: Table, first: Entry) -> None:
        self.write(opening, [first])

    def write(self, opening: Table, entries: Iterable[Entry]) -> None:
        """Write a whole session, and go on in its file."""
        try:
            write_whole(self._folder.session_path(opening.session), session_text(opening, entries))
        except Refusal as refusal:
            raise NotSaved(refusal) from None
        self._turn_to(opening.session)
        self._stamp = stamp(self.path)
