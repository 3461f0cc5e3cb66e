"""The menus for groups: a ship, a crew or a base."""

from functools import partial

from apocrypha_tui.core.holders import Owner
from apocrypha_tui.core.model import PartId
from apocrypha_tui.core.table import part_by_id
from apocrypha_tui.features.gear.menus.gear import holding_choices
from apocrypha_tui.features.party.rules.groups import AddGroup, EditGroup, RemoveGroup
from apocrypha_tui.features.party.state import Group
from apocrypha_tui.features.party.views import group_page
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
        Choice("Read its sheet", partial(_read, gm, which), "i"),
        *holding_choices(gm, Owner(group=which)),
        Choice("Edit the name and notes", partial(_editing, gm, group), "e"),
        offer(gm, "Remove it", RemoveGroup(group=which), "X"),
    ]
    return Menu(group.name, choices, "group")


def _read(gm: Actor, which: PartId) -> Page:
    change = Choice("change", partial(manage, gm, which), "e")
    return Page("Group sheet", lambda _: group_page(gm.state, which), [change])


def _editing(gm: Actor, group: Group) -> Form:
    start = {"name": group.name, "notes": group.notes}
    return form_for(gm, f"Edit {group.name}", EditGroup, start=start, given={"group": group.id})
