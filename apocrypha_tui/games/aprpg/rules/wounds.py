"""Wounds and Conditions.

A wound is some Harm and the Conditions given straight after it. Like a roll, it stays open to
Luck, and to Stress in place of a Condition, until the next rules command.
"""

from apocrypha_tui.engine.args import Args
from apocrypha_tui.engine.names import require_unused, swap
from apocrypha_tui.engine.refusal import Refusal
from apocrypha_tui.engine.rulebook import Rulebook
from apocrypha_tui.games.aprpg.rules.amendments import say_what_changed
from apocrypha_tui.games.aprpg.rules.resolution import resolve, suffer, take_condition
from apocrypha_tui.games.aprpg.rules.state import Adventurer, Aspect, Condition, Play, Wound

book = Rulebook("Wounds and minds")


def condition_of(args: Args, who: Adventurer) -> Condition:
    return args.pick(f"Condition of {who.name}", who.conditions)


def _open_wound(context: Context, who: Adventurer) -> Wound | None:
    wound = context.table.open_wound
    return wound if wound and wound.who == who.id and not wound.cancelled else None


def _amend(context: Context, wound: Wound, action: str) -> None:
    roll = context.table.last_roll
    if context.seen is not None and (context.table.open_since or 0) > context.seen:
        raise Refusal("Too late: a new wound has only just come in. Look, then try again.")
    left = context.rewind().replace(wound=wound)
    context.say(f"{context.by_id(wound.who).name} {action}")
    if roll and roll.entry == left.open_since and not roll.final:
        resolve(context, roll, left)
    else:
        with context.quietly():
            suffer(context, wound)
        say_what_changed(context, left)


def cancel_wound(context: Context, who: Adventurer) -> None:
    wound = _open_wound(context, who)
    if wound is None:
        raise Refusal(f"{who.name} has no open wound: Luck cancels one only until the next action.")
    _amend(context, wound.replace(cancelled=True), "spends Luck on the wound")
    if context.by_id(who.id).replace(luck=who.luck) == who:
        raise Refusal(f"That wound changed nothing on {who.name}'s sheet: keep the point.")


@book.rule("harm WHO N", "harm {pc} 2 -- The stairs give way.")
def harm(context: Context, args: Args) -> None:
    """Wound a character."""
    who, amount = context.character(args), args.number("the Harm", 1, 99)
    context.flow = "opens"
    context.say(f"{who.name} takes {amount} Harm")
    suffer(context, Wound(who=who.id, harm=amount))


@book.rule("strike FOE WHO", "strike {foe} {pc} -- She turned her back.")
def strike(context: Context, args: Args) -> None:
    """An enemy that was given an opening deals its Harm."""
    foe, who = context.foe(args), context.character(args)
    if not foe.deals:
        raise Refusal(f'{foe.name} cannot fight back: use "harm" for any other wound.')
    context.flow = "opens"
    context.say(f"{foe.name} strikes {who.name} for {foe.deals} Harm")
    suffer(context, Wound(who=who.id, harm=foe.deals))


@book.rule(
    "condition WHO NAME physical|mental [SEVERITY]", 'condition {pc} "Twisted Ankle" physical 2'
)
def condition(context: Context, args: Args) -> None:
    """Give a Condition. Straight after Harm, it is part of that wound."""
    who, table = context.character(args), context.table
    taken = Condition.model_validate(
        {
            "name": args.name("the Condition's name"),
            "kind": args.choice("physical", "mental"),
            "severity": args.maybe_number("the severity", 1, 1, 99),
            "session": table.session,
            "scene": table.story.scenes_ever,
        }
    )
    wound = _open_wound(context, who)
    context.flow = "aside" if wound else "opens"
    wound = wound or Wound(who=who.id)
    context.update(wound=wound.replace(conditions=(*wound.conditions, taken), sealed=True))
    take_condition(context, who, taken)


@book.rule(
    "endure WHO [unstable] SEVERITY",
    'condition {pc} "Twisted Ankle" physical 2\nendure {pc} 2',
    seats=True,
)
def endure(context: Context, args: Args) -> None:
    """Mark Stress in place of the physical Condition just taken, or else of being Unstable."""
    who = context.character(args)
    steadies = args.flag("unstable")
    given = args.maybe_number("the severity", 0, 1, 99)
    wound = _open_wound(context, who)
    physical = [c for c in wound.conditions if c.kind == "physical"] if wound else []
    if wound and physical and not steadies:
        name, severity = physical[-1].name, given or physical[-1].severity
        rest = swap(wound.conditions, physical[-1])
        wound = wound.replace(conditions=rest, endured=wound.endured + severity)
    elif wound and who.unstable and not _was_unstable(context, who):
        name, severity = "Unstable", given or args.number("the severity of Unstable", 1, 99)
        wound = wound.replace(steadied=severity)
    else:
        raise Refusal(f"{who.name} has not just taken a physical Condition or become Unstable.")
    room = context.rules.stress.boxes - who.stress
    if severity > room:
        raise Refusal(f"{who.name} has room for only {room} more Stress: the Condition stays.")
    context.ask_gm(f"mark {severity} Stress in place of {name}")
    _amend(context, wound, f"marks Stress in place of {name}")
    if physical and name == physical[-1].name and severity != physical[-1].severity:
        context.say(f"its severity is taken as {severity}, not {physical[-1].severity}")


def _was_unstable(context: Context, who: Adventurer) -> bool:
    before = context.bus.journal.before_open().characters
    return any(isinstance(c, Adventurer) and c.id == who.id and c.unstable for c in before)


def set_severity(context: Context, who: Adventurer, condition: Condition, severity: int) -> None:
    """At 0 the Condition is gone."""
    rest = [condition.replace(severity=severity)] if severity > 0 else []
    context.put(who, conditions=swap(who.conditions, condition, *rest))
    change = f"severity {condition.severity}→{severity}" if rest else "is gone"
    context.say(f"{who.name}'s {condition.name} {change}")


@book.rule("severity WHO CONDITION N|+N|-N", "condition {pc} Limp physical\nseverity {pc} Limp +1")
def severity(context: Context, args: Args) -> None:
    """Worsen or lessen a Condition. At 0 it is gone."""
    who = context.character(args)
    held = condition_of(args, who)
    set_severity(context, who, held, args.adjusted("the severity", held.severity, 99))


@book.rule("recover WHO CONDITION", "condition {pc} Limp physical\nrecover {pc} Limp")
def recover(context: Context, args: Args) -> None:
    """Remove a Condition."""
    who = context.character(args)
    set_severity(context, who, condition_of(args, who), 0)


@book.rule(
    "scar WHO CONDITION [FLAW-NAME]",
    'condition {pc} Dread mental\nscar {pc} Dread "Afraid of the Dark" -- Never without a lamp.',
)
def scar(context: Context, args: Args) -> None:
    """Turn a Condition into a Flaw: one left too long, or a mental one at full Stress."""
    who = context.character(args)
    held = condition_of(args, who)
    name = args.name("the Flaw's name") if args.more else held.name
    require_unused(name, "an Aspect", who.aspects)
    flaw = Aspect(name=name, kind="flaw", description=context.text)
    context.put(who, conditions=swap(who.conditions, held), aspects=(*who.aspects, flaw))
    context.say(f"{who.name}'s {held.name} becomes the Flaw {name}")
    context.highlight(f"{who.name}'s {held.name} hardened into the Flaw {name}")
