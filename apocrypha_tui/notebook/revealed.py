"""The one way by which anything of a card reaches the players."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple, Protocol

from apocrypha_tui.engine.cards import CardId, CardKind, CardLike
from apocrypha_tui.engine.refusal import Refusal
from apocrypha_tui.engine.search import plain
from apocrypha_tui.engine.text import clean, identity
from apocrypha_tui.notebook.card import Card, Place
from apocrypha_tui.notebook.file_names import file_stem

if TYPE_CHECKING:
    from apocrypha_tui.engine.table import Table


class Cards(Protocol):
    """The part of a notebook that is needed here."""

    def get(self, card: CardId) -> CardLike | None: ...

    def body(self, card: CardId) -> str: ...


class RevealedCard(NamedTuple):
    name: str
    kind: CardKind
    known: str
    """Markdown, with no links, HTML or comments."""
    closed: bool = False


def revealed_cards(notebook: Cards, table: "Table") -> tuple[RevealedCard, ...]:
    """As their files are now. One that is gone or cannot be read is left out."""
    return tuple(card for card, _ in _with_links(notebook, table))


def preview(notebook: Cards, table: "Table", card: CardId) -> RevealedCard:
    """Exactly what the players would get, were this card revealed now."""
    if (found := notebook.get(card)) is None:
        raise Refusal("That card is no longer in the notebook, or cannot be read: find its file.")
    return _for_players(found, notebook.body(card), table, _names(_revealed(notebook, table)))[0]


def previews(notebook: Cards, table: "Table", cards: Iterable[Card]) -> Iterator[RevealedCard]:
    """`preview`, of many cards that have just been read."""
    names = _names(_revealed(notebook, table))
    return (_for_players(card, card.text, table, names)[0] for card in cards)


class PlayersNotebook:
    """The revealed cards, with a search and links that draw on nothing else."""

    def __init__(self, notebook: Cards, table: "Table") -> None:
        self._links = dict(_with_links(notebook, table))

    def search(self, text: str) -> list[RevealedCard]:
        from apocrypha_tui.notebook.search import Search

        cards = sorted(self._links, key=lambda card: plain(card.name))
        if not text.strip():
            return cards
        search = Search()
        for place, (name, kind, known, _) in enumerate(cards):
            search.add(
                Card(CardId(str(place)), name, kind, (), (), known, (), Place("", ""), Path())
            )
        return [cards[int(hit.card.id)] for hit in search.hits(text, None, None)]

    def links(self, card: RevealedCard) -> list[str]:
        return self._links[card]

    def backlinks(self, card: RevealedCard) -> list[str]:
        return sorted(other.name for other, names in self._links.items() if card.name in names)


def _revealed(notebook: Cards, table: "Table") -> list[CardLike]:
    cards = (notebook.get(state.id) for state in table.cards if state.revealed)
    return [card for card in cards if card]


def _names(cards: Iterable[CardLike]) -> dict[str, str]:
    """Each name, by the ways in which a link may give it.

    A link by alias stays withheld, since an alias may be who someone really is.
    """
    return {identity(way): card.name for card in cards for way in (file_stem(card.name), card.name)}


def _with_links(notebook: Cards, table: "Table") -> Iterator[tuple[RevealedCard, list[str]]]:
    cards = _revealed(notebook, table)
    names = _names(cards)
    for card in cards:
        with suppress(Refusal):
            yield _for_players(card, notebook.body(card.id), table, names)


def _for_players(
    card: CardLike, text: str, table: "Table", names: dict[str, str]
) -> tuple[RevealedCard, list[str]]:
    """The card, and the revealed cards that its `Known` links to by name."""
    from apocrypha_tui.notebook.known import known_part

    linked: dict[str, None] = {}

    def may_name(target: str) -> bool:
        name = identity(target.rpartition("/")[2])
        if name in names and names[name] != card.name:
            linked[names[name]] = None
        return name in names or name == identity(card.name)

    known = clean(known_part(text, may_name))
    return RevealedCard(card.name, card.kind, known, table.card_state(card).closed), [*linked]
