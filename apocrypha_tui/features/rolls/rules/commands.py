"""The commands on a roll that every game has."""

from apocrypha_tui.core.command import Command
from apocrypha_tui.core.ids import CharacterId
from apocrypha_tui.core.model import Modifier
from apocrypha_tui.core.text import Line


class Overrule(Command):
    """Gives the open roll another outcome. Each game has its own rule for it."""

    outcome: Line
    who: CharacterId | None = None
    """Whose latest roll. Without it, the last roll made."""


class Adjust(Command):
    """Sets the one-off modifier of a character's latest roll. The text is its reason."""

    who: CharacterId
    bonus: Modifier
