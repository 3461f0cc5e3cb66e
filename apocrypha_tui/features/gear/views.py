"""A holder's gear, as it is shown."""

from apocrypha_tui.core.holders import Holder
from apocrypha_tui.features.gear.rules.holdings import gear_of
from apocrypha_tui.features.table.views.view_state import ViewState
from apocrypha_tui.ui.views import GearRow

SECRET = "secret: players do not see it"


def count_gear(state: ViewState, holder: Holder) -> int:
    """How many rows their gear has."""
    return len(holder.items) + sum(1 for _ in state.table.cards_held_by(holder))


def gear_rows(state: ViewState, holder: Holder) -> tuple[GearRow, ...]:
    """The table's are the party's."""
    return tuple(
        GearRow(held.name, held.number, SECRET if held.secret else held.about, bool(held.card))
        for held in gear_of(state.table, holder)
    )
