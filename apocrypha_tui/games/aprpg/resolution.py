"""How a roll and its wound land. Every amendment comes back through here, from before the roll."""

from apocrypha_tui.engine.commands.foes import settle_change
from apocrypha_tui.engine.names import require_unused
from apocrypha_tui.engine.table import Roll
from apocrypha_tui.games.aprpg.amendments import say_what_changed
from apocrypha_tui.games.aprpg.odds import outcome_of
from apocrypha_tui.games.aprpg.state import (
    Adventurer,
    AprpgTable,
    Condition,
    Enemy,
    Play,
    Wound,
    picked,
)
from apocrypha_tui.games.aprpg.tracks import (
    gain_experience,
    mark_harm,
    mark_stress,
    offer_scar,
    spend_luck,
)


def resolve(turn: Play, roll: Roll, left: AprpgTable | None = None) -> None:
    """Apply a roll to the table as it was before it. `left` holds the result that it replaces."""
    turn.roll = roll
    if left is None:
        _apply(turn, roll, None)
    else:
        with turn.quietly():
            _apply(turn, roll, left.wound)
        say_what_changed(turn, left)
    first = left.last_roll if left else None
    if (option := _option(roll)) and (first is None or option != _option(first)):
        turn.say(option)


def _option(roll: Roll) -> str:
    """What there is to say about the combat option, where no number shows it."""
    if not roll.target or roll.outcome != "full_success":
        return ""
    said = {"": "an option is theirs to pick", "force": f"{roll.target} is forced into position"}
    return said.get(picked(roll)[0], "")


def _apply(turn: Play, roll: Roll, earlier: Wound | None) -> None:
    who, rules = turn.by_id(roll.who), turn.rules
    if bonus := who.bonus(attack=bool(roll.target)):
        turn.say(f"the waiting +{bonus} is used")
        turn.put(who, next_roll=0, next_attack=0 if roll.target else who.next_attack)
    if "luck" in roll.marks:
        spend_luck(turn, who, "a roll")
    raised_failure = "raise" in roll.marks and outcome_of(rules.dice, roll.total) == "failure"
    if roll.outcome == "failure" or (
        raised_failure and rules.rulings.raised_failure_gives_experience
    ):
        gain_experience(turn, who, rules.experience.failure, "Experience")
    turn.update(wound=None)
    if roll.target:
        _exchange_harm(turn, roll, earlier)
    mark_acted(turn, who)


def _exchange_harm(turn: Play, roll: Roll, earlier: Wound | None) -> None:
    who, foe, combat = turn.by_id(roll.who), turn.foe_named(roll.target), turn.rules.combat
    full = roll.outcome == "full_success"
    pick, whom = picked(roll) if full else ("", "")
    if roll.outcome != "failure":
        harm_enemy(turn, foe, roll.harm + (combat.vicious if pick == "vicious" else 0))
    dealt = foe.deals if not full or turn.rules.rulings.full_success_takes_harm else 0
    dealt = max(dealt - (combat.guard if pick == "guard" else 0), 0)
    if dealt:
        turn.say(f"hit back for {dealt}")
        suffer(turn, (earlier or Wound(who=who.id)).replace(harm=dealt))
    if pick == "advantage":
        turn.put(who, next_attack=turn.by_id(who.id).next_attack + combat.advantage)
    elif pick == "reveal":
        ally = turn.by_id(int(whom))
        turn.put(ally, next_roll=ally.next_roll + combat.reveal)


def harm_enemy(turn: Play, foe: Enemy, amount: int) -> None:
    now = turn.put_foe(foe, harm=max(foe.harm + amount, 0))
    seen = f"{foe.name} {'takes' if amount >= 0 else 'heals'} {abs(now.harm - foe.harm)} Harm"
    line = f"{seen} ({now.harm}/{now.takes})"
    if now.status == "waiting":
        turn.whisper(line)
    else:
        turn.say(line, players=seen)
    settle_change(turn, foe, now)


def suffer(turn: Play, wound: Wound) -> None:
    who = turn.about(turn.by_id(wound.who))
    turn.update(wound=wound)
    if wound.cancelled:
        spend_luck(turn, who, "a wound")
        return
    stress = wound.endured
    if wound.harm:
        hurt = mark_harm(turn, who, wound.harm)
        if hurt.harm > turn.rules.harm.unstable_above and not who.unstable:
            stress += wound.steadied
            if not wound.steadied:
                turn.put(who, unstable=True)
                turn.say(f"{who.name} is UNSTABLE")
                turn.highlight(f"{who.name} was left Unstable")
    for condition in wound.conditions:
        take_condition(turn, who, condition)
    if stress:
        mark_stress(turn, who, stress)


def take_condition(turn: Play, who: Adventurer, condition: Condition) -> None:
    held = turn.by_id(who.id).conditions
    require_unused(condition.name, "a Condition", held)
    turn.put(who, conditions=(*held, condition))
    turn.say(f"{who.name} takes the Condition {condition.name}")
    turn.say(f"{condition.kind}, severity {condition.severity}")
    if condition.kind == "mental":
        offer_scar(turn, turn.by_id(who.id))


def mark_acted(turn: Play, who: Adventurer) -> None:
    combat = turn.table.combat
    if combat is None:
        return
    acted = tuple(dict.fromkeys((*combat.acted, who.id)))
    if all(fighter.id in acted for fighter in turn.party):
        turn.update(combat=combat.replace(acted=(), round=combat.round + 1))
        turn.say(f"everyone has acted: round {combat.round + 1}")
    else:
        turn.update(combat=combat.replace(acted=acted))
