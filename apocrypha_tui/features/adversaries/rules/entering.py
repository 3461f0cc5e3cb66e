"""Adversaries entering play and leaving it: withdrawn, defeated or removed."""

from typing import Literal

from apocrypha_tui.core.command import Command
from apocrypha_tui.core.kinds import Trait
from apocrypha_tui.core.model import replace
from apocrypha_tui.core.refusal import Refusal
from apocrypha_tui.core.rulebook import FREE, Rulebook
from apocrypha_tui.core.text import listing
from apocrypha_tui.features.adversaries.rules.placing import (
    HowMany,
    Waiting,
    bring,
    enter_play,
    retire_label,
)
from apocrypha_tui.features.adversaries.rules.reading import AnyFoe, FoeInPlay, WaitingFoes
from apocrypha_tui.features.gear.rules.leaving import say_what_goes
from apocrypha_tui.features.table.rules.context import RuleContext

book = Rulebook("Adversaries", traits=Trait.SECRET_NAMES)
Manner = Literal["", "dead", "surrendered", "fled", "incapacitated"]
MANNERS: tuple[Manner, ...] = ("dead", "surrendered", "fled", "incapacitated")


class EnterFoes(Command):
    foes: WaitingFoes


@book.rule(EnterFoes, "foe enter FOE ...", "foe withdraw {foe}\nfoe enter {foe}", assistant=FREE)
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


@book.rule(WithdrawFoe, "foe withdraw FOE", "foe withdraw {foe}", assistant=FREE)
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


@book.rule(RemoveFoe, "foe remove FOE", "foe remove {foe}", assistant=FREE)
def remove(context: RuleContext, command: RemoveFoe) -> None:
    """Take an adversary out of the campaign."""
    foe = context.any_foe(command.foe)
    retire_label(context, foe)
    others = tuple(other for other in context.foes if other.id != foe.id)
    context.table = replace(context.table, foes=others)
    context.tell(f"{foe.name} is removed", public=foe.status != "waiting")
    say_what_goes(context, foe)


class CopyFoe(Command):
    foe: AnyFoe
    count: HowMany = 1
    waiting: Waiting = False


@book.rule(CopyFoe, "foe copy FOE [count N] [waiting]", "foe copy {foe} count 2", assistant=FREE)
def copy(context: RuleContext, command: CopyFoe) -> None:
    """Add unhurt copies of an adversary, with numbered labels."""
    foe = context.any_foe(command.foe)
    waiting = command.waiting or foe.status == "waiting"
    bring(context, context.unmarked(foe).as_template(), command.count, waiting=waiting)
