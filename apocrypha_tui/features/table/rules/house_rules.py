"""Taking up a campaign's house rules."""

from apocrypha_tui.core.command import Command
from apocrypha_tui.core.kinds import Trait
from apocrypha_tui.core.model import Json, replace
from apocrypha_tui.core.refusal import Refusal
from apocrypha_tui.core.rulebook import Rulebook, needs_trust
from apocrypha_tui.core.rules import flatten
from apocrypha_tui.features.table.rules.context import RuleContext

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
    new = dict(context.services.house_rules())
    if new == context.table.house:
        raise Refusal("The rules in force are those of house-rules.toml already.")
    take_up(context, new)


def take_up(context: RuleContext, new: Json) -> None:
    """Put these house rules in force. After a headline, the receipt lists what changes."""
    old, pack = context.table.house, dict(flatten(context.engine.pack))
    context.say("The house rules change")
    for key in {**old, **new}:
        before, after = old.get(key, pack.get(key)), new.get(key, pack.get(key))
        if before == after:
            continue
        # A list of tables, such as the reference's pages, is too long to quote.
        items = (item for each in (before, after) if isinstance(each, list) for item in each)
        tables = any(isinstance(item, dict) for item in items)
        context.say(f"{key} changes" if tables else f"{key} {before}→{after}")
    context.table = replace(context.table, house=new)
    context.engine.take_up_house_rules(context)
