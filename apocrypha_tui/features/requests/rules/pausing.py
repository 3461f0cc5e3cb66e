"""Pausing the table, and stopping the rolls from seats."""

from typing import Literal

from apocrypha_tui.core.command import Command
from apocrypha_tui.core.kinds import Trait
from apocrypha_tui.core.model import replace
from apocrypha_tui.core.refusal import Refusal
from apocrypha_tui.core.rulebook import FREE, Rulebook, needs_trust
from apocrypha_tui.features.table.rules.context import RuleContext

book = Rulebook("Seats")
HOW_A_PAUSE_ENDS = 'They press p at their seat, or send "resume" by the app or by "run"'


class Pause(Command):
    pass


@book.rule(Pause, "pause", "pause", aside=True, seats=True, assistant=FREE, traits=Trait.ANONYMOUS)
def pause(context: RuleContext, command: Pause) -> None:
    """Call a pause for the table. The log does not say who asked, or why."""
    if context.table.paused:
        raise Refusal("The table is paused already.")
    context.by = context.text = ""
    context.command = Pause()
    context.table = replace(context.table, paused=True)
    context.say("Someone asks for a pause")


class Resume(Command):
    pass


@book.rule(
    Resume,
    "resume",
    "pause\nresume",
    aside=True,
    assistant=needs_trust(f"a person ends a pause. {HOW_A_PAUSE_ENDS}"),
)
def resume(context: RuleContext, command: Resume) -> None:
    """Go on after a pause."""
    if not context.table.paused:
        raise Refusal("The table is not paused.")
    context.table = replace(context.table, paused=False)
    context.say("Play resumes")


class LockRolling(Command):
    change: Literal["lock", "unlock"]


@book.rule(LockRolling, "rolling lock|unlock", "rolling lock", aside=True, assistant=FREE)
def rolling(context: RuleContext, command: LockRolling) -> None:
    """Stop or allow rolls from the players' seats."""
    if context.table.locked == (command.change == "lock"):
        raise Refusal(f"Rolling is {command.change}ed already.")
    context.table = replace(context.table, locked=command.change == "lock")
    context.say(f"Rolling from seats is {command.change}ed")
