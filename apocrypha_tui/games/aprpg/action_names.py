"""The names of the actions that only APRPG has."""

from enum import auto

from apocrypha_tui.ui.action_names import ActionName


class AprpgAction(ActionName):
    LUCK = auto()
    INVOKE = auto()
    FIGHT = auto()
    HARM = auto()
    STRESS = auto()
    MUCH_STRESS = auto()
    CONDITION = auto()
    CLEAR = auto()
    RESOLVE = auto()
    FIFTH_SKILL = auto()
