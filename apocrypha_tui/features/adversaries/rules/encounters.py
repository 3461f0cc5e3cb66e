"""Named groups of prepared adversaries, which enter play together."""

from collections.abc import Iterable
from typing import Annotated

from apocrypha_tui.core.command import Command
from apocrypha_tui.core.grammar.args import Args
from apocrypha_tui.core.kinds import Trait
from apocrypha_tui.core.model import FoeId, replace
from apocrypha_tui.core.reading import Reads, reads_name
from apocrypha_tui.core.refusal import Refusal
from apocrypha_tui.core.rulebook import FREE, Rulebook
from apocrypha_tui.core.text import Name, identity, listing
from apocrypha_tui.features.adversaries.rules.entering import EnterFoes, enter
from apocrypha_tui.features.adversaries.rules.reading import WaitingFoes
from apocrypha_tui.features.adversaries.state import Encounter
from apocrypha_tui.features.table.rules.context import RuleContext

book = Rulebook("Adversaries", traits=Trait.SECRET_NAMES, gives_way=True)
_AMBUSH = "foe withdraw {foe}\nencounter add Ambush {foe}"


def _named(context: RuleContext, name: str) -> Encounter | None:
    ready = context.table.ready_encounters
    return next((each for each in ready if identity(each.name) == identity(name)), None)


def group(context: RuleContext, name: str, foes: Iterable[FoeId]) -> None:
    """Put waiting adversaries in the encounter of that name, and so out of any other."""
    old = _named(context, name) or Encounter(name=name, foes=())
    new = replace(old, foes=tuple(dict.fromkeys((*old.foes, *foes))))
    others = (
        replace(each, foes=tuple(foe for foe in each.foes if foe not in new.foes))
        for each in context.table.ready_encounters
    )
    kept = (each for each in others if each.foes)
    context.table = replace(context.table, encounters=(*kept, new))
    names = listing(foe.name for foe in context.table.waiting_in(new))
    context.say_to_gm(f"Encounter {new.name} is ready: {names}")


class AddEncounter(Command):
    name: Annotated[Name, reads_name("the encounter's name")]
    foes: WaitingFoes


@book.rule(AddEncounter, "encounter add NAME FOE ...", _AMBUSH, aside=True, assistant=FREE)
def add(context: RuleContext, command: AddEncounter) -> None:
    """Give prepared adversaries a name under which they enter together, or add to such a group."""
    if not command.foes:
        raise Refusal("An encounter needs an adversary: prepare one first.")
    for foe in map(context.any_foe, command.foes):
        if foe.status != "waiting":
            raise Refusal(f"{foe.name} is not waiting out of sight: withdraw or copy it first.")
    group(context, command.name, command.foes)


def _read_encounter(context: RuleContext, args: Args) -> str:
    return args.pick("encounter", context.table.ready_encounters).name


class EncounterCommand(Command):
    name: Annotated[Name, Reads(_read_encounter)]


def _take(context: RuleContext, name: str) -> Encounter:
    encounter = _named(context, name)
    if encounter is None:
        raise Refusal(f"No encounter called {name} is waiting: look, and choose again.")
    others = tuple(each for each in context.table.ready_encounters if each != encounter)
    context.table = replace(context.table, encounters=others)
    return encounter


class StartEncounter(EncounterCommand):
    pass


@book.rule(
    StartEncounter, "encounter start NAME", f"{_AMBUSH}\nencounter start Ambush", assistant=FREE
)
def start(context: RuleContext, command: StartEncounter) -> None:
    """Bring an encounter's adversaries into play, and no others. Players do not see its name."""
    encounter = _take(context, command.name)
    enter(context, EnterFoes(foes=tuple(foe.id for foe in context.table.waiting_in(encounter))))
    context.say_to_gm(f"encounter: {encounter.name}")


class RemoveEncounter(EncounterCommand):
    pass


@book.rule(
    RemoveEncounter,
    "encounter remove NAME",
    f"{_AMBUSH}\nencounter remove Ambush",
    aside=True,
    assistant=FREE,
)
def remove(context: RuleContext, command: RemoveEncounter) -> None:
    """Forget an encounter's name. Its adversaries stay prepared."""
    context.say_to_gm(f"Encounter {_take(context, command.name).name} is removed")
