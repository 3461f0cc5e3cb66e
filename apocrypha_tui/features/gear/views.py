"""A holder's gear, as it is shown."""

from apocrypha_tui.core.holders import Holder
from apocrypha_tui.features.table.views.view_state import ViewState
from apocrypha_tui.ui.views import GearRow


def gear_rows(state: ViewState, holder: Holder) -> tuple[GearRow, ...]:
    """The table's are the party's."""
    return tuple(GearRow(item.name, item.count, item.about) for item in holder.items)
