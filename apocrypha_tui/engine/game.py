"""The interface through which a game plugs in."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping
from fractions import Fraction
from functools import cached_property
from importlib import import_module
from typing import TYPE_CHECKING, Any, Generic, Literal, NamedTuple, TypeVar

from apocrypha_tui.engine.rules import Rules
from apocrypha_tui.engine.table import Character, Foe, Table

if TYPE_CHECKING:
    from apocrypha_tui.engine.dice import Throw
    from apocrypha_tui.engine.rulebook import Rulebook
    from apocrypha_tui.engine.context import Turn

T = TypeVar("T", bound=Table)
R = TypeVar("R", bound=Rules)
C = TypeVar("C", bound=Character)
F = TypeVar("F", bound=Foe)


class Outcome(NamedTuple):
    label: str
    tone: Literal["triumph", "good", "mixed", "miss", "bad", "disaster"]
    success: bool
    story: str


class Game(ABC, Generic[T, R, C, F]):
    id: str
    title: str
    table_type: type[T]
    rules_type: type[R]
    character_type: type[C]
    foe_type: type[F]
    outcomes: Mapping[str, Outcome]
    rule_modules: tuple[str, ...]
    """Modules with a `book` of commands. They load when the first command is sent."""
    public_fields: tuple[str, ...]
    """The fields that this game adds to the table and that players may see."""
    ledger: Mapping[str, str]
    """The tallies that statistics chart, with their captions."""
    options: str
    """What a character rolls with, in the plural."""

    @cached_property
    def rulebook(self) -> "Rulebook":
        from apocrypha_tui.engine.commands import SHARED
        from apocrypha_tui.engine.rulebook import Rulebook

        return Rulebook.joined(import_module(name).book for name in SHARED + self.rule_modules)

    def success(self, chances: Mapping[str, Fraction]) -> Fraction:
        return sum((p for name, p in chances.items() if self.outcomes[name].success), Fraction(0))

    def name_throw(self, throw: "Throw") -> str | None:
        """The outcome of loose dice, if they are this game's own roll."""
        return None

    @abstractmethod
    def new_table(self, rules: R) -> T: ...

    @abstractmethod
    def odds(self, rules: R, modifier: int, difficulty: int | None) -> Mapping[str, Fraction]:
        """The exact chance of each outcome."""

    @abstractmethod
    def describe_table(self, table: T, rules: R) -> dict[str, Any]:
        """The game's own top-level JSON fields."""

    @abstractmethod
    def describe_character(self, character: C, table: T, rules: R) -> dict[str, Any]: ...

    @abstractmethod
    def describe_foe(self, foe: F, rules: R) -> dict[str, Any]: ...

    @abstractmethod
    def table_lines(self, table: T, rules: R) -> list[str]:
        """The game's own pools and the like, as plain text."""

    @abstractmethod
    def character_lines(self, character: C, table: T, rules: R) -> list[str]:
        """A character at a glance, as plain text: a headline, then details."""

    @abstractmethod
    def foe_lines(self, foe: F, rules: R) -> list[str]:
        """An adversary at a glance, for the GM: a headline, then details."""

    @abstractmethod
    def foe_in_public(self, foe: F) -> list[str]:
        """What the players have seen of an adversary in play: its wounds, then other details."""

    @abstractmethod
    def roll_options(self, character: C, table: T) -> list[str]:
        """The names that a character can roll with."""

    @abstractmethod
    def open_threads(self, table: T, rules: R) -> Iterable[str]:
        """Public sentences on what is unresolved, for the recap."""

    @abstractmethod
    def fit_to_rules(self, context: "Turn[T, R, C, F]") -> None:
        """Bring the table within the caps of new house rules, saying what that changes."""


Game = Game[Any, Any, Any, Any]
