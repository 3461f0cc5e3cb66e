"""The most that each track holds: for `check`, and under new house rules."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from apocrypha_tui.core.model import Model
from apocrypha_tui.core.table import Character
from apocrypha_tui.features.table.state import Table
from apocrypha_tui.features.tracks.rules.all_tracks import Tracks
from apocrypha_tui.features.tracks.rules.context import TracksContext
from apocrypha_tui.features.tracks.state import Track


class Cap(NamedTuple):
    """A number at the table, with the most that play can put there."""

    what: str
    owner: str
    field: str
    """As a save names it. With `owner`, it finds the same number under other rules."""
    held: int
    most: int
    outlasts_rules: bool = False
    """What it holds stays when house rules lower its cap."""


def _owned(tracks: Tracks, table: Table) -> Iterator[tuple[Track, Table | Character]]:
    yield from ((track, table) for track in tracks.of_table)
    yield from ((track, who) for who in table.characters for track in tracks.of_characters)


def track_caps(tracks: Tracks, table: Table) -> Iterator[Cap]:
    sized = [(each.track, each) for each in table.clocks] + [(a.track, a) for a in table.allies]
    for track, holder in (*sized, *_owned(tracks, table)):
        owner = vars(holder).get("name", "")
        field, held = track.field or track.id, track.value(holder)
        yield Cap(track.called(holder), owner, field, held, track.cap, track.outlasts_rules)


def over_cap(tracks: Iterable[Track], holder: Model) -> list[Track]:
    """Those in which a sheet that was written outside the app holds too much."""
    return [t for t in tracks if t.value(holder) > t.cap and not t.outlasts_rules]


def fit_tracks(context: TracksContext, before: Tracks) -> None:
    """Bring each track within the context's new rules. `before` were in force until now."""
    earlier = {track.id: track for track in before}
    for track, holder in _owned(context.tracks, context.table):
        who, old = (
            holder.id if isinstance(holder, Character) else None,
            earlier.get(track.id, track),
        )
        held = old.value(holder)
        if held != track.value(holder):
            # It was never stored, and would otherwise move with its start.
            context.store(track, held, context.holder(track, who))
        if who is None and held == old.start and not context.table.last_roll:
            context.reset(track.id, held := track.start)
        if (lost := held - track.cap) > 0 and not track.outlasts_rules:
            context.store(track, track.cap, context.holder(track, who))
            context.count(track.lost, lost)
            line = f"{track.called(holder)} {held}→{track.cap}: {lost} lost to the new cap"
            context.tell(line, public=not track.hidden)
