"""Adding a track of your own, and editing, hiding, revealing or removing one."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import Annotated

from apocrypha_tui.core.command import Command
from apocrypha_tui.core.holders import AddedTrack, Owner, ShapeKey, StateRange, TrackShape
from apocrypha_tui.core.kinds import Trait
from apocrypha_tui.core.model import LARGEST_COUNT, replace
from apocrypha_tui.core.reading import Ask, Clause, Number, Reads, reads_name
from apocrypha_tui.core.refusal import Refusal
from apocrypha_tui.core.rulebook import FREE, TAKES, Rulebook
from apocrypha_tui.core.text import Line, Name, as_id, some
from apocrypha_tui.features.table.rules.context import RuleContext
from apocrypha_tui.features.table.state import Table
from apocrypha_tui.features.tracks.rules.all_tracks import Place, Tracks
from apocrypha_tui.features.tracks.rules.contradictions import without_contradiction
from apocrypha_tui.features.tracks.rules.definitions import (
    Defined,
    definitions,
    holders_at,
    id_for,
    keep,
    kept_for,
    note_loss,
    redefining,
    require_not_games_own,
    scope_of,
)
from apocrypha_tui.features.tracks.rules.owners import (
    every_place,
    offered_as,
    place_name,
    read_place,
    typed_as,
)
from apocrypha_tui.features.tracks.rules.reading import (
    added_tracks,
    is_meant,
    read_added,
    read_states,
    read_whose,
    states_text,
    track_name,
)
from apocrypha_tui.features.tracks.state import Track

book = Rulebook("Tracks of your own", traits=Trait.SECRET_NAMES, gives_way=True)
_FUEL = "track add Fuel max 6 start 6"
_Name = Annotated[
    Name, reads_name("the track's name"), Ask("Name", "Such as Credits, Oxygen or Hull.")
]
_MOST = "the most that it holds"
_Start = Annotated[
    int | None,
    Number("its start", -LARGEST_COUNT, LARGEST_COUNT),
    Clause(),
    Ask("Starts at", "Usually 0. One that starts full counts what is left."),
]
_States = Annotated[
    dict[Name, StateRange] | None,
    Reads(read_states, "the states", show=lambda _, states: states_text(states), answer="phrase"),
    Clause(),
    Ask("States", "Such as: Gasping at most 1, Fresh at least 5. Optional."),
]
Whose = Annotated[
    Place | None,
    Reads(read_whose, "the owner", show=offered_as),
    Clause("of"),
    Ask("Whose", "Whose track is it?", none="(whoever has it)"),
]


def names_track(verb: str) -> Reads[RuleContext, str]:
    """Marks the field `track`, which holds an added track's id."""
    return Reads(partial(read_added, verb=verb), "the track", show=track_name)


def _say(context: RuleContext, defined: Defined, line: str) -> None:
    with context.about(*defined.subjects):
        context.tell(line, public=defined.is_public)


def _title(context: RuleContext, defined: Defined) -> str:
    return f"{defined.track.name} for {place_name(context, defined.place)}"


def _require_sound(shape: TrackShape) -> None:
    most = shape.max or LARGEST_COUNT
    if not shape.min <= shape.start <= most:
        raise Refusal(f"It cannot start at {shape.start}: keep that from {shape.min} to {most}.")


def _with_id(key: str) -> Callable[[Track], bool]:
    return lambda track: track.id == key


def _at(context: RuleContext, place: Place, meant: Callable[[Track], bool]) -> Defined | None:
    """The track as that place has it, wherever it is defined."""
    if isinstance(place, str):
        shared = (track for track in context.tracks if track.scope == place)
        return next((Defined(place, t, context.table) for t in shared if meant(t)), None)
    holder, scope = context.owned(place), scope_of(place)
    own = (track for track in context.tracks.of(holder) if scope in (None, track.scope))
    return next((Defined(place, track, holder) for track in own if meant(track)), None)


