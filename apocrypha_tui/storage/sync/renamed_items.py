"""An item has no id, so the other side's commands may call it by a name that it has lost here."""

from collections.abc import Iterable

from apocrypha_tui.core.command import Command
from apocrypha_tui.core.entry import Entry
from apocrypha_tui.core.kinds import kind_is
from apocrypha_tui.core.model import replace
from apocrypha_tui.core.text import identity
from apocrypha_tui.features.gear.rules.holdings import carried_as
from apocrypha_tui.features.gear.rules.items import EditItem, ItemCommand, PassItem
from apocrypha_tui.features.requests.rules.requests import Approve
from apocrypha_tui.features.table.state import Table


def item_edit(entry: Entry) -> EditItem | None:
    """The edit that an entry makes, or that it grants a player."""
    if entry.is_a(Approve) and entry.command:
        granted = Approve.model_validate(entry.command).granted
        values = granted.values if granted and kind_is(granted.kind, EditItem) else None
    else:
        values = entry.command if entry.is_a(EditItem) else None
    return EditItem.model_validate(values) if values else None


def following_renames(command: Command, edits: Iterable[EditItem], table: Table) -> Command:
    """With the name that those edits have given its item, if its holder has none of the old."""
    if not isinstance(command, PassItem | ItemCommand):
        return command
    owner = command.giver if isinstance(command, PassItem) else command.owner
    holder = table.holder(owner) if owner else None
    names = [command.item]
    for edit in edits:
        if edit.name and identity(edit.item) in map(identity, names):
            names.append(edit.name)
    held = (name for name in names if holder and carried_as(table, holder, name, for_players=False))
    return replace(command, item=next(held, command.item))
