"""Turning a card's Markdown into words that players can be given, with no name of a secret card.

`markdown/secrets.py` decides which passages are withheld, and this decides what a link reads as.
Import it where it is needed, since the Markdown library is slow to load.
"""

import re
from collections.abc import Iterable, Iterator
from hashlib import blake2s
from itertools import groupby

from apocrypha_tui.core.model import CardId
from apocrypha_tui.core.text import clean, identity, listing
from apocrypha_tui.features.notebook.rules.interface import CardReader
from apocrypha_tui.features.notebook.rules.players_copies import any_of, as_read, copies_in_sight
from apocrypha_tui.features.notebook.state import CardLike, CardLink, CardRef, Words
from apocrypha_tui.features.table.rules.context import RuleContext
from apocrypha_tui.features.table.state import Table
from apocrypha_tui.markdown.blocks import plain
from apocrypha_tui.markdown.links import Link, with_links_replaced
from apocrypha_tui.markdown.pictures import passages_less_pictures
from apocrypha_tui.markdown.secrets import Passage, known_part, passages, public_part

_ARTICLE = re.compile("^(the|an?) ")
_A_LINK = "\0"
"""Marks the place of a link. No clean text holds it."""


class Publisher:
    """For the notebook and the table as they are now."""

    def __init__(self, notebook: CardReader, table: Table) -> None:
        self.notebook, self._table = notebook, table
        self._copies = copies_in_sight(table)
        self._characters = {identity(who.name) for who in table.characters}

    def words(self, source: CardId | None, markdown: str) -> Words:
        """Markdown from the card `source`, with the id of each card that it links to."""
        links: list[Link] = []

        def mark(link: Link) -> str:
            links.append(link)
            return _A_LINK

        first, *rest = with_links_replaced(clean(markdown), mark, in_code=True).split(_A_LINK)
        parts: list[str | CardLink] = [first]
        for link, after in zip(links, rest, strict=True):
            parts += (*self.link(source, link), after)
        return _joined(parts)

    def words_under(self, name: str, card: CardLike, markdown: str) -> Words:
        """`words`, for a card that players will know as `name`, which stands in for its own."""
        words = self.words(card.id, markdown)
        if identity(name) == identity(card.name):
            return words
        names, parts = any_of((name, card.name)), list[str | CardLink]()
        for part in words:
            pieces = names.split(part) if isinstance(part, str) else [part]
            parts += (CardLink(card=card.id) if each == card.name else each for each in pieces)
        return _joined(parts)

    def link(self, source: CardId | None, link: Link) -> Iterator[str | CardLink]:
        """A link's own words stay as they are, apart from any name of a card."""
        if link.embed:
            return
        notebook, shown = self.notebook, link.shown
        target = notebook.resolve(source, link.target) if link.target else None
        if identity(link.words) in self._characters:
            yield link.words
        elif not shown:
            yield self._naming(target) if link.wiki or link.target else ""
        elif link.target and identity(shown) in map(identity, (link.name, link.target)):
            yield self._naming(target, shown)
        else:
            named = self._names_in(shown) | self._names_of(target, link.name)
            for place, piece in enumerate(
                any_of(named, re.IGNORECASE).split(shown) if named else [shown]
            ):
                yield self._naming(named.get(identity(piece)), piece) if place % 2 else piece

    def _names_in(self, words: str) -> dict[str, CardLike | None]:
        cards = (*self.notebook.named_in(words), self.notebook.resolve(None, words))
        return {name: card for card in cards for name in self._names_of(card)}

    def _names_of(self, card: CardLike | None, *more: str) -> dict[str, CardLike | None]:
        """Each of a card's names as `identity` gives it, with its article and without."""
        names = [
            identity(name) for name in (*(self.notebook.names(card.id) if card else ()), *more)
        ]
        return dict.fromkeys(filter(None, (*names, *(_ARTICLE.sub("", n) for n in names))), card)

    def _naming(self, card: CardLike | None, words: str = "") -> CardLink:
        """`words` are one of its names. They are kept only if players have the card under its own
        name, and never if they are a name that it has given up."""
        if card is None:
            return CardLink()
        copy = self._copies.get(card.id)
        other_words = words not in ("", card.name) and "/" not in words
        as_itself = copy is not None and copy.name == card.name
        found = (
            self.notebook.find(words) or self.notebook.find(f"the {words}")
            if as_itself and other_words
            else ()
        )
        if any(each.id == card.id for each in found):
            return CardLink(card=card.id, words=words, called=card.name)
        return CardLink(card=card.id)

    def known_checksum(self, card: CardId, markdown: str) -> str:
        """Of a card's Known section. Renaming a card that it links to leaves it the same."""
        found = self.notebook.get(card)
        text = with_ids(self.words(card, known_part(markdown, found.name if found else "")))
        return blake2s(text.encode(), digest_size=4).hexdigest() if text else ""

    def known_has_changed(self, card: CardId, markdown: str) -> bool:
        """Whether the card is revealed, and its Known section differs from what it was then."""
        copy = self._copies.get(card)
        return copy is not None and copy.known != self.known_checksum(card, markdown)

    def known_as_read(self, card: CardLike, markdown: str) -> str:
        """What players would read if the card's Known section were published now."""
        own = self._copies.get(card.id) or CardRef.of(card)
        words = self.words_under(own.name, card, known_part(markdown, card.name))
        return as_read(words, {**self._copies, card.id: own})


