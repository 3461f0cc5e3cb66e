"""Taking up a campaign's house rules."""

from apocrypha_tui.core.command import Command
from apocrypha_tui.core.kinds import Trait
from apocrypha_tui.core.model import Json, replace
from apocrypha_tui.core.refusal import Refusal
from apocrypha_tui.core.rulebook import Rulebook, needs_trust
from apocrypha_tui.core.rules import flatten
from apocrypha_tui.features.table.rules.context import RuleContext
from apocrypha_tui.features.table.rules.rule_changes import differences

book = Rulebook("House rules")


class ReloadRules(Command):
    pass


@book.rule(
    ReloadRules,
    "rules reload",
    "",
    assistant=needs_trust("play by the rules in force"),
    traits=Trait.OUTSIDE_STORY | Trait.HOUSEKEEPING | Trait.AUTOMATIC,
)
def reload(context: RuleContext, command: ReloadRules) -> None:
    """Take up house-rules.toml as it stands. This happens by itself when the file changes."""
    new = dict(context.services.house_rules(context.table))
    if new == context.table.house:
        raise Refusal("The rules in force are those of house-rules.toml already.")
    take_up(context, new)


def take_up(context: RuleContext, new: Json) -> None:
    """Put these house rules in force. After a headline, the receipt lists what changes."""
    old, pack = context.table.house, dict(flatten(context.engine.pack))
    changes = [*differences(old, new, pack)]
    context.tell("The house rules change", public=any(each.public for each in changes))
    for text, public in changes:
        context.tell(text, public=public)
    context.table = replace(context.table, house=new)
    context.engine.take_up_house_rules(context)
