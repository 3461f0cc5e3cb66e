"""A choice that a move has left its character. The move's roll holds it, so no table does."""

from apocrypha_tui.core.model import CharacterId
from apocrypha_tui.core.rolls import MOVE, Roll
from apocrypha_tui.core.table import BaseTable


def latest_move(table: BaseTable, who: CharacterId) -> Roll | None:
    """The roll of a character's latest rolled move of this scene."""
    return item.roll if (item := table.to_amend(who, MOVE)) else None


def waiting_choice(table: BaseTable, who: CharacterId) -> Roll | None:
    """That roll, while its result has a choice that is still to be made."""
    roll = latest_move(table, who)
    return roll if roll and roll.move and roll.move.waits else None
