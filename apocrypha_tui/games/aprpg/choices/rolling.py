"""Setting up a roll or an attack."""

from apocrypha_tui.application.action_names import Common
from apocrypha_tui.application.phrases import Hint, NotYet
from apocrypha_tui.games.aprpg.rules.rolls import MOST_HARM, Attack, RollSkill
from apocrypha_tui.games.aprpg.rules.state import Adventurer
from apocrypha_tui.games.aprpg.selection import AprpgActor, attack_harm, selected_skill


def next_roll(actor: AprpgActor, who: Adventurer) -> RollSkill:
    state = actor.state
    skill, stakes = selected_skill(state, who).id, state.selection.stakes
    if state.target_id is None:
        return RollSkill(who=who.id, skill=skill, text=stakes)
    harm = state.selection.damage.get(who.id)
    return Attack(who=who.id, skill=skill, foe=state.target_id, harm=harm, text=stakes)


def _change_harm(gm: AprpgActor, step: int) -> None:
    if gm.state.target_id is None:
        raise NotYet("Only an attack deals Harm", Hint(Common.TARGET, "chooses an enemy"))
    who = gm.who
    gm.selection.damage[who.id] = max(0, min(attack_harm(gm.state, who) + step, MOST_HARM))


def more_harm(gm: AprpgActor) -> None:
    _change_harm(gm, 1)


def less_harm(gm: AprpgActor) -> None:
    _change_harm(gm, -1)
