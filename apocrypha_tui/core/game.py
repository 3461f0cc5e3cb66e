"""A game, as the bus sees it. `features/table/rules/game.py` fills this in for every game."""

from abc import ABC, abstractmethod
from typing import Self

from apocrypha_tui.core.context import BaseContext
from apocrypha_tui.core.entry import Entry
from apocrypha_tui.core.rulebook import Rulebook
from apocrypha_tui.core.rules import BaseRules
from apocrypha_tui.core.services import BaseServices
from apocrypha_tui.core.table import BaseTable


class BaseGame(ABC):
    id: str
    title: str
    rules_type: type[BaseRules]
    context_type: type[BaseContext]

    @property
    @abstractmethod
    def rulebook(self) -> Rulebook: ...

    def under(self, rules: BaseRules) -> Self:
        """This game as those rules have it. Only a game from a file depends on them."""
        return self

    @abstractmethod
    def take_up_rules(self, context: BaseContext, before: BaseRules) -> None:
        """Bring the table within the context's new rules. `before` were in force until now."""

    @abstractmethod
    def say_net_changes(
        self, context: BaseContext, rules: BaseRules, before: BaseTable, *, amending: bool
    ) -> None:
        """After a correction or a late amendment, say how the table differs from `before`."""

    @abstractmethod
    def services_as_found_by(self, services: BaseServices, entry: Entry) -> BaseServices:
        """What an entry's rule runs with when it is played again."""