def passed(markdown: str, name: str = "", *, only_known: bool = False) -> tuple[str, str]:
    """What players may have of a text, and a few words on what is withheld from it, if anything."""
    every = passages_less_pictures(markdown, name)
    wanted = [each for each in every if each.known or not only_known]
    reasons = [
        each.withheld or "part of a passage" for each in wanted if each.withheld or each.left_out
    ]
    text = known_part(markdown, name) if only_known else public_part(markdown)
    return text, listing(dict.fromkeys(reasons)) if reasons else ""


def with_ids(words: Words) -> str:
    """The words as one text, for comparing. It does not depend on what any card is called."""
    return "".join(part if isinstance(part, str) else f"\0{part.card}\0" for part in words)


def _joined(parts: Iterable[str | CardLink]) -> Words:
    """With neighbouring pieces of text made one."""
    joined: list[str | CardLink] = []
    for is_text, run in groupby(filter(None, parts), lambda part: isinstance(part, str)):
        pieces = [*run]
        joined += ["".join(map(str, pieces))] if is_text else pieces
    return tuple(joined)


def _left_out_of(passage: Passage) -> tuple[str, ...]:
    return (passage.text or passage.withheld,) if passage.withheld else passage.left_out


_LONE_STAR = re.compile(r"(?<![*\\])\*(?!\*)")
_UNNAMED = {"person": "someone", "faction": "someone", "place": "somewhere"}


class PlayersWords:
    """A link reads as it does in a published copy. But the log cannot fill a name in later, so a
    secret card is "someone" or "something"."""

    def __init__(self, context: RuleContext, source: CardId | None = None) -> None:
        """`source` is the card in which the words are written."""
        self._table, self._source = context.table, source
        self._publisher = Publisher(context.services.notebook, context.table)
        self.warnings: list[str] = []
        self.left_out: list[str] = []
        """For the GM: what `in_lines` has withheld."""

    def of(self, markdown: str) -> str:
        """Plain text, without what is withheld, in which no link names a secret card."""
        return plain(public_part(markdown), self._link)

    def in_lines(self, markdown: str) -> str:
        """`of`, for words that are spoken. It keeps their line breaks, and marks as in *sighs*."""
        found = passages(markdown)
        self.left_out += (p for each in found for p in _left_out_of(each))
        text = with_links_replaced(public_part(markdown), self._link, in_code=True)
        lines = (plain(_LONE_STAR.sub(r"\\*", line), self._link) for line in text.split("\n"))
        return "\n".join(lines).strip()

    def _link(self, link: Link) -> str:
        def unnamed(card: CardId) -> str:
            found = self._publisher.notebook.get(card) if card else None
            some = _UNNAMED.get(found.kind if found else "", "something")
            name = link.words or link.file_name
            self.warnings.append(f'{name} is not revealed, so the players read "{some}"')
            return some

        if any(identity(ally.name) == identity(link.words) for ally in self._table.allies):
            return link.words
        words = self._publisher.link(self._source, link)
        return as_read(words, copies_in_sight(self._table), unnamed)
