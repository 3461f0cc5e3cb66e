"""What stands under the skills and the next roll, and what a roll or wound leaves to amend."""

from apocrypha_tui.core.model import CharacterId
from apocrypha_tui.core.rolls import Roll
from apocrypha_tui.core.table import Option
from apocrypha_tui.core.text import listing
from apocrypha_tui.features.advancement.rules import Advance
from apocrypha_tui.features.party import views as party
from apocrypha_tui.features.rolls.rules.game_rolls import TOKENLESS
from apocrypha_tui.features.table.views.game_views import GameViews
from apocrypha_tui.games.aprpg.actor import AprpgAction, AprpgState
from apocrypha_tui.games.aprpg.rules.harm_and_stress import may_scar
from apocrypha_tui.games.aprpg.rules.pack import STRANGE, AprpgRules
from apocrypha_tui.games.aprpg.rules.resolution import OUTCOMES
from apocrypha_tui.games.aprpg.rules.sheet import aspect_item
from apocrypha_tui.games.aprpg.rules.state import (
    LUCKY,
    RAISED,
    Adventurer,
    AprpgTable,
    AspectKind,
    Enemy,
    may_pick,
)
from apocrypha_tui.games.aprpg.rules.tracks import is_dying
from apocrypha_tui.ui.action_names import Common
from apocrypha_tui.ui.phrases import Hint, Phrase, Span, joined, phrase, plain_text
from apocrypha_tui.ui.views import Cue, NextRoll

OPTION_EARNED = "Your attack has earned you an option."
_ASPECT_SIGNS: dict[AspectKind, str] = {"trait": "+", "flaw": "-"}


def _aspects(who: Adventurer) -> Phrase:
    return joined(phrase(_ASPECT_SIGNS[a.kind] + a.title, aspect_item(a).tone) for a in who.aspects)


def _decision(state: AprpgState, who: Adventurer) -> Phrase:
    """What a full track leaves for the GM to decide."""
    if is_dying(who, state.tracks):
        return (Hint(AprpgAction.RESOLVE, "heal them, or confirm the death"),)
    if may_scar(who, state.rules):
        return (Hint(AprpgAction.RESOLVE, "a mental Condition can become a Flaw"),)
    return ()


def _fight_order(table: AprpgTable) -> Phrase:
    if table.combat is None:
        return ()
    order = (
        phrase(f"✓{c.name}", "dim") if c.id in table.combat.acted else phrase(c.name)
        for c in table.fighters
    )
    return (Span(f"Round {table.combat.round}: ", "title"), *joined(order, Span(" → ", "dim")))


def _bought_a_level(state: AprpgState, roll: Roll) -> bool:
    """Whether a failure's Experience went into a level-up, with none gained since to replace it."""
    who = next(c for c in state.characters if c.id == roll.who)
    if roll.outcome != "failure" or TOKENLESS in roll.marks or who.xp:
        return False
    from apocrypha_tui.features.tracks.rules.corrections import CorrectNumbers

    own = [entry for entry in state.entries_since(roll.entry) if roll.who in entry.who]
    return any(e.is_a(Advance) for e in own) and not any(e.is_a(CorrectNumbers) for e in own)


def can_rise(state: AprpgState, roll: Roll) -> bool:
    return roll.outcome != "full_success" and not _bought_a_level(state, roll)


def still_hurts(state: AprpgState, wounded: CharacterId) -> bool:
    """Whether anything of a character's latest wound may be left on their sheet."""
    who, wound = next(c for c in state.characters if c.id == wounded), state.table.wound_of(wounded)
    if wound is None or wound.cancelled:
        return False
    held = {condition.id for condition in who.conditions}
    harmed = wound.harm and (who.harm or who.unstable)
    stressed = (wound.endured or wound.steadied) and who.stress
    return bool(harmed or stressed) or any(each.id in held for each in wound.conditions)


class AprpgViews(GameViews[AprpgTable, AprpgRules, Adventurer, Enemy]):
    def call(self, state: AprpgState) -> str:
        return plain_text(_fight_order(state.table))

    def about(self, state: AprpgState, option: Option) -> str:
        """Nothing is known about a fifth skill that the GM has renamed at the table."""
        renamed = option.id == STRANGE and option.name != state.rules.skills.strange.name
        return "" if renamed else state.table.skill(option.id).about

    def details(self, state: AprpgState, who: Adventurer) -> tuple[Phrase, ...]:
        sheet = party.sheet_of(state, who)
        return (
            _decision(state, who) if state.is_gm else (),
            joined(party.bonuses(sheet)),
            _aspects(who),
            *party.ailments(sheet),
        )

    def next_roll(self, state: AprpgState, who: Adventurer) -> NextRoll:
        usual, order = super().next_roll(state, who), _fight_order(state.table)
        return usual._replace(lines=(*usual.lines, order)) if order else usual

    def verdict(self, roll: Roll) -> str:
        if LUCKY in roll.marks:
            return "by Luck"
        return "raised" if RAISED in roll.marks else ""

    def amendments(self, state: AprpgState, roll: Roll) -> Phrase:
        luck = state.rules.luck
        lucky = any(c.id == roll.who and c.luck >= luck.cost for c in state.characters)
        rises = can_rise(state, roll)
        offers = {
            "pick an option": may_pick(roll),
            f"{luck.name} for a {luck.total}": lucky and rises,
            "raise with an Aspect": rises and RAISED not in roll.marks,
            f"{luck.name} on the wound": lucky and still_hurts(state, roll.who),
        }
        if possible := [offer for offer, holds in offers.items() if holds]:
            return (Hint(Common.AMEND, " · ".join(possible)),)
        return phrase(f"{OUTCOMES[roll.outcome].story.capitalize()}.", "dim")

    def still_open(self, state: AprpgState) -> Phrase:
        who, rules = state.who, state.rules
        wound = state.table.wound_of(who.id) if who else None
        if wound is None or not still_hurts(state, wound.who):
            return ()
        names = listing((held.name for held in wound.endurable), "or")
        instead = f" · {rules.stress.name} in place of {names}" if wound.endurable else ""
        return (Hint(Common.AMEND, f"{rules.luck.name} on the wound{instead}"),)

    def advice(self, state: AprpgState, who: Adventurer) -> Cue:
        if (roll := state.open_roll) and may_pick(roll):
            return Cue(OPTION_EARNED, keys_advice="e picks it.")
        wound = next((w for w in state.table.open_wounds if w.who == who.id), None)
        if wound and not wound.cancelled and not state.table.open_roll:
            keys = f"e can spend {state.rules.luck.name} on it, until your next wound."
            return Cue("You are wounded.", keys_advice=keys)
        return super().advice(state, who)

    def owed(self, state: AprpgState) -> Hint | None:
        roll = state.open_roll
        if roll and may_pick(roll):
            return Hint(Common.AMEND, f"{roll.name} has earned an option: pick it")
        return None
