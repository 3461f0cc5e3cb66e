"""Reading a track's name, whose it is, and its states from a typed command."""

import re
from collections.abc import Callable, Iterable, Mapping

from apocrypha_tui.core.grammar.args import Args
from apocrypha_tui.core.holders import Owner, StateRange
from apocrypha_tui.core.model import LARGEST_COUNT
from apocrypha_tui.core.refusal import Refusal
from apocrypha_tui.core.text import as_name, identity, shorten
from apocrypha_tui.features.table.rules.context import RuleContext
from apocrypha_tui.features.tracks.rules.all_tracks import NO_SUCH_TRACK, Held, Place, Tracks
from apocrypha_tui.features.tracks.rules.definitions import definitions, owner_of
from apocrypha_tui.features.tracks.rules.owners import read_place
from apocrypha_tui.features.tracks.state import Track

STATE_LIMIT = 20
_BOUND = r"(?i:at[\s_]+(least|most)\s+([-+]?\d{1,9}))"
_STATE = rf"(?s)[\s,;]*(.+?)\s+{_BOUND}(?:\s+(?:and\s+)?{_BOUND})?(?![^\s,;])[\s,;]*"


def seen_by_sender(context: RuleContext) -> Tracks:
    return context.tracks.public if context.seat else context.tracks


def added_tracks(context: RuleContext) -> list[Track]:
    """Those that the sender may know of, wherever they are defined."""
    defined = definitions(context.tracks, context.table)
    return [each.track for each in defined if each.is_public or not context.seat]


def one_of_each_name(tracks: Iterable[Track]) -> list[Track]:
    by_name: dict[str, Track] = {}
    for track in tracks:
        by_name.setdefault(identity(track.name), track)
    return [*by_name.values()]


def fixed_tracks(context: RuleContext) -> list[Track]:
    """The game's own."""
    return [track for track in seen_by_sender(context) if not track.added]


def read_added(context: RuleContext, args: Args, verb: str) -> str:
    """An added track's id. `verb`, such as "passed", is what the others cannot be."""
    added = one_of_each_name(added_tracks(context))
    clocks = [clock for clock in context.table.clocks if not (context.seat and clock.hidden)]
    if args.more and not args.at_whole_name(added):
        for fixed in fixed_tracks(context):
            if args.whole_name(fixed.name) or args.whole_name(fixed.id):
                raise Refusal(f"{fixed.name} is one of the game's own tracks: it cannot be {verb}.")
        for clock in clocks:
            if args.whole_name(clock.name):
                raise Refusal(f'{clock.name} is a clock, and cannot be {verb}: use "clock tick".')
    return args.pick("track", added).id


def track_name(context: RuleContext, track: str) -> str:
    """What the sender calls an added track."""
    for each in added_tracks(context):
        if each.id == track:
            return each.name
    raise Refusal(NO_SUCH_TRACK)


def is_meant(context: RuleContext, track: str) -> Callable[[Track], bool]:
    """Tells the tracks that have that id, or the name that goes with it."""
    name = identity(track_name(context, track))
    return lambda each: each.added and (each.id == track or identity(each.name) == name)


def holdings(context: RuleContext, track: str) -> list[tuple[Owner, Held]]:
    """Each who has that added track, as far as the sender may know."""
    meant, table = is_meant(context, track), context.table
    return [
        (owner_of(held, table) if holder is table else owner, held)
        for owner, holder in table.holders()
        for held in (Held(each, holder) for each in context.tracks.of(holder) if meant(each))
        if held.is_public or not context.seat
    ]


def read_whose(context: RuleContext, args: Args) -> Place:
    """After the field `track`: one who has it, or all of a kind."""
    places: list[Place] = []
    if track := args.fields.get("track"):
        meant = is_meant(context, str(track))
        places += (owner for owner, _ in holdings(context, str(track)))
        if not context.seat:
            shared = (each for each in context.tracks if meant(each))
            places += (t.scope for t in shared if t.scope in ("everyone", "adversaries"))
    return read_place(context, args, places)


def read_states(_: RuleContext, args: Args) -> dict[str, StateRange]:
    """One text, as in "Gasping at most 1, Fresh at least 5"."""
    text, states = args.word("the states").strip(), dict[str, StateRange]()
    while text:
        if len(states) >= STATE_LIMIT:
            raise Refusal(f"A track has at most {STATE_LIMIT} states.")
        if (found := re.match(_STATE, text)) is None:
            raise Refusal(
                f'"{shorten(text)}" is not a state: give a name and a bound, such as '
                '"Gasping at most 1, Fresh at least 5".'
            )
        name, *parts = found.groups()
        pairs = [(f"at_{end.lower()}", int(n)) for end, n in (parts[:2], parts[2:]) if end]
        bounds = dict(pairs)
        if len(bounds) < len(pairs) or identity(name) in map(identity, states):
            raise Refusal(f"The state {shorten(name)} is given twice, and only one would count.")
        if bounds.get("at_least", -LARGEST_COUNT) > bounds.get("at_most", LARGEST_COUNT):
            raise Refusal(f"{shorten(name)} could never hold: its least is above its most.")
        try:
            states[str(as_name(name))] = StateRange(**bounds)
        except ValueError as error:
            raise Refusal(f"{str(error).capitalize()}: type another for the state.") from None
        text = text[found.end() :]
    return states


def states_text(states: Mapping[str, StateRange]) -> str:
    """As `read_states` takes them."""

    def bounds(held: StateRange) -> str:
        ends = ("least", held.at_least), ("most", held.at_most)
        return " ".join(f"at {end} {value}" for end, value in ends if value is not None)

    return ", ".join(f"{name} {bounds(held)}" for name, held in states.items())
