"""The most that each track holds, for `check` and for sheets that are read in."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from apocrypha_tui.core.model import Model
from apocrypha_tui.features.table.state import Table
from apocrypha_tui.features.tracks.rules.all_tracks import Tracks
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


def track_caps(tracks: Tracks, table: Table) -> Iterator[Cap]:
    sized = [(each.track, each) for each in table.clocks] + [(a.track, a) for a in table.allies]
    for track, holder in (*sized, *tracks.everywhere(table)):
        owner = vars(holder).get("name", "")
        field, held = track.field or track.id, track.value(holder)
        yield Cap(track.called(holder), owner, field, held, track.cap, track.outlasts_rules)


def over_cap(tracks: Iterable[Track], holder: Model) -> list[Track]:
    """Those in which a sheet that was written outside the app holds too much."""
    return [t for t in tracks if t.value(holder) > t.cap and not t.outlasts_rules]
