"""The outcomes, and what a roll and its wound do. An amendment applies them all again."""

from apocrypha_tui.core.grammar.names import require_unused
from apocrypha_tui.core.model import CharacterId, replace
from apocrypha_tui.core.rolls import Outcome, Roll
from apocrypha_tui.features.adversaries.rules.hurting import hurt_foe
from apocrypha_tui.features.moves.rules.effects import effects_of
from apocrypha_tui.features.rolls.rules.game_rolls import HELD, TOKENLESS
from apocrypha_tui.features.rolls.rules.scoring import Band, score_by
from apocrypha_tui.games.aprpg.rules.harm_and_stress import (
    mark,
    offer_scar,
)
from apocrypha_tui.games.aprpg.rules.pack import AprpgRules
from apocrypha_tui.games.aprpg.rules.state import (
    LUCKY,
    RAISED,
    WOUND,
    Adventurer,
    AprpgTable,
    Condition,
    Context,
    Wound,
    may_pick,
    picked,
)
from apocrypha_tui.games.aprpg.rules.tracks import UNSTABLE

OUTCOMES = {
    "full_success": Outcome("FULL SUCCESS", "good", True, "the best they can do"),
    "mixed_success": Outcome("MIXED SUCCESS", "mixed", True, "it works, with a drawback"),
    "failure": Outcome("FAILURE", "bad", False, "it fails, and they learn from it"),
}


def bands(rules: AprpgRules) -> tuple[Band, ...]:
    full, mixed = rules.dice.full_success, rules.dice.mixed_success
    return Band("full_success", full), Band("mixed_success", mixed), Band("failure")


def outcome_of(rules: AprpgRules, total: int) -> str:
    return score_by(bands(rules), total).outcome


def one_tier_up(outcome: str) -> str:
    return "mixed_success" if outcome == "failure" else "full_success"


def say_options(context: Context, roll: Roll, first: Roll | None) -> None:
    """Nothing is said that held for the `first` result already."""
    if may_pick(roll) and not (first and may_pick(first)):
        context.say("it earns a combat option")
    elif _forces(roll) and not (first and _forces(first)):
        context.say(f"{roll.target} is forced into position")


def _forces(roll: Roll) -> bool:
    return roll.outcome == "full_success" and picked(roll) == "force"


def bonus_used(table: AprpgTable, who: Adventurer, roll: Roll) -> int:
    """How much of what waits for a character, at the table before a roll, is in its modifier.

    A +1 that a late amendment has put before the roll is not, so it waits for the next.
    """
    if HELD in roll.marks:
        return 0
    waiting = who.bonus(attack=bool(roll.target))
    skill = next((skill for skill in table.skills if skill.id == roll.option), None)
    if skill is None:
        return waiting
    return max(0, min(waiting, roll.modifier - roll.bonus - who.value_of(skill)))


def apply_roll(context: Context, roll: Roll, earlier: Wound | None) -> None:
    """`earlier` is the wound of the result that this one replaces."""
    who, rules = context.sheet(roll.who), context.rules
    if used := bonus_used(context.table, who, roll):
        context.say(f"the waiting +{used} is used")
        own = min(used, who.next_attack) if roll.target else 0
        left = who.next_roll - (used - own)
        context.put(replace(who, next_roll=left, next_attack=who.next_attack - own))
    elif held := who.bonus(attack=bool(roll.target)):
        context.say(f"the waiting +{held} is held back")
    if LUCKY in roll.marks:
        spend_luck(context, roll.who, "a roll")
    raised_failure = RAISED in roll.marks and outcome_of(rules, roll.total) == "failure"
    teaches = roll.outcome == "failure" or (
        raised_failure and rules.rulings.raised_failure_gives_experience
    )
    if teaches and TOKENLESS not in roll.marks:
        context.add("xp", rules.experience.failure, roll.who)
    harm = _exchange_harm(context, roll) if roll.target else 0
    if harm := harm + effects_of(context, roll).marks.get("harm", 0):
        suffer(context, replace(earlier or Wound(who=roll.who), harm=harm))
    mark_acted(context, roll.who)


def _exchange_harm(context: Context, roll: Roll) -> int:
    """Returns the Harm that the roller takes."""
    foe, combat = context.target_of(roll), context.rules.combat
    full = roll.outcome == "full_success"
    option = picked(roll) if full else None
    # After an amendment of an earlier roll, its target may be down already.
    if roll.outcome != "failure" and foe.status != "defeated":
        hurt_foe(context, foe, roll.harm + (combat.vicious if option == "vicious" else 0))
    dealt = foe.deals if not full or context.rules.rulings.full_success_takes_harm else 0
    dealt = max(dealt - (combat.guard if option == "guard" else 0), 0)
    if dealt:
        context.say(f"hit back for {dealt}")
    if option == "advantage":
        who = context.sheet(roll.who)
        context.put(replace(who, next_attack=who.next_attack + combat.advantage))
    elif option == "reveal" and roll.ally is not None:
        ally = context.sheet(roll.ally)
        context.put(replace(ally, next_roll=ally.next_roll + combat.reveal))
    return dealt


def suffer(context: Context, wound: Wound) -> None:
    was = context.anyone(wound.who)
    context.opened(wound.who, WOUND)
    context.table = context.table.with_wound(wound)
    if wound.cancelled:
        spend_luck(context, wound.who, "a wound")
        return
    stress = wound.endured
    if wound.harm:
        hurt = mark(context, "harm", wound.harm, wound.who)
        if hurt.harm > context.rules.harm.unstable_above and not was.unstable:
            stress += wound.steadied
            if not wound.steadied:
                context.put(replace(hurt, unstable=True))
                context.alert(UNSTABLE.alert(hurt.name))
                context.highlight(hurt.name, "was left Unstable")
    for condition in wound.conditions:
        take_condition(context, wound.who, condition)
    if stress:
        context.add("stress", stress, wound.who)


def take_condition(context: Context, who: CharacterId, condition: Condition) -> None:
    was = context.sheet(who)
    require_unused(condition.name, "a Condition", was.conditions)
    now = context.put(replace(was, conditions=(*was.conditions, condition)))
    context.say(f"{now.name} takes the Condition {condition.name}")
    context.say(f"{condition.kind}, severity {condition.severity}")
    if condition.kind == "mental":
        offer_scar(context, now)


def mark_acted(context: Context, who: CharacterId) -> None:
    combat = context.table.combat
    if combat is None:
        return
    combat = replace(combat, acted=tuple(dict.fromkeys((*combat.acted, who))))
    if all(fighter.id in combat.acted for fighter in context.party):
        combat = replace(combat, acted=(), round=combat.round + 1)
        context.say(f"everyone has acted: round {combat.round}")
    context.table = replace(context.table, combat=combat)


def spend_luck(context: Context, who: CharacterId, on: str) -> None:
    luck = context.rules.luck
    context.highlight(context.sheet(who).name, f"spent {luck.name} on {on}")
    context.pay("luck", luck.cost, f"Changing {on}", who)


def add_to_track(context: Context, track: str, amount: int, who: CharacterId | None) -> None:
    """Harm is a wound, which its character can amend."""
    if who is None:
        context.mark(track, amount)
    elif track == "harm" and amount > 0:
        if context.flow == "closes":
            context.flow = "opens"
        suffer(context, Wound(who=who, harm=amount))
    else:
        mark(context, track, amount, who)
