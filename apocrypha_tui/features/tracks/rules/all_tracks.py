"""Which tracks there are at a table, and who has each."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import cached_property
from typing import Literal, NamedTuple

from apocrypha_tui.core.holders import AddedTrack, Holder, Owner, Scope
from apocrypha_tui.core.model import Json, TrackValues
from apocrypha_tui.core.refusal import Refusal
from apocrypha_tui.core.table import BaseTable, Character
from apocrypha_tui.core.text import identity
from apocrypha_tui.features.adversaries.state import Foe
from apocrypha_tui.features.party.state import Group
from apocrypha_tui.features.setting.state import Rules
from apocrypha_tui.features.table.state import Table
from apocrypha_tui.features.tracks.state import Track, added_track

NO_SUCH_TRACK = "This campaign does not have that track: look, and choose again."
Every = Literal["everyone", "adversaries"]
Place = Owner | Every
"""Where a track is defined: for one holder, for each character, or for each adversary."""
_InGame = Callable[[Track], Track]
_MOST_REMEMBERED = 1_000


class Held(NamedTuple):
    """A track, with its holder as they stood when it was found."""

    track: Track
    holder: Holder

    @property
    def value(self) -> int:
        return self.track.value(self.holder)

    @property
    def means(self) -> int:
        """How much can be paid or passed from it."""
        return max(self.value, 0)

    @property
    def room(self) -> int:
        return max(self.track.cap - self.value, 0)

    @property
    def called(self) -> str:
        return self.track.called(self.holder)

    @property
    def is_public(self) -> bool:
        return not self.track.hidden and is_known(self.holder)

    def needs_gm(self, amount: int) -> bool:
        """Whether a player must ask to move their own track, or a shared one, that much."""
        track, own = self.track, isinstance(self.holder, Character)
        if not track.added or track.hidden or track.scope == "gm":
            return True
        if track.most is None or track.earns_level:
            return amount > 0 or (track.harmful and not own)
        return not own


def is_known(holder: Holder) -> bool:
    """Whether the players know of it. An adversary that waits to enter is a secret."""
    return not (isinstance(holder, Foe) and holder.status == "waiting")


def place_of(scope: Scope | None) -> str:
    """The party and the GM keep their tracks in one place, the table."""
    return "table" if scope in ("party", "gm") else scope or ""


def _as_it_is(track: Track) -> Track:
    return track


def _with_added(
    tracks: Iterable[Track], added: Iterable[AddedTrack], in_game: _InGame
) -> tuple[Track, ...]:
    by_id = {track.id: track for track in tracks}
    for each in added:
        old = by_id.get(each.id)
        if old and not old.added:
            continue
        if each.removed:
            by_id.pop(each.id, None)
        elif not each.changed:
            by_id[each.id] = in_game(added_track(each.id, each, each.scope))
        elif old:
            by_id[each.id] = in_game(added_track(each.id, each.laid_over(old.shape), old.scope))
    return tuple(by_id.values())


class Tracks:
    """A campaign's tracks: the game's own, the setting's, and those that were added in play.

    Going through it gives those that have a scope. `of` gives all that one holder has.
    """

    def __init__(
        self,
        tracks: Iterable[Track],
        of_groups: Mapping[str, tuple[Track, ...]] | None = None,
        in_game: _InGame = _as_it_is,
        *,
        for_players: bool = False,
    ) -> None:
        self._all, self._in_game = tuple(tracks), in_game
        self._of_groups, self._for_players = of_groups or {}, for_players
        known: set[tuple[str, str]] = set()
        for track in self._all:
            if (place := (track.id, place_of(track.scope))) in known:
                raise ValueError(f"two tracks have the id {track.id}")
            known.add(place)
            if track.hidden and track.field:
                raise ValueError(f"{track.id} is hidden, but players are given every field")
        self._seen = self._visible(self._all)
        self.of_characters = tuple(track for track in self if track.scope == "everyone")
        """Those that every character has, unless their own sheet says otherwise."""
        self.of_table = tuple(track for track in self if track.of_table)
        self.of_adversaries = tuple(track for track in self if track.scope == "adversaries")
        self._by_id = {track.id: track for track in (*self.of_table, *self.of_characters)}
        self._worked_out: dict[object, tuple[object, tuple[Track, ...]]] = {}

    @classmethod
    def at(
        cls,
        games_own: Iterable[Track],
        rules: Rules,
        table: Table | None = None,
        in_game: _InGame = _as_it_is,
    ) -> "Tracks":
        """`in_game` gives a track whatever the game adds to it, such as a level-up when full.

        The players' table lists in full the added tracks that they may see, so it gets no other.
        """
        added, for_players = (table.added_tracks, table.for_players) if table else ((), False)
        shapes, groups = ({}, {}) if for_players else (rules.tracks, rules.groups)
        written = [in_game(added_track(key, shape, shape.scope)) for key, shape in shapes.items()]
        every = [*map(in_game, games_own)]
        for place in ("everyone", "table", "adversaries"):
            in_file = (track for track in written if place_of(track.scope) == place)
            in_play = (each for each in added if place_of(each.scope) == place)
            every += _with_added(in_file, in_play, in_game)
        of_groups = {
            key: tuple(added_track(name, shape, None) for name, shape in group.tracks.items())
            for key, group in groups.items()
        }
        return cls(every, of_groups, in_game, for_players=for_players)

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
        added = holder.added_tracks
        if not added and isinstance(holder, Character):
            return self.of_characters
        # A sheet's definitions stay the same objects until one changes. Keeping them keeps the ids.
        key = holder.key if isinstance(holder, Group) else type(holder), *map(id, added)
        if (known := self._worked_out.get(key)) is None:
            if len(self._worked_out) > _MOST_REMEMBERED:
                self._worked_out.clear()
            tracks = self._visible(_with_added(self.given_to(holder), added, self._in_game))
            known = self._worked_out[key] = added, tracks
        return known[1]

    def given_to(self, holder: Holder) -> tuple[Track, ...]:
        """What a holder would have if their own sheet added or changed nothing, hidden or not."""
        if isinstance(holder, Group):
            return self._of_groups.get(holder.key, ())
        if isinstance(holder, Character | Foe):
            scope = "everyone" if isinstance(holder, Character) else "adversaries"
            return tuple(track for track in self._all if track.scope == scope)
        return ()

    def added_to(self, holder: Holder) -> tuple[Track, ...]:
        """Those of a holder's tracks that are not the game's own."""
        return tuple(track for track in self.of(holder) if track.added)

    def find(self, holder: Holder, track: str) -> Track | None:
        return next((each for each in self.of(holder) if each.id == track), None)

    def like(self, holder: Holder, track: Track) -> Track | None:
        """A holder's added track that has the name of this one, or else its id."""
        own, name = self.added_to(holder), identity(track.name)
        named = next((each for each in own if identity(each.name) == name), None)
        return named or next((each for each in own if each.id == track.id), None)

    def everywhere(self, table: Table) -> Iterator[Held]:
        """Each track of each holder."""
        for _, holder in table.holders():
            yield from (Held(track, holder) for track in self.of(holder))

    def money_of(self, table: Table, holder: Holder) -> list[Held]:
        """A holder's money. An adversary's may be hidden, if others have its like in the open."""
        own = [Held(track, holder) for track in self.of(holder)]
        kinds: set[str] = set()
        if isinstance(holder, Foe) and any(track.hidden for track, _ in own):
            kinds = {identity(each.name) for each, _ in self.everywhere(table) if each.is_money}
        return [
            each
            for each in own
            if each.track.is_money
            or (each.track.most is None and identity(each.track.name) in kinds)
        ]

    def meant(self, table: Table, track: str, who: Holder | None) -> Held | None:
        """What a move means by a track: the roller's, or the party's, a group's or the GM's."""
        shared = self.find(table, track)
        last = bool(shared and shared.added and shared.scope == "gm")
        others = (*table.groups, table) if last else (table, *table.groups)
        for holder in (who, *others) if who else others:
            if found := self.find(holder, track):
                return Held(found, holder)
        return None

    def purses(self, table: Table, first: Held) -> list[Held]:
        """What a price is taken from, in order: that track, then the party's of the same name."""
        shared = self.like(table, first.track) if first.track.added else None
        if shared and shared.scope == "party" and not first.track.of_table:
            return [first, Held(shared, table)]
        return [first]

    def can_pay(self, table: Table, track: str, price: int, who: Holder | None) -> bool:
        """Whether `context.pay` would be accepted. The players' table has no hidden track."""
        if (first := self.meant(table, track, who)) is None:
            return False
        return first.track.harmful or sum(p.means for p in self.purses(table, first)) >= price

    def _visible(self, tracks: tuple[Track, ...]) -> tuple[Track, ...]:
        return tuple(t for t in tracks if not t.hidden) if self._for_players else tracks

    @cached_property
    def public(self) -> "Tracks":
        return Tracks(self._all, self._of_groups, self._in_game, for_players=True)

    @cached_property
    def _definitions(self) -> tuple[AddedTrack, ...]:
        return tuple(track.definition(track.scope) for track in self if track.added)

    def as_players_have(self, holder: Holder) -> Json:
        """A holder's `tracks` and `added_tracks` for the players' table: nothing hidden."""
        public = self.public
        own = public.of(holder)
        ids = {track.id for track in own}
        values = {track: value for track, value in holder.tracks.items() if track in ids}
        if isinstance(holder, BaseTable):
            return {"tracks": values, "added_tracks": public._definitions}
        usual = () if isinstance(holder, Group) else public._visible(self.given_to(holder))
        shared = set(map(id, usual))
        added = [track.definition(None) for track in own if id(track) not in shared]
        added += (AddedTrack(id=t.id, removed=True) for t in usual if t.id not in ids)
        return {"tracks": values, "added_tracks": tuple(added)}

    def listed(self, holder: Holder) -> TrackValues:
        """The value of each of a holder's tracks that has no field, stored yet or not."""
        return {track.id: track.value(holder) for track in self.of(holder) if not track.field}

    def starting(self, *, of_table: bool) -> Json:
        """The fields that a new table, or else a new character, needs."""
        tracks = self.of_table if of_table else self.of_characters
        return {track.field: track.start for track in tracks if track.field}