class AddTrack(Command):
    name: _Name
    of: Annotated[
        Place,
        Reads(
            lambda context, args: read_place(context, args, every_place(context)),
            "the owner",
            show=offered_as,
        ),
        Clause("for"),
        Ask("For", "Who has it?"),
    ] = Owner()
    max: Annotated[
        int | None,
        Number(_MOST, 1, LARGEST_COUNT),
        Clause(),
        Ask("Boxes", "The most that it holds. Leave it empty for a plain count, such as money."),
    ] = None
    start: _Start = None
    hidden: Annotated[bool, Clause(), Ask("Hidden", "Keep it from the players?")] = False
    states: _States = None


@book.rule(
    AddTrack,
    'track add NAME [for OWNER|everyone|adversaries|gm] [max N] [start N] [hidden] [states "TEXT"]',
    'track add Oxygen for everyone max 6 start 6 states "Gasping at most 1"',
    assistant=FREE,
    traits=Trait.HOUSEKEEPING,
)
def add(context: RuleContext, command: AddTrack) -> None:
    """Add a track: boxes with `max`, or else a plain count, such as money. It is the party's
    unless it is `for` a character, an ally, an adversary, a group or others."""
    place, name = command.of, command.name
    require_not_games_own(context, name, place)
    key = id_for(context, name)
    sharing: list[Place] = [Owner(), Owner(gm=True)]
    for other in sharing if place in sharing else [place]:
        if taken := _at(context, other, lambda t: t.id == key or as_id(t.name) == as_id(name)):
            raise Refusal(f"There is {_title(context, taken)} already: choose another name.")
    start = command.start or 0
    keys: dict[ShapeKey, object] = {"name": name, "max": command.max, "start": start}
    keys |= {"hidden": command.hidden, "states": command.states or {}}
    _require_sound(TrackShape.model_construct(max=command.max, start=start))
    lacking = [h for h in holders_at(context.table, place) if not context.tracks.find(h, key)]
    with without_contradiction(context), redefining(context):
        keep(context, place, key, None)
        if removed := _at(context, place, _with_id(key)):
            # It is the file's, or everyone's, and goes on following that.
            _change(context, removed, keys)
        else:
            new = AddedTrack.changing(key, scope_of(place), keys)
            keep(context, place, key, replace(new, changed=()))
        added = _at(context, place, _with_id(key))
        assert added is not None
        for holder in lacking if command.start is not None else ():
            if key in holder.tracks:
                # It is left from a track that the setting once had.
                context.store(
                    added.track, start, holder if isinstance(place, str) else added.holder
                )
    value = start if isinstance(place, str) else added.track.value(context.owned(place))
    figure = f"{value:,}/{command.max:,}" if command.max else f"{value:,}"
    _say(
        context, added, f"{_title(context, added)} starts at {figure}{' (hidden)' * command.hidden}"
    )


class TrackCommand(Command):
    track: Annotated[Line, names_track("changed"), Ask("Track", "Which is meant?")]
    of: Whose = None


def _everywhere(context: RuleContext, track: str) -> list[Defined]:
    meant = is_meant(context, track)
    return [each for each in definitions(context.tracks, context.table) if meant(each.track)]


def _named(context: RuleContext, command: TrackCommand, *, all_will_do: bool) -> list[Defined]:
    """The definitions that a command reaches. Those that borrow from another come after it."""
    name, place = track_name(context, command.track), command.of
    defined = _everywhere(context, command.track)
    if place is None:
        places = [each.place for each in defined if not each.is_borrowed]
        if len(places) > 1 and not all_will_do:
            names = some([typed_as(context, each) for each in places], "or")
            raise Refusal(f'More than one has {name}: say whose, with "of" {names}.')
        return defined
    if isinstance(place, str):
        holders = holders_at(context.table, place)
        found = [e for e in defined if e.place == place or any(e.holder is h for h in holders)]
    else:
        found = [own] if (own := _at(context, place, is_meant(context, command.track))) else []
    if not found:
        raise Refusal(f"There is no {name} for {place_name(context, place)}.")
    return found


