"""The cards as players have them. It is all read from the table, and never from a card's file."""

import re
from collections.abc import Callable, Iterable, Mapping
from typing import NamedTuple

from apocrypha_tui.core.model import CardId, CardKind
from apocrypha_tui.features.notebook.state import CardLink, CardRef, PublishedCopy
from apocrypha_tui.features.pictures.state import Picture
from apocrypha_tui.features.table.state import Table
from apocrypha_tui.markdown import UNNAMED

_MARKUP = r"[\\*_`\[\]<|]"


class RevealedCard(NamedTuple):
    """All that players get of a card."""

    name: str
    kind: CardKind
    known: str
    """Markdown, with no links."""
    closed: bool = False
    pictures: tuple[Picture, ...] = ()


def copies_in_sight(table: Table) -> dict[CardId, PublishedCopy]:
    """The copies of the cards that are revealed now."""
    copies = {copy.id: copy for copy in table.copies}
    return {s.id: copies[s.id] for s in table.cards if s.revealed and s.id in copies}


def revealed_cards(table: Table) -> dict[CardId, RevealedCard]:
    copies = copies_in_sight(table)
    closed = {state.id for state in table.cards if state.closed}
    return {
        card: RevealedCard(
            copy.name, copy.kind, as_read(copy.words, copies), card in closed, copy.pictures
        )
        for card, copy in copies.items()
    }


def as_read(
    words: Iterable[str | CardLink],
    copies: Mapping[CardId, CardRef],
    unnamed: Callable[[CardId], str] = lambda _: UNNAMED,
) -> str:
    """Markdown, in which a link reads as the name in `copies`, or else as `unnamed` gives it."""

    def read(link: CardLink) -> str:
        if (copy := copies.get(link.card)) is None:
            return unnamed(link.card)
        name = link.words if link.words and link.called == copy.name else copy.name
        return escaped(name)

    return "".join(part if isinstance(part, str) else read(part) for part in words)


def escaped(name: str) -> str:
    """A name as Markdown."""
    return re.sub(_MARKUP, r"\\\g<0>", name)


def linked_cards(copy: PublishedCopy) -> list[CardId]:
    """The other cards that a copy links to, revealed or not."""
    linked = (part.card for part in copy.words if isinstance(part, CardLink))
    return [card for card in dict.fromkeys(linked) if card and card != copy.id]


def any_of(names: Iterable[str], flags: int = 0) -> re.Pattern[str]:
    """Finds any of those names as whole words, the longest first."""
    options = "|".join(map(re.escape, sorted(names, key=len, reverse=True)))
    return re.compile(rf"(?<!\w)({options})(?!\w)", flags)
