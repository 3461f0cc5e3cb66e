"""The log's own commands: undo, redo, notes and loose dice."""

from collections.abc import Sequence
from difflib import get_close_matches

from apocrypha_tui.engine.args import Args
from apocrypha_tui.engine.changes import inverse, patched
from apocrypha_tui.engine.command import Command
from apocrypha_tui.engine.context import RuleContext
from apocrypha_tui.engine.dice import DiceRequest, SumOrCount, Throw
from apocrypha_tui.engine.entry import Entry
from apocrypha_tui.engine.model import replace
from apocrypha_tui.engine.refusal import Refusal
from apocrypha_tui.engine.rulebook import Rulebook
from apocrypha_tui.engine.text import shorten, some
from apocrypha_tui.engine.words import Word

book = Rulebook("The log")
_LIKE_SECRET = ("secret", "hidden", "private", "gm", "blind", "whisper")


def _gist(entry: Entry) -> str:
    return shorten(entry.line_for_sender, 240)


def _step_gist(step: Sequence[Entry]) -> str:
    if step[1:]:
        return f"the rolls of {some([entry.roll.name for entry in step if entry.roll])}"
    return _gist(step[0])


class Undo(Command):
    pass


@book.rule(Undo, "undo", "note -- A slip\nundo")
def undo(context: RuleContext, command: Undo) -> None:
    """Take back the last action. It stays in the log, struck through."""
    done = context.journal.done
    if not done or done[-1].entry.kind == "session_start":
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
    if entry.kind == "rules_reload":
        context.say_to_gm('"rules reload" takes house-rules.toml up again')


class Redo(Command):
    pass


@book.rule(Redo, "redo", "note -- A slip\nundo\nredo")
def redo(context: RuleContext, command: Redo) -> None:
    """Bring back what was just undone, with the same dice."""
    if not context.journal.redoable:
        raise Refusal("Nothing to redo: redo works straight after an undo.")
    step = context.journal.to_redo()
    context.table = patched(context.table, (c for each in step for c in each.changes))
    context.redoes = step[0].n
    context.who += (who for each in step for who in each.who)
    context.say_to_gm(f"Redid: {_step_gist(step)}")


class Note(Command):
    pass


@book.rule(Note, "note -- TEXT", "note -- The ferry is gone.", aside=True, seats=True)
def note(context: RuleContext, command: Note) -> None:
    """Write a note that everyone may read. It goes into the recap."""
    context.needs_text("the note")
    if context.seat:
        context.anyone(context.own.id)
    context.say("Note")


class SecretNote(Command):
    pass


@book.rule(SecretNote, "secret -- TEXT", "secret -- The ferryman sank it.", aside=True)
def secret(context: RuleContext, command: SecretNote) -> None:
    """Write a note for the GM alone."""
    context.needs_text("the note")
    context.say_to_gm("Secret note")


class LooseDice(Command):
    dice: DiceRequest
    secret: bool = False
    faces: tuple[tuple[int, ...], ...] = ()
    """Each group's faces, once they are thrown."""

    @classmethod
    def typed(cls, words: Sequence[Word]) -> "LooseDice":
        """Notation, with `secret` anywhere in it. A word that may mean that is never a label."""
        notation = [word for word in words if word.quoted or word.text.casefold() != "secret"]
        secret, text = len(notation) < len(words), " ".join(word.text for word in notation)
        try:
            dice = DiceRequest.read(text)
        except SumOrCount as either:
            end = " secret" if secret else ""
            raise SumOrCount(text, either.as_sum + end, either.as_count + end) from None
        bare = () if secret or text.startswith("{") else (w.text for w in words if not w.quoted)
        for word in bare:
            if get_close_matches(word.casefold().strip("()[]#,;:"), _LIKE_SECRET, 1, 0.8):
                raise Refusal(
                    f'Players would see these dice: type "secret" for "{shorten(word)}", '
                    "or put a label after ' -- '."
                )
        return cls(dice=dice, secret=secret)


def _read_dice(context: RuleContext, args: Args) -> LooseDice:
    if not args.more:
        args.word("the dice, such as 2d6+1")
    command = LooseDice.typed(args.rest())
    if not command.secret and not context.seat:
        args.at("secret")  # For completion.
    return command


@book.rule(
    LooseDice, "dice NOTATION [secret]", "dice 2d6+1", read=_read_dice, aside=True, seats=True
)
def dice(context: RuleContext, command: LooseDice) -> None:
    """Roll loose dice, which touch no pool. Players do not see secret ones."""
    if context.seat:
        context.anyone(context.own.id)
        context.require_rolling()
        if command.secret or command.faces:
            raise Refusal("A player's loose dice are thrown by the app, for everyone to see.")
    if command.faces and len(command.faces) != len(command.dice.groups):
        raise Refusal("Give the faces of all the dice, or of none.")
    for group, given in zip(command.dice.groups, command.faces, strict=False):
        group.require_possible(given)
    faces = [*map(list, command.faces)] or command.dice.throw(context.die).faces
    context.command = replace(command, faces=tuple(map(tuple, faces)))
    context.tell(f"Dice: {Throw(command.dice, faces)}", public=not command.secret)