def _change(context: RuleContext, defined: Defined, changes: Mapping[ShapeKey, object]) -> None:
    """A track that is defined elsewhere, in the file or for everyone, stores only what differs."""
    place, key = defined.place, defined.track.id
    old = kept_for(context, place, key)
    if old and not old.changed:
        keep(context, place, key, old.model_validate({**vars(old), **changes}))
        return
    keep(context, place, key, None)
    beneath = _at(context, place, _with_id(key))
    assert beneath is not None
    wanted = {**(old.differences if old else {}), **changes}
    usual = vars(beneath.track.shape)
    if differing := {name: value for name, value in wanted.items() if usual[name] != value}:
        keep(context, place, key, AddedTrack.changing(key, scope_of(place), differing))


def _again(context: RuleContext, defined: Defined) -> Defined:
    now = _at(context, defined.place, _with_id(defined.track.id))
    assert now is not None
    return now


class EditTrack(TrackCommand):
    name: Annotated[_Name | None, Clause()] = None
    max: Annotated[
        int | None,
        Number(_MOST, 0, LARGEST_COUNT),
        Clause(),
        Ask("Boxes", "The most that it holds. 0 makes it a plain count."),
    ] = None
    start: Annotated[_Start, Ask("Starts at", "For newcomers. It changes nobody's value.")] = None
    states: _States = None


@book.rule(
    EditTrack,
    'track edit NAME [of OWNER] [name NEW] [max N] [start N] [states "TEXT"]',
    f'{_FUEL}\ntrack edit Fuel name Petrol max 8 states "Dry at most 0"',
    assistant=TAKES,
    traits=Trait.HOUSEKEEPING,
)
def edit(context: RuleContext, command: EditTrack) -> None:
    """Change an added track. `max 0` makes it a plain count, and `states ""` clears its states.
    A new name holds for all who have the track."""
    asked: dict[ShapeKey, object] = {"start": command.start, "states": command.states}
    changes = {key: value for key, value in asked.items() if value is not None}
    if command.max is not None:
        changes["max"] = command.max or None
    named, before = _named(context, command, all_will_do=not changes), context.table
    with without_contradiction(context), redefining(context):
        for each in named if changes else ():
            _change(context, each, _fitted(each.track.shape, changes))
        if command.name not in (None, named[0].track.name):
            _rename(context, command.track, str(command.name))
        if context.table == before:
            raise Refusal("Nothing would change: give it another name, max, start or states.")
        for each in named[:1] if command.of is None and not changes else named:
            now = _again(context, each)
            _say(context, now, f"{_title(context, now)} is now {_described(now.track.shape)}")
            context.say_to_gm(f"it was {each.track.name}, {_described(each.track.shape)}")


def _fitted(old: TrackShape, changes: Mapping[ShapeKey, object]) -> Mapping[ShapeKey, object]:
    """Unless a new start is given, a track that started full still does."""
    new = old.model_copy(update={str(key): value for key, value in changes.items()})
    follows = new.max and new.start == old.start and (old.start == old.max or old.start > new.max)
    if follows and ("start" not in changes or old.start > (new.max or 0)):
        return {**changes, "start": new.max}
    _require_sound(new)
    return changes


def _described(shape: TrackShape) -> str:
    size = f"up to {shape.max:,}" if shape.max else "a plain count"
    states = f" ({states_text(shape.states)})" if shape.states else ""
    return f"{size}, starting at {shape.start:,}{states}"


