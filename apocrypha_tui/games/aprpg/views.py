"""What there is to see at an APRPG table."""

from apocrypha_tui.features.table.views.game_views import GameViews
from apocrypha_tui.games.aprpg.actor import AprpgState
from apocrypha_tui.games.aprpg.roll_views import AprpgRollViews, fight_order
from apocrypha_tui.games.aprpg.rules.pack import AprpgRules
from apocrypha_tui.games.aprpg.rules.state import Adventurer, AprpgTable, Enemy
from apocrypha_tui.ui.phrases import plain_text


class AprpgViews(GameViews[AprpgTable, AprpgRules, Adventurer, Enemy]):
    rolls = AprpgRollViews()

    def call(self, state: AprpgState) -> str:
        return plain_text(fight_order(state.table))
