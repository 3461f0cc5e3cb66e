"""The keys that write to the log directly: notes, undo, redo and the prompt."""

from apocrypha_tui.core.grammar.words import require_short
from apocrypha_tui.features.history.rules.notes import Note, SecretNote
from apocrypha_tui.features.history.rules.undo import Redo, Undo
from apocrypha_tui.features.table.menus.actor import Actor
from apocrypha_tui.ui.dialogs import CommandLine, Question, Step


def _write(actor: Actor, prompt: str, kind: type[Note | SecretNote]) -> Question:
    def answer(text: str) -> Step:
        return actor.send(kind(text=require_short(text))) if text else None

    return actor.keeping_question(Question(prompt, answer, kind="text"))


def note(actor: Actor) -> Question:
    return _write(actor, "Note for everyone:", Note)


def secret(gm: Actor) -> Question:
    return _write(gm, "Secret note:", SecretNote)


def undo(gm: Actor) -> Step:
    return gm.send(Undo())


def redo(gm: Actor) -> Step:
    return gm.send(Redo())


def prompt(_: Actor) -> CommandLine:
    return CommandLine()
