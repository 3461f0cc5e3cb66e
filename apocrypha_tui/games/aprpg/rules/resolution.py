"""How a roll and its wound land. Every amendment comes back through here, from before the roll."""

from apocrypha_tui.engine.commands.foes import settle_change
from apocrypha_tui.engine.names import require_unused
from apocrypha_tui.engine.table import Roll
from apocrypha_tui.games.aprpg.rules.amendments import say_what_changed
from apocrypha_tui.games.aprpg.rules.odds import outcome_of
from apocrypha_tui.games.aprpg.rules.state import (
    Adventurer,
    AprpgTable,
    Condition,
    Enemy,
    Play,
    Wound,
    picked,
)
from apocrypha_tui.games.aprpg.rules.tracks import (
    gain_experience,
    mark_harm,
    mark_stress,
    offer_scar,
    spend_luck,
)


def resolve(context: Context, roll: Roll, left: AprpgTable | None = None) -> None:
    """Apply a roll to the table as it was before it. `left` holds the result that it replaces."""
    context.roll = roll
    if left is None:
        _apply(context, roll, None)
    else:
        with context.quietly():
            _apply(context, roll, left.wound)
        say_what_changed(context, left)
    first = left.last_roll if left else None
    if (option := _option(roll)) and (first is None or option != _option(first)):
        context.say(option)


def _option(roll: Roll) -> str:
    """What there is to say about the combat option, where no number shows it."""
    if not roll.target or roll.outcome != "full_success":
        return ""
    said = {"": "an option is theirs to pick", "force": f"{roll.target} is forced into position"}
    return said.get(picked(roll)[0], "")


def _apply(context: Context, roll: Roll, earlier: Wound | None) -> None:
    who, rules = context.by_id(roll.who), context.rules
    if bonus := who.bonus(attack=bool(roll.target)):
        context.say(f"the waiting +{bonus} is used")
        context.put(who, next_roll=0, next_attack=0 if roll.target else who.next_attack)
    if "luck" in roll.marks:
        spend_luck(context, who, "a roll")
    raised_failure = "raise" in roll.marks and outcome_of(rules.dice, roll.total) == "failure"
    if roll.outcome == "failure" or (
        raised_failure and rules.rulings.raised_failure_gives_experience
    ):
        gain_experience(context, who, rules.experience.failure, "Experience")
    context.update(wound=None)
    if roll.target:
        _exchange_harm(context, roll, earlier)
    mark_acted(context, who)


def _exchange_harm(context: Context, roll: Roll, earlier: Wound | None) -> None:
    who, foe, combat = context.by_id(roll.who), context.foe_named(roll.target), context.rules.combat
    full = roll.outcome == "full_success"
    pick, whom = picked(roll) if full else ("", "")
    if roll.outcome != "failure":
        harm_enemy(context, foe, roll.harm + (combat.vicious if pick == "vicious" else 0))
    dealt = foe.deals if not full or context.rules.rulings.full_success_takes_harm else 0
    dealt = max(dealt - (combat.guard if pick == "guard" else 0), 0)
    if dealt:
        context.say(f"hit back for {dealt}")
        suffer(context, (earlier or Wound(who=who.id)).replace(harm=dealt))
    if pick == "advantage":
        context.put(who, next_attack=context.by_id(who.id).next_attack + combat.advantage)
    elif pick == "reveal":
        ally = context.by_id(int(whom))
        context.put(ally, next_roll=ally.next_roll + combat.reveal)


def harm_enemy(context: Context, foe: Enemy, amount: int) -> None:
    now = context.put_foe(foe, harm=max(foe.harm + amount, 0))
    seen = f"{foe.name} {'takes' if amount >= 0 else 'heals'} {abs(now.harm - foe.harm)} Harm"
    line = f"{seen} ({now.harm}/{now.takes})"
    if now.status == "waiting":
        context.say_to_gm(line)
    else:
        context.say(line, players=seen)
    settle_change(context, foe, now)


def suffer(context: Context, wound: Wound) -> None:
    who = context.about(context.by_id(wound.who))
    context.update(wound=wound)
    if wound.cancelled:
        spend_luck(context, who, "a wound")
        return
    stress = wound.endured
    if wound.harm:
        hurt = mark_harm(context, who, wound.harm)
        if hurt.harm > context.rules.harm.unstable_above and not who.unstable:
            stress += wound.steadied
            if not wound.steadied:
                context.put(who, unstable=True)
                context.say(f"{who.name} is UNSTABLE")
                context.highlight(f"{who.name} was left Unstable")
    for condition in wound.conditions:
        take_condition(context, who, condition)
    if stress:
        mark_stress(context, who, stress)


def take_condition(context: Context, who: Adventurer, condition: Condition) -> None:
    held = context.by_id(who.id).conditions
    require_unused(condition.name, "a Condition", held)
    context.put(who, conditions=(*held, condition))
    context.say(f"{who.name} takes the Condition {condition.name}")
    context.say(f"{condition.kind}, severity {condition.severity}")
    if condition.kind == "mental":
        offer_scar(context, context.by_id(who.id))


def mark_acted(context: Context, who: Adventurer) -> None:
    combat = context.table.combat
    if combat is None:
        return
    acted = tuple(dict.fromkeys((*combat.acted, who.id)))
    if all(fighter.id in acted for fighter in context.party):
        context.update(combat=combat.replace(acted=(), round=combat.round + 1))
        context.say(f"everyone has acted: round {combat.round + 1}")
    else:
        context.update(combat=combat.replace(acted=acted))
