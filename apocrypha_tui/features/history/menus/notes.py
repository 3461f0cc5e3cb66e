"""Notes, and the actions that are one command each."""

from functools import partial

from apocrypha_tui.core.grammar.words import require_short
from apocrypha_tui.features.history.rules.notes import Note, Redo, SecretNote, Undo
from apocrypha_tui.features.requests.rules.pausing import LockRolling, Pause, Resume
from apocrypha_tui.features.table.menus.actor import Actor
from apocrypha_tui.ui.dialogs import CommandLine, Question, Step, confirm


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


def pause(player: Actor) -> Step:
    """Everyone is asked the same in a pause, so that no screen shows who called it."""
    if player.table.paused:
        return confirm(
            "Is everyone ready to go on?", "End the pause", partial(player.send, Resume())
        )
    return player.send(Pause())


def lock_rolling(gm: Actor) -> Step:
    return gm.send(LockRolling(change="unlock" if gm.table.locked else "lock"))
