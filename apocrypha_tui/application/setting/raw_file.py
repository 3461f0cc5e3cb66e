"""Editing `house-rules.toml` as text: in the GM's own editor, or else in the app's."""

from contextlib import suppress

from apocrypha_tui.application.setting.file import SettingFile
from apocrypha_tui.core.refusal import Refusal
from apocrypha_tui.files import unused, write_whole
from apocrypha_tui.storage.settings.house_rules import FILE, write_starting_file
from apocrypha_tui.ui.dialogs import EditFile, LineFault, TextEdit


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

    return EditFile(path, take_up, lambda: _inside(file))


def _inside(file: SettingFile) -> TextEdit:
    before = file.text or ""

    def faults(text: str) -> list[LineFault]:
        return [LineFault(fault.line, fault.cause) for fault in file.check(text).faults]

    def save(text: str) -> None:
        if file.text != before:
            # In a dot folder, it is not taken for a sync tool's conflict copy.
            write_whole(kept := unused(file.gm.campaign.notebook.folder / ".drafts" / FILE), text)
            raise Refusal(
                f"Not saved: {FILE} has been changed outside the app meanwhile. "
                f"Your text is kept as {kept}."
            )
        file.save(before, text)

    return TextEdit(FILE, before, save, faults)
