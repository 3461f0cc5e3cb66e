"""The state that every game has: that of each feature, joined. A game's own table adds to it."""

from collections.abc import Iterator

from typing_extensions import TypeVar

from apocrypha_tui.core.holders import Holder, Owner
from apocrypha_tui.core.journal import BaseJournal
from apocrypha_tui.core.table import BaseTable, Character
from apocrypha_tui.features.adversaries.state import AdversariesTable, Foe
from apocrypha_tui.features.history.state import HistoryTable
from apocrypha_tui.features.notebook.state import CardState, NotebookTable
from apocrypha_tui.features.party.state import Ally, Group, PartyTable
from apocrypha_tui.features.pictures.state import PicturesTable
from apocrypha_tui.features.rolls.state import RollsTable
from apocrypha_tui.features.setting.state import Rules
from apocrypha_tui.features.story.state import StoryTable
from apocrypha_tui.features.tracks.state import TracksTable


def _holds(holder: Holder, card: CardState) -> bool:
    if isinstance(holder, Character):
        return card.held_by == holder.id
    if (owner := card.kept_by) is None:
        return not card.held_by and isinstance(holder, Ally | Foe) and holder.name == card.holder
    if isinstance(holder, Group):
        return owner.group == holder.id
    if isinstance(holder, Foe):
        return owner.foe == holder.id
    return owner.is_party and isinstance(holder, BaseTable)


# The last of these has its fields first in a save.
class Table(
    PicturesTable,
    AdversariesTable,
    PartyTable,
    NotebookTable,
    HistoryTable,
    RollsTable,
    TracksTable,
    StoryTable,
):
    sheet_lists = ("characters", "foes")
    outside_the_story = BaseTable.outside_the_story | {"rewordings"}

    def holder_of(self, thing: CardState) -> str:
        """The name of whoever has a card, as they are called now."""
        owner = Owner(character=thing.held_by) if thing.held_by else thing.kept_by
        holder = self.holder(owner) if owner else None
        return str(vars(holder).get("name", thing.holder)) if holder else thing.holder

    def holder_in_party(self, thing: CardState) -> str:
        """The holder as players may know it: anyone outside the party may be a secret."""
        holder = self.holder_of(thing)
        if thing.kept_by:
            return holder if thing.kept_by.foe is None else ""
        return holder if thing.held_by or any(a.name == holder for a in self.allies) else ""

    def cards_held_by(self, holder: Holder) -> list[CardState]:
        """Those in a holder's gear, secret ones too. A thread is for someone, and is not held."""
        given = (card for card in self.cards if card.holder and card.kind != "thread")
        return [card for card in given if _holds(holder, card)]

    def holders(self) -> Iterator[tuple[Owner, Holder]]:
        """All who can have tracks and gear. The table itself comes last, as the party."""
        yield from ((Owner(character=who.id), who) for who in self.characters)
        yield from ((Owner(group=group.id), group) for group in self.groups)
        yield from ((Owner(ally=ally.card), ally) for ally in self.allies)
        yield from ((Owner(foe=foe.id), foe) for foe in self.foes)
        yield Owner(), self

    def holder(self, owner: Owner) -> Holder | None:
        """None if they have gone."""
        if owner.character is not None:
            return next((who for who in self.characters if who.id == owner.character), None)
        if owner.foe is not None:
            return next((foe for foe in self.foes if foe.id == owner.foe), None)
        if owner.group is not None:
            return next((group for group in self.groups if group.id == owner.group), None)
        return self if owner.ally is None else self.ally_of(owner.ally)


_MOVED_BY_ROLLS = {*Table.sheet_lists, *Holder.model_fields, "groups", "next_id"}
Table.beside_the_rules = frozenset(Table.model_fields) - _MOVED_BY_ROLLS

# A game's own table, rules, character and adversary. Shared code leaves them at their defaults,
# and accepts any game's because they are covariant.
T_co = TypeVar("T_co", bound=Table, covariant=True, default=Table)
R_co = TypeVar("R_co", bound=Rules, covariant=True, default=Rules)
C_co = TypeVar("C_co", bound=Character, covariant=True, default=Character)
F_co = TypeVar("F_co", bound=Foe, covariant=True, default=Foe)

Journal = BaseJournal[T_co]
