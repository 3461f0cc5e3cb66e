"""The interface through which a game fills the table's panes."""

from abc import ABC, abstractmethod
from fractions import Fraction
from importlib import import_module
from typing import Any, Generic, NamedTuple

from apocrypha_tui.engine.game import C, F, R, T
from apocrypha_tui.engine.table import Roll
from apocrypha_tui.tui.cells import Row
from apocrypha_tui.tui.table.sight import Sight


class Filled(NamedTuple):
    title: str
    rows: list[Row]
    caption: Row = ()


def percent(chance: Fraction | float) -> str:
    """Rounded, but never to a certainty that it is not."""
    value = float(chance)
    return f"{round(value * 100) if value in (0, 1) else min(max(round(value * 100), 1), 99)}%"


class Presenter(ABC, Generic[T, R, C, F]):
    roster_caption: str
    roster_width: int
    """The columns that the party and the meters take on a narrow screen."""
    foes_title: str
    digest_legend = ""
    ledger_roles: tuple[str, ...]
    """The colour of each of the game's tallies, in the order of its ledger."""

    @abstractmethod
    def roster(self, sight: Sight[T, R], who: C) -> tuple[list[str], Row]:
        """A character's states that must stand out, and their figures."""

    @abstractmethod
    def meters(self, sight: Sight[T, R], width: int) -> Filled: ...

    @abstractmethod
    def grid(self, sight: Sight[T, R], width: int) -> Filled:
        """One row for each thing that the selected character can roll with."""

    @abstractmethod
    def row_count(self, sight: Sight[T, R]) -> int: ...

    @abstractmethod
    def details(self, sight: Sight[T, R]) -> list[Row]:
        """What goes under the grid, most important first."""

    @abstractmethod
    def digest(self, sight: Sight[T, R], who: C) -> Row:
        """A character's sheet on one line, for the whole party at once."""

    @abstractmethod
    def next_roll(self, sight: Sight[T, R]) -> Filled:
        """Its first row is what is set up, at any length."""

    @abstractmethod
    def dice(self, roll: Roll) -> str:
        """The sum, as the outcome's banner gives it."""

    @abstractmethod
    def amendments(self, sight: Sight[T, R], roll: Roll) -> Row:
        """What can still be done about the open roll."""

    @abstractmethod
    def foe(self, sight: Sight[T, R], foe: F) -> Row:
        """An adversary's figures, for the GM."""

    @abstractmethod
    def sheet(self, sight: Sight[T, R], who: C, width: int) -> list[Row]:
        """The game's own part of a full character sheet."""

    def still_open(self, sight: Sight[T, R]) -> Row:
        """What can be amended while no roll can."""
        return ()

    def owed(self, sight: Sight[T, R]) -> str:
        """A choice that the open roll has earned, and that the next action would forfeit."""
        return ""

    def must_grow(self, sight: Sight[T, R]) -> list[C]:
        """Those whose level-up the table is waiting for."""
        return []


AnyPresenter = Presenter[Any, Any, Any, Any]


def load_presenter(system: str) -> AnyPresenter:
    presenter: AnyPresenter = import_module(f"apocrypha_tui.tui.games.{system}.panes").PRESENTER
    return presenter
