"""Adversaries coming and going, and the bestiary."""

from typing import Annotated, Literal

from apocrypha_tui.core.command import Command
from apocrypha_tui.core.grammar.args import Args
from apocrypha_tui.core.grammar.names import find, kind_of
from apocrypha_tui.core.kinds import Trait
from apocrypha_tui.core.model import replace
from apocrypha_tui.core.reading import Reads
from apocrypha_tui.core.refusal import Refusal
from apocrypha_tui.core.rights import FREE, Right
from apocrypha_tui.core.rulebook import Rulebook
from apocrypha_tui.core.text import Name, identity, listing
from apocrypha_tui.features.adversaries.rules.placing import (
    HowMany,
    Waiting,
    bring,
    enter_play,
    retire_label,
)
from apocrypha_tui.features.adversaries.rules.reading import (
    AnyFoe,
    FoeInPlay,
    WaitingFoes,
)
from apocrypha_tui.features.adversaries.state import Foe
from apocrypha_tui.features.table.rules.context import RuleContext

book = Rulebook("Adversaries")
_NOT_FOR_ASSISTANTS = Right(
    "never", 'that is outside the campaign. Use "foe add ... waiting" and "foe copy"'
)
Manner = Literal["", "dead", "surrendered", "fled", "incapacitated"]
MANNERS: tuple[Manner, ...] = ("dead", "surrendered", "fled", "incapacitated")


class EnterFoes(Command):
    foes: WaitingFoes


@book.rule(
    EnterFoes,
    "foe enter FOE ...",
    "foe withdraw {foe}\nfoe enter {foe}",
    assistant=FREE,
    traits=Trait.SECRET_NAMES,
)
def enter(context: RuleContext, command: EnterFoes) -> None:
    """Bring prepared adversaries into play, or bring back one that fled or gave up."""
    foes = []
    for foe in map(context.any_foe, command.foes):
        with context.waivable():
            if foe.status == "in_play" or command.foes.count(foe.id) > 1:
                raise Refusal(f"{foe.name} is in play already.")
            if foe.beaten:
                raise Refusal(f'{foe.name} has taken all it can: use "foe heal" first.')
            foes.append(foe)
    if not foes:
        raise Refusal("No adversary is left to enter: prepare one first.")
    enter_play(context, foes)


class WithdrawFoe(Command):
    foe: FoeInPlay


@book.rule(
    WithdrawFoe, "foe withdraw FOE", "foe withdraw {foe}", assistant=FREE, traits=Trait.SECRET_NAMES
)
def withdraw(context: RuleContext, command: WithdrawFoe) -> None:
    """Take an adversary out of sight, as it is, to return later."""
    foe = context.put_foe(replace(context.foe(command.foe), status="waiting"))
    if foe.name not in (withdrawn := context.table.withdrawn_foes):
        context.table = replace(context.table, withdrawn_foes=(*withdrawn, foe.name))
    context.say(f"{foe.name} leaves play")


class DefeatFoe(Command):
    foe: AnyFoe
    manner: Manner = ""


@book.rule(
    DefeatFoe,
    "foe defeat FOE [dead|surrendered|fled|incapacitated]",
    "foe defeat {foe} fled",
    assistant=FREE,
    traits=Trait.SECRET_NAMES,
)
def defeat(context: RuleContext, command: DefeatFoe) -> None:
    """Say how an adversary was defeated, which leaves a roll open, or defeat it outright."""
    foe, manner = context.any_foe(command.foe), command.manner
    if foe.status == "waiting":
        raise Refusal(f'{foe.name} is not in play yet: "foe remove" discards it.')
    if foe.status == "defeated" and manner in ("", foe.manner):
        raise Refusal(f"{foe.name} is defeated already: say how, with {listing(MANNERS, 'or')}.")
    if foe.status == "defeated":
        context.flow = "aside"
    context.put_foe(replace(foe, status="defeated", manner=manner))
    context.say(f"{foe.name} is defeated" + (f": {manner}" if manner else ""))
    fate = {"": "was defeated", "dead": "died", "incapacitated": "was put out of action"}
    context.highlight(foe.name, fate.get(manner, manner), vague=not manner)


class RemoveFoe(Command):
    foe: AnyFoe


@book.rule(
    RemoveFoe, "foe remove FOE", "foe remove {foe}", assistant=FREE, traits=Trait.SECRET_NAMES
)
def remove(context: RuleContext, command: RemoveFoe) -> None:
    """Take an adversary out of the campaign."""
    foe = context.any_foe(command.foe)
    retire_label(context, foe)
    others = tuple(other for other in context.foes if other.id != foe.id)
    context.table = replace(context.table, foes=others)
    context.tell(f"{foe.name} is removed", public=foe.status != "waiting")


def _unhurt(foe: Foe) -> Foe:
    return replace(foe.fresh(), name=kind_of(foe.name))


class CopyFoe(Command):
    foe: AnyFoe
    count: HowMany = 1
    waiting: Waiting = False


@book.rule(
    CopyFoe,
    "foe copy FOE [count N] [waiting]",
    "foe copy {foe} count 2",
    assistant=FREE,
    traits=Trait.SECRET_NAMES,
)
def copy(context: RuleContext, command: CopyFoe) -> None:
    """Add unhurt copies of an adversary, with numbered labels."""
    foe = context.any_foe(command.foe)
    waiting = command.waiting or foe.status == "waiting"
    bring(context, _unhurt(foe), command.count, waiting=waiting)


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
    entry, bestiary = _unhurt(context.any_foe(command.foe)), context.services.bestiary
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
