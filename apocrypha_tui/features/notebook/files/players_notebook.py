"""The revealed cards, with a search and links that draw on nothing else."""

from pathlib import Path

from apocrypha_tui.core.model import CardId
from apocrypha_tui.features.history.views.summaries import plain
from apocrypha_tui.features.notebook.files.card import Card, Place
from apocrypha_tui.features.notebook.files.lookup.search import Search
from apocrypha_tui.features.notebook.rules.players_copies import (
    RevealedCard,
    copies_in_sight,
    linked_cards,
    revealed_cards,
)
from apocrypha_tui.features.table.state import Table


class PlayersNotebook:
    def __init__(self, table: Table) -> None:
        cards = revealed_cards(table)
        self._links = {
            cards[card]: [cards[other].name for other in linked_cards(copy) if other in cards]
            for card, copy in copies_in_sight(table).items()
        }

    def search(self, text: str) -> list[RevealedCard]:
        cards = sorted(self._links, key=lambda card: plain(card.name))
        if not text.strip():
            return cards
        search = Search()
        for place, (name, kind, known, *_) in enumerate(cards):
            search.add(
                Card(CardId(str(place)), name, kind, (), (), known, (), Place("", ""), Path())
            )
        return [cards[int(hit.card.id)] for hit in search.hits(text, None, None)]

    def links(self, card: RevealedCard) -> list[str]:
        return self._links[card]

    def backlinks(self, card: RevealedCard) -> list[str]:
        return sorted(other.name for other, names in self._links.items() if card.name in names)
