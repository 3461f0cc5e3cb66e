"""Marking and clearing Harm, Stress, Luck and Experience."""

from typing import Annotated, Literal

from apocrypha_tui.engine.command import Command
from apocrypha_tui.engine.ids import CharacterId
from apocrypha_tui.engine.model import replace
from apocrypha_tui.engine.reading import Number, Who
from apocrypha_tui.engine.refusal import Refusal
from apocrypha_tui.engine.rulebook import Rulebook
from apocrypha_tui.games.aprpg.rules.state import Adventurer, Context

book = Rulebook("Wounds and minds")
HarmAmount = Annotated[int, Number("the Harm", 1, 99)]
StressAmount = Annotated[int, Number("the Stress", 1, 99)]


def _mark(
    context: Context, track: Literal["harm", "stress"], held: int, amount: int, boxes: int
) -> int:
    """Say how a track moves, and return where it stops. A negative amount clears boxes."""
    now = max(0, min(held + amount, boxes))
    lost = held + amount - now if amount > 0 else 0
    full = f" (full: {lost} lost)" if lost else ""
    context.say(f"{track.title()} {held}→{now}{full}")
    context.tally[track] += max(now - held, 0)
    return now


def mark_harm(context: Context, who: CharacterId, amount: int) -> Adventurer:
    was, rules = context.sheet(who), context.rules
    harm = _mark(context, "harm", was.harm, amount, rules.harm.boxes)
    now = context.put(replace(was, harm=harm))
    if now.dying(rules) and not was.dying(rules):
        context.alert(f"{now.name} is DYING: only the GM confirms a death")
        context.highlight(now.name, "lay dying")
    return now


def mark_stress(context: Context, who: CharacterId, amount: int) -> None:
    was, rules = context.sheet(who), context.rules
    stress = _mark(context, "stress", was.stress, amount, rules.stress.boxes)
    now = context.put(replace(was, stress=stress))
    if now.shaken(rules) and not was.shaken(rules):
        context.alert(f"{now.name} is SHAKEN")
        context.highlight(now.name, "was Shaken")
    elif was.shaken(rules) and not now.shaken(rules):
        context.say(f"{now.name} is no longer Shaken")
        context.highlight(now.name, "stopped being Shaken")
    offer_scar(context, now)


def offer_scar(context: Context, who: Adventurer) -> None:
    mental = [c.name for c in who.conditions if c.kind == "mental"]
    if who.stress >= context.rules.stress.boxes and mental:
        context.say_to_gm(f'Stress is full: "scar" can turn {", ".join(mental)} into a Flaw')


def gain_experience(context: Context, who: CharacterId, amount: int, caption: str) -> None:
    was, rules = context.sheet(who), context.rules
    xp = was.xp + amount
    if not rules.rulings.experience_carries_over:
        xp = min(xp, max(rules.experience.level_at, was.xp))
    lost = was.xp + amount - xp
    line = f"{caption} {was.xp}→{xp}" + (f" ({lost} lost)" if lost else "")
    context.tally["experience"] += xp - was.xp
    now = context.put(replace(was, xp=xp))
    levels = now.level_up_pending(rules) and not was.level_up_pending(rules)
    context.say(f"{line}: LEVEL UP" if levels else line)


def spend_luck(context: Context, who: CharacterId, on: str) -> None:
    was, cost = context.sheet(who), context.rules.luck.cost
    if was.luck < cost:
        raise Refusal(f"{was.name} has {was.luck} Luck left, and Luck is never regained.")
    now = context.put(replace(was, luck=was.luck - cost))
    context.tally["luck"] += cost
    context.say(f"Luck {was.luck}→{now.luck}")
    context.highlight(now.name, f"spent Luck on {on}")
    if not now.luck:
        context.alert(f"{now.name} is DOOMED")
        context.highlight(now.name, "is out of Luck")


def heal_harm(context: Context, who: Adventurer, amount: int) -> None:
    if not who.harm:
        raise Refusal(f"{who.name} has no Harm to heal.")
    if mark_harm(context, who.id, -amount).unstable:
        context.say("still Unstable until stabilized")


def calm_stress(context: Context, who: Adventurer, amount: int) -> None:
    if not who.stress:
        raise Refusal(f"{who.name} has no Stress to remove.")
    mark_stress(context, who.id, -amount)


def end_unstable(context: Context, who: Adventurer) -> None:
    if not who.unstable:
        raise Refusal(f"{who.name} is not Unstable.")
    context.put(replace(who, unstable=False))
    context.say(f"{who.name} is stabilized")
    context.highlight(who.name, "was stabilized")


class Heal(Command):
    who: Who
    amount: HarmAmount


@book.rule(Heal, "heal WHO N", "harm {pc} 1\nheal {pc} 1")
def heal(context: Context, command: Heal) -> None:
    """Heal Harm. This does not end being Unstable."""
    who = context.character(command.who)
    context.say(f"{who.name} heals")
    heal_harm(context, who, command.amount)


class Stabilize(Command):
    who: Who


@book.rule(Stabilize, "stabilize WHO", "harm {pc} 5\nstabilize {pc} -- A field dressing.")
def stabilize(context: Context, command: Stabilize) -> None:
    """End being Unstable."""
    end_unstable(context, context.character(command.who))


class MarkStress(Command):
    who: Who
    amount: StressAmount


@book.rule(MarkStress, "stress WHO N", "stress {pc} 2", telltale="[0-9]+")
def stress(context: Context, command: MarkStress) -> None:
    """Mark Stress."""
    who = context.character(command.who)
    context.say(f"{who.name} marks Stress")
    mark_stress(context, who.id, command.amount)


class Calm(Command):
    who: Who
    amount: StressAmount


@book.rule(Calm, "calm WHO N", "stress {pc} 2\ncalm {pc} 1")
def calm(context: Context, command: Calm) -> None:
    """Remove Stress."""
    who = context.character(command.who)
    context.say(f"{who.name} calms down")
    calm_stress(context, who, command.amount)
