"""Marking and clearing Harm, Stress, Luck and Experience."""

from collections.abc import Callable
from typing import Annotated, Literal, TypeVar

from pydantic import Field

from apocrypha_tui.core.command import Command
from apocrypha_tui.core.grammar.args import Args
from apocrypha_tui.core.ids import CharacterId
from apocrypha_tui.core.model import replace
from apocrypha_tui.core.refusal import Refusal
from apocrypha_tui.core.rights import FREE
from apocrypha_tui.core.rulebook import Rulebook
from apocrypha_tui.core.text import listing
from apocrypha_tui.features.party.rules.reading import Who
from apocrypha_tui.games.aprpg.rules.reading import read_several
from apocrypha_tui.games.aprpg.rules.state import Adventurer, Context

book = Rulebook("Wounds and minds")
MOST_MARKED = 99


class TrackCommand(Command):
    """The base of the commands that move one track, of one character or of several at once."""

    who: CharacterId
    others: tuple[CharacterId, ...] = ()
    amount: Annotated[int, Field(ge=1, le=MOST_MARKED)]

    def characters(self, context: Context) -> list[Adventurer]:
        return [context.character(who) for who in dict.fromkeys((self.who, *self.others))]


_Command = TypeVar("_Command", bound=TrackCommand)


def reads_amount(kind: type[_Command], track: str) -> Callable[[Context, Args], _Command]:
    """The reader of `WHO ... N`. `track` is the usual name."""

    def read(context: Context, args: Args) -> _Command:
        who, *others = read_several(context, args)
        amount = args.number(context.rules.worded(f"the {track}"), 1, MOST_MARKED)
        return kind(who=who, others=tuple(others), amount=amount)

    return read


def they(characters: list[Adventurer], verb: str) -> str:
    """ "Ann takes", or "Ann and Bo take"."""
    names = listing(who.name for who in characters)
    return f"{names} {verb}" if characters[1:] else f"{names} {verb}s"


def _mark(context: Context, who: Adventurer, track: Literal["harm", "stress"], amount: int) -> int:
    """Say how a track moves, and return where it stops. A negative amount clears boxes."""
    rules = context.rules.harm if track == "harm" else context.rules.stress
    held = who.harm if track == "harm" else who.stress
    now = max(0, min(held + amount, rules.boxes))
    lost = held + amount - now if amount > 0 else 0
    full = f" (full: {lost} lost)" if lost else ""
    several = isinstance(context.command, TrackCommand) and context.command.others
    whose = f"{who.name}'s " if several else ""
    context.say(f"{whose}{rules.name} {held}→{now}{full}")
    context.tally[track] += max(now - held, 0)
    return now


def mark_harm(context: Context, who: CharacterId, amount: int) -> Adventurer:
    was, rules = context.sheet(who), context.rules
    harm = _mark(context, was, "harm", amount)
    now = context.put(replace(was, harm=harm))
    if now.dying(rules) and not was.dying(rules):
        context.alert(f"{now.name} is DYING: only the GM confirms a death")
        context.highlight(now.name, "lay dying")
    return now


def mark_stress(context: Context, who: CharacterId, amount: int) -> None:
    was, rules = context.sheet(who), context.rules
    stress = _mark(context, was, "stress", amount)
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
        name = context.rules.stress.name
        context.say_to_gm(f'{name} is full: "scar" can turn {", ".join(mental)} into a Flaw')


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
    was, cost, luck = context.sheet(who), context.rules.luck.cost, context.rules.luck.name
    context.require_means(
        was,
        enough=was.luck >= cost,
        lack=f"{was.name} has {was.luck} {luck} left, and {luck} is never regained.",
        deed=f"spent the last of the {luck}, on {on}",
    )
    now = context.put(replace(was, luck=was.luck - cost))
    context.tally["luck"] += cost
    context.say(f"{luck} {was.luck}→{now.luck}")
    context.highlight(now.name, f"spent {luck} on {on}")
    if not now.luck:
        context.alert(f"{now.name} is DOOMED")
        context.highlight(now.name, f"is out of {luck}")


def heal_harm(context: Context, who: Adventurer, amount: int) -> None:
    if not who.harm:
        raise Refusal(f"{who.name} has no {context.rules.harm.name} to heal.")
    if mark_harm(context, who.id, -amount).unstable:
        context.say("still Unstable until stabilized")


def calm_stress(context: Context, who: Adventurer, amount: int) -> None:
    if not who.stress:
        raise Refusal(f"{who.name} has no {context.rules.stress.name} to remove.")
    mark_stress(context, who.id, -amount)


def end_unstable(context: Context, who: Adventurer) -> None:
    if not who.unstable:
        raise Refusal(f"{who.name} is not Unstable.")
    context.put(replace(who, unstable=False))
    context.say(f"{who.name} is stabilized")
    context.highlight(who.name, "was stabilized")


class Heal(TrackCommand):
    pass


@book.rule(
    Heal,
    "heal WHO ...|all N",
    "harm {pc} 1\nheal {pc} 1",
    read=reads_amount(Heal, "Harm"),
    assistant=FREE,
)
def heal(context: Context, command: Heal) -> None:
    """Heal Harm, of those named who have any. This does not end being Unstable."""
    named = command.characters(context)
    hurt = [who for who in named if who.harm]
    if named[1:] and not hurt:
        raise Refusal(f"None of them has any {context.rules.harm.name} to heal.")
    context.say(they(hurt or named, "heal"))
    for who in hurt or named:
        heal_harm(context, who, command.amount)


class Stabilize(Command):
    who: Who


@book.rule(
    Stabilize,
    "stabilize WHO",
    "harm {pc} 5\nstabilize {pc} -- A field dressing.",
    assistant=FREE,
    timely=True,
)
def stabilize(context: Context, command: Stabilize) -> None:
    """End being Unstable."""
    end_unstable(context, context.character(command.who))


class MarkStress(TrackCommand):
    pass


@book.rule(
    MarkStress,
    "stress WHO ...|all N",
    "stress {pc} 2",
    read=reads_amount(MarkStress, "Stress"),
    telltale="[0-9]+",
    assistant=FREE,
)
def stress(context: Context, command: MarkStress) -> None:
    """Mark Stress."""
    named = command.characters(context)
    context.say(f"{they(named, 'mark')} {context.rules.stress.name}")
    for who in named:
        mark_stress(context, who.id, command.amount)


class Calm(TrackCommand):
    pass


@book.rule(
    Calm,
    "calm WHO ...|all N",
    "stress {pc} 2\ncalm {pc} 1",
    read=reads_amount(Calm, "Stress"),
    assistant=FREE,
)
def calm(context: Context, command: Calm) -> None:
    """Remove Stress, from those named who have any."""
    named = command.characters(context)
    stressed = [who for who in named if who.stress]
    if named[1:] and not stressed:
        raise Refusal(f"None of them has any {context.rules.stress.name} to remove.")
    context.say(f"{they(stressed or named, 'calm')} down")
    for who in stressed or named:
        calm_stress(context, who, command.amount)
