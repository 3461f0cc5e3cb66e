"""Which tracks there are at a table, and who has each."""

from collections.abc import Iterable, Iterator, Mapping
from functools import cached_property

from apocrypha_tui.core.holders import AddedTrack, Holder, Scope
from apocrypha_tui.core.model import Json, TrackValues
from apocrypha_tui.core.refusal import Refusal
from apocrypha_tui.core.table import BaseTable, Character
from apocrypha_tui.features.adversaries.state import Foe
from apocrypha_tui.features.party.state import Group
from apocrypha_tui.features.setting.state import Rules
from apocrypha_tui.features.tracks.state import Track, TracksTable, added_track

NO_SUCH_TRACK = "This campaign does not have that track: look, and choose again."


def _with_added(tracks: Iterable[Track], added: Iterable[AddedTrack]) -> tuple[Track, ...]:
    """Each added track takes the place of any with its id."""
    by_id = {track.id: track for track in tracks}
    for each in added:
        if each.removed:
            by_id.pop(each.id, None)
        else:
            by_id[each.id] = added_track(each.id, each, each.scope)
    return tuple(by_id.values())


class Tracks:
    """A campaign's tracks: the game's own, the setting's, and those that were added in play.

    Going through it gives those that have a scope. `of` gives all that one holder has.
    """

    def __init__(
        self,
        tracks: Iterable[Track],
        of_groups: Mapping[str, tuple[Track, ...]] | None = None,
        *,
        for_players: bool = False,
    ) -> None:
        self._all = tuple(tracks)
        self._of_groups, self._for_players = of_groups or {}, for_players
        known: set[tuple[str, bool, bool]] = set()
        for track in self._all:
            if (place := (track.id, track.of_table, track.scope == "adversaries")) in known:
                raise ValueError(f"two tracks have the id {track.id}")
            known.add(place)
            if track.hidden and track.field:
                raise ValueError(f"{track.id} is hidden, but players are given every field")
        self._seen = self._visible(self._all)
        self.of_characters = tuple(track for track in self if track.scope == "everyone")
        """Those that every character has."""
        self.of_table = tuple(track for track in self if track.of_table)
        self.of_adversaries = tuple(track for track in self if track.scope == "adversaries")
        self._by_id = {track.id: track for track in (*self.of_table, *self.of_characters)}

    @classmethod
    def at(cls, games_own: Iterable[Track], rules: Rules, added: Iterable[AddedTrack]) -> "Tracks":
        """`added` is what play has added to the table."""
        added = tuple(added)
        written = [added_track(key, shape, shape.scope) for key, shape in rules.tracks.items()]

        def among(*scopes: Scope) -> tuple[Track, ...]:
            in_play = (each for each in added if each.scope in scopes)
            return _with_added((track for track in written if track.scope in scopes), in_play)

        of_groups = {
            key: tuple(added_track(name, shape, None) for name, shape in group.tracks.items())
            for key, group in rules.groups.items()
        }
        every = (*games_own, *among("everyone"), *among("party", "gm"), *among("adversaries"))
        return cls(every, of_groups)

    def __iter__(self) -> Iterator[Track]:
        return iter(self._seen)

    def __getitem__(self, track: str) -> Track:
        """Every character's track of that id, or else the table's."""
        if track not in self._by_id:
            raise Refusal(NO_SUCH_TRACK)
        return self._by_id[track]

    def of(self, holder: Holder) -> tuple[Track, ...]:
        """All the tracks of one holder, but for an adversary's hurt track and an ally's boxes."""
        if isinstance(holder, BaseTable):
            return self.of_table
        usual: tuple[Track, ...] = ()
        if isinstance(holder, Character):
            usual = self.of_characters
        elif isinstance(holder, Foe):
            usual = self.of_adversaries
        elif isinstance(holder, Group):
            usual = self._visible(self._of_groups.get(holder.id, ()))
        if not holder.added_tracks:
            return usual
        return self._visible(_with_added(usual, holder.added_tracks))

    def find(self, holder: Holder, track: str) -> Track | None:
        return next((each for each in self.of(holder) if each.id == track), None)

    def _visible(self, tracks: tuple[Track, ...]) -> tuple[Track, ...]:
        return tuple(t for t in tracks if not t.hidden) if self._for_players else tracks

    @cached_property
    def public(self) -> "Tracks":
        return Tracks(self._all, self._of_groups, for_players=True)

    def seen_at(self, table: TracksTable) -> "Tracks":
        return self.public if table.for_players else self

    def stored_by(self, holder: Holder) -> TrackValues:
        """Those of a holder's stored values that are of these tracks."""
        ids = {track.id for track in self.of(holder)}
        return {track: value for track, value in holder.tracks.items() if track in ids}

    def listed(self, holder: Holder) -> TrackValues:
        """The value of each of a holder's tracks that has no field, stored yet or not."""
        return {track.id: track.value(holder) for track in self.of(holder) if not track.field}

    def starting(self, *, of_table: bool) -> Json:
        """The fields that a new table, or else a new character, needs."""
        tracks = self.of_table if of_table else self.of_characters
        return {track.field: track.start for track in tracks if track.field}