def _rename(context: RuleContext, track: str, name: str) -> None:
    require_not_games_own(context, name, *(each.place for each in _everywhere(context, track)))
    meant = is_meant(context, track)
    if any(as_id(t.name) == as_id(name) and not meant(t) for t in added_tracks(context)):
        raise Refusal(f"There is already a track called {name}: choose another name.")
    for each in _everywhere(context, track):
        _change(context, each, {"name": name})
        if as_id(each.track.name) != each.track.id:
            former = {**context.table.former_tracks, each.track.name: each.track.id}
            context.table = replace(context.table, former_tracks=former)


class HideTrack(TrackCommand):
    pass


@book.rule(HideTrack, "track hide NAME [of OWNER]", f"{_FUEL}\ntrack hide Fuel", assistant=FREE)
def hide(context: RuleContext, command: HideTrack) -> None:
    """Take a track out of the players' sight, with all that the log has said of it."""
    named = _named(context, command, all_will_do=True)
    if all(each.track.hidden for each in named):
        raise Refusal(f"{named[0].track.name} is hidden already.")
    with without_contradiction(context), redefining(context):
        for each in named:
            _change(context, each, {"hidden": True})
            if not each.track.hidden:
                context.say_to_gm(f"{_title(context, each)} is hidden")


class RevealTrack(TrackCommand):
    pass


@book.rule(
    RevealTrack,
    "track reveal NAME [of OWNER]",
    "track add Doom for gm max 6 hidden\ntrack reveal Doom",
    assistant=FREE,
)
def reveal(context: RuleContext, command: RevealTrack) -> None:
    """Show a hidden track to the players."""
    hidden = [each for each in _named(context, command, all_will_do=True) if each.track.hidden]
    if not hidden:
        raise Refusal(f"The players can see {track_name(context, command.track)} already.")
    if sum(not each.is_borrowed for each in hidden) > 1:
        _named(context, command, all_will_do=False)
    with redefining(context):
        for each in hidden:
            _change(context, each, {"hidden": False})
            now = _again(context, each)
            at = "" if isinstance(now.place, str) else f", at {now.track.figure(now.holder)}"
            _say(context, now, f"{_title(context, now)} is revealed{at}")


class RemoveTrack(TrackCommand):
    pass


@book.rule(
    RemoveTrack,
    "track remove NAME [of OWNER]",
    f"{_FUEL}\ntrack remove Fuel",
    assistant=TAKES,
    traits=Trait.HOUSEKEEPING,
)
def remove(context: RuleContext, command: RemoveTrack) -> None:
    """Take an added track away, with what it holds."""
    named = _named(context, command, all_will_do=False)
    tracks, table = context.tracks, context.table
    with redefining(context):
        for each in named:
            place, key = each.place, each.track.id
            keep(context, place, key, None)
            if _at(context, place, _with_id(key)):
                keep(context, place, key, AddedTrack(id=key, scope=scope_of(place), removed=True))
            if isinstance(place, str):
                _forget_exceptions(context, place, key)
            if each is named[0] or not each.is_borrowed:
                _say(context, each, f"{_title(context, each)} is removed")
        _drop_values(context, tracks, table)


def _forget_exceptions(context: RuleContext, place: Place, track: str) -> None:
    """One who went without everyone's track is not left out of a later one of that name."""
    for holder in holders_at(context.table, place):
        kept = tuple(e for e in holder.added_tracks if not (e.id == track and e.removed))
        if kept != holder.added_tracks:
            context.put_holder(replace(holder, added_tracks=kept))


def _drop_values(context: RuleContext, tracks: Tracks, table: Table) -> None:
    """Those of the tracks that holders had at `table`, and have no more."""
    for owner, was in table.holders():
        for track in tracks.added_to(was):
            holder = context.owned(owner)
            if context.tracks.find(holder, track.id):
                continue
            if held := track.value(was):
                note_loss(context, track, was)
                context.tell_of(track, was, f"{track.called(was)} was at {held:,}")
            values = {key: value for key, value in holder.tracks.items() if key != track.id}
            context.put_holder(replace(holder, tracks=values))
