"""The menus for groups: a ship, a crew or a base. And the pages of what the party shares."""

from functools import partial

from apocrypha_tui.core.holders import Owner
from apocrypha_tui.core.model import CharacterId, PartId
from apocrypha_tui.core.table import part_by_id
from apocrypha_tui.features.gear.menus.gear import gear_of_owner, holding_choices
from apocrypha_tui.features.gear.views import gear_rows
from apocrypha_tui.features.party.rules.groups import AddGroup, EditGroup, RemoveGroup
from apocrypha_tui.features.party.state import Group
from apocrypha_tui.features.party.views import group_page, party_page, shared_blocks
from apocrypha_tui.features.table.menus.actor import Actor
from apocrypha_tui.features.table.menus.offers import form_for, offer
from apocrypha_tui.ui.dialogs import Choice, Form, Menu, Page


def party_choices(gm: Actor) -> list[Choice]:
    about = "A ship, a crew or a base, with tracks, gear and notes that the party shares."
    return [
        Choice("Add a group", partial(form_for, gm, "New group", AddGroup), "G", preview=about),
        *(Choice(g.name, partial(manage, gm, g.id), price="group") for g in gm.table.groups),
    ]


def manage(gm: Actor, which: PartId) -> Menu:
    group = part_by_id(gm.table.groups, which, "group")
    choices = [
        Choice("Read its sheet", partial(shared_sheet, gm, which), "i"),
        *holding_choices(gm, Owner(group=which)),
        Choice("Edit the name and notes", partial(_editing, gm, group), "e"),
        offer(gm, "Remove it", RemoveGroup(group=which), "X"),
    ]
    return Menu(group.name, choices, "group")


def shared_sheet(reader: Actor, group: PartId | None) -> Page:
    """For the GM or for any seat. Without a group, it has all that the party shares."""
    choices = gear_key(reader, Owner(group=group))
    if group is None:
        return Page("The party's things", lambda _: party_page(reader.state), choices)
    if reader.is_gm:
        choices.insert(0, Choice("change", partial(manage, reader, group), "e"))
    return Page("Group sheet", lambda _: group_page(reader.state, group), choices)


def gear_key(reader: Actor, owner: Owner) -> list[Choice]:
    """For a sheet's page, if it has money or gear. A held card opens from there."""
    state, holder = reader.state, reader.table.holder(owner)
    if holder is None or not (reader.is_gm or state.who):
        return []
    has = gear_rows(state, holder) or any(track.is_money for track in state.tracks.of(holder))
    return [Choice("gear", partial(gear_of_owner, reader, owner), "$")] if has else []


def sheet_keys(reader: Actor, who: CharacterId) -> list[Choice]:
    """For a character's sheet: to their gear and to the party's things, if there are any."""
    shared = Choice("party", partial(shared_sheet, reader, None), "p")
    return gear_key(reader, Owner(character=who)) + (
        [shared] if shared_blocks(reader.state) else []
    )


def _editing(gm: Actor, group: Group) -> Form:
    start = {"name": group.name, "notes": group.notes}
    return form_for(gm, f"Edit {group.name}", EditGroup, start=start, given={"group": group.id})
