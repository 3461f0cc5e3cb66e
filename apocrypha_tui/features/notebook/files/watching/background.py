"""The thread that reads the cards and then follows their files, out of the way of the GM's keys."""

import atexit
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from threading import Event, Thread

from apocrypha_tui.features.notebook.files.disk.folder_uses import OBSIDIAN_SETTINGS
from apocrypha_tui.features.notebook.files.disk.folders import NOTEBOOK, VAULT_FILE
from apocrypha_tui.features.notebook.files.watching.scanner import Scanner

_QUIET_SECONDS = 0.25
"""How long after a key the work goes on. Python runs one thread at a time."""
_LOOK_AGAIN_SECONDS = 2.0


class _Stopped(Exception):
    """The notebook was closed during a scan."""


class Background:
    def __init__(self, scanner: Scanner, changed: Callable[[], None]) -> None:
        self._scanner = scanner
        self._changed = changed
        self._stop = Event()
        self._awaited = Event()
        self._quiet_from = 0.0
        self._told = -1
        self._thread = Thread(target=self._run, name="notebook", daemon=True)

    def start(self) -> None:
        self.defer()
        self._thread.start()
        # The watcher's compiled code must not be left running while Python shuts down.
        atexit.register(self.stop)

    def stop(self) -> None:
        atexit.unregister(self.stop)
        self._stop.set()
        self._awaited.set()
        self._thread.join(timeout=2)

    def defer(self) -> None:
        self._quiet_from = time.monotonic() + _QUIET_SECONDS

    @contextmanager
    def awaited(self) -> Iterator[None]:
        """While someone waits for the scan, it must not wait for them."""
        self._awaited.set()
        try:
            yield
        finally:
            self._awaited.clear()

    def _pause(self) -> None:
        while (left := self._quiet_from - time.monotonic()) > 0 and not self._awaited.wait(left):
            pass
        if self._stop.is_set():
            raise _Stopped

    def _scan(self) -> None:
        self._scanner.scan(self._pause)
        if self._told != (version := self._scanner.version) and not self._stop.is_set():
            self._told = version
            # A listener hands on to an event loop, which may have closed just before the notebook.
            with suppress(RuntimeError):
                self._changed()

    def _run(self) -> None:
        try:
            while not self._stop.is_set():
                self._scan()
                self._follow(self._present())
        except _Stopped:
            pass

    def _present(self) -> list[Path]:
        return [folder for folder in self._scanner.folders.roots().values() if folder.is_dir()]

    def _follow(self, folders: list[Path]) -> None:
        """Scan after each change, until a folder is linked, made, moved or removed."""
        if not folders:
            while not self._stop.wait(_LOOK_AGAIN_SECONDS / 8) and not self._present():
                pass
            return
        self._pause()
        from watchfiles import Change, watch

        unseen = True
        try:
            for changes in watch(
                *folders,
                watch_filter=lambda how, path: _matters(
                    Path(path), folders, is_new=how == Change.added
                ),
                stop_event=self._stop,
                rust_timeout=250,
                yield_on_timeout=True,
                raise_interrupt=False,
                # With True, watching silently ends at the first folder that cannot be read.
                ignore_permission_denied=False,
            ):
                if self._present() != folders:
                    return
                # What changed before the watch was set up has no event.
                if changes or unseen:
                    self._scan()
                unseen = False
        except (OSError, RuntimeError):
            # A folder cannot be read or has gone, or the system has no more watches to give.
            # Until that changes, the files are scanned at intervals.
            self._stop.wait(_LOOK_AGAIN_SECONDS)


def _matters(path: Path, folders: list[Path], *, is_new: bool) -> bool:
    """Obsidian and git write to their dot folders all the time."""
    # A file that is written just after its folder is made may have no event of its own.
    if path.match(str(OBSIDIAN_SETTINGS)) or (is_new and path.name == OBSIDIAN_SETTINGS.parts[0]):
        return True
    if path.name == VAULT_FILE or (path.parent.name, path.parent.parent.name) == (".ids", NOTEBOOK):
        return True
    inside = [path.relative_to(folder).parts for folder in folders if path.is_relative_to(folder)]
    return not inside or any(not any(part[0] == "." for part in parts) for parts in inside)
