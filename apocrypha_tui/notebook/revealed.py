"""The one way by which anything of a card reaches the players."""

from typing import TYPE_CHECKING, NamedTuple, Protocol

from apocrypha_tui.engine.cards import CardId, CardKind, CardLike
from apocrypha_tui.engine.refusal import Refusal
from apocrypha_tui.engine.text import clean, identity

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
    cards = _revealed(notebook, table)
    names = {identity(card.name) for card in cards}
    shown = (_for_players(notebook, table, card, names) for card in cards)
    return tuple(card for card in shown if card)


def preview(notebook: Cards, table: "Table", card: CardId) -> RevealedCard:
    """Exactly what the players would get, were this card revealed now."""
    if found := notebook.get(card):
        names = {identity(each.name) for each in (*_revealed(notebook, table), found)}
        if shown := _for_players(notebook, table, found, names):
            return shown
    raise Refusal("That card is no longer in the notebook, or cannot be read: look for its file.")


def _revealed(notebook: Cards, table: "Table") -> list[CardLike]:
    cards = (notebook.get(state.id) for state in table.cards if state.revealed)
    return [card for card in cards if card]


def _for_players(
    notebook: Cards, table: "Table", card: CardLike, names: set[str]
) -> RevealedCard | None:
    from apocrypha_tui.notebook.known import known_part

    try:
        text = notebook.body(card.id)
    except Refusal:
        return None
    # A link by alias stays withheld, since an alias may be who someone really is.
    known = known_part(text, lambda target: identity(target.rpartition("/")[2]) in names)
    return RevealedCard(card.name, card.kind, clean(known), table.card_state(card).closed)
