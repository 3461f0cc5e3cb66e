"""The state that every game has: that of each feature, joined. A game's own table adds to it."""

from typing_extensions import TypeVar

from apocrypha_tui.core.journal import BaseJournal
from apocrypha_tui.core.rules import Rules
from apocrypha_tui.core.table import BaseTable, Character
from apocrypha_tui.features.adversaries.state import AdversariesTable, Foe
from apocrypha_tui.features.history.state import HistoryTable
from apocrypha_tui.features.notebook.state import CardState, NotebookTable
from apocrypha_tui.features.party.state import PartyTable
from apocrypha_tui.features.rolls.state import RollsTable
from apocrypha_tui.features.story.state import StoryTable
from apocrypha_tui.features.tracks.state import TracksTable


# The last of these has its fields first in a save.
class Table(
    AdversariesTable, PartyTable, NotebookTable, HistoryTable, RollsTable, TracksTable, StoryTable
):
    sheet_lists = ("characters", "foes")
    outside_the_story = BaseTable.outside_the_story | {"rewordings"}

    def holder_in_party(self, thing: CardState) -> str:
        """The holder as players may know it: anyone but a character or an ally may be a secret."""
        holder = self.holder_of(thing)
        return holder if thing.held_by or any(a.name == holder for a in self.allies) else ""


Table.beside_the_rules = frozenset(Table.model_fields) - {*Table.sheet_lists, "next_id", "tracks"}

# A game's own table, rules, character and adversary. Shared code leaves them at their defaults,
# and accepts any game's because they are covariant.
T_co = TypeVar("T_co", bound=Table, covariant=True, default=Table)
R_co = TypeVar("R_co", bound=Rules, covariant=True, default=Rules)
C_co = TypeVar("C_co", bound=Character, covariant=True, default=Character)
F_co = TypeVar("F_co", bound=Foe, covariant=True, default=Foe)

Journal = BaseJournal[T_co]
