"""Telling whoever can make it of a choice that a move has left."""

from apocrypha_tui.core.table import Character
from apocrypha_tui.features.moves.state import waiting_choice
from apocrypha_tui.features.table.views.view_state import ViewState
from apocrypha_tui.ui.action_names import Common
from apocrypha_tui.ui.phrases import Hint
from apocrypha_tui.ui.views import Cue


def _move_that_waits(state: ViewState, who: Character) -> str:
    roll = waiting_choice(state.table, who.id)
    return roll.move.name if roll and roll.move else ""


def owed_for_move(state: ViewState, who: Character) -> Hint | None:
    move = _move_that_waits(state, who)
    return Hint(Common.MOVES, f"{who.name} has a choice to make for {move}") if move else None


def choice_cue(state: ViewState, who: Character) -> Cue | None:
    """For that character's player."""
    move = _move_that_waits(state, who)
    return Cue(f"Make your choice for {move}.", True, action=Common.MOVES) if move else None
