"""Setting up a roll or an attack, and calling for them."""

from apocrypha_tui.core.ids import CharacterId, PartId
from apocrypha_tui.core.model import replace
from apocrypha_tui.features.table.menus.game_choices import CallForm
from apocrypha_tui.games.aprpg.menus.picking import Picker
from apocrypha_tui.games.aprpg.rules.calls import CallForRolls
from apocrypha_tui.games.aprpg.rules.rolls import MOST_HARM, Attack, RollSkill
from apocrypha_tui.games.aprpg.rules.state import Adventurer
from apocrypha_tui.games.aprpg.selection import (
    AprpgActor,
    attack_harm,
    holds_bonus,
    selected_skill,
    target_id,
)
from apocrypha_tui.ui.action_names import Common
from apocrypha_tui.ui.dialogs import Step
from apocrypha_tui.ui.events import Changed
from apocrypha_tui.ui.fields import Answers, Field
from apocrypha_tui.ui.phrases import Hint, NotYet


def next_roll(actor: AprpgActor, who: Adventurer) -> RollSkill:
    state = actor.state
    roll = RollSkill(
        who=who.id,
        skill=selected_skill(state, who).id,
        tokenless=state.selection.tokenless,
        hold=holds_bonus(state),
        text=state.selection.stakes,
    )
    if (target := target_id(state)) is None:
        return roll
    # A player's is left to the rule, since the GM may change it while they type their dice.
    harm = attack_harm(state, who) if actor.is_gm else None
    return replace(Attack.model_validate({**dict(roll), "foe": target}), harm=harm)


def call(gm: AprpgActor) -> Step:
    """Declare what is set up, for whoever rolls from a seat."""
    foe = gm.state.target_id
    harm = None if foe is None else gm.selection.damage.get(gm.who.id)
    return gm.send(CallForRolls(harm=harm, foe=foe, text=gm.selection.stakes))


def call_form(gm: AprpgActor) -> CallForm:
    state, track = gm.state, gm.rules.harm.name
    skills = {skill.id: skill.name for skill in state.table.skills}
    skill = Picker("Skill", skills, None, "What do they roll with?", none="their choice")
    target = Picker("Target", state.foes_in_play, state.target_id, "Whom do they attack?", "none")
    harm = Field(
        track,
        question="What does each blow deal? Empty leaves it as it is set for each.",
        when=lambda answers: target.chosen(answers) is not None,
    )

    def build(who: tuple[CharacterId, ...], answers: Answers) -> CallForRolls:
        return CallForRolls(
            who=who,
            skill=skill.chosen(answers) or PartId(""),
            foe=target.chosen(answers),
            harm=answers.number(harm, f"the {track}", 0, MOST_HARM) if answers[harm] else None,
        )

    return CallForm([skill.field, *([target.field, harm] if state.foes_in_play else [])], build)


def _change_harm(gm: AprpgActor, step: int) -> None:
    track, call = gm.rules.harm.name, gm.state.call
    if target_id(gm.state) is None:
        raise NotYet(f"Only an attack deals {track}", Hint(Common.TARGET, "chooses an enemy"))
    if call and call.damage is not None:
        raise NotYet(f"The call sets the {track}", Hint(Common.CALL_FOR_ROLLS, "makes another"))
    who = gm.who
    gm.selection.damage[who.id] = max(0, min(attack_harm(gm.state, who) + step, MOST_HARM))
    gm.shared_events.publish(Changed())


def more_harm(gm: AprpgActor) -> None:
    _change_harm(gm, 1)


def less_harm(gm: AprpgActor) -> None:
    _change_harm(gm, -1)
