"""Taking up a campaign's house rules."""

from typing import Annotated

from apocrypha_tui.core.command import Command
from apocrypha_tui.core.kinds import Trait
from apocrypha_tui.core.model import CardId, Json, replace
from apocrypha_tui.core.reading import NOT_TYPED
from apocrypha_tui.core.refusal import Refusal
from apocrypha_tui.core.rulebook import Rulebook, needs_trust
from apocrypha_tui.core.rules import flatten
from apocrypha_tui.features.notebook.state import CardEdit, CardRef
from apocrypha_tui.features.table.rules.context import RuleContext
from apocrypha_tui.features.table.rules.rule_changes import differences

book = Rulebook("House rules")


class ReloadRules(Command):
    edit: CardId = CardId("")
    """If the app itself changes the file, the key under which the notebook keeps that change."""
    same_rules: Annotated[bool, NOT_TYPED] = False
    """That change is to no rule: to a comment, say, or the setting's name."""


@book.rule(
    ReloadRules,
    "rules reload",
    "",
    assistant=needs_trust("play by the rules in force"),
    traits=Trait.OUTSIDE_STORY | Trait.HOUSEKEEPING | Trait.AUTOMATIC,
)
def reload(context: RuleContext, command: ReloadRules) -> None:
    """Take up house-rules.toml as it stands. This happens by itself when the file changes."""
    new = dict(
        context.table.house if command.same_rules else context.services.house_rules(context.table)
    )
    if command.edit:
        take_up_edit(context, new, command.edit)
        return
    if new == context.table.house:
        raise Refusal("The rules in force are those of house-rules.toml already.")
    take_up(context, new)


def take_up_edit(context: RuleContext, new: Json, edit: CardId) -> None:
    """The bus writes the file when it saves the entry, and takes that back on undo."""
    if new == context.table.house:
        context.say_to_gm("The setting's file is edited")
    else:
        take_up(context, new)
    made = CardEdit(what="import", card=CardRef(id=edit, name="the setting"))
    context.table = replace(context.table, card_edits=(*context.table.card_edits, made))


def take_up(context: RuleContext, new: Json) -> None:
    """Put these house rules in force. After a headline, the receipt lists what changes."""
    old, pack = context.table.house, dict(flatten(context.engine.pack))
    changes = [*differences(old, new, pack)]
    context.tell("The house rules change", public=any(each.public for each in changes))
    for text, public in changes:
        context.tell(text, public=public)
    context.table = replace(context.table, house=new)
    context.engine.take_up_house_rules(context)
