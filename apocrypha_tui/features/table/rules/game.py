"""A game's rules, as the features see them."""

import dataclasses
from abc import abstractmethod
from collections.abc import Iterable, Iterator, Mapping, Sequence
from fractions import Fraction
from functools import cached_property, partial
from itertools import starmap
from typing import TYPE_CHECKING, cast

from apocrypha_tui.core.context import BaseContext
from apocrypha_tui.core.entry import Entry, Highlight
from apocrypha_tui.core.game import BaseGame
from apocrypha_tui.core.model import CharacterId, Json
from apocrypha_tui.core.refusal import Place, Refusal
from apocrypha_tui.core.rolls import Numbers, Outcome
from apocrypha_tui.core.rulebook import Rulebook
from apocrypha_tui.core.rules import BaseRules
from apocrypha_tui.core.services import BaseServices, house_rules_of
from apocrypha_tui.core.table import BaseTable
from apocrypha_tui.features.advancement.rules import Advancement
from apocrypha_tui.features.adversaries.rules.services import BestiaryAsItWas
from apocrypha_tui.features.notebook.rules.interface import NoNotebook
from apocrypha_tui.features.party.rules.sheet import oldest_burdens_first
from apocrypha_tui.features.pictures.rules.interface import NoPictures
from apocrypha_tui.features.rolls.rules.game_rolls import GameRolls
from apocrypha_tui.features.table.rules.context import RuleContext, Services
from apocrypha_tui.features.table.rules.descriptions import C, Descriptions, F, R, T
from apocrypha_tui.features.table.state import Table
from apocrypha_tui.features.tracks.rules.caps import Cap
from apocrypha_tui.features.tracks.rules.describing import still_marked
from apocrypha_tui.features.tracks.state import Track

if TYPE_CHECKING:
    from apocrypha_tui.features.party.rules.party import NewCharacter
    from apocrypha_tui.features.playbooks.rules.adding import Complete


