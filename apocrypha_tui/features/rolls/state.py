"""The GM's call for rolls."""

from apocrypha_tui.core.model import CharacterId, Count, FoeId, Model, PartId
from apocrypha_tui.core.table import BaseTable
from apocrypha_tui.core.text import Line, Text


class CallResult(Model):
    who: CharacterId
    roll: int
    """The entry in which they rolled."""
    outcome: Line


class Call(Model):
    """What the GM has declared for the next roll of some characters. Each rolls once."""

    who: tuple[CharacterId, ...] = ()
    """With nobody named, it is for whoever rolls."""
    difficulty: Count | None = None
    damage: Count | None = None
    """What a blow deals, in a game where that is chosen."""
    option: PartId = PartId("")
    """What everyone rolls with, in a game where the GM can say."""
    target: FoeId | None = None
    stakes: Text = ""
    results: tuple[CallResult, ...] = ()

    def awaits(self, who: CharacterId) -> bool:
        return (not self.who or who in self.who) and all(r.who != who for r in self.results)


class RollsTable(BaseTable):
    call: Call | None = None
