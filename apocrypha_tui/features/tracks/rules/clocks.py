"""Countdown clocks."""

from typing import Annotated

from apocrypha_tui.core.command import Command
from apocrypha_tui.core.grammar.args import Args
from apocrypha_tui.core.grammar.names import require_unused, swap
from apocrypha_tui.core.kinds import Trait
from apocrypha_tui.core.model import PartId, given, replace
from apocrypha_tui.core.reading import Ask, Clause, Number, Reads, reads_name
from apocrypha_tui.core.refusal import Refusal
from apocrypha_tui.core.rulebook import FREE, Rulebook
from apocrypha_tui.core.table import part_by_id
from apocrypha_tui.core.text import Name
from apocrypha_tui.features.table.rules.context import RuleContext
from apocrypha_tui.features.tracks.state import Clock, Withdrawn

book = Rulebook("Clocks", traits=Trait.SECRET_NAMES)
CLOCK_LIMIT = 50
_SEGMENTS = "the number of segments"
_Name = Annotated[
    Name, reads_name("the clock's name"), Ask("Name", "What happens when it runs out?")
]
_Size = Annotated[int, Number(_SEGMENTS, 1, 99), Ask("Segments", "How many ticks?")]


def _read_clock(context: RuleContext, args: Args) -> PartId:
    return args.pick("clock", context.table.clocks).id


class ClockCommand(Command):
    clock: Annotated[PartId, Reads(_read_clock), Ask("Clock", "Which is meant?")]


def _clock(context: RuleContext, command: ClockCommand) -> Clock:
    context.clock = command.clock
    return part_by_id(context.table.clocks, command.clock, "clock")


def _keep_withheld(context: RuleContext, clock: Clock) -> None:
    """What was logged of a hidden clock does not come back when its name leaves the table."""
    if clock.hidden:
        table = context.table
        past = Withdrawn(clock=clock.id, name=clock.name, session=table.session, n=context.n)
        context.table = replace(table, withheld=(*table.withheld, past))


def _change(context: RuleContext, old: Clock, new: Clock, what: str) -> None:
    context.table = replace(context.table, clocks=swap(context.table.clocks, old, new))
    context.tell(f"Clock {new.name} {what}", public=not new.hidden)


class AddClock(Command):
    name: _Name
    segments: _Size
    hidden: Annotated[bool, Ask("Hidden", "Keep it from the players?")] = False


@book.rule(
    AddClock,
    "clock add NAME SEGMENTS [hidden]",
    'clock add "Dawn" 6 hidden',
    aside=True,
    assistant=FREE,
    traits=Trait.HOUSEKEEPING,
)
def add(context: RuleContext, command: AddClock) -> None:
    """Start a countdown clock. Players do not see a hidden one."""
    clocks = context.table.clocks
    clock = Clock(name=command.name, segments=command.segments, hidden=command.hidden)
    require_unused(clock.name, "a clock", clocks)
    if len(clocks) >= CLOCK_LIMIT:
        raise Refusal(f'A table holds at most {CLOCK_LIMIT} clocks: "clock remove" one first.')
    context.table = replace(context.table, clocks=(*clocks, clock.among(clocks)))
    context.clock = context.table.clocks[-1].id
    hidden = " (hidden)" if clock.hidden else ""
    line = f"Clock {clock.name} starts at 0/{clock.segments}{hidden}"
    context.tell(line, public=not clock.hidden)


class TickClock(ClockCommand):
    steps: Annotated[
        int, Number(_SEGMENTS, -99, 99), Ask("Ticks", "How many? Below 0 winds it back.")
    ] = 1


@book.rule(
    TickClock,
    "clock tick NAME [N]",
    "clock add Dawn 6\nclock tick Dawn 2",
    aside=True,
    assistant=FREE,
)
def tick(context: RuleContext, command: TickClock) -> None:
    """Fill N segments, or one. A negative N winds the clock back."""
    from apocrypha_tui.features.notebook.rules.hidden_again import clock_in_prose

    clock = _clock(context, command)
    filled = clock.track.moved(clock.filled, command.steps)
    if filled == clock.filled:
        raise Refusal(f"{clock.name} would stay at {filled}/{clock.segments}: nothing to tick.")
    moved = f"{clock.filled}→{filled}/{clock.segments}"
    _change(context, clock, replace(clock, filled=filled), moved)
    if filled == clock.segments:
        context.say("it has run out")
        if not clock.hidden:
            context.highlight("", f"{clock_in_prose(clock.name)} ran out")


class RevealClock(ClockCommand):
    pass


@book.rule(
    RevealClock,
    "clock reveal NAME",
    "clock add Dawn 6 hidden\nclock reveal Dawn",
    aside=True,
    assistant=FREE,
)
def reveal(context: RuleContext, command: RevealClock) -> None:
    """Show a hidden clock to the players."""
    clock = _clock(context, command)
    if not clock.hidden:
        raise Refusal(f"The players can see {clock.name} already.")
    at = f"{clock.filled}/{clock.segments}"
    _change(context, clock, replace(clock, hidden=False), f"is revealed, at {at}")


class HideClock(ClockCommand):
    pass


@book.rule(
    HideClock, "clock hide NAME", "clock add Dawn 6\nclock hide Dawn", aside=True, assistant=FREE
)
def hide(context: RuleContext, command: HideClock) -> None:
    """Take a clock out of the players' sight, with all that the log has said of it."""
    clock = _clock(context, command)
    if clock.hidden:
        raise Refusal(f"{clock.name} is hidden already.")
    _change(context, clock, replace(clock, hidden=True), "is hidden")


class EditClock(ClockCommand):
    name: Annotated[_Name | None, Clause()] = None
    segments: Annotated[_Size | None, Clause()] = None


@book.rule(
    EditClock,
    "clock edit NAME [name NEW] [segments N]",
    "clock add Dawn 6\nclock edit Dawn name Sunrise segments 8",
    aside=True,
    assistant=FREE,
    traits=Trait.HOUSEKEEPING,
)
def edit(context: RuleContext, command: EditClock) -> None:
    """Rename or resize a clock."""
    clock = _clock(context, command)
    segments = given(command.segments, clock.segments)
    new = clock.renamed(given(command.name, clock.name))
    new = replace(new, segments=segments, filled=min(clock.filled, segments))
    if new == clock:
        raise Refusal("Nothing would change: give it another name or size.")
    require_unused(new.name, "a clock", (c for c in context.table.clocks if c != clock))
    _change(context, clock, new, f"is now {new.filled}/{new.segments}")
    if new.name != clock.name:
        _keep_withheld(context, clock)
    context.say_to_gm(f"it was {clock.name} {clock.filled}/{clock.segments}")


class RemoveClock(ClockCommand):
    pass


@book.rule(
    RemoveClock,
    "clock remove NAME",
    "clock add Dawn 6\nclock remove Dawn",
    aside=True,
    assistant=FREE,
    traits=Trait.HOUSEKEEPING,
)
def remove(context: RuleContext, command: RemoveClock) -> None:
    """Take a clock off the table."""
    clock = _clock(context, command)
    context.table = replace(context.table, clocks=swap(context.table.clocks, clock))
    _keep_withheld(context, clock)
    context.tell(f"Clock {clock.name} is removed", public=not clock.hidden)
