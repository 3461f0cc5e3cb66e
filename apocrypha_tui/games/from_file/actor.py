"""Whoever acts at the table of a game from a file, what they see, and its own action's name."""

from enum import auto

from apocrypha_tui.features.table.menus.actor import Actor
from apocrypha_tui.features.table.views.view_state import ViewState
from apocrypha_tui.games.from_file.rules.file import GameFile
from apocrypha_tui.games.from_file.rules.state import Adversary, FileTable, Hero
from apocrypha_tui.ui.action_names import ActionName

FileActor = Actor[FileTable, GameFile, Hero, Adversary]
FileState = ViewState[FileTable, GameFile, Hero, Adversary]


class FileAction(ActionName):
    FIELDS = auto()
