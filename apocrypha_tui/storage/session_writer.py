"""Making entries durable, and noticing when something else has touched the file."""

import os
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from apocrypha_tui.core.entry import Entry
from apocrypha_tui.core.refusal import Refusal
from apocrypha_tui.core.table import BaseTable
from apocrypha_tui.features.notebook.state import PublishedCopy
from apocrypha_tui.features.table.state import Journal
from apocrypha_tui.files import (
    MB,
    Stamp,
    refusing,
    stamp,
    sync,
    unused,
    write_whole,
)
from apocrypha_tui.storage.folder import BACKUPS, Folder
from apocrypha_tui.storage.record.sessions import RecordedSessions
from apocrypha_tui.storage.sessions.endings import Ending, followed
from apocrypha_tui.storage.sessions.file_format import (
    SESSION_LIMIT,
    SessionFile,
    entry_text,
    session_text,
)
from apocrypha_tui.storage.upgrade.files import keep_original
from apocrypha_tui.storage.upgrade.formats import FORMAT
from apocrypha_tui.storage.upgrade.reveals import with_copies


class NotSaved(Refusal):
    def __init__(self, reason: object) -> None:
        super().__init__(f"Not saved, so not done. {reason}")


class SessionWriter:
    def __init__(self, folder: Folder, notices: list[str]) -> None:
        """What the GM should know of the files is added to `notices`."""
        self._folder = folder
        self._notices = notices
        self._outdated: SessionFile | None = None
        """The open session, while its file has yet to be upgraded."""
        self._manifest_checked = False
        self._stamp: Stamp | None = None
        self.follows: Ending | None = None
        """The open session's mark."""
        self._entries: list[Entry] = []
        self._record = RecordedSessions(folder, notices)
        self._use_session(folder.latest())

    def _use_session(self, number: int) -> None:
        self._number = number
        self.path, self._next = map(self._folder.session_path, (number, number + 1))

    @property
    def later_session_exists(self) -> bool:
        """Whether a later session has arrived, as from another computer."""
        return stamp(self._next) is not None

    @property
    def changed_elsewhere(self) -> bool:
        return self._stamp is None or stamp(self.path) != self._stamp or self.later_session_exists

    def require_reload(self) -> None:
        """Have the file read again before anything is added to it."""
        self._stamp = None

    def load(self, copies: Sequence[PublishedCopy] = ()) -> Journal:
        """Read the latest session. A cut last entry is moved to a backup, with a notice.

        `copies` are those that players have now, for any revealed card that the file gives none.
        """
        number = self._folder.latest()
        path = self._folder.session_path(number)
        seen = stamp(path)
        session = self._folder.session(number)
        if session.cut:
            backup = self.back_up(session.whole + session.cut, path)
            with refusing("repair", path):
                os.truncate(path, len(session.whole))
            seen = stamp(path)
            self._notices.append(f"The last entry was cut short, and is set aside in {backup}.")
        self._use_session(number)
        self._stamp, stored = seen, session.journal
        journal = with_copies(stored, self._folder.notebook, self._folder.path, copies)
        session = session._replace(journal=journal)
        outdated = session.format < FORMAT or session.journal is not stored
        self._outdated = session if outdated else None
        self._manifest_checked = False
        self.follows, self._entries = followed(session.whole), [*session.journal.entries]
        self._record.forget()
        if self._outdated and session.format == FORMAT:
            # If this fails, the next entry tries again and says why.
            with suppress(Refusal):
                self._upgrade_session(session, 0)
        return session.journal

    def back_up(self, content: bytes | str, of: Path) -> Path:
        backup = unused(self._folder.path / BACKUPS / of.name)
        write_whole(backup, content)
        return backup

    def append(self, entry: Entry) -> None:
        whole = data = entry_text(entry).encode()
        try:
            if self._outdated:
                self._upgrade_session(self._outdated, len(data))
            self._upgrade_manifest()
            with refusing("write", self.path), self.path.open("r+b", buffering=0) as file:
                self._require_unchanged(stamp(file.fileno()))
                size = file.seek(0, os.SEEK_END)
                _require_within_limit(size + len(data))
                try:
                    while data:
                        data = data[file.write(data) :]
                    sync(file.fileno())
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
        self._entries.append(entry)
        self._record.add(self._number, whole)

    def begin_session(self, opening: BaseTable, first: Entry) -> None:
        # It may have been played elsewhere, and is now part of what is played here.
        self._record.copy(self._number)
        self._write(opening, [first], Ending.of(self._entries, self.follows))

    def write_again(self, journal: Journal) -> None:
        self._write(journal.opening, journal.entries, self.follows)

    def _write(self, opening: BaseTable, entries: list[Entry], follows: Ending | None) -> None:
        """Write a whole session, and go on in its file."""
        text = session_text(opening, entries, follows)
        try:
            self._upgrade_manifest()
            write_whole(self._folder.session_path(opening.session), text)
        except Refusal as refusal:
            raise NotSaved(refusal) from None
        self._use_session(opening.session)
        self._stamp, self._outdated = stamp(self.path), None
        self.follows, self._entries = follows, [*entries]
        self._record.copy(opening.session)

    def _require_unchanged(self, now: Stamp | None) -> None:
        if now != self._stamp:
            raise Refusal(f"{self.path.name} has just changed outside the app: try again.")

    # A campaign in an earlier format. Each file is copied and then replaced whole, and either
    # format is read, so the campaign opens wherever this is interrupted.

    def _upgrade_session(self, session: SessionFile, room: int) -> None:
        """Rewrite the open session, provided that `room` more bytes would still fit."""
        journal = session.journal
        data = session_text(journal.opening, journal.entries, self.follows).encode()
        _require_within_limit(len(data) + room)
        keep_original(self.path, session.whole, session.format)
        self._require_unchanged(stamp(self.path))
        write_whole(self.path, data)
        self._stamp, self._outdated = stamp(self.path), None

    def _upgrade_manifest(self) -> None:
        if not self._manifest_checked and (notice := self._folder.upgrade_manifest()):
            self._notices.append(notice)
        self._manifest_checked = True


def _require_within_limit(size: int) -> None:
    if size > SESSION_LIMIT:
        limit = SESSION_LIMIT // MB
        raise Refusal(f'A session file holds at most {limit} MB: use "session start".')
