"""The log's own commands: undo, redo, notes and loose dice."""

from apocrypha_tui.engine.args import Args
from apocrypha_tui.engine.changes import inverse, patched
from apocrypha_tui.engine.dice import DiceRequest
from apocrypha_tui.engine.entry import Entry
from apocrypha_tui.engine.refusal import Refusal
from apocrypha_tui.engine.rulebook import Rulebook
from apocrypha_tui.engine.text import shorten
from apocrypha_tui.engine.context import RuleContext

book = Rulebook("The log")


@book.rule("undo", "note -- A slip\nundo")
def undo(context: RuleContext, args: Args) -> None:
    """Take back the last action. It stays in the log, struck through."""
    done = context.bus.journal.done
    if not done or done[-1].entry.kind == "session_start":
        raise Refusal("Nothing to undo: undo reaches back to the start of the session.")
    entry = done[-1].entry
    if context.seen is not None and entry.n > context.seen:
        raise Refusal(
            f"Not undone, as this has only just come in: {_gist(entry)}. Look, then undo."
        )
    context.table = patched(context.table, inverse(entry.changes))
    context.links["undoes"] = entry.n
    context.who += entry.who
    context.say_to_gm(f"Undid: {_gist(entry)}")
    if entry.kind == "rules_reload":
        context.say_to_gm('"rules reload" takes house-rules.toml up again')


@book.rule("redo", "note -- A slip\nundo\nredo")
def redo(context: RuleContext, args: Args) -> None:
    """Bring back what was just undone, with the same dice."""
    if not context.bus.journal.redoable:
        raise Refusal("Nothing to redo: redo works straight after an undo.")
    entry = context.bus.journal.redoable[-1].entry
    context.table = patched(context.table, entry.changes)
    context.links["redoes"] = entry.n
    context.who += entry.who
    context.say_to_gm(f"Redid: {_gist(entry)}")


def _gist(entry: Entry) -> str:
    return shorten(entry.line, 240)


@book.rule("note -- TEXT", "note -- The ferry is gone.", aside=True, seats=True)
def note(context: RuleContext, args: Args) -> None:
    """Write a note that everyone may read. It goes into the recap."""
    context.needs_text("the note")
    if context.seat:
        context.about(context.own)
    context.say("Note")


@book.rule("secret -- TEXT", "secret -- The ferryman sank it.", aside=True)
def secret(context: RuleContext, args: Args) -> None:
    """Write a note for the GM alone."""
    context.needs_text("the note")
    context.say_to_gm("Secret note")


@book.rule("dice NOTATION", "dice 2d6+1", aside=True)
def dice(context: RuleContext, args: Args) -> None:
    """Roll loose dice, which touch no pool."""
    notation = args.word("the dice, such as 2d6+1")
    while args.more:
        notation += " " + args.word("")
    context.say(f"Dice: {DiceRequest.read(notation).throw(context.die)}")
