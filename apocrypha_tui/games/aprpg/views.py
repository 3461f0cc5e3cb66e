"""What there is to see at an APRPG table."""

from apocrypha_tui.features.rolls.views.set_up import target_id
from apocrypha_tui.features.table.views.game_views import GameViews
from apocrypha_tui.games.aprpg.roll_views import AprpgRollViews, fight_order
from apocrypha_tui.games.aprpg.rules.pack import AprpgRules
from apocrypha_tui.games.aprpg.rules.state import (
    Adventurer,
    AprpgTable,
    Enemy,
)
from apocrypha_tui.games.aprpg.selection import AprpgState
from apocrypha_tui.ui.phrases import plain_text
from apocrypha_tui.ui.views import (
    Cue,
)


class AprpgViews(GameViews[AprpgTable, AprpgRules, Adventurer, Enemy]):
    rolls = AprpgRollViews()

    # For the players

    def advice(self, state: AprpgState, who: Adventurer) -> Cue:
        wound = next((w for w in state.table.open_wounds if w.who == who.id), None)
        if wound and not wound.cancelled and not state.table.open_roll:
            keys = f"e can spend {state.rules.luck.name} on it, until your next wound."
            return Cue("You are wounded.", keys_advice=keys)
        free = state.foes_in_play and not state.target_is_settled
        if (foe := target_id(state)) is not None:
            keys = f"↑↓ chooses a skill, and r attacks {state.foes_in_play[foe]}."
            keys += " t changes that." if free else ""
        elif free:
            keys = "↑↓ chooses a skill, and r rolls. t chooses an enemy to attack."
        else:
            keys = "↑↓ chooses a skill, and r rolls."
        return Cue("", keys_advice=keys)

    def call(self, state: AprpgState) -> str:
        return plain_text(fight_order(state.table))
