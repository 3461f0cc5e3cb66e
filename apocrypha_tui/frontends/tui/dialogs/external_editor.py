"""An `EditFile`: the terminal is lent to the GM's own editor, while the seats play on."""

import asyncio
import os
import shlex
import shutil
import signal
import sys
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext, suppress

from textual.app import SuspendNotSupported

from apocrypha_tui.core.refusal import Refusal
from apocrypha_tui.files import read_text, stamp, write_whole
from apocrypha_tui.frontends.tui.dialogs.base import DialogScreen
from apocrypha_tui.ui.dialogs import EditFile, Step, TextEdit, confirm

_WINDOWS = sys.platform == "win32"


def editor_setting() -> str:
    return os.environ.get("VISUAL") or os.environ.get("EDITOR") or ""


def editor_screen(edit: EditFile) -> DialogScreen:
    """The app's own editor serves a GM who has named none."""
    if editor_setting():
        return EditorScreen(edit)
    from apocrypha_tui.frontends.tui.dialogs.text_editor import TextEditorScreen

    def save(text: str) -> Step:
        write_whole(edit.path, text)
        return edit.then()

    inside = edit.inside() if edit.inside else TextEdit(edit.path.name, read_text(edit.path), save)
    return TextEditorScreen(inside)


def editor_command(setting: str, *, windows: bool = _WINDOWS) -> list[str]:
    """The setting as a program and its arguments. Raises ValueError if it names none."""
    if shutil.which(setting):
        words = [setting]
    elif windows:
        # A backslash escapes nothing there, and an apostrophe is a quote only as git writes it.
        lexer = shlex.shlex(setting, posix=True)
        lexer.whitespace_split, lexer.escape, lexer.commenters = True, "", ""
        lexer.quotes = "'\"" if setting.startswith("'") else '"'
        words = list(lexer)
    else:
        words = shlex.split(setting)
    program, *arguments = words
    program = os.path.expanduser(program)  # noqa: PTH111  (pathlib's fails on an unknown user)
    # Windows starts `code.cmd` only by its full name.
    return [shutil.which(program) or program, *arguments]


@contextmanager
def _ignoring_ctrl_c() -> Iterator[None]:
    """The terminal sends the editor's ctrl+c to this process too."""
    before = signal.signal(signal.SIGINT, lambda *_: None)
    try:
        yield
    finally:
        signal.signal(signal.SIGINT, before)


class EditorScreen(DialogScreen, inherit_bindings=False):
    """Covers the table while the editor has the terminal.

    So no key that was meant for the editor acts on the table, and nothing counts as seen.
    """

    def __init__(self, edit: EditFile) -> None:
        super().__init__()
        self._edit = edit
        self._editor = editor_setting()
        self._before = stamp(edit.path)

    def on_mount(self) -> None:
        self.run_worker(self._hand_over())

    async def _hand_over(self) -> None:
        suspended = nullcontext() if self.app.is_headless else self.app.suspend()
        try:
            with _ignoring_ctrl_c(), suspended, self.app.batch_update():
                trouble = await self._run_editor()
        except SuspendNotSupported:
            trouble = "cannot have this terminal"
        while self.app.input_pending:
            await asyncio.sleep(0.005)
        self.call_later(self._come_back, trouble)

    async def _run_editor(self) -> str:
        """Returns what went wrong, if anything did."""
        try:
            command = editor_command(self._editor)
            process = await asyncio.create_subprocess_exec(*command, self._edit.path)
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

    def _come_back(self, trouble: str) -> None:
        self.close()
        if trouble and stamp(self._edit.path) != self._before:
            # A Mac's vi ends badly after any mistyped command, although it has saved.
            about = f'The editor "{self._editor}" {trouble}.'
            self.app.follow(confirm("Use what was saved?", "Use it", self._edit.then, about))
        elif trouble:
            remedy = "set EDITOR to one that works"
            self.app.say(str(Refusal(f'The editor "{self._editor}" {trouble}: {remedy}.')), "bad")
        else:
            self.app.perform(self._edit.then)
