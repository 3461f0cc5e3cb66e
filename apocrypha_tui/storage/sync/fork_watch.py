"""Noticing forks while a campaign is open, at the cost of a look at two files' times an action."""

import time
from contextlib import suppress
from pathlib import Path

from apocrypha_tui.core.refusal import Refusal
from apocrypha_tui.files import Stamp, stamp
from apocrypha_tui.storage.folder import Folder
from apocrypha_tui.storage.record.sessions import RecordedSessions
from apocrypha_tui.storage.sync.forks import (
    Fork,
    Forks,
    find_forks,
    retire_outdated_copies,
    watched_files,
)

_TICK = 20_000_000
"""Nanoseconds within which a second change may leave a folder with the time of the first."""


class ForkWatch:
    def __init__(self, notices: list[str]) -> None:
        self.open: list[Fork] = []
        """As last seen. Play goes on meanwhile, so look again before settling one."""
        self._notices = notices
        self._told: set[str] = set()
        self._stamps: dict[Path, Stamp | None] | None = None
        self._session_stamp: Stamp | None = None

    def forget(self) -> None:
        self._stamps = None

    def follow(self, folder: Folder, session: int) -> None:
        stamps = self._stamps
        if stamps is None or any(stamp(path) != seen for path, seen in stamps.items()):
            # A folder that cannot be listed is refused in its own words by whatever needs it.
            with suppress(Refusal):
                self.look(folder, session)

    def follow_idly(self, folder: Folder, session: int, *, changed_elsewhere: bool) -> None:
        """Between actions, when nobody has read the open session's file again."""
        now = stamp(folder.session_path(session))
        if changed_elsewhere and now != self._session_stamp:
            self._session_stamp = now
            self.forget()
        self.follow(folder, session)

    def look(self, folder: Folder, session: int) -> list[Fork]:
        before = {path: stamp(path) for path in watched_files(folder, Forks(), session)}
        began = time.time_ns()
        forks = find_forks(folder)
        stamps = {path: stamp(path) for path in watched_files(folder, forks, session)} | before
        too_new = any(seen and abs(began - seen[2]) < _TICK for seen in stamps.values())
        self._stamps, self.open = None if too_new else stamps, forks.open
        if forks.outdated:
            # Trouble with the record is told when an action cannot be recorded.
            retire_outdated_copies(folder, RecordedSessions(folder, []))
        self._tell()
        return self.open

    def _tell(self) -> None:
        if not self.open:
            self._told.clear()
            return
        from apocrypha_tui.storage.sync.fork_report import headline

        for line in map(headline, self.open):
            if line not in self._told:
                self._told.add(line)
                self._notices.append(f'{line}. Choose in the app, or with "apocrypha-tui check".')
