"""Handing a text to the GM's own editor."""

import os
import shlex
import subprocess
import sys
import tempfile
from collections.abc import Callable
from functools import partial
from pathlib import Path

from apocrypha_tui.engine.refusal import Refusal
from apocrypha_tui.storage.files import read_text, write_whole
from apocrypha_tui.tui.desk import Desk
from apocrypha_tui.tui.dialogs.menu import Item, Menu

_WINDOWS = sys.platform == "win32"


def run_editor(desk: Desk, path: Path) -> None:
    editor = os.environ.get("VISUAL") or os.environ.get("EDITOR")
    editor = editor or ("notepad" if _WINDOWS else "vi")
    # Caught inside: an error that left the block would leave the screen suspended.
    with desk.host.suspend():
        try:
            status = subprocess.call([*shlex.split(editor, posix=not _WINDOWS), str(path)])
            trouble = f"ended with status {status}" if status else ""
        except (OSError, ValueError):
            trouble = "could not be started"
    if trouble:
        raise Refusal(f'The editor "{editor}" {trouble}: set EDITOR to one that works.')


def edit_outside(
    desk: Desk, text: str, apply: Callable[[str], object], unchanged: str = ""
) -> None:
    """If `apply` refuses what was written, the GM can go back to it, so no typing is lost."""
    with tempfile.TemporaryDirectory(prefix="apocrypha-") as folder:
        path = Path(folder) / "sheet.toml"
        write_whole(path, text)
        run_editor(desk, path)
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
