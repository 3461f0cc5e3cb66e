"""The log's own commands: undo, redo, notes and loose dice."""

from apocrypha_tui.engine.args import Args
from apocrypha_tui.engine.changes import inverse, patched
from apocrypha_tui.engine.dice import DiceRequest
from apocrypha_tui.engine.entry import Entry
from apocrypha_tui.engine.refusal import Refusal
from apocrypha_tui.engine.rulebook import Rulebook
from apocrypha_tui.engine.text import shorten
from apocrypha_tui.engine.turn import AnyTurn

book = Rulebook("The log")


@book.rule("undo", "note -- A slip\nundo")
def undo(turn: AnyTurn, args: Args) -> None:
    """Take back the last action. It stays in the log, struck through."""
    done = turn.bus.journal.done
    if not done or done[-1].entry.kind == "session_start":
        raise Refusal("Nothing to undo: undo reaches back to the start of the session.")
    entry = done[-1].entry
    if turn.seen is not None and entry.n > turn.seen:
        raise Refusal(
            f"Not undone, as this has only just come in: {_gist(entry)}. Look, then undo."
        )
    turn.table = patched(turn.table, inverse(entry.changes))
    turn.links["undoes"] = entry.n
    turn.who += entry.who
    turn.whisper(f"Undid: {_gist(entry)}")
    if entry.kind == "rules_reload":
        turn.whisper('"rules reload" takes house-rules.toml up again')


@book.rule("redo", "note -- A slip\nundo\nredo")
def redo(turn: AnyTurn, args: Args) -> None:
    """Bring back what was just undone, with the same dice."""
    if not turn.bus.journal.redoable:
        raise Refusal("Nothing to redo: redo works straight after an undo.")
    entry = turn.bus.journal.redoable[-1].entry
    turn.table = patched(turn.table, entry.changes)
    turn.links["redoes"] = entry.n
    turn.who += entry.who
    turn.whisper(f"Redid: {_gist(entry)}")


def _gist(entry: Entry) -> str:
    return shorten(entry.line, 240)


@book.rule("note -- TEXT", "note -- The ferry is gone.", aside=True, seats=True)
def note(turn: AnyTurn, args: Args) -> None:
    """Write a note that everyone may read. It goes into the recap."""
    turn.needs_text("the note")
    if turn.seat:
        turn.about(turn.own)
    turn.say("Note")


@book.rule("secret -- TEXT", "secret -- The ferryman sank it.", aside=True)
def secret(turn: AnyTurn, args: Args) -> None:
    """Write a note for the GM alone."""
    turn.needs_text("the note")
    turn.whisper("Secret note")


@book.rule("dice NOTATION", "dice 2d6+1", aside=True)
def dice(turn: AnyTurn, args: Args) -> None:
    """Roll loose dice, which touch no pool."""
    notation = args.word("the dice, such as 2d6+1")
    while args.more:
        notation += " " + args.word("")
    turn.say(f"Dice: {DiceRequest.read(notation).throw(turn.die)}")
