"""Taking adversaries from the bestiary, and keeping them there."""

from typing import Annotated

from apocrypha_tui.core.command import Command
from apocrypha_tui.core.grammar.args import Args
from apocrypha_tui.core.grammar.names import find
from apocrypha_tui.core.kinds import Trait
from apocrypha_tui.core.reading import Reads
from apocrypha_tui.core.refusal import Refusal
from apocrypha_tui.core.rulebook import FREE, Right, Rulebook
from apocrypha_tui.core.text import Name, identity
from apocrypha_tui.features.adversaries.rules.placing import HowMany, Waiting, bring
from apocrypha_tui.features.adversaries.rules.reading import AnyFoe
from apocrypha_tui.features.adversaries.state import Foe
from apocrypha_tui.features.table.rules.context import RuleContext

book = Rulebook("Adversaries")
_NOT_FOR_ASSISTANTS = Right(
    "never", 'that is outside the campaign. Use "foe add ... waiting" and "foe copy"'
)


def _read_entry(context: RuleContext, args: Args) -> str:
    return args.pick("bestiary entry", context.services.bestiary.entries()).name


def _entry(context: RuleContext, name: str) -> Foe:
    return find(name, "bestiary entry", context.services.bestiary.entries())


_Entry = Annotated[Name, Reads(_read_entry)]


class SummonFoe(Command):
    entry: _Entry
    count: HowMany = 1
    waiting: Waiting = False


@book.rule(
    SummonFoe,
    "foe summon ENTRY [count N] [waiting]",
    "foe summon {beast} count 3 waiting",
    assistant=FREE,
    traits=Trait.SECRET_NAMES,
)
def summon(context: RuleContext, command: SummonFoe) -> None:
    """Add copies of a bestiary entry. They are independent of it."""
    bring(context, _entry(context, command.entry), command.count, waiting=command.waiting)


class SaveToBestiary(Command):
    foe: AnyFoe
    replace: bool = False


@book.rule(
    SaveToBestiary,
    "bestiary save FOE [replace]",
    "bestiary save {foe} replace",
    aside=True,
    assistant=_NOT_FOR_ASSISTANTS,
    traits=Trait.NO_EFFECT | Trait.OUTSIDE_STORY,
)
def save_to_bestiary(context: RuleContext, command: SaveToBestiary) -> None:
    """Keep an unhurt copy for all campaigns of this game. Undo does not reach the bestiary."""
    entry = context.unmarked(context.any_foe(command.foe)).as_template()
    bestiary = context.services.bestiary
    known = any(identity(other.name) == identity(entry.name) for other in bestiary.entries())
    if known and not command.replace:
        raise Refusal(f'The bestiary has {entry.name} already: add "replace" to overwrite it.')
    context.effects.append(lambda: bestiary.save(entry))
    context.say_to_gm(f"{entry.name} is saved to the bestiary")


class RemoveFromBestiary(Command):
    entry: _Entry


@book.rule(
    RemoveFromBestiary,
    "bestiary remove ENTRY",
    "bestiary save {foe} replace\nbestiary remove {foe}",
    aside=True,
    assistant=_NOT_FOR_ASSISTANTS,
    traits=Trait.NO_EFFECT | Trait.OUTSIDE_STORY,
)
def remove_from_bestiary(context: RuleContext, command: RemoveFromBestiary) -> None:
    """Take one of your own entries out of the bestiary."""
    entry, bestiary = _entry(context, command.entry), context.services.bestiary
    context.effects.append(lambda: bestiary.remove(entry.name))
    context.say_to_gm(f"{entry.name} is removed from the bestiary")
