"""Handing a text to the GM's own editor, and taking up what comes back."""

from collections.abc import Callable
from pathlib import Path

from apocrypha_tui.core.refusal import Refusal
from apocrypha_tui.files import read_text, refusing, write_whole
from apocrypha_tui.ui.dialogs import Choice, EditFile, Menu, Step

_STILL_OPEN = "If the editor is still open, save there first."


def edit_text(text: str, apply: Callable[[str], Step]) -> EditFile:
    """The file stays until it is taken up or given up, so no typing is lost.

    `apply` may refuse what was written, and some editors return while their window is still open.
    """
    import tempfile

    with refusing("write to", Path(tempfile.gettempdir())):
        # It goes with the last reference to it, however the editor ends.
        folder = tempfile.TemporaryDirectory(prefix="apocrypha-", ignore_cleanup_errors=True)
    path = Path(folder.name) / "sheet.toml"
    write_whole(path, text)

    def edit() -> EditFile:
        return EditFile(path, take_up)

    def take_up() -> Step:
        try:
            edited = read_text(path)
            # An editor may have changed nothing but the ends of the lines.
            if edited.splitlines() == text.splitlines():
                choices = [
                    Choice("Read the file again", take_up, "r", preview=_STILL_OPEN),
                    Choice("Leave it as it was", folder.cleanup, "x"),
                ]
                return Menu("Nothing was changed", choices)
            step = apply(edited)
        except Refusal as refusal:
            choices = [
                Choice("Edit it again", edit, "e", preview=str(refusal)),
                Choice("Throw the edit away", folder.cleanup, "x", preview=str(refusal)),
                Choice("Read the file again", take_up, "r", preview=_STILL_OPEN),
            ]
            return Menu("That edit does not fit", choices)
        folder.cleanup()
        return step

    return edit()
