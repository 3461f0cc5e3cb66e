"""What a person has selected, as the parts of an APRPG roll."""

from apocrypha_tui.application.actor import Actor
from apocrypha_tui.application.view_state import ViewState
from apocrypha_tui.games.aprpg.rules.pack import AprpgRules
from apocrypha_tui.games.aprpg.rules.state import Adventurer, AprpgTable, Enemy, Skill

AprpgActor = Actor[AprpgTable, AprpgRules, Adventurer, Enemy]
AprpgState = ViewState[AprpgTable, AprpgRules, Adventurer, Enemy]


def selected_skill(state: AprpgState, who: Adventurer) -> Skill:
    skills = state.table.skills
    return skills[state.row(who.id, len(skills))]


def attack_harm(state: AprpgState, who: Adventurer) -> int:
    return state.selection.damage.get(who.id, state.rules.combat.harm)


def target_name(state: AprpgState) -> str:
    """Empty if the next roll is no attack."""
    return "" if state.target_id is None else state.foes_in_play[state.target_id]
