"""The names of Apocrypha's own actions."""

from enum import auto

from apocrypha_tui.ui.action_names import ActionName


class Own(ActionName):
    ONE_HARDER = auto()
    ONE_EASIER = auto()
    SET_DIFFICULTY = auto()
    STRESS = auto()
    DEEP_STRESS = auto()
    FREE_STRESS = auto()
    FREE_DEEP_STRESS = auto()
    CLEAR = auto()
    RESOLVE = auto()
    FEAR = auto()
    HOPE = auto()
    REST = auto()
