"""What a game expects of a sheet that was written outside the app."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Generic, NamedTuple

from apocrypha_tui.core.model import Model
from apocrypha_tui.core.refusal import Refusal
from apocrypha_tui.core.text import fold, identity, shorten
from apocrypha_tui.exchange.fault import Fault
from apocrypha_tui.features.table.rules.context import RuleContext
from apocrypha_tui.features.table.rules.descriptions import C, F, R
from apocrypha_tui.features.table.rules.game import Game
from apocrypha_tui.features.table.state import Table
from apocrypha_tui.storage.part_ids import part_lists


class Setting(NamedTuple):
    """A field of a game's table that the GM chooses once, such as what a skill is called."""

    field: str
    about: str
    """What the report calls it."""
    choose: Callable[[RuleContext, str], None]

    def of(self, table: Table) -> str | None:
        """None while it has its usual value."""
        value = getattr(table, self.field)
        return None if value == type(table).model_fields[self.field].default else str(value)


class SheetChecks(ABC, Generic[R, C, F]):
    hints: Mapping[str, str]
    """The comment above each of this game's own fields in a TOML sheet."""
    settings: Sequence[Setting] = ()

    @abstractmethod
    def character_warnings(self, who: C, rules: R) -> Iterable[str]:
        """How this character bends the rules."""

    def foe_warnings(self, foe: F, rules: R) -> Iterable[str]:
        return ()

    def dated(self, who: C, old: C | None, table: Table, sessions: int, scenes: int) -> C:
        """A sheet for a table that is so many sessions and scenes on from where it was written."""
        return who

    def usual_difficulty(self, tier: object, rules: R) -> int | None:
        """For an adversary whose file gives none, in a game that has them."""
        return None


def require_system(typed: str, game: Game, line: int) -> None:
    if fold(typed).strip(" .") not in ("", game.id):
        raise Fault(
            line,
            f'this file is for "{shorten(typed)}", and this campaign plays {game.title}. '
            "Import it into a campaign of that game.",
        )


def require_distinct(sheet: Model) -> None:
    """Commands find keywords and the like by name, so two of one name could not be told apart."""
    for field, parts in part_lists(sheet):
        seen: set[str] = set()
        for part in parts:
            if identity(part.name) in seen:
                raise Refusal(f'two {field} are called "{part.name}": rename one.')
            seen.add(identity(part.name))
