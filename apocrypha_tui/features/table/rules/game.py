"""A game's rules, as the features see them."""

import dataclasses
from abc import abstractmethod
from collections.abc import Iterable, Iterator, Mapping, Sequence
from fractions import Fraction
from functools import cached_property
from typing import NamedTuple, cast

from apocrypha_tui.core.context import BaseContext
from apocrypha_tui.core.entry import Entry
from apocrypha_tui.core.facts import Highlight
from apocrypha_tui.core.game import BaseGame
from apocrypha_tui.core.ids import PartId
from apocrypha_tui.core.rolls import Outcome
from apocrypha_tui.core.rulebook import Rulebook
from apocrypha_tui.core.rules import Rules
from apocrypha_tui.core.services import BaseServices
from apocrypha_tui.core.table import BaseTable
from apocrypha_tui.features.adversaries.rules.bestiary import BestiaryAsItWas
from apocrypha_tui.features.history.rules.net_changes import say_net_changes
from apocrypha_tui.features.notebook.rules.interface import NoNotebook
from apocrypha_tui.features.rolls.rules.dice import Throw
from apocrypha_tui.features.table.rules.context import RuleContext
from apocrypha_tui.features.table.rules.descriptions import C, Descriptions, F, R, T
from apocrypha_tui.features.table.rules.services import Services
from apocrypha_tui.features.table.rules.shared import SHARED
from apocrypha_tui.features.table.state import Table


class RollOption(NamedTuple):
    """Something that a character can roll with."""

    id: PartId
    name: str


class Cap(NamedTuple):
    """A pool or a track, with how much it holds and the most that play can put there."""

    what: str
    field: str
    """As a save names it."""
    held: int
    most: int
    outlasts_rules: bool = False
    """What it holds stays when house rules lower its cap."""


class Game(BaseGame, Descriptions[T, R, C, F]):
    context_type = RuleContext
    table_type: type[T]
    rules_type: type[R]
    character_type: type[C]
    foe_type: type[F]
    outcomes: Mapping[str, Outcome]
    rulebooks: Sequence[Rulebook]
    """Its own commands. One with the verb of a shared command takes the place of that."""
    public_fields: tuple[str, ...]
    """The fields that this game adds to the table and that players may see."""
    ledger: Mapping[str, str]
    """The tallies that statistics chart, with their captions."""
    options: str
    """What a character rolls with, in the plural."""

    @cached_property
    def rulebook(self) -> Rulebook:
        return Rulebook.joined((*SHARED, *self.rulebooks))

    def take_up_rules(self, context: BaseContext, before: Rules) -> None:
        self.fit_to_rules(cast("RuleContext[T, R, C, F]", context), cast("R", before))

    def say_net_changes(
        self, context: BaseContext, rules: Rules, before: BaseTable, *, amending: bool
    ) -> None:
        was, now = cast("tuple[Table, Table]", (before, context.table))
        say_net_changes(context, cast("Descriptions", self), rules, was, now, name_foes=amending)

    def services_as_found_by(self, services: BaseServices, entry: Entry) -> Services:
        """The entry's command holds its cards, so it needs no notebook."""
        return dataclasses.replace(
            cast("Services", services).as_found_by(entry),
            bestiary=BestiaryAsItWas(self.foe_type, entry),
            notebook=NoNotebook(),
        )

    def odds_by_label(self, chances: Mapping[str, Fraction]) -> dict[str, Fraction]:
        rows = {self.outcomes[name].label.capitalize(): p for name, p in chances.items()}
        return {**rows, "Any success": self.success(chances)}

    def success(self, chances: Mapping[str, Fraction]) -> Fraction:
        return sum((p for name, p in chances.items() if self.outcomes[name].success), Fraction(0))

    def name_throw(self, throw: Throw) -> str | None:
        """The outcome of loose dice, if they are this game's own roll."""
        return None

    @abstractmethod
    def new_table(self, rules: R) -> T: ...

    @abstractmethod
    def odds(self, rules: R, modifier: int, difficulty: int | None) -> Mapping[str, Fraction]:
        """The exact chance of each outcome."""

    @abstractmethod
    def roll_options(self, character: C, table: T) -> list[RollOption]: ...

    def open_threads(self, table: T, rules: R) -> Iterable[Highlight]:
        """What is unresolved and known to the players, for the recap."""
        return ()

    def burdens(self, table: T, rules: R) -> Iterable[Highlight]:
        """What the characters have carried for some time, gravest first, for the GM's briefing."""
        return self.open_threads(table, rules)

    def caps(self, table: T, rules: R) -> Iterator[Cap]:
        """Every pool and track, in an order that does not depend on the rules."""
        for clock in table.clocks:
            yield Cap(f"Clock {clock.name}", "filled", clock.filled, clock.segments)

    def fit_to_rules(self, context: RuleContext[T, R, C, F], before: R) -> None:
        """Bring the table within the caps of new house rules, saying what that changes.

        `before` is the rules that were in force until now.
        """
