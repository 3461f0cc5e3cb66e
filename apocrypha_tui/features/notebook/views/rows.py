"""Cards as they are listed, in the notebook and beside the table."""

import re
from functools import lru_cache
from typing import NamedTuple

from apocrypha_tui.core.model import CardId, CardKind
from apocrypha_tui.core.text import shorten
from apocrypha_tui.features.notebook.state import CardLike, CardState
from apocrypha_tui.features.table.state import Table

_LOOKED_AT = 1_000
_NOT_PROSE = r"\s*(#|\||```|~~~|!\[|[-*_=]{3,}\s*$|>\s*\[!|$)"
_MARKS = r"^[>\s]*(?:[-*+]\s+(?:\[.\]\s+)?)?|[*`]|%%"


class CardRow(NamedTuple):
    """A card of the GM's notebook, as it is listed."""

    id: CardId
    name: str
    kind: CardKind
    summary: str
    """How its text begins."""
    revealed: bool
    pinned: bool
    done: bool | None
    """Whether a thread is closed, a clue found or a scene played. None for other kinds."""
    changed: bool = False
    """It is revealed, and its Known section has changed since."""


@lru_cache(maxsize=512)
def _first_words(markdown: str) -> str:
    # Loaded on first use: a table with no pinned card needs none of its patterns.
    from apocrypha_tui.markdown.links import with_links_replaced

    line = next((line for line in markdown.split("\n") if not re.match(_NOT_PROSE, line)), "")
    words = with_links_replaced(line, lambda link: link.words)
    return shorten(" ".join(re.sub(_MARKS, "", words).split()), 200)


def is_done(state: CardState, card: CardLike) -> bool | None:
    """Whether a clue is found, a thread closed or a scene played. None for any other kind."""
    if card.kind == "clue":
        return state.found
    return state.closed if card.kind in ("thread", "scene") else None


def card_row(table: Table, card: CardLike, text: str) -> CardRow:
    """`text` is the Markdown whose first words stand for the card."""
    state = table.card_state(card)
    pinned = any(each.id == card.id for each in table.scene_cards)
    summary = _first_words(text[:_LOOKED_AT]) if text else ""
    return CardRow(
        card.id, card.name, card.kind, summary, state.revealed, pinned, is_done(state, card)
    )
