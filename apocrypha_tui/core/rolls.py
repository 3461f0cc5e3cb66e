"""A roll as the log keeps it, whatever its dice, and what is open to amendment."""

from typing import Literal, NamedTuple

from apocrypha_tui.core.ids import CharacterId, FoeId, PartId
from apocrypha_tui.core.model import Model
from apocrypha_tui.core.text import Line

ROLL = "roll"
"""The kind of `Amendable` that every game has."""


class Roll(Model):
    """A roll as it stands, with all that is needed to resolve it again."""

    entry: int = 0
    """The log entry in which the dice were first thrown."""
    who: CharacterId
    name: Line
    option: PartId = PartId("")
    """The keyword or skill that it was rolled with. `using` is what that was called then."""
    using: Line = ""
    dice: tuple[int, ...]
    modifier: int = 0
    bonus: int = 0
    """The part of the modifier that the GM gave for this roll alone."""
    reason: Line = ""
    """What that was for."""
    difficulty: int | None = None
    total: int = 0
    outcome: Line = ""
    foe: FoeId | None = None
    """The adversary that it was aimed at. `target` is what that was called then."""
    target: Line = ""
    aim: PartId = PartId("")
    """The part of the target that was aimed at. Secret."""
    harm: int = 0
    spent: int = 0
    """What its amendments have cost so far."""
    held: int | None = None
    """What the roller had before it to pay for those, in a game where nothing later can."""
    marks: tuple[Line, ...] = ()
    """Amendments, each by a word that the game chooses."""
    ally: CharacterId | None = None
    """Another character whom it helps."""
    final: bool = False


class Amendable(NamedTuple):
    """A character's latest roll or wound."""

    who: CharacterId
    what: str
    since: int
    """The entry that began it."""
    changed_at: int
    """The latest entry that changed it."""
    roll: Roll | None = None


class Outcome(NamedTuple):
    label: str
    tone: Literal["triumph", "good", "mixed", "miss", "bad", "disaster"]
    success: bool
    story: str
