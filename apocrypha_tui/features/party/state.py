"""The party's allies and groups, and what only the GM knows of its characters."""

from typing import Annotated

from pydantic import Field

from apocrypha_tui.core.holders import Holder
from apocrypha_tui.core.model import CardId, CharacterId, Count, Model
from apocrypha_tui.core.table import BaseTable, Part
from apocrypha_tui.core.text import Line, Name, Text
from apocrypha_tui.features.tracks.state import State, Track


class Ally(Holder):
    """Someone from the notebook who travels with the party. No rule takes them for a character."""

    card: CardId = CardId("")
    """Commands know an ally by it. Secret."""
    name: Name
    """What the party calls them."""
    role: Line = ""
    harm: Count = 0
    boxes: Annotated[int, Field(ge=1, le=99)] = 3

    @property
    def track(self) -> Track:
        down = State("Down", at_least=self.boxes)
        return Track("harm", "Harm", self.boxes, states=(down,), field="harm", tone="bad")

    @property
    def down(self) -> bool:
        return bool(self.track.states_of(self))


class Group(Part, Holder):
    """A ship, a crew or a base: a sheet that the party shares."""

    key: Line = ""
    """That of its definition in the setting, if it has one, which gives it tracks."""
    notes: Text = ""


class GmNotes(Model):
    """What only the GM knows of a character. It is kept off the sheet, which players may read."""

    who: CharacterId
    text: Text


class PartyTable(BaseTable):
    allies: tuple[Ally, ...] = ()
    groups: tuple[Group, ...] = ()
    shelved_groups: tuple[Group, ...] = ()
    """Those that were taken out of the setting. They come back with what they held."""
    gm_notes: tuple[GmNotes, ...] = ()

    def ally_of(self, card: CardId) -> Ally | None:
        return next((ally for ally in self.allies if ally.card == card), None)

    def gm_notes_on(self, who: CharacterId) -> str:
        return next((notes.text for notes in self.gm_notes if notes.who == who), "")