class Game(BaseGame, Descriptions[T, R, C, F]):
    context_type = RuleContext
    table_type: type[T]
    rules_type: type[R]
    character_type: type[C]
    foe_type: type[F]
    """It declares what an adversary's sheet holds. `Foe` itself gives plain named ones."""
    rolls: GameRolls[T, R, C, F]
    advancement: Advancement[T, R, C, F] | None = None
    not_tracks: Mapping[str, str] = {}
    """Words that a setting might take for tracks of this game, each with why it is not one."""
    public_fields: tuple[str, ...] = ()
    """The fields that this game adds to the table and that players may see, besides tracks."""

    @property
    def outcomes(self) -> Mapping[str, Outcome]:
        return self.rolls.outcomes

    @property
    def options(self) -> str:
        """What a character rolls with, in the plural."""
        return f"{self.rolls.option}s"

    @abstractmethod
    def own_books(self) -> Sequence[Rulebook]:
        """The game's own commands. Each replaces any shared command with the same verb."""

    @cached_property
    def rulebook(self) -> Rulebook:
        from apocrypha_tui.features.table.rules.shared_books import with_shared

        growth = [self.advancement.rulebook()] if self.advancement else []
        own = Rulebook.joined((*self.own_books(), *growth))
        return with_shared(own, self.foe_type, cast("Complete", self.complete_sheet))

    def track_in_game(self, track: Track, rules: R) -> Track:
        return self.advancement.with_due_state(track, rules) if self.advancement else track

    def take_up_rules(self, context: BaseContext, before: BaseRules) -> None:
        from apocrypha_tui.features.tracks.rules.taking_up import fit_tracks

        own, old = cast("RuleContext[T, R, C, F]", context), cast("R", before)
        fit_tracks(own, old, self.tracks(old, own.table))
        self.fit_to_rules(own, old)

    def say_net_changes(
        self, context: BaseContext, rules: BaseRules, before: BaseTable, *, amending: bool
    ) -> None:
        from apocrypha_tui.features.history.rules.net_changes import say_net_changes

        was, now = cast("tuple[Table, Table]", (before, context.table))
        say_net_changes(
            cast("RuleContext", context),
            cast("Descriptions", self),
            cast("R", rules),
            was,
            now,
            name_foes=amending,
        )

    def services_as_found_by(self, services: BaseServices, entry: Entry) -> Services:
        """The entry's command holds its cards, so it needs no notebook."""
        return dataclasses.replace(
            cast("Services", services),
            house_rules=partial(house_rules_of, entry),
            bestiary=BestiaryAsItWas(self.foe_type, entry),
            notebook=NoNotebook(),
            pictures=NoPictures(),
        )

    def new_table(self, rules: R) -> T:
        from apocrypha_tui.features.party.rules.groups import starting_group

        written = {"groups": tuple(starmap(starting_group, rules.groups.items()))}
        return self.table_type.model_validate(self.tracks(rules).starting(of_table=True) | written)

    def complete_sheet(
        self, context: RuleContext[T, R, C, F], ready: Json, rest: "NewCharacter | None", /
    ) -> Json:
        """A playbook's fields, with whatever the game's own `pc add` gives that they leave out.

        A game refuses here, saying what to add, if that is not enough for a new character.
        """
        known = self.character_type.model_fields
        return {
            key: value for key, value in (rest.plain() if rest else {}).items() if key in known
        } | ready

    def sheet_faults(self, fields: Json, rules: R, /) -> Iterable[tuple[Place, str]]:
        """What is wrong with a playbook's part of a sheet, beyond what its model finds.

        Each fault has its keys and its cause. The values may be of any type.
        """
        return ()

    def usual_foe(self, rules: R) -> Json:
        """What an adversary in a file has, as far as the file does not say."""
        return {}

    def foe_faults(self, foe: F, rules: R) -> Iterable[tuple[Place, str]]:
        """What is wrong with an adversary of a setting or a game, beyond what its model finds."""
        return ()

    def add_to_track(
        self, context: RuleContext[T, R, C, F], track: str, amount: int, who: CharacterId | None
    ) -> None:
        """What `context.add` does. A game adds whatever else its rules make of that."""
        context.mark(track, amount, who)

    def odds(self, rules: R, modifier: int, difficulty: int | None) -> Mapping[str, Fraction]:
        """The exact chance of each outcome, for someone who has asked with these numbers."""
        if self.rolls.difficulty:
            difficulty = self.rolls.difficulty.against(rules, difficulty, None)
        elif difficulty is not None:
            raise Refusal(f"{self.title} has no difficulties: give only the modifier.")
        return self.rolls.odds(self.rolls.scoring(rules, Numbers(modifier, difficulty)))

    def open_threads(self, table: T, rules: R) -> Iterator[Highlight]:
        """What is unresolved, for the recap. `table` is the players'."""
        tracks = self.tracks(rules, table)
        for who in self._party(table):
            states = (state.thread for state in self.states(who, table, rules))
            for deed in (*states, *still_marked(tracks.of_characters, who)):
                yield Highlight(subject=who.name, deed=deed)
            yield from self.sheet(who, table, rules).threads(who.name)
        for group in table.groups:
            held = (state for track in tracks.of(group) for state in track.states_of(group))
            yield from (Highlight(subject=group.name, deed=state.thread) for state in held)
        for track in tracks.of_table:
            yield from (
                Highlight(subject=track.name, deed=s.thread) for s in track.states_of(table)
            )

    def burdens(self, table: T, rules: R) -> Iterator[Highlight]:
        """What weighs on the characters, for the GM's briefing."""
        party = self._party(table)
        for who in party:
            if states := self.states(who, table, rules):
                yield Highlight(subject=who.name, deed=", ".join(s.in_prose for s in states))
        yield from oldest_burdens_first((who.name, self.sheet(who, table, rules)) for who in party)

    def _party(self, table: T) -> list[C]:
        return cast("list[C]", table.party)

    def faults_in(self, rules: R) -> Iterable[tuple[Place, str]]:
        """What keeps a file's rules from being played, though each value is of the right kind."""
        return ()

    def warnings_in(self, rules: R) -> Iterable[tuple[Place, str]]:
        """What can be played, but is unlikely to be what the file's author meant."""
        return ()

    def own_caps(self, table: T, rules: R) -> Iterable[Cap]:
        """The numbers that `check` holds to a cap, besides tracks."""
        return ()

    def fit_to_rules(self, context: RuleContext[T, R, C, F], before: R) -> None:
        """Take up new house rules in whatever is not a track, saying what that changes.

        `before` is the rules that were in force until now.
        """
