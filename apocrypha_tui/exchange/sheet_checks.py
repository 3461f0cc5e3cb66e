"""What is checked of any file that was written outside the app, and a game's own settings."""

from collections.abc import Callable
from typing import NamedTuple

from apocrypha_tui.core.model import Model
from apocrypha_tui.core.refusal import Refusal
from apocrypha_tui.core.text import fold, identity, shorten
from apocrypha_tui.exchange.report import Fault
from apocrypha_tui.features.table.rules.context import RuleContext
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
