"""Groups: a ship, a crew or a base, with a sheet that the party shares."""

from typing import Annotated

from apocrypha_tui.core.command import Command
from apocrypha_tui.core.grammar.args import Args
from apocrypha_tui.core.grammar.names import require_unused
from apocrypha_tui.core.kinds import Trait
from apocrypha_tui.core.model import PartId, given, replace
from apocrypha_tui.core.reading import Ask, Clause, Reads, reads_name, reads_text
from apocrypha_tui.core.refusal import Refusal
from apocrypha_tui.core.rulebook import FREE, Rulebook
from apocrypha_tui.core.table import part_by_id
from apocrypha_tui.core.text import Name, Text, as_id, identity
from apocrypha_tui.features.gear.rules.leaving import say_what_goes
from apocrypha_tui.features.party.state import Group
from apocrypha_tui.features.setting.state import GROUP_LIMIT, GroupRules, Rules, name_from_id
from apocrypha_tui.features.table.rules.context import RuleContext
from apocrypha_tui.features.tracks.rules.definitions import redefining

book = Rulebook("Groups", traits=Trait.HOUSEKEEPING | Trait.SECRET_NAMES, gives_way=True)
_KESTREL = "group add Kestrel"
_Name = Annotated[Name, reads_name("the group's name"), Ask("Name", "A ship, a crew or a base.")]
_NOTES = Ask("Notes", "The players read them, but for what is marked secret. Optional.")


def _require_free(context: RuleContext, name: str, own: PartId | None = None) -> None:
    table = context.table
    require_unused(name, "a group", (group for group in table.groups if group.id != own))
    require_unused(name, "someone", (*table.characters, *table.allies))


def _add(context: RuleContext, group: Group) -> None:
    table = context.table
    if len(table.groups) >= GROUP_LIMIT:
        raise Refusal(f'A table holds at most {GROUP_LIMIT} groups: "group remove" one first.')
    context.table = replace(table, groups=(*table.groups, group))


def _new(context: RuleContext, group: Group) -> Group:
    return group.among((*context.table.groups, *context.table.shelved_groups))


class AddGroup(Command):
    name: _Name
    text: Annotated[Text, _NOTES] = ""


@book.rule(
    AddGroup, "group add NAME [-- NOTES]", f"{_KESTREL} -- A light freighter.", assistant=FREE
)
def add(context: RuleContext, command: AddGroup) -> None:
    """Add a ship, a crew or a base: a sheet with tracks, gear and notes that the party shares."""
    _require_free(context, command.name)
    # One that the setting defines gets its tracks again, but not its starting gear.
    free = context.rules.groups.keys() - {group.key for group in context.table.groups}
    written = (k for k, rules in context.rules.groups.items() if _is_called(k, rules, command.name))
    key = next((key for key in written if key in free), "")
    _add(context, _new(context, Group(name=command.name, key=key, notes=command.text)))
    # The notes may hold a secret, which the log's own text could not keep.
    context.text = ""
    context.say(f"The group {command.name} is added")


def _read_group(context: RuleContext, args: Args) -> PartId:
    return args.pick("group", context.table.groups).id


class GroupCommand(Command):
    group: Annotated[PartId, Reads(_read_group), Ask("Group", "Which is meant?")]


class EditGroup(GroupCommand):
    name: Annotated[_Name | None, Clause()] = None
    notes: Annotated[Text | None, reads_text("the notes"), Clause(), _NOTES] = None


@book.rule(
    EditGroup,
    'group edit NAME [name NEW] [notes "TEXT"]',
    f'{_KESTREL}\ngroup edit Kestrel name Merlin notes "Mortgaged twice."',
    assistant=FREE,
)
def edit(context: RuleContext, command: EditGroup) -> None:
    """Rename a group, or change its notes."""
    old = part_by_id(context.table.groups, command.group, "group")
    new = replace(old.renamed(given(command.name, old.name)), notes=given(command.notes, old.notes))
    if new == old:
        raise Refusal("Nothing would change: give it another name, or other notes.")
    if new.name != old.name:
        _require_free(context, new.name, old.id)
        context.say(f"{old.name} is now called {new.name}")
    if new.notes != old.notes:
        context.say(f"{new.name}'s notes change")
    context.put_holder(new)


class RemoveGroup(GroupCommand):
    pass


@book.rule(RemoveGroup, "group remove NAME", f"{_KESTREL}\ngroup remove Kestrel", assistant=FREE)
def remove(context: RuleContext, command: RemoveGroup) -> None:
    """Take a group off the table, with its tracks and gear."""
    group = part_by_id(context.table.groups, command.group, "group")
    context.say(f"The group {group.name} is removed")
    say_what_goes(context, group)
    with redefining(context):
        rest = tuple(other for other in context.table.groups if other is not group)
        context.table = replace(context.table, groups=rest)


# The setting's groups


def _name(key: str, rules: GroupRules) -> str:
    return rules.name or name_from_id(key)


def _is_called(key: str, rules: GroupRules, name: str) -> bool:
    return identity(name) == identity(_name(key, rules)) or as_id(name) == key


def starting_group(key: str, rules: GroupRules) -> Group:
    name = _name(key, rules)
    stable_id = "" if name == key else key
    return Group(name=name, stable_id=stable_id, key=key, notes=rules.notes, items=rules.items)


def take_up_groups(context: RuleContext, before: Rules) -> None:
    """Follow what the file has changed. Whatever it has not changed stays as play has left it."""
    written, table = context.rules.groups, context.table
    leaving = [group for group in table.groups if group.key and group.key not in written]
    context.table = replace(
        table,
        groups=tuple(group for group in table.groups if group not in leaving),
        shelved_groups=(*table.shelved_groups, *leaving),
    )
    for key, rules in written.items():
        if (old := before.groups.get(key)) is None:
            _appear(context, key, rules)
        elif group := next((each for each in context.table.groups if each.key == key), None):
            if _name(key, old) != _name(key, rules):
                group = group.renamed(_name(key, rules))
            if group.items == old.items:
                group = replace(group, items=rules.items)
            context.put_holder(
                replace(group, notes=rules.notes) if old.notes != rules.notes else group
            )


def _appear(context: RuleContext, key: str, rules: GroupRules) -> None:
    """It comes back as it was, or is one that play has added already, or else is new."""
    table = context.table
    same = (g for g in table.groups if not g.key and _is_called(key, rules, g.name))
    if shelved := next((group for group in table.shelved_groups if group.key == key), None):
        rest = tuple(group for group in table.shelved_groups if group is not shelved)
        context.table = replace(table, shelved_groups=rest)
        _add(context, shelved)
    elif group := next(same, None):
        context.put_holder(replace(group, key=key, notes=group.notes or rules.notes))
    else:
        _add(context, _new(context, starting_group(key, rules)))
