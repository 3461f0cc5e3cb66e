"""A command: what someone asks the table to do, as typed data that refers to things by id."""

from apocrypha_tui.engine.ids import CharacterId
from apocrypha_tui.engine.model import Json, Model
from apocrypha_tui.engine.text import Line, Text
from apocrypha_tui.engine.words import Word


class Command(Model):
    """Each rule has a subclass of its own. Code builds one directly, and a typed line is parsed."""

    text: Text = ""
    """Stakes, narration or a reason: what is typed after ` -- `."""


class RollCommand(Command):
    """The base of every command that throws a game's dice."""

    who: CharacterId
    faces: tuple[int, ...] | None = None
    """Those of real dice. Without them, the app rolls."""


class Overrule(Command):
    """Gives the open roll another outcome. Each game has its own rule for it."""

    outcome: Line


class SavedCommand(Model):
    """A command as a save keeps it, which can be read without loading any rule."""

    kind: Line = ""
    values: Json = {}
    text: Text = ""
    words: tuple[Word, ...] = ()
    """In place of `kind` and `values`, in a request saved in format 1: the words as typed."""
