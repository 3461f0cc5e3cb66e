"""Tracks as meters."""

from collections.abc import Iterable, Sequence

from apocrypha_tui.core.holders import Holder, Scope
from apocrypha_tui.core.model import Model, PartId
from apocrypha_tui.core.table import Character
from apocrypha_tui.core.text import shorten
from apocrypha_tui.features.gear.views import count_gear
from apocrypha_tui.features.party.state import Group
from apocrypha_tui.features.table.views.view_state import ViewState
from apocrypha_tui.features.tracks.state import Track
from apocrypha_tui.ui.dialogs import Block, Heading, Paragraph
from apocrypha_tui.ui.phrases import Phrase, Span, joined, phrase
from apocrypha_tui.ui.views import HIDDEN, GroupRow, Meter, Meters

_MOST_REMEMBERED = 4_000
_made: dict[tuple[int, int], tuple[Track, Meter]] = {}


def meter(track: Track, holder: Model) -> Meter:
    return meter_at(track, track.value(holder))


def meter_at(track: Track, value: int) -> Meter:
    """Remembered, since every redraw asks for each track of each holder."""
    if (known := _made.get(key := (id(track), value))) is None:
        if len(_made) > _MOST_REMEMBERED:
            _made.clear()
        # Keeping the track keeps its id from being used again.
        known = _made[key] = track, _new_meter(track, value)
    return known[1]


def _new_meter(track: Track, value: int) -> Meter:
    note = HIDDEN if track.hidden else track.note
    states = tuple(
        s.badge for s in track.states if track.added and s.at_least <= value <= s.at_most
    )
    label = track.label or track.name
    look = track.tone, track.marks, note, track.safe
    return Meter(label, value, track.most, *look, track.added, states, track.least)


def _meters(tracks: Iterable[Track], holder: Model) -> tuple[Meter, ...]:
    return tuple(meter(track, holder) for track in tracks)


def added_meters(state: ViewState, holder: Holder) -> tuple[Meter, ...]:
    """Those of any holder's tracks that are not the game's own. The table's are the party's."""
    return _meters(state.tracks.added_to(holder), holder)


def character_meters(state: ViewState, who: Character) -> tuple[Meter, ...]:
    return _meters(state.tracks.of(who), who)


def table_meters(state: ViewState) -> tuple[Meter, ...]:
    return _meters(state.tracks.of_table, state.table)


def in_a_list(track: Meter) -> Phrase:
    return phrase(f"{track.label} {track.figure}{f' {HIDDEN}' if track.hidden else ''}", "dim")


def track_blocks(meters: Sequence[Meter], title: str = "Tracks") -> list[Block]:
    """For a sheet's page. It is empty if there are none."""
    lines = [Paragraph(_held(each), term=phrase(each.label)) for each in meters]
    return [Paragraph(), Heading(title), *lines] if lines else []


def _held(track: Meter) -> Phrase:
    figure = phrase(track.figure.replace("/", " of "), bold=True)
    note = phrase(track.note, "threat" if track.hidden else "dim")
    return joined([figure, note, phrase(" ".join(track.states), "bad", bold=True)], Span(" "))


def _shared_row(name: str, meters: tuple[Meter, ...], items: int, group: PartId | None) -> GroupRow:
    return GroupRow(name, tuple(held for m in meters for held in m.states), meters, items, group)


def group_row(state: ViewState, group: Group) -> GroupRow:
    items = count_gear(state, group)
    return _shared_row(group.name, added_meters(state, group), items, group.id)


def scope_meters(state: ViewState, scope: Scope) -> tuple[Meter, ...]:
    """The added tracks of the party, or of the GM."""
    tracks = state.tracks.of_table
    return _meters((t for t in tracks if t.added and t.scope == scope), state.table)


def shared_rows(state: ViewState) -> tuple[GroupRow, ...]:
    """The groups, and then the party and the GM, if they have been given anything."""
    party = _shared_row("Party", scope_meters(state, "party"), count_gear(state, state.table), None)
    gm = _shared_row("GM", scope_meters(state, "gm"), 0, None)
    groups = (group_row(state, group) for group in state.table.groups)
    return (*groups, *(row for row in (party, gm) if row.meters or row.items))


def badges(state: ViewState, who: Character) -> tuple[str, ...]:
    """What must stand out about a character, gravest first."""
    return tuple(held.badge for held in state.game.states(who, state.table, state.rules))


def roster_headings(state: ViewState) -> tuple[str, ...]:
    tracks = state.tracks.of_characters
    if len(tracks) == 1:
        return (tracks[0].name,)
    return tuple(
        track.heading or (shorten(track.name, 3) if track.added else track.name[:2])
        for track in tracks
    )


def whole_headings(state: ViewState) -> tuple[str, ...]:
    """For a roster that has the room. Several of the game's own keep their usual headings."""
    tracks = state.tracks.of_characters
    several = sum(not track.added for track in tracks) > 1
    return tuple(
        short if several and not track.added else track.name
        for track, short in zip(tracks, roster_headings(state), strict=True)
    )


def meters_pane(state: ViewState) -> Meters:
    """The game's own pools, and the selected character's tracks that the roster does not draw."""
    tracks, who = state.tracks, state.who
    pools = [track for track in tracks.of_table if not track.added]
    own = tracks.of(who) if who else tracks.of_characters
    if pools and len(tracks.of_characters) == 1:
        own = tuple(track for track in own if track.id != tracks.of_characters[0].id)
    # What only this character has comes before what the roster gives in its columns.
    own = tuple(sorted(own, key=lambda track: (track.added, track.scope is not None)))
    shown = (*own, *pools)
    title = shown[0].name if len(shown) == 1 else "Tracks"
    states = [held.badge for track in pools for held in track.states_of(state.table)]
    meters = _meters(pools, state.table)
    if who and own:
        meters, states = (*meters, *_meters(own, who)), [*states, *badges(state, who)]
    return Meters(title, meters, caption=phrase(" ".join(states), "bad"))


def roster_meters(state: ViewState, who: Character) -> tuple[Meter | None, ...]:
    """One for each of the roster's headings. None stands for a track that was taken from them."""
    own = {track.id: track for track in state.tracks.of(who)}
    shared = (own.get(track.id) for track in state.tracks.of_characters)
    return tuple(meter(track, who) if track else None for track in shared)


def own_meters(state: ViewState, who: Character) -> tuple[Meter, ...]:
    """Those that the roster has no heading for."""
    if not who.added_tracks:
        return ()
    shared = {track.id for track in state.tracks.of_characters}
    return _meters((track for track in state.tracks.of(who) if track.id not in shared), who)
