"""What a person has selected, as the parts of an APRPG roll."""

from apocrypha_tui.core.ids import FoeId
from apocrypha_tui.features.table.menus.actor import Actor
from apocrypha_tui.features.table.views.view_state import ViewState
from apocrypha_tui.games.aprpg.rules.pack import AprpgRules, Skill
from apocrypha_tui.games.aprpg.rules.state import Adventurer, AprpgTable, Enemy

AprpgActor = Actor[AprpgTable, AprpgRules, Adventurer, Enemy]
AprpgState = ViewState[AprpgTable, AprpgRules, Adventurer, Enemy]


def selected_skill(state: AprpgState, who: Adventurer) -> Skill:
    skills = state.table.skills
    return skills[state.row(who.id, len(skills))]


def attack_harm(state: AprpgState, who: Adventurer) -> int:
    if (call := state.call) and call.damage is not None:
        return call.damage
    return state.selection.damage.get(who.id, state.rules.combat.harm)


def target_id(state: AprpgState) -> FoeId | None:
    """The enemy that the next roll attacks: the call's, or else the one that is selected."""
    call, who = state.call, state.who
    if call is None or who is None:
        return state.target_id
    # The selected target is left over from other rolls, unless it was chosen for this one.
    chosen = state.selection.own_terms == who.id
    any_blow = not state.is_gm and call.target is None and call.damage is not None
    if (chosen or any_blow) and not state.target_is_settled:
        return state.target_id
    return call.target if call.target in state.foes_in_play else None


def target_name(state: AprpgState) -> str:
    """Empty if the next roll is no attack."""
    target = target_id(state)
    return "" if target is None else state.foes_in_play[target]


def holds_bonus(state: AprpgState) -> bool:
    return state.selection.hold_bonus and state.rules.rulings.bonus_can_be_held


def next_bonus(state: AprpgState, who: Adventurer) -> int:
    """All that the next roll adds to its skill."""
    waiting = 0 if holds_bonus(state) else who.bonus(attack=target_id(state) is not None)
    return waiting + state.selection.bonus
