"""Handing a text to the GM's own editor."""

import asyncio
import os
import shlex
import signal
import sys
import tempfile
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from pathlib import Path

from apocrypha_tui.engine.refusal import Refusal
from apocrypha_tui.storage.files import read_text, refusing, write_whole
from apocrypha_tui.tui.desk import Desk, Layer
from apocrypha_tui.tui.dialogs.menu import Item, Menu

_WINDOWS = sys.platform == "win32"


class InEditor(Layer):
    """Stands over the table while the editor has the terminal, and the seats play on.

    So no key that was meant for the editor acts on the table, and nothing counts as seen.
    """

    covers = True

    def __init__(self, path: Path, then: Callable[[], None]) -> None:
        self._path, self._then = path, then
        editor = os.environ.get("VISUAL") or os.environ.get("EDITOR")
        self._editor = editor or ("notepad" if _WINDOWS else "vi")

    def opened(self) -> None:
        self._task = asyncio.create_task(self._hand_over())

    async def _hand_over(self) -> None:
        # The terminal sends the editor's ctrl+c to this process too.
        before = signal.signal(signal.SIGINT, lambda *_: None)
        try:
            with self.desk.host.suspend():
                trouble = await self._run()
        finally:
            signal.signal(signal.SIGINT, before)
        self.desk.host.later(partial(self._back, trouble))

    async def _run(self) -> str:
        try:
            words = shlex.split(self._editor, posix=not _WINDOWS)
            process = await asyncio.create_subprocess_exec(*words, str(self._path))
        except (OSError, ValueError):
            return "could not be started"
        try:
            status = await process.wait()
        except asyncio.CancelledError:
            # The app is ending, and the editor must not stay to fight the shell for the keys.
            with suppress(ProcessLookupError):
                process.terminate()
            await process.wait()
            raise
        return f"ended with status {status}" if status else ""

    def _back(self, trouble: str) -> None:
        self.close()
        if trouble:
            raise Refusal(f'The editor "{self._editor}" {trouble}: set EDITOR to one that works.')
        self._then()


def run_editor(desk: Desk, path: Path, then: Callable[[], None]) -> None:
    """Returns at once. `then` is called when the editor has ended well."""
    desk.open(InEditor(path, then))


def edit_outside(
    desk: Desk, text: str, apply: Callable[[str], object], unchanged: str = ""
) -> None:
    """If `apply` refuses what was written, the GM can go back to it, so no typing is lost."""
    with refusing("write to", Path(tempfile.gettempdir())):
        # It goes with the last reference to it, however the editor ends.
        folder = tempfile.TemporaryDirectory(prefix="apocrypha-", ignore_cleanup_errors=True)
    path = Path(folder.name) / "sheet.toml"
    write_whole(path, text)

    def take_up() -> None:
        with folder:
            edited = read_text(path)
        if edited == (unchanged or text):
            raise Refusal("Nothing was changed.")
        try:
            apply(edited)
        except Refusal as refusal:
            again = partial(edit_outside, desk, edited, apply, unchanged or text)
            items = [
                Item("Edit it again", again, key="e", about=str(refusal)),
                Item("Throw the edit away", lambda: None, key="x", about=str(refusal)),
            ]
            desk.open(Menu("That edit does not fit", items))

    run_editor(desk, path, take_up)
