"""Whoever acts, and what they see, at an APRPG table."""

from apocrypha_tui.features.table.menus.actor import Actor
from apocrypha_tui.features.table.views.view_state import ViewState
from apocrypha_tui.games.aprpg.rules.pack import AprpgRules
from apocrypha_tui.games.aprpg.rules.state import Adventurer, AprpgTable, Enemy

AprpgActor = Actor[AprpgTable, AprpgRules, Adventurer, Enemy]
AprpgState = ViewState[AprpgTable, AprpgRules, Adventurer, Enemy]
