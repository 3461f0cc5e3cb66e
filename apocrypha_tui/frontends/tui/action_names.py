"""The names of the actions that only a terminal has."""

from enum import auto

from apocrypha_tui.ui.action_names import ActionName


class ScreenAction(ActionName):
    SCROLL_BACK = auto()
    SCROLL_ON = auto()
    SEARCH = auto()
    FULL_LOG = auto()
    STATISTICS = auto()
    NOTEBOOK = auto()
    REVEAL = auto()
    PALETTE = auto()
    SHOW_HELP = auto()
    NEXT_PANE = auto()
    NEXT_THEME = auto()
    LEAVE = auto()
    OPEN_SEATS = auto()
    CAMPAIGNS = auto()
    BIG_SCREEN = auto()
    PLAIN_GLYPHS = auto()
