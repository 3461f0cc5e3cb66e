"""How a game puts its table, characters and adversaries into JSON and plain text."""

from abc import ABC, abstractmethod
from collections.abc import Mapping
from typing import Generic

from typing_extensions import TypeVar

from apocrypha_tui.core.model import Json
from apocrypha_tui.core.rules import Rules
from apocrypha_tui.core.table import Character
from apocrypha_tui.features.adversaries.state import Foe
from apocrypha_tui.features.table.state import Table

T = TypeVar("T", bound=Table, default=Table)
R = TypeVar("R", bound=Rules, default=Rules)
C = TypeVar("C", bound=Character, default=Character)
F = TypeVar("F", bound=Foe, default=Foe)


class Descriptions(ABC, Generic[T, R, C, F]):
    captions: Mapping[str, str] = {}
    """What a receipt calls those of its JSON fields that have a name of their own."""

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
