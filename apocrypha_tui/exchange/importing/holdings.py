"""Fitting the tracks, gear and moves of a sheet that is read in to what the campaign defines."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Generic, NamedTuple, TypeVar

from apocrypha_tui.core.holders import AddedTrack, Holder
from apocrypha_tui.core.model import replace
from apocrypha_tui.core.table import Character
from apocrypha_tui.core.text import as_id, identity, shorten
from apocrypha_tui.features.gear.rules.holdings import stacked
from apocrypha_tui.features.setting.state import Rules, name_from_id
from apocrypha_tui.features.tracks.rules.all_tracks import Tracks
from apocrypha_tui.features.tracks.state import Track

_Holder = TypeVar("_Holder", bound=Holder)


class Fitted(NamedTuple, Generic[_Holder]):
    holder: _Holder
    warnings: list[str]


def fitted(
    new: _Holder, old: _Holder | None, tracks: Tracks, implied: Iterable[AddedTrack] = ()
) -> Fitted[_Holder]:
    """With like items in one stack, and each track's value under its id and within its ends.

    A track of `implied` is added if the holder has none of its name.
    """
    own = [replace(each, scope=None) for each in new.added_tracks]
    has = tracks.of(new.model_copy(update={"added_tracks": tuple(own)}))
    own += (each for each in implied if not _called(each.name or each.id, has))
    if old and len(own) == len(old.added_tracks) and all(each in own for each in old.added_tracks):
        # Markdown lists them in the order in which they are shown.
        own = [*old.added_tracks]
    new = new.model_copy(update={"added_tracks": tuple(own), "items": stacked((), new.items)})
    return with_values_fitted(new, tracks.of(new), old, tracks.of(old) if old else ())


def with_values_fitted(
    new: _Holder, has: Sequence[Track], old: Holder | None, had: Sequence[Track]
) -> Fitted[_Holder]:
    values: dict[str, int] = {}
    warnings: list[str] = []
    for key, value in new.tracks.items():
        if (track := _called(key, has)) is None:
            warnings.append(f'this campaign has no track "{shorten(key)}"')
        values[track.id if track else key] = value
    new = new.model_copy(update={"tracks": values})
    starts = {track.id: track.start for track in had}
    for track in has:
        given = track.value(new)
        value = max(given if track.outlasts_rules else min(given, track.cap), track.least)
        if value != given:
            warnings.append(past_its_end(track, given))
            new = track.with_value(new, value)
        if not track.field:
            # A value at its start is stored only if it was before, so a like sheet is an equal one.
            stored = bool(old and track.id in old.tracks) or starts.get(track.id, value) != value
            values = {**new.tracks, track.id: value}
            if value == track.start and not stored:
                del values[track.id]
            new = new.model_copy(update={"tracks": values})
    return Fitted(new, warnings)


def past_its_end(track: Track, given: int) -> str:
    if given < track.least:
        return f"{track.name} {given} is too low, and comes in as {track.least}"
    return f"{track.name} {given} is past the cap, and comes in as {track.cap}"


def _called(typed: str, tracks: Sequence[Track]) -> Track | None:
    """By its name or its id, in any case. A track that has a field is given by that."""
    listed = [track for track in tracks if not track.field]
    exact = (t for t in listed if t.id == typed)
    named = (t for t in listed if identity(t.name) == identity(typed))
    near = (t for t in listed if as_id(typed) and as_id(typed) in (as_id(t.id), as_id(t.name)))
    return next(exact, None) or next(named, None) or next(near, None)


def with_moves_found(who: Character, rules: Rules) -> Fitted[Character]:
    """With each move by its id, though the file may give its name."""
    if not who.moves:
        return Fitted(who, [])
    ids = {as_id(key): key for key in rules.moves}
    ids |= {identity(move.name or name_from_id(key)): key for key, move in rules.moves.items()}

    def found() -> Iterator[str]:
        for typed in who.moves:
            known = typed if typed in rules.moves else None
            yield known or ids.get(identity(typed)) or ids.get(as_id(typed)) or typed

    moves = tuple(dict.fromkeys(found()))
    warnings = [f'this campaign has no move "{shorten(m)}"' for m in moves if m not in rules.moves]
    return Fitted(replace(who, moves=moves), warnings)
