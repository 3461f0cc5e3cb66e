"""One owner's tracks as JSON, as plain text and in the recap's words."""

from collections.abc import Iterable, Iterator, Sequence

from apocrypha_tui.core.model import Json, Model
from apocrypha_tui.core.text import amount_of
from apocrypha_tui.features.tracks.state import Track


def track_fields(tracks: Sequence[Track], holder: Model) -> Json:
    """The JSON fields of those tracks, and of their states, that have one to themselves."""
    values: Json = {track.field: track.value(holder) for track in tracks if track.field}
    flagged = ((track, state) for track in tracks for state in track.states if state.flag)
    return values | {state.flag: state in track.states_of(holder) for track, state in flagged}


def track_list(tracks: Iterable[Track], holder: Model) -> list[Json]:
    """The others, as the JSON field `tracks` lists them."""
    return [
        {"name": track.name, "value": track.value(holder), "max": track.most}
        | ({"hidden": True} if track.hidden else {})
        for track in tracks
        if not track.field
    ]


def in_words(track: Track, holder: Model) -> str:
    """ "Harm 2/7", "Luck 3 left", "Oxygen 4/6 left" or "Credits 40 (hidden)"."""
    figure = track.value(holder) if track.counts_down and not track.added else track.figure(holder)
    return f"{track.name} {figure}{' left' * track.counts_down}{' (hidden)' * track.hidden}"


def with_states(tracks: Iterable[Track], holder: Model) -> Iterator[str]:
    """Each track in words, followed by the badges of its states."""
    for track in tracks:
        yield in_words(track, holder)
        yield from (state.badge for state in track.states_of(holder))


def value_changes(tracks: Iterable[Track], was: Model, now: Model) -> Iterator[str]:
    for track in tracks:
        if track.value(was) != track.value(now):
            yield f"{track.name} {track.value(was):,}→{track.value(now):,}"


def state_changes(tracks: Iterable[Track], was: Model, now: Model) -> Iterator[str]:
    for track in tracks:
        before, after = track.states_of(was), track.states_of(now)
        for state in track.states:
            if (state in before) != (state in after):
                what = f"due a {state.owes}" if state.owes else state.name
                yield f"{'now' if state in after else 'no longer'} {what}"


def still_marked(tracks: Iterable[Track], holder: Model) -> Iterator[str]:
    """What the recap tells of the tracks that linger, unless a state says it already."""
    for track in tracks:
        if track.lingers and track.value(holder) and not track.states_of(holder):
            yield f"has {amount_of(track.value(holder), track.name)}"
