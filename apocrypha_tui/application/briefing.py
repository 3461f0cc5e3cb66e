"""The briefing, from the files."""

from apocrypha_tui.features.story.menus.briefing import as_text
from apocrypha_tui.features.story.views.briefing import briefing
from apocrypha_tui.storage.campaign import local_time
from apocrypha_tui.storage.folder import Folder


def briefing_text(folder: Folder) -> str:
    """From the files, with no lock."""
    return as_text(folder, briefing(folder, folder.journal(), folder.notebook(), local_time()))
