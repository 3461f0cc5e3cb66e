"""What the table has agreed on setting, tone and limits. It is kept in a card, known by name."""

from apocrypha_tui.core.text import identity
from apocrypha_tui.features.notebook.rules.interface import CardReader
from apocrypha_tui.features.notebook.state import CardLike

AGREEMENTS = "Agreements"
_NAMES = (
    *(AGREEMENTS, "Table agreements", "Our agreements", "Session zero", "Session 0"),
    *("Lines and veils", "Safety tools", "Limits"),
)


def names_agreements(name: str) -> bool:
    return identity(name) in map(identity, _NAMES)


def agreement_cards(notebook: CardReader) -> list[CardLike]:
    """A vault may have its own, under one of the names that GMs commonly use."""
    return [*{card.id: card for name in _NAMES for card in notebook.find(name)}.values()]
