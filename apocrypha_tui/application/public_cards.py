"""The revealed cards, worked out once for all the screens that show them."""

from collections.abc import Callable
from itertools import islice, takewhile

from apocrypha_tui.core.entry import Entry
from apocrypha_tui.core.ids import CardId
from apocrypha_tui.core.kinds import Trait
from apocrypha_tui.features.notebook.rules.players_copies import RevealedCard, revealed_cards
from apocrypha_tui.features.notebook.rules.revealing import RevealCard
from apocrypha_tui.features.table.state import Journal

_ENTRIES_ON_SHOW = 20


def _leaves_handout(entry: Entry) -> bool:
    return entry.roll is None and not entry.has(Trait.ENDS_SCENE)


def _publishes(entry: Entry) -> bool:
    return entry.is_a(RevealCard) or any(c["path"][:6] == "copies" for c in entry.changes)


class PublicCards:
    def __init__(self, journal: Callable[[], Journal]) -> None:
        self._journal = journal
        self._made_from: object = None
        self._cards: dict[CardId, RevealedCard] = {}

    def by_id(self) -> dict[CardId, RevealedCard]:
        table = self._journal().table
        if (made_from := (table.cards, table.copies)) != self._made_from:
            self._made_from, self._cards = made_from, revealed_cards(table)
        return self._cards

    def all(self) -> tuple[RevealedCard, ...]:
        """The latest first."""
        return tuple(reversed(self.by_id().values()))

    def handout(self) -> RevealedCard | None:
        """The latest card to be published since the last roll, in this scene."""
        latest = islice((step.entry for step in reversed(self._journal().story)), _ENTRIES_ON_SHOW)
        published = (e.card for e in takewhile(_leaves_handout, latest) if _publishes(e))
        return next(filter(None, (self.by_id().get(card) for card in published)), None)
