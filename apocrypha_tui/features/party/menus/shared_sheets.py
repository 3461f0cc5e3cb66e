"""The pages of a group's sheet and of the party's things, for the GM and for any seat."""

from functools import partial

from apocrypha_tui.core.model import PartId
from apocrypha_tui.features.party.views import group_page, party_page, shared_blocks
from apocrypha_tui.features.table.menus.controller import Controller
from apocrypha_tui.ui.dialogs import Choice, Page


def shared_sheet(reader: Controller, group: PartId | None) -> Page:
    """Without a group, the party's things."""
    if group is None:
        return Page("The party's things", lambda _: party_page(reader.state))
    return Page("Group sheet", lambda _: group_page(reader.state, group))


def shared_choices(reader: Controller) -> list[Choice]:
    """For a character's sheet. It is empty while the party shares nothing."""
    if not shared_blocks(reader.state):
        return []
    return [Choice("the party's things", partial(shared_sheet, reader, None), "p")]
