"""Countdown clocks."""

from apocrypha_tui.engine.args import Args
from apocrypha_tui.engine.names import require_unused, swap
from apocrypha_tui.engine.refusal import Refusal
from apocrypha_tui.engine.rulebook import Rulebook
from apocrypha_tui.engine.table import Clock
from apocrypha_tui.engine.turn import AnyTurn

book = Rulebook("Clocks")
CLOCK_LIMIT = 50


def _clock(turn: AnyTurn, args: Args) -> Clock:
    clocks: tuple[Clock, ...] = turn.table.clocks
    return args.pick("clock", clocks)


def _change(turn: AnyTurn, old: Clock, new: Clock, what: str) -> None:
    turn.update(clocks=swap(turn.table.clocks, old, new))
    turn.tell(f"Clock {new.name} {what}", public=not new.hidden)


@book.rule("clock add NAME SEGMENTS [hidden]", 'clock add "Dawn" 6 hidden', aside=True)
def add(turn: AnyTurn, args: Args) -> None:
    """Start a countdown clock. Players do not see a hidden one."""
    name, segments = args.name("the clock's name"), args.number("the number of segments", 1, 99)
    clock = Clock(name=name, segments=segments, hidden=bool(args.flag("hidden")))
    require_unused(name, "a clock", turn.table.clocks)
    if len(turn.table.clocks) >= CLOCK_LIMIT:
        raise Refusal(f'A table holds at most {CLOCK_LIMIT} clocks: "clock remove" one first.')
    turn.update(clocks=(*turn.table.clocks, clock))
    hidden = " (hidden)" if clock.hidden else ""
    turn.tell(f"Clock {name} starts at 0/{segments}{hidden}", public=not clock.hidden)


@book.rule("clock tick NAME [N]", "clock add Dawn 6\nclock tick Dawn 2", aside=True)
def tick(turn: AnyTurn, args: Args) -> None:
    """Fill N segments, or one. A negative N winds the clock back."""
    clock = _clock(turn, args)
    steps = args.maybe_number("the number of segments", 1, -99, 99)
    filled = max(0, min(clock.filled + steps, clock.segments))
    if filled == clock.filled:
        raise Refusal(f"{clock.name} would stay at {filled}/{clock.segments}: nothing to tick.")
    _change(turn, clock, clock.replace(filled=filled), f"{clock.filled}→{filled}/{clock.segments}")
    if filled == clock.segments:
        turn.say("it has run out")
        if not clock.hidden:
            turn.highlight(f"The clock “{clock.name}” ran out")


@book.rule("clock reveal NAME", "clock add Dawn 6 hidden\nclock reveal Dawn", aside=True)
def reveal(turn: AnyTurn, args: Args) -> None:
    """Show a hidden clock to the players."""
    clock = _clock(turn, args)
    if not clock.hidden:
        raise Refusal(f"The players can see {clock.name} already.")
    at = f"{clock.filled}/{clock.segments}"
    _change(turn, clock, clock.replace(hidden=False), f"is revealed, at {at}")


@book.rule("clock hide NAME", "clock add Dawn 6\nclock hide Dawn", aside=True)
def hide(turn: AnyTurn, args: Args) -> None:
    """Take a clock out of the players' sight."""
    clock = _clock(turn, args)
    if clock.hidden:
        raise Refusal(f"{clock.name} is hidden already.")
    _change(turn, clock, clock.replace(hidden=True), "is hidden")


@book.rule(
    "clock edit NAME [name NEW] [segments N]",
    "clock add Dawn 6\nclock edit Dawn name Sunrise segments 8",
    aside=True,
)
def edit(turn: AnyTurn, args: Args) -> None:
    """Rename or resize a clock."""
    new = clock = _clock(turn, args)
    while field := args.flag("name", "segments"):
        if field == "name":
            new = new.replace(name=args.name("the clock's name"))
        else:
            new = new.replace(segments=args.number("the number of segments", 1, 99))
    if new == clock:
        args.fail("Nothing would change")
    require_unused(new.name, "a clock", (c for c in turn.table.clocks if c != clock))
    new = new.replace(filled=min(new.filled, new.segments))
    was = f"{clock.name} {clock.filled}/{clock.segments}"
    _change(turn, clock, new, f"is now {new.filled}/{new.segments}")
    turn.whisper(f"it was {was}")


@book.rule("clock remove NAME", "clock add Dawn 6\nclock remove Dawn", aside=True)
def remove(turn: AnyTurn, args: Args) -> None:
    """Take a clock off the table."""
    clock = _clock(turn, args)
    turn.update(clocks=swap(turn.table.clocks, clock))
    turn.tell(f"Clock {clock.name} is removed", public=not clock.hidden)
