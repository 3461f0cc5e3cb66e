"""The interface through which a game furnishes the players' screens."""

from abc import ABC, abstractmethod
from importlib import import_module
from typing import Any, Generic, NamedTuple

from apocrypha_tui.engine.command import Word
from apocrypha_tui.engine.game import C, R, T
from apocrypha_tui.engine.table import Roll
from apocrypha_tui.tui.cells import Row
from apocrypha_tui.tui.keymap import Action
from apocrypha_tui.tui.table.sight import Sight

Words = tuple[str | int | Word, ...]


class Offer(NamedTuple):
    """A command in a seat's menu. The bus says whether it can be had."""

    label: str
    words: Words
    aside: str = ""
    about: str = ""
    tell: str = ""
    """A question, whose answer is the command's free text."""
    ask: str = ""
    """A question, whose answer is the command's last word."""


class Kit(ABC, Generic[T, R, C]):
    actions: list[Action]
    """A seat's keys in this game. One of them is called `amend`."""
    dice: tuple[tuple[str, str], tuple[str, str]]
    """Each die's name, if it has one, and its colour."""

    @abstractmethod
    def roll(self, sight: Sight[T, R]) -> Words:
        """The roll that is set up."""

    @abstractmethod
    def call(self, sight: Sight[T, R]) -> str:
        """What the table is asked for or waits on, for all to read."""

    @abstractmethod
    def advice(self, sight: Sight[T, R]) -> str:
        """What this player can do now, with the keys."""

    @abstractmethod
    def verdict(self, roll: Roll) -> str:
        """What follows the total on the big screen."""

    @abstractmethod
    def card(self, sight: Sight[T, R], width: int) -> list[Row]:
        """The selected character on the big screen, most important first."""

    def pool(self, sight: Sight[T, R], width: int) -> Row:
        """A meter that belongs to the whole table."""
        return ()


AnyKit = Kit[Any, Any, Any]


def load_kit(system: str) -> AnyKit:
    kit: AnyKit = import_module(f"apocrypha_tui.tui.games.{system}.seat").KIT
    return kit
