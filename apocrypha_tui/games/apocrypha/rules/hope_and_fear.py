"""Hope and Fear, and the spends that change nothing else."""

from typing import Annotated

from apocrypha_tui.core.command import Command
from apocrypha_tui.core.grammar.args import Adjustment
from apocrypha_tui.core.reading import Ask
from apocrypha_tui.core.rulebook import FREE, SPENDS, Rulebook, needs_trust
from apocrypha_tui.features.party.rules.reading import Anyone, Who
from apocrypha_tui.features.tracks.rules.corrections import CorrectTrack, adjusts, correct_track
from apocrypha_tui.features.tracks.state import Tally, Track
from apocrypha_tui.games.apocrypha.rules.pack import ApocryphaRules
from apocrypha_tui.games.apocrypha.rules.state import Context

book = Rulebook("Hope and Fear")


def define_tracks(rules: ApocryphaRules) -> list[Track]:
    return [
        Track(
            "hope",
            "Hope",
            rules.hope.max,
            rules.hope.start,
            field="hope",
            if_short="Hope comes from rolls with Hope",
            lost=Tally("hope_lost"),
            marks="dots",
        ),
        Track(
            "fear",
            "Fear",
            rules.fear.max,
            rules.fear.start,
            scope="gm",
            field="fear",
            if_short="wait for a roll with Fear",
            gained=Tally("fear_earned", "earned"),
            spent=Tally("fear_spent", "spent", "miss"),
            lost=Tally("fear_lost", "lost at the cap", "bad"),
            tone="threat",
            marks="bar",
        ),
    ]


class Declare(Command):
    who: Who


@book.rule(
    Declare,
    "declare WHO",
    "hope {pc} 2\ndeclare {pc} -- There is a skiff in the reeds.",
    seats=True,
    assistant=SPENDS,
    timely=True,
)
def declare(context: Context, command: Declare) -> None:
    """Spend Hope to declare something true about the scene."""
    who = context.character(command.who)
    context.say(f"{who.name} declares something true")
    context.pay("hope", context.rules.hope.declare, "A declaration", who.id)
    context.ask_gm("accept a declaration")
    if context.text:
        context.highlight(who.name, "declared", context.text)


class Complicate(Command):
    pass


@book.rule(Complicate, "complicate", "complicate -- The rope frays.", assistant=FREE, timely=True)
def complicate(context: Context, command: Complicate) -> None:
    """Spend Fear on a complication outside a roll."""
    context.say("A complication")
    context.pay("fear", context.rules.fear.complicate, "A complication")


class Interrupt(Command):
    pass


@book.rule(
    Interrupt, "interrupt", "interrupt -- Horns on the causeway.", assistant=FREE, timely=True
)
def interrupt(context: Context, command: Interrupt) -> None:
    """Spend Fear on an outside threat that interrupts the scene."""
    context.say("A threat interrupts the scene")
    context.pay("fear", context.rules.fear.interrupt, "An interruption")
    if context.text:
        context.highlight("", "", context.text)


_HOW = "A number, or a change such as +1."


class CorrectHope(CorrectTrack):
    track = "hope"
    who: Anyone
    to: Annotated[Adjustment, adjusts(track), Ask("Hope", _HOW)]


@book.rule(
    CorrectHope,
    "hope WHO N|+N|-N",
    "hope {pc} +1 -- I forgot a token.",
    seats=True,
    assistant=needs_trust('Hope comes from "roll", and is spent by "reroll" and the like'),
)
def correct_hope(context: Context, command: CorrectHope) -> None:
    """Correct a character's Hope."""
    correct_track(context, command)


class CorrectFear(CorrectTrack):
    track = "fear"
    to: Annotated[Adjustment, adjusts(track), Ask("Fear", _HOW)]


@book.rule(
    CorrectFear,
    "fear N|+N|-N",
    "fear 4",
    assistant=needs_trust('Fear comes from "roll", and is spent by "complicate" and the like'),
)
def correct_fear(context: Context, command: CorrectFear) -> None:
    """Correct the Fear pool."""
    correct_track(context, command)
