"""Undo and redo. Each is an entry of its own, so the log only ever grows."""

from collections.abc import Sequence

from apocrypha_tui.core.changes import inverse, patched
from apocrypha_tui.core.command import Command
from apocrypha_tui.core.entry import Entry
from apocrypha_tui.core.kinds import Trait
from apocrypha_tui.core.refusal import Refusal
from apocrypha_tui.core.rulebook import CORRECTS, Rulebook
from apocrypha_tui.core.text import shorten, some
from apocrypha_tui.features.table.rules.context import RuleContext
from apocrypha_tui.features.table.rules.house_rules import ReloadRules

book = Rulebook("The log")


def _gist(entry: Entry) -> str:
    return shorten(entry.line_for_sender, 240)


def _step_gist(step: Sequence[Entry]) -> str:
    if step[1:]:
        return f"the rolls of {some([entry.roll.name for entry in step if entry.roll])}"
    return _gist(step[0])


class Undo(Command):
    pass


@book.rule(
    Undo,
    "undo",
    "note -- A slip\nundo",
    assistant=CORRECTS,
    traits=Trait.OUTSIDE_STORY | Trait.UNDOING,
)
def undo(context: RuleContext, command: Undo) -> None:
    """Take back the last action. It stays in the log, struck through."""
    done = context.journal.done
    if not done or done[-1].entry.has(Trait.STARTS_SESSION):
        raise Refusal("Nothing to undo: undo reaches back to the start of the session.")
    entry = done[-1].entry
    if context.is_unseen(entry.n):
        raise Refusal(
            f"Not undone, as this has only just come in: {_gist(entry)}. Look, then undo."
        )
    step = context.journal.to_undo()
    context.table = patched(context.table, inverse(c for each in step for c in each.changes))
    context.undoes = entry.n
    context.who += (who for each in step for who in each.who)
    context.say_to_gm(f"Undid: {_step_gist(step)}")
    if entry.is_a(ReloadRules) and not entry.added_to("card_edits"):
        context.say_to_gm('"rules reload" takes house-rules.toml up again')


class Redo(Command):
    pass


@book.rule(
    Redo,
    "redo",
    "note -- A slip\nundo\nredo",
    assistant=CORRECTS,
    traits=Trait.OUTSIDE_STORY | Trait.UNDOING,
)
def redo(context: RuleContext, command: Redo) -> None:
    """Bring back what was just undone, with the same dice."""
    if not context.journal.redoable:
        raise Refusal("Nothing to redo: redo works straight after an undo.")
    step = context.journal.to_redo()
    context.table = patched(context.table, (c for each in step for c in each.changes))
    context.redoes = step[0].n
    context.who += (who for each in step for who in each.who)
    context.say_to_gm(f"Redid: {_step_gist(step)}")
