"""Countdown clocks."""

from apocrypha_tui.engine.args import Args
from apocrypha_tui.engine.names import require_unused, swap
from apocrypha_tui.engine.refusal import Refusal
from apocrypha_tui.engine.rulebook import Rulebook
from apocrypha_tui.engine.table import Clock
from apocrypha_tui.engine.context import RuleContext

book = Rulebook("Clocks")
CLOCK_LIMIT = 50


def _clock(context: RuleContext, args: Args) -> Clock:
    clocks: tuple[Clock, ...] = context.table.clocks
    return args.pick("clock", clocks)


def _change(context: RuleContext, old: Clock, new: Clock, what: str) -> None:
    context.update(clocks=swap(context.table.clocks, old, new))
    context.tell(f"Clock {new.name} {what}", public=not new.hidden)


@book.rule("clock add NAME SEGMENTS [hidden]", 'clock add "Dawn" 6 hidden', aside=True)
def add(context: RuleContext, args: Args) -> None:
    """Start a countdown clock. Players do not see a hidden one."""
    name, segments = args.name("the clock's name"), args.number("the number of segments", 1, 99)
    clock = Clock(name=name, segments=segments, hidden=bool(args.flag("hidden")))
    require_unused(name, "a clock", context.table.clocks)
    if len(context.table.clocks) >= CLOCK_LIMIT:
        raise Refusal(f'A table holds at most {CLOCK_LIMIT} clocks: "clock remove" one first.')
    context.update(clocks=(*context.table.clocks, clock))
    hidden = " (hidden)" if clock.hidden else ""
    context.tell(f"Clock {name} starts at 0/{segments}{hidden}", public=not clock.hidden)


@book.rule("clock tick NAME [N]", "clock add Dawn 6\nclock tick Dawn 2", aside=True)
def tick(context: RuleContext, args: Args) -> None:
    """Fill N segments, or one. A negative N winds the clock back."""
    clock = _clock(context, args)
    steps = args.maybe_number("the number of segments", 1, -99, 99)
    filled = max(0, min(clock.filled + steps, clock.segments))
    if filled == clock.filled:
        raise Refusal(f"{clock.name} would stay at {filled}/{clock.segments}: nothing to tick.")
    _change(context, clock, clock.replace(filled=filled), f"{clock.filled}→{filled}/{clock.segments}")
    if filled == clock.segments:
        context.say("it has run out")
        if not clock.hidden:
            context.highlight(f"The clock “{clock.name}” ran out")


@book.rule("clock reveal NAME", "clock add Dawn 6 hidden\nclock reveal Dawn", aside=True)
def reveal(context: RuleContext, args: Args) -> None:
    """Show a hidden clock to the players."""
    clock = _clock(context, args)
    if not clock.hidden:
        raise Refusal(f"The players can see {clock.name} already.")
    at = f"{clock.filled}/{clock.segments}"
    _change(context, clock, clock.replace(hidden=False), f"is revealed, at {at}")


@book.rule("clock hide NAME", "clock add Dawn 6\nclock hide Dawn", aside=True)
def hide(context: RuleContext, args: Args) -> None:
    """Take a clock out of the players' sight."""
    clock = _clock(context, args)
    if clock.hidden:
        raise Refusal(f"{clock.name} is hidden already.")
    _change(context, clock, clock.replace(hidden=True), "is hidden")


@book.rule(
    "clock edit NAME [name NEW] [segments N]",
    "clock add Dawn 6\nclock edit Dawn name Sunrise segments 8",
    aside=True,
)
def edit(context: RuleContext, args: Args) -> None:
    """Rename or resize a clock."""
    new = clock = _clock(context, args)
    while field := args.flag("name", "segments"):
        if field == "name":
            new = new.replace(name=args.name("the clock's name"))
        else:
            new = new.replace(segments=args.number("the number of segments", 1, 99))
    if new == clock:
        args.fail("Nothing would change")
    require_unused(new.name, "a clock", (c for c in context.table.clocks if c != clock))
    new = new.replace(filled=min(new.filled, new.segments))
    was = f"{clock.name} {clock.filled}/{clock.segments}"
    _change(context, clock, new, f"is now {new.filled}/{new.segments}")
    context.say_to_gm(f"it was {was}")


@book.rule("clock remove NAME", "clock add Dawn 6\nclock remove Dawn", aside=True)
def remove(context: RuleContext, args: Args) -> None:
    """Take a clock off the table."""
    clock = _clock(context, args)
    context.update(clocks=swap(context.table.clocks, clock))
    context.tell(f"Clock {clock.name} is removed", public=not clock.hidden)
