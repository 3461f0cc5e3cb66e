"""Upgrading `campaign.toml`, so that earlier releases refuse the campaign as a whole."""

from apocrypha_tui.core.refusal import Refusal
from apocrypha_tui.files import read_bytes
from apocrypha_tui.storage.folder import MANIFEST, Folder
from apocrypha_tui.storage.upgrade.files import keep_original
from apocrypha_tui.storage.upgrade.formats import FORMAT


def upgrade_manifest(opened: Folder) -> str:
    """Returns what to tell the GM, if it was in an earlier format."""
    try:
        # It may have been renamed since it was opened.
        folder = opened.read_again()
        version = folder.manifest_format()
    except Refusal:
        # A manifest that was damaged during play is for `check` to report.
        return ""
    if version == FORMAT:
        return ""
    path = folder.path / MANIFEST
    backup = keep_original(path, read_bytes(path), version)
    folder.write_manifest()
    return (
        f"{folder.name} is now saved in format {FORMAT}. "
        f"Its files as they were are in {backup.parent}."
    )
