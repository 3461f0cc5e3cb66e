"""Taking up a campaign's house rules."""

from apocrypha_tui.engine.args import Args
from apocrypha_tui.engine.refusal import Refusal
from apocrypha_tui.engine.rulebook import Rulebook
from apocrypha_tui.engine.rules import flatten
from apocrypha_tui.engine.context import RuleContext

book = Rulebook("House rules")


@book.rule("rules reload", "")
def reload(context: RuleContext, args: Args) -> None:
    """Take up house-rules.toml as it stands. This happens by itself when the file changes."""
    old, new = context.table.house, dict(context.bus.world.house_rules())
    if new == old:
        raise Refusal("The rules in force are those of house-rules.toml already.")
    pack = dict(flatten(context.bus.pack))
    context.say("The house rules change")
    for key in {**old, **new}:
        before, after = old.get(key, pack.get(key)), new.get(key, pack.get(key))
        if before != after:
            context.say(f"{key} {before}→{after}")
    context.update(house=new)
    context.rules = context.bus.rules_with(new)
    context.game.fit_to_rules(context)
