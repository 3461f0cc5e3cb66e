"""Editing `house-rules.toml` as text: in the GM's own editor, or else in the app's."""

from collections.abc import Callable, Sequence
from contextlib import suppress

from apocrypha_tui.application.setting.file import SettingFile
from apocrypha_tui.core.refusal import Refusal
from apocrypha_tui.core.text import capital, counted
from apocrypha_tui.features.notebook.files.disk.folders import NOTEBOOK
from apocrypha_tui.features.table.state import Table
from apocrypha_tui.files import exact_text, unused, write_whole
from apocrypha_tui.storage.folder import Folder
from apocrypha_tui.storage.settings.house_rules import FILE, check_house_rules, write_starting_file
from apocrypha_tui.storage.typed_toml.faults import FaultyFile
from apocrypha_tui.ui.dialogs import Choice, EditFile, LineFault, Menu, Step, TextEdit

_MOST_FAULTS_SHOWN = 3


def edit(file: SettingFile) -> EditFile:
    gm = file.gm
    path = write_starting_file(gm.campaign.folder)
    gm.campaign.versions.notice(path)

    def take_up() -> None:
        # Whatever the GM has just done to the file was meant, even emptying it.
        with suppress(Refusal):
            gm.campaign.lost_files.decline(path)
        gm.campaign.follow_files()
        gm.notify("The house rules are as they were.")
        gm.show_notices()

    return EditFile(path, take_up, lambda: _inside(gm.campaign.folder, gm.table, file.save))


def mend_to_open(folder: Folder, faulty: FaultyFile, open_it: Callable[[], Step]) -> Menu:
    """For a campaign that a mistake in its file keeps from opening."""
    path = folder.path / FILE

    def save(_before: str, text: str) -> Step:
        write_whole(path, text)
        return open_it()

    def mend() -> EditFile:
        return EditFile(path, open_it, lambda: _inside(folder, folder.latest_journal().table, save))

    return mistakes([*map(str, faulty.faults)], mend, f"{folder.name} opens once it is mended")


def mistakes(faults: Sequence[str], mend: Callable[[], Step], caption: str) -> Menu:
    told = "\n".join(map(capital, faults[:_MOST_FAULTS_SHOWN]))
    title = f"{FILE} has {counted(len(faults), 'mistake')}"
    return Menu(title, [Choice("Mend the file", mend, "e", preview=told)], caption)


def _inside(folder: Folder, table: Table, write: Callable[[str, str], Step]) -> TextEdit:
    """`write` is given the text before and after."""
    before = exact_text(path := folder.path / FILE) or ""

    def faults(text: str) -> list[LineFault]:
        found = check_house_rules(text, folder, table).faults
        return [LineFault(fault.line, fault.cause) for fault in found]

    def save(text: str) -> Step:
        if exact_text(path) != before:
            # In a dot folder, it is not taken for a sync tool's conflict copy.
            write_whole(kept := unused(folder.path / NOTEBOOK / ".drafts" / FILE), text)
            raise Refusal(
                f"Not saved: {FILE} has been changed outside the app meanwhile. "
                f"Your text is kept as {kept}."
            )
        return write(before, text)

    return TextEdit(FILE, before, save, faults)
