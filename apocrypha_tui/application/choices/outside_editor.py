"""Handing a text to the GM's own editor, and taking up what comes back."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from apocrypha_tui.application.dialogs import Choice, EditFile, Menu, Step, nothing
from apocrypha_tui.engine.refusal import Refusal
from apocrypha_tui.storage.files import read_text, refusing, write_whole


def edit_text(text: str, apply: Callable[[str], Step], unchanged: str = "") -> EditFile:
    """If `apply` refuses what was written, the GM can go back to it, so no typing is lost."""
    import tempfile

    with refusing("write to", Path(tempfile.gettempdir())):
        # It goes with the last reference to it, however the editor ends.
        folder = tempfile.TemporaryDirectory(prefix="apocrypha-", ignore_cleanup_errors=True)
    path = Path(folder.name) / "sheet.toml"
    write_whole(path, text)

    def take_up() -> Step:
        with folder:
            edited = read_text(path)
        if edited == (unchanged or text):
            raise Refusal("Nothing was changed.")
        try:
            return apply(edited)
        except Refusal as refusal:
            again = partial(edit_text, edited, apply, unchanged or text)
            choices = [
                Choice("Edit it again", again, "e", preview=str(refusal)),
                Choice("Throw the edit away", nothing, "x", preview=str(refusal)),
            ]
            return Menu("That edit does not fit", choices)

    return EditFile(path, take_up)
