"""What there is to see at an APRPG table."""

from apocrypha_tui.core.ids import CharacterId
from apocrypha_tui.core.rolls import Roll
from apocrypha_tui.core.text import listing
from apocrypha_tui.features.party import views as party
from apocrypha_tui.features.rolls.state import Call
from apocrypha_tui.features.table.views.game_views import DieKind, GameViews
from apocrypha_tui.games.aprpg.action_names import AprpgAction
from apocrypha_tui.games.aprpg.rules.calls import call_terms
from apocrypha_tui.games.aprpg.rules.odds import OUTCOMES, odds
from apocrypha_tui.games.aprpg.rules.pack import STRANGE, AprpgRules
from apocrypha_tui.games.aprpg.rules.sheet import aspect_item
from apocrypha_tui.games.aprpg.rules.state import (
    LUCKY,
    RAISED,
    TOKENLESS,
    Adventurer,
    AprpgTable,
    AspectKind,
    Enemy,
    may_pick,
)
from apocrypha_tui.games.aprpg.selection import (
    AprpgState,
    attack_harm,
    holds_bonus,
    next_bonus,
    selected_skill,
    target_name,
)
from apocrypha_tui.ui.action_names import Common
from apocrypha_tui.ui.phrases import Hint, Phrase, Span, joined, percent, phrase, plain_text
from apocrypha_tui.ui.views import (
    Column,
    Cue,
    Grid,
    GridRow,
    Meter,
    NextRoll,
    Stepper,
)

_SHORT_OUTCOMES = {"full_success": "full", "mixed_success": "mixed", "failure": "failure"}
_COLUMNS = (Column("mod"), Column("full"), Column("mixed"), Column("fail"))
_ASPECT_SIGNS: dict[AspectKind, str] = {"trait": "+", "flaw": "-"}


def _aspects(who: Adventurer) -> Phrase:
    return joined(phrase(_ASPECT_SIGNS[a.kind] + a.title, aspect_item(a).tone) for a in who.aspects)


def _decision(who: Adventurer, rules: AprpgRules) -> Phrase:
    """What a full track leaves for the GM to decide."""
    if who.dying(rules):
        return (Hint(AprpgAction.RESOLVE, "heal them, or confirm the death"),)
    if who.stress >= rules.stress.boxes and any(c.kind == "mental" for c in who.conditions):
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
    own = [entry.kind for entry in state.entries_since(roll.entry) if roll.who in entry.who]
    return "advance" in own and "correct" not in own


def _still_hurts(state: AprpgState, wounded: CharacterId) -> bool:
    """Whether anything of a character's latest wound may be left on their sheet."""
    who, wound = next(c for c in state.characters if c.id == wounded), state.table.wound_of(wounded)
    if wound is None or wound.cancelled:
        return False
    held = {condition.id for condition in who.conditions}
    harmed = wound.harm and (who.harm or who.unstable)
    stressed = (wound.endured or wound.steadied) and who.stress
    return bool(harmed or stressed) or any(each.id in held for each in wound.conditions)


