"""A card as it was read from its file, and what can be wrong with one."""

import re
from collections.abc import Sequence
from pathlib import Path
from typing import Literal, NamedTuple

from apocrypha_tui.core.model import CardId, CardKind
from apocrypha_tui.features.history.views.summaries import plain
from apocrypha_tui.features.notebook.files.text.matching import best_match
from apocrypha_tui.files import MB
from apocrypha_tui.markdown.links import with_links_replaced
from apocrypha_tui.markdown.picture_links import WrittenPicture

CARD_LIMIT = 20_000
CARD_SIZE_LIMIT = MB
OWN = ""
"""The `Place.root` of the campaign's own folder."""
_MARKS = re.compile(r"\*\*|^[#>*+ -]+")
_TEMPLATES = re.compile(r"(?i)(?:^|/)[\W\d_]*templates?/")


class Place(NamedTuple):
    """Where a card's file is, in words that hold on any computer."""

    root: str
    """`OWN`, or the key of a linked vault."""
    where: str
    """Its path from there, with forward slashes."""

    @property
    def folders(self) -> list[str]:
        return self.where.split("/")[:-1]

    @property
    def stem(self) -> str:
        return self.where.rpartition("/")[2].rpartition(".")[0]

    @property
    def is_template(self) -> bool:
        """Such a file has placeholders for its fields and links, and stands for no one."""
        return bool(_TEMPLATES.search(self.where))


class Card(NamedTuple):
    id: CardId
    name: str
    kind: CardKind
    aliases: tuple[str, ...]
    tags: tuple[str, ...]
    text: str
    """Its Markdown, without front matter or anything that could drive a terminal."""
    targets: tuple[str, ...]
    """What its links and embeds point to, as they are written."""
    place: Place
    folder: Path
    """The campaign's notebook folder, or the vault."""
    fault: str = ""
    """What is wrong with its front matter."""
    former_names: tuple[str, ...] = ()
    pictures: tuple[WrittenPicture, ...] = ()
    """Those that its front matter names."""
    search_only: bool = False
    """It is in a folder that the GM keeps for search: only a search or a link leads to it."""

    @property
    def where(self) -> str:
        return self.place.where

    @property
    def path(self) -> Path:
        return self.folder / self.place.where

    @property
    def in_vault(self) -> bool:
        return self.place.root != OWN


class Problem(NamedTuple):
    """Something for the GM to repair. None of them keeps the rest of the notebook from working."""

    kind: Literal["folder", "file", "front matter", "conflict", "twins", "link"]
    card: CardId | None
    message: str


class Hit(NamedTuple):
    """A card that a search found."""

    card: Card
    how: Literal["name", "alias", "slip", "text", "tag"]
    terms: Sequence[str] = ()
    """What was found in its alias or its text."""

    @property
    def names_a_card(self) -> bool:
        """Whether what was typed can stand for this card, as in a link or a plan."""
        return self.how in ("name", "alias", "slip") and not self.card.search_only

    @property
    def excerpt(self) -> str:
        """The alias, or the words of its text, that matched. Only hits that are shown need one."""
        if self.how == "alias":
            return max(self.card.aliases, key=lambda a: sum(t in plain(a) for t in self.terms))
        return _words_around(self.terms, self.card.text)


def _words_around(terms: Sequence[str], text: str, length: int = 100) -> str:
    if (match := best_match(text, terms)) is None:
        return ""
    line = text.split("\n", match.line + 1)[match.line]
    line = " ".join(_MARKS.sub("", with_links_replaced(line, lambda link: link.words)).split())
    column = match.column if (match := best_match(line, terms)) else 0
    start = line.rfind(" ", 0, max(column - length // 5, 0)) + 1
    return f"{'…' if start else ''}{line[start : start + length]}"
