"""Tracks as meters."""

from collections.abc import Iterable

from apocrypha_tui.core.holders import Holder
from apocrypha_tui.core.model import Model
from apocrypha_tui.core.table import Character
from apocrypha_tui.features.party.state import Group
from apocrypha_tui.features.table.views.view_state import ViewState
from apocrypha_tui.features.tracks.state import Track
from apocrypha_tui.ui.phrases import phrase
from apocrypha_tui.ui.views import GroupRow, Meter, Meters


def meter(track: Track, holder: Model) -> Meter:
    note = "hidden" if track.hidden else track.note or ("left" if _drains(track) else "")
    label, value = track.label or track.name, track.value(holder)
    states = tuple(held.badge for held in track.states_of(holder)) if track.added else ()
    return Meter(
        label, value, track.most, track.tone, track.marks, note, track.safe, track.added, states
    )


def _drains(track: Track) -> bool:
    """An added track that starts full counts what is left."""
    return track.added and track.start == track.most


def _meters(tracks: Iterable[Track], holder: Model) -> tuple[Meter, ...]:
    return tuple(meter(track, holder) for track in tracks)


def added_meters(state: ViewState, holder: Holder) -> tuple[Meter, ...]:
    """Those of any holder's tracks that are not the game's own. The table's are the party's."""
    return _meters((track for track in state.tracks.of(holder) if track.added), holder)


def character_meters(state: ViewState, who: Character) -> tuple[Meter, ...]:
    return _meters(state.tracks.of(who), who)


def table_meters(state: ViewState) -> tuple[Meter, ...]:
    return _meters(state.tracks.of_table, state.table)


def group_row(state: ViewState, group: Group) -> GroupRow:
    meters = added_meters(state, group)
    return GroupRow(group.name, tuple(held for each in meters for held in each.states), meters)


def badges(state: ViewState, who: Character) -> tuple[str, ...]:
    """What must stand out about a character, gravest first."""
    return tuple(held.badge for held in state.game.states(who, state.table, state.rules))


def roster_headings(state: ViewState) -> tuple[str, ...]:
    tracks = state.tracks.of_characters
    if len(tracks) == 1:
        return (tracks[0].name,)
    return tuple(track.heading or track.name[:2] for track in tracks)


def meters_pane(state: ViewState) -> Meters:
    """The table's tracks, and the selected character's unless the roster draws them in full."""
    tracks, who = state.tracks, state.who
    own = tracks.of_characters if len(tracks.of_characters) > 1 or not tracks.of_table else ()
    shown = (*own, *tracks.of_table)
    title = shown[0].name if len(shown) == 1 else "Tracks"
    states = [held.badge for track in tracks.of_table for held in track.states_of(state.table)]
    meters = table_meters(state)
    if who and own:
        meters, states = (*meters, *_meters(own, who)), [*states, *badges(state, who)]
    return Meters(title, meters, caption=phrase(" ".join(states), "bad"))
