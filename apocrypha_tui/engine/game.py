"""A game's rules, as the engine sees them."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator, Mapping, Sequence
from fractions import Fraction
from functools import cached_property
from typing import Generic, Literal, NamedTuple

from typing_extensions import TypeVar

from apocrypha_tui.engine.assistant_rights import SHARED_RIGHTS, Rights
from apocrypha_tui.engine.commands import SHARED
from apocrypha_tui.engine.context import RuleContext
from apocrypha_tui.engine.dice import Throw
from apocrypha_tui.engine.facts import Highlight
from apocrypha_tui.engine.ids import PartId
from apocrypha_tui.engine.model import Json
from apocrypha_tui.engine.rulebook import Rulebook
from apocrypha_tui.engine.rules import Rules
from apocrypha_tui.engine.table import Character, Foe, Table

T = TypeVar("T", bound=Table, default=Table)
R = TypeVar("R", bound=Rules, default=Rules)
C = TypeVar("C", bound=Character, default=Character)
F = TypeVar("F", bound=Foe, default=Foe)


class RollOption(NamedTuple):
    """Something that a character can roll with."""

    id: PartId
    name: str


class Outcome(NamedTuple):
    label: str
    tone: Literal["triumph", "good", "mixed", "miss", "bad", "disaster"]
    success: bool
    story: str


class Cap(NamedTuple):
    """A pool or a track, with how much it holds and the most that play can put there."""

    what: str
    field: str
    """As a save names it."""
    held: int
    most: int
    outlasts_rules: bool = False
    """What it holds stays when house rules lower its cap."""


class Game(ABC, Generic[T, R, C, F]):
    id: str
    title: str
    table_type: type[T]
    rules_type: type[R]
    character_type: type[C]
    foe_type: type[F]
    outcomes: Mapping[str, Outcome]
    rulebooks: Sequence[Rulebook]
    """Its own commands. One with the verb of a shared command takes the place of that."""
    own_rights: Rights = {}
    """Which of those an assistant may send."""
    timely_kinds: tuple[str, ...] = ()
    """The kinds of command that are open only at some moments, which an assistant is told of."""
    public_fields: tuple[str, ...]
    """The fields that this game adds to the table and that players may see."""
    ledger: Mapping[str, str]
    """The tallies that statistics chart, with their captions."""
    captions: Mapping[str, str] = {}
    """What a receipt calls those of its JSON fields that have a name of their own."""
    options: str
    """What a character rolls with, in the plural."""

    @cached_property
    def rulebook(self) -> Rulebook:
        return Rulebook.joined((*SHARED, *self.rulebooks))

    @cached_property
    def assistant_rights(self) -> Rights:
        return {**SHARED_RIGHTS, **self.own_rights}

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

    def describe_table(self, table: T, rules: R) -> Json:
        """The game's own top-level JSON fields."""
        return {}

    @abstractmethod
    def describe_character(self, character: C, table: T, rules: R) -> Json: ...

    def describe_foe(self, foe: F, rules: R) -> Json:
        return {}

    def describe_foe_as_shown(self, foe: F, rules: R) -> Json:
        """`describe_foe` for a receipt, without what the last blow had to spare."""
        return self.describe_foe(foe, rules)

    def table_lines(self, table: T, rules: R) -> list[str]:
        """The game's own pools and the like, as plain text."""
        return []

    @abstractmethod
    def character_lines(self, character: C, table: T, rules: R) -> list[str]:
        """A character at a glance, as plain text: a headline, then details."""

    def foe_figures(self, foe: F, rules: R) -> str:
        """An adversary's numbers on one line, for the GM."""
        return ""

    def foe_details(self, foe: F, rules: R) -> list[str]:
        """The rest of its sheet, for the GM."""
        return []

    def foe_lines(self, foe: F, rules: R) -> list[str]:
        return [f"{foe.name} · {self.foe_figures(foe, rules)}", *self.foe_details(foe, rules)]

    def foe_in_public(self, foe: F) -> list[str]:
        """What the players have seen of an adversary in play: its wounds, then other details."""
        return []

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
