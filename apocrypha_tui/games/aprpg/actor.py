"""Whoever acts at a table of APRPG, what they see, and the names of the game's own actions."""

from enum import auto

from apocrypha_tui.features.table.menus.actor import Actor
from apocrypha_tui.features.table.views.view_state import ViewState
from apocrypha_tui.games.aprpg.rules.pack import AprpgRules
from apocrypha_tui.games.aprpg.rules.state import Adventurer, AprpgTable, Enemy
from apocrypha_tui.ui.action_names import ActionName

AprpgActor = Actor[AprpgTable, AprpgRules, Adventurer, Enemy]
AprpgState = ViewState[AprpgTable, AprpgRules, Adventurer, Enemy]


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
