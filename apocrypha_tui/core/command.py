"""A command: what someone asks the table to do, as typed data that refers to things by id."""

from apocrypha_tui.core.model import CharacterId, Json, Model, Modifier
from apocrypha_tui.core.text import Line, Text


class Command(Model):
    """Each rule has a subclass of its own. Code builds one directly, and a typed line is parsed."""

    text: Text = ""
    """Stakes, narration or a reason: what is typed after ` -- `."""


class RollCommand(Command):
    """The base of every command that throws a game's dice."""

    who: CharacterId
    faces: tuple[int, ...] | None = None
    """Those of real dice. Without them, the app rolls."""
    own_dice: bool = False
    """A player typed the faces in, which the log says."""
    bonus: Modifier = 0
    """A modifier for this roll alone, which only the GM gives."""
    reason: Line = ""
    """What that is for: help, a tool, a Condition."""
    same_step: bool = False
    """The GM made it at once with the roll before it, so one undo takes back both."""


class SavedCommand(Model):
    """A command as a save keeps it, which can be read without loading any rule."""

    kind: Line = ""
    values: Json = {}
    text: Text = ""
