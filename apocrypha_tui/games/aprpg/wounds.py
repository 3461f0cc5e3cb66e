"""Wounds and Conditions.

A wound is some Harm and the Conditions given straight after it. Like a roll, it stays open to
Luck, and to Stress in place of a Condition, until the next rules command.
"""

from apocrypha_tui.engine.args import Args
from apocrypha_tui.engine.names import require_unused, swap
from apocrypha_tui.engine.refusal import Refusal
from apocrypha_tui.engine.rulebook import Rulebook
from apocrypha_tui.games.aprpg.amendments import say_what_changed
from apocrypha_tui.games.aprpg.resolution import resolve, suffer, take_condition
from apocrypha_tui.games.aprpg.state import Adventurer, Aspect, Condition, Play, Wound

book = Rulebook("Wounds and minds")


def condition_of(args: Args, who: Adventurer) -> Condition:
    return args.pick(f"Condition of {who.name}", who.conditions)


def _open_wound(turn: Play, who: Adventurer) -> Wound | None:
    wound = turn.table.open_wound
    return wound if wound and wound.who == who.id and not wound.cancelled else None


def _amend(turn: Play, wound: Wound, action: str) -> None:
    roll = turn.table.last_roll
    if turn.seen is not None and (turn.table.open_since or 0) > turn.seen:
        raise Refusal("Too late: a new wound has only just come in. Look, then try again.")
    left = turn.rewind().replace(wound=wound)
    turn.say(f"{turn.by_id(wound.who).name} {action}")
    if roll and roll.entry == left.open_since and not roll.final:
        resolve(turn, roll, left)
    else:
        with turn.quietly():
            suffer(turn, wound)
        say_what_changed(turn, left)


def cancel_wound(turn: Play, who: Adventurer) -> None:
    wound = _open_wound(turn, who)
    if wound is None:
        raise Refusal(f"{who.name} has no open wound: Luck cancels one only until the next action.")
    _amend(turn, wound.replace(cancelled=True), "spends Luck on the wound")
    if turn.by_id(who.id).replace(luck=who.luck) == who:
        raise Refusal(f"That wound changed nothing on {who.name}'s sheet: keep the point.")


@book.rule("harm WHO N", "harm {pc} 2 -- The stairs give way.")
def harm(turn: Play, args: Args) -> None:
    """Wound a character."""
    who, amount = turn.character(args), args.number("the Harm", 1, 99)
    turn.flow = "opens"
    turn.say(f"{who.name} takes {amount} Harm")
    suffer(turn, Wound(who=who.id, harm=amount))


@book.rule("strike FOE WHO", "strike {foe} {pc} -- She turned her back.")
def strike(turn: Play, args: Args) -> None:
    """An enemy that was given an opening deals its Harm."""
    foe, who = turn.foe(args), turn.character(args)
    if not foe.deals:
        raise Refusal(f'{foe.name} cannot fight back: use "harm" for any other wound.')
    turn.flow = "opens"
    turn.say(f"{foe.name} strikes {who.name} for {foe.deals} Harm")
    suffer(turn, Wound(who=who.id, harm=foe.deals))


@book.rule(
    "condition WHO NAME physical|mental [SEVERITY]", 'condition {pc} "Twisted Ankle" physical 2'
)
def condition(turn: Play, args: Args) -> None:
    """Give a Condition. Straight after Harm, it is part of that wound."""
    who, table = turn.character(args), turn.table
    taken = Condition.model_validate(
        {
            "name": args.name("the Condition's name"),
            "kind": args.choice("physical", "mental"),
            "severity": args.maybe_number("the severity", 1, 1, 99),
            "session": table.session,
            "scene": table.story.scenes_ever,
        }
    )
    wound = _open_wound(turn, who)
    turn.flow = "aside" if wound else "opens"
    wound = wound or Wound(who=who.id)
    turn.update(wound=wound.replace(conditions=(*wound.conditions, taken), sealed=True))
    take_condition(turn, who, taken)


@book.rule(
    "endure WHO [unstable] SEVERITY",
    'condition {pc} "Twisted Ankle" physical 2\nendure {pc} 2',
    seats=True,
)
def endure(turn: Play, args: Args) -> None:
    """Mark Stress in place of the physical Condition just taken, or else of being Unstable."""
    who = turn.character(args)
    steadies = args.flag("unstable")
    given = args.maybe_number("the severity", 0, 1, 99)
    wound = _open_wound(turn, who)
    physical = [c for c in wound.conditions if c.kind == "physical"] if wound else []
    if wound and physical and not steadies:
        name, severity = physical[-1].name, given or physical[-1].severity
        rest = swap(wound.conditions, physical[-1])
        wound = wound.replace(conditions=rest, endured=wound.endured + severity)
    elif wound and who.unstable and not _was_unstable(turn, who):
        name, severity = "Unstable", given or args.number("the severity of Unstable", 1, 99)
        wound = wound.replace(steadied=severity)
    else:
        raise Refusal(f"{who.name} has not just taken a physical Condition or become Unstable.")
    room = turn.rules.stress.boxes - who.stress
    if severity > room:
        raise Refusal(f"{who.name} has room for only {room} more Stress: the Condition stays.")
    turn.ask_gm(f"mark {severity} Stress in place of {name}")
    _amend(turn, wound, f"marks Stress in place of {name}")
    if physical and name == physical[-1].name and severity != physical[-1].severity:
        turn.say(f"its severity is taken as {severity}, not {physical[-1].severity}")


def _was_unstable(turn: Play, who: Adventurer) -> bool:
    before = turn.bus.journal.before_open().characters
    return any(isinstance(c, Adventurer) and c.id == who.id and c.unstable for c in before)


def set_severity(turn: Play, who: Adventurer, condition: Condition, severity: int) -> None:
    """At 0 the Condition is gone."""
    rest = [condition.replace(severity=severity)] if severity > 0 else []
    turn.put(who, conditions=swap(who.conditions, condition, *rest))
    change = f"severity {condition.severity}→{severity}" if rest else "is gone"
    turn.say(f"{who.name}'s {condition.name} {change}")


@book.rule("severity WHO CONDITION N|+N|-N", "condition {pc} Limp physical\nseverity {pc} Limp +1")
def severity(turn: Play, args: Args) -> None:
    """Worsen or lessen a Condition. At 0 it is gone."""
    who = turn.character(args)
    held = condition_of(args, who)
    set_severity(turn, who, held, args.adjusted("the severity", held.severity, 99))


@book.rule("recover WHO CONDITION", "condition {pc} Limp physical\nrecover {pc} Limp")
def recover(turn: Play, args: Args) -> None:
    """Remove a Condition."""
    who = turn.character(args)
    set_severity(turn, who, condition_of(args, who), 0)


@book.rule(
    "scar WHO CONDITION [FLAW-NAME]",
    'condition {pc} Dread mental\nscar {pc} Dread "Afraid of the Dark" -- Never without a lamp.',
)
def scar(turn: Play, args: Args) -> None:
    """Turn a Condition into a Flaw: one left too long, or a mental one at full Stress."""
    who = turn.character(args)
    held = condition_of(args, who)
    name = args.name("the Flaw's name") if args.more else held.name
    require_unused(name, "an Aspect", who.aspects)
    flaw = Aspect(name=name, kind="flaw", description=turn.text)
    turn.put(who, conditions=swap(who.conditions, held), aspects=(*who.aspects, flaw))
    turn.say(f"{who.name}'s {held.name} becomes the Flaw {name}")
    turn.highlight(f"{who.name}'s {held.name} hardened into the Flaw {name}")