class AprpgViews(GameViews[AprpgTable, AprpgRules, Adventurer, Enemy]):
    foes_title = "Enemies"

    # Characters

    def grid(self, state: AprpgState, who: Adventurer) -> Grid:
        rows, bonus = [], next_bonus(state, who)
        for skill in state.table.skills:
            value = who.value_of(skill)
            chances = odds(state.rules.dice, value + bonus).values()
            cells = (Span(f"{value:+d}", bold=True), *(Span(percent(p), "dim") for p in chances))
            knack = skill.id == STRANGE and skill.name != state.rules.skills.strange.name
            about = "" if knack else skill.about
            rows.append(GridRow(skill.name, cells, about))
        sheet = party.sheet_of(state, who)
        details = (
            _decision(who, state.rules) if state.is_gm else (),
            joined(party.bonuses(sheet)),
            _aspects(who),
            *party.ailments(sheet),
        )
        return Grid("Skills", _COLUMNS, tuple(rows), tuple(line for line in details if line))

    # Rolls

    def dice(self, rules: AprpgRules) -> tuple[DieKind, ...]:
        return DieKind("", rules.dice.sides), DieKind("", rules.dice.sides)

    def next_roll(self, state: AprpgState, who: Adventurer) -> NextRoll:
        skill, target = selected_skill(state, who), target_name(state)
        value, bonus = who.value_of(skill), who.bonus(attack=bool(target))
        using = phrase(f"{skill.name} {value:+d}", bold=True)
        if bonus and holds_bonus(state):
            using += phrase(f" +{bonus} held back", "dim")
        elif bonus:
            using += phrase(f" +{bonus} waiting", "resource")
        setup: list[Phrase | Stepper] = [
            phrase(who.name, bold=True),
            using,
            phrase(f"attacks {target}", "bad") if target else state.untargeted,
        ]
        if target:
            blow = f"{attack_harm(state, who)} {state.rules.harm.name}"
            setup.append(Stepper(blow) if state.is_gm else phrase(blow))
        if state.adjustment:
            setup.insert(2, state.adjustment)
        lines: list[Phrase] = []
        if stakes := state.selection.stakes or (state.call and state.call.stakes):
            lines.append((Span("Stakes: ", "dim"), Span(stakes, italic=True)))
        if order := _fight_order(state.table):
            lines.append(order)
        chances = odds(state.rules.dice, value + next_bonus(state, who)).items()
        caption = joined(
            phrase(f"{_SHORT_OUTCOMES[name]} {percent(chance)}", OUTCOMES[name].tone)
            for name, chance in chances
        )
        drawn = tuple((OUTCOMES[name], chance) for name, chance in chances)
        return NextRoll(tuple(setup), tuple(lines), caption, drawn)

    def arithmetic(self, roll: Roll) -> str:
        faces, thrown = " + ".join(map(str, roll.dice)), sum(roll.dice) + roll.modifier
        lucky = f", Luck makes it {roll.total}" if LUCKY in roll.marks else ""
        return f"{faces} {roll.modifier:+d} = {thrown}{lucky}"

    def verdict(self, roll: Roll) -> str:
        if LUCKY in roll.marks:
            return "by Luck"
        return "raised" if RAISED in roll.marks else ""

    def amendments(self, state: AprpgState, roll: Roll) -> Phrase:
        luck = state.rules.luck
        lucky = any(c.id == roll.who and c.luck >= luck.cost for c in state.characters)
        can_rise = roll.outcome != "full_success" and not _bought_a_level(state, roll)
        offers = {
            "pick an option": may_pick(roll),
            f"{luck.name} for a {luck.total}": lucky and can_rise,
            "raise with an Aspect": can_rise and RAISED not in roll.marks,
            f"{luck.name} on the wound": lucky and _still_hurts(state, roll.who),
        }
        if possible := [offer for offer, holds in offers.items() if holds]:
            return (Hint(Common.AMEND, " · ".join(possible)),)
        return phrase(f"{OUTCOMES[roll.outcome].story.capitalize()}.", "dim")

    def still_open(self, state: AprpgState) -> Phrase:
        who, rules = state.who, state.rules
        wound = state.table.wound_of(who.id) if who else None
        if wound is None or not _still_hurts(state, wound.who):
            return ()
        names = listing((held.name for held in wound.endurable), "or")
        instead = f" · {rules.stress.name} in place of {names}" if wound.endurable else ""
        return (Hint(Common.AMEND, f"{rules.luck.name} on the wound{instead}"),)

    def call_terms(self, state: AprpgState, call: Call) -> str:
        target = "" if call.target is None else state.foes_in_play.get(call.target, "")
        return call_terms(state.table, state.rules, call, target)

    def owed(self, state: AprpgState) -> Hint | None:
        roll = state.open_roll
        if roll and may_pick(roll):
            return Hint(Common.AMEND, f"{roll.name} has earned an option: pick it")
        return None

    # Enemies, for the GM

    def foe_meter(self, foe: Enemy) -> Meter:
        return Meter("Harm", foe.marked, foe.takes, "bad")

    def foe_figures(self, foe: Enemy) -> str:
        return f"deals {foe.deals}"

    # For the players

    def advice(self, state: AprpgState, who: Adventurer) -> Cue:
        wound = next((w for w in state.table.open_wounds if w.who == who.id), None)
        if wound and not wound.cancelled and not state.table.open_roll:
            keys = f"e can spend {state.rules.luck.name} on it, until your next wound."
            return Cue("You are wounded.", keys_advice=keys)
        free = state.foes_in_play and not state.target_is_settled
        if target := target_name(state):
            keys = f"↑↓ chooses a skill, and r attacks {target}."
            keys += " t changes that." if free else ""
        elif free:
            keys = "↑↓ chooses a skill, and r rolls. t chooses an enemy to attack."
        else:
            keys = "↑↓ chooses a skill, and r rolls."
        return Cue("", keys_advice=keys)

    def call(self, state: AprpgState) -> str:
        return plain_text(_fight_order(state.table))
