"""How a game puts its table and characters into JSON and plain text."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping
from functools import partial
from typing import Generic

from typing_extensions import TypeVar

from apocrypha_tui.core.model import Json
from apocrypha_tui.core.table import Character
from apocrypha_tui.features.adversaries.state import Foe
from apocrypha_tui.features.party.rules.sheet import Sheet
from apocrypha_tui.features.setting.state import Rules
from apocrypha_tui.features.table.state import Table
from apocrypha_tui.features.tracks.rules.all_tracks import Tracks
from apocrypha_tui.features.tracks.rules.describing import in_words, track_fields, with_states
from apocrypha_tui.features.tracks.state import State, Track

T = TypeVar("T", bound=Table, default=Table)
R = TypeVar("R", bound=Rules, default=Rules)
C = TypeVar("C", bound=Character, default=Character)
F = TypeVar("F", bound=Foe, default=Foe)


class Descriptions(ABC, Generic[T, R, C, F]):
    captions: Mapping[str, str] = {}
    """By JSON key, what a receipt calls a field, where the key itself will not do."""
    _tracks: Mapping[object, tuple[R, object, Tracks]] = {}

    @abstractmethod
    def define_tracks(self, rules: R) -> Iterable[Track]:
        """The tracks of each character and of the table, in the order in which they are shown."""

    def tracks(self, rules: R, table: Table | None = None) -> Tracks:
        """With those that play has added to the table. Cached, and safe to call from any thread."""
        added = table.added_tracks if table else ()
        kind = table.for_players if table else None
        known = self._tracks.get(kind)
        if known is None or known[0] is not rules or known[1] != added:
            own, in_game = self.define_tracks(rules), partial(self.track_in_game, rules=rules)
            known = rules, added, Tracks.at(own, rules, table, in_game)
            self._tracks = {**self._tracks, kind: known}
        return known[2]

    def track_in_game(self, track: Track, rules: R) -> Track:
        """Any track, with what the game's other rules add to it."""
        return track

    def own_states(self, character: C, rules: R) -> Iterable[State]:
        """The states that a character is in for some other reason than a track."""
        return ()

    def states(self, character: C, table: T, rules: R) -> list[State]:
        """All that stands out about a character, gravest first."""
        tracks = (track for track in self.tracks(rules, table).of(character) if track.states)
        states = (state for track in tracks for state in track.states_of(character))
        return sorted((*states, *self.own_states(character, rules)), key=lambda s: -s.urgency)

    def own_table_fields(self, table: T, rules: R) -> Json:
        """The game's top-level JSON fields, but for its tracks."""
        return {}

    def describe_table(self, table: T, rules: R) -> Json:
        tracks = self.tracks(rules, table).of_table
        return track_fields(tracks, table) | self.own_table_fields(table, rules)

    @abstractmethod
    def sheet(self, character: C, table: T, rules: R, /) -> Sheet:
        """What is on a character's sheet. Every way of showing them is made from this."""

    def describe_character(self, character: C, table: T, rules: R) -> Json:
        tracks = self.tracks(rules, table).of(character)
        own = self.sheet(character, table, rules).as_json()
        return track_fields(tracks, character) | own

    def own_table_lines(self, table: T, rules: R) -> list[str]:
        """What the game has at the table besides its tracks, as plain text."""
        return []

    def table_lines(self, table: T, rules: R) -> list[str]:
        """The table's tracks, and what else the game has there, as plain text."""
        whose = {"party": "The party's ", "gm": "The GM's "}
        lines = (
            whose[str(track.scope)] * track.added + " · ".join(with_states([track], table))
            for track in self.tracks(rules, table).of_table
        )
        return [*lines, *self.own_table_lines(table, rules)]

    def headline(self, character: C, table: T, rules: R, *, added_tracks: bool = True) -> str:
        """Their name, figures, tracks and states."""
        tracks = self.tracks(rules, table).of(character)
        held = (in_words(track, character) for track in tracks if added_tracks or not track.added)
        badges = (state.badge for state in self.states(character, table, rules))
        figures = self.sheet(character, table, rules).figures
        return " · ".join([character.name, *figures, *held, *badges])

    def character_lines(self, character: C, table: T, rules: R) -> list[str]:
        """A character at a glance, as plain text: a headline, then details."""
        details = self.sheet(character, table, rules).lines()
        return [self.headline(character, table, rules), *details]
