"""Marking and clearing Harm and Stress."""

from collections.abc import Iterable
from typing import Annotated

from apocrypha_tui.core.command import Command
from apocrypha_tui.core.model import CharacterId, replace
from apocrypha_tui.core.reading import (
    Ask,
    Number,
)
from apocrypha_tui.core.refusal import Refusal
from apocrypha_tui.core.rulebook import FREE, Rulebook
from apocrypha_tui.core.text import listing
from apocrypha_tui.features.party.rules.reading import ForSeveral, Who
from apocrypha_tui.games.aprpg.rules.pack import AprpgRules
from apocrypha_tui.games.aprpg.rules.state import Adventurer, Context

book = Rulebook("Wounds and minds")


MOST_MARKED = 99


class TrackCommand(ForSeveral):
    """The base of the commands that move one track."""

    amount: int

    def characters(self, context: Context) -> list[Adventurer]:
        return [context.character(who) for who in self.named]


def _amount(track: str) -> tuple[Number[Context], Ask[Context]]:
    """The marks of an amount, in the campaign's word for a track."""
    return (
        Number(lambda context: context.rules.worded(f"the {track}"), 1, MOST_MARKED),
        Ask(lambda context: context.rules.worded(track), "How much?"),
    )


class HarmCommand(TrackCommand):
    amount: Annotated[int, *_amount("Harm")]


class StressCommand(TrackCommand):
    amount: Annotated[int, *_amount("Stress")]


def they(characters: list[Adventurer], verb: str) -> str:
    """ "Ann takes", or "Ann and Bo take"."""
    names = listing(who.name for who in characters)
    return f"{names} {verb}" if characters[1:] else f"{names} {verb}s"


def mark(context: Context, track: str, amount: int, who: CharacterId) -> Adventurer:
    """Move a track. In a command for several characters, the receipt says whose."""
    several = isinstance(context.command, TrackCommand) and bool(context.command.others)
    context.mark(track, amount, who, named=several)
    if track == "stress":
        offer_scar(context, context.sheet(who))
    return context.sheet(who)


def may_scar(who: Adventurer, rules: AprpgRules) -> list[str]:
    """The names of the mental Conditions that full Stress can turn into Flaws."""
    is_full = who.stress >= rules.stress.boxes
    return [held.name for held in who.conditions if is_full and held.kind == "mental"]


def offer_scar(context: Context, who: Adventurer) -> None:
    if mental := may_scar(who, context.rules):
        name = context.rules.stress.name
        context.say_to_gm(f'{name} is full: "scar" can turn {", ".join(mental)} into a Flaw')


def clear(context: Context, track: str, amount: int, *named: Adventurer) -> None:
    """Heal Harm or remove Stress, of those who have any."""
    marked = _who_have(context, track, named)
    if not marked:
        name, verb = context.tracks[track].name, "heal" if track == "harm" else "remove"
        lack = "None of them has any" if named[1:] else f"{named[0].name} has no"
        raise Refusal(f"{lack} {name} to {verb}.")
    for who in marked:
        if mark(context, track, -amount, who.id).unstable and track == "harm":
            context.say("still Unstable until stabilized")


def _who_have(context: Context, track: str, named: Iterable[Adventurer]) -> list[Adventurer]:
    return [who for who in named if context.held(track, who.id)]


def end_unstable(context: Context, who: Adventurer) -> None:
    if not who.unstable:
        raise Refusal(f"{who.name} is not Unstable.")
    context.put(replace(who, unstable=False))
    context.say(f"{who.name} is stabilized")
    context.highlight(who.name, "was stabilized")


class Heal(HarmCommand):
    pass


@book.rule(
    Heal,
    "heal WHO ...|all N",
    "harm {pc} 1\nheal {pc} 1",
    assistant=FREE,
)
def heal(context: Context, command: Heal) -> None:
    """Heal Harm, of those named who have any. This does not end being Unstable."""
    named = command.characters(context)
    context.say(they(_who_have(context, "harm", named) or named, "heal"))
    clear(context, "harm", command.amount, *named)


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


class MarkStress(StressCommand):
    pass


@book.rule(
    MarkStress,
    "stress WHO ...|all N",
    "stress {pc} 2",
    telltale="[0-9]+",
    assistant=FREE,
)
def stress(context: Context, command: MarkStress) -> None:
    """Mark Stress."""
    named = command.characters(context)
    context.say(f"{they(named, 'mark')} {context.rules.stress.name}")
    for who in named:
        context.add("stress", command.amount, who.id)


class Calm(StressCommand):
    pass


@book.rule(
    Calm,
    "calm WHO ...|all N",
    "stress {pc} 2\ncalm {pc} 1",
    assistant=FREE,
)
def calm(context: Context, command: Calm) -> None:
    """Remove Stress, from those named who have any."""
    named = command.characters(context)
    context.say(f"{they(_who_have(context, 'stress', named) or named, 'calm')} down")
    clear(context, "stress", command.amount, *named)
