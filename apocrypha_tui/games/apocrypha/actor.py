"""Whoever acts at a table of Apocrypha, what they see, and the names of the game's own actions."""

from enum import auto

from apocrypha_tui.features.table.menus.actor import Actor
from apocrypha_tui.features.table.views.view_state import ViewState
from apocrypha_tui.games.apocrypha.rules.pack import ApocryphaRules
from apocrypha_tui.games.apocrypha.rules.state import (
    Adversary,
    ApocryphaTable,
    Hero,
)
from apocrypha_tui.ui.action_names import ActionName

State = ViewState[ApocryphaTable, ApocryphaRules, Hero, Adversary]
ApocryphaActor = Actor[ApocryphaTable, ApocryphaRules, Hero, Adversary]


class Own(ActionName):
    STRESS = auto()
    DEEP_STRESS = auto()
    FREE_STRESS = auto()
    FREE_DEEP_STRESS = auto()
    CLEAR = auto()
    RESOLVE = auto()
    FEAR = auto()
    HOPE = auto()
    REST = auto()
