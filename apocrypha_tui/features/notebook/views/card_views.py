"""What there is to see of the GM's cards, as data."""

from dataclasses import dataclass
from typing import NamedTuple
from urllib.parse import unquote

from apocrypha_tui.core.model import CardId
from apocrypha_tui.core.text import one_line
from apocrypha_tui.features.history.views.search import Place
from apocrypha_tui.features.notebook.views.rows import CardRow
from apocrypha_tui.ui.phrases import Phrase
from apocrypha_tui.ui.pictures import PictureView
from apocrypha_tui.ui.views import Receipt


@dataclass(frozen=True)
class ToCard:
    id: CardId


@dataclass(frozen=True)
class ToNewCard:
    """A name that no card has. Following it offers to write one."""

    name: str


@dataclass(frozen=True)
class ToLog:
    """A search of the full log."""

    words: str


Destination = ToCard | ToNewCard | ToLog | Place
"""Where something on a card leads."""


def destination_of(address: str) -> ToCard | ToNewCard | None:
    """Of a link in a `CardView`. One to the web leads nowhere."""
    scheme, _, rest = address.partition(":")
    if scheme == "card":
        return ToCard(CardId(rest))
    return ToNewCard(one_line(unquote(rest))) if scheme == "new" else None


class Listing(NamedTuple):
    """A list of cards, of which only those near the selected one are given."""

    items: tuple[CardRow | ToNewCard, ...]
    first: int
    """The place of the first of them in the whole list."""
    total: int
    selected: int | None
    why_empty: str = ""


class Moment(NamedTuple):
    """An entry of the log that names a card."""

    place: Place
    receipt: Receipt


class Moments(NamedTuple):
    latest: tuple[Moment, ...]
    """Newest first."""
    total: int
    search: ToLog
    reading: bool
    """Older sessions are still to be read."""


class CardView(NamedTuple):
    row: CardRow
    about: Phrase
    """Its kind, its other names, and what has happened to it in play."""
    problems: tuple[str, ...]
    markdown: str
    backlinks: tuple[CardRow, ...]
    moments: Moments
    pictures: tuple[PictureView, ...] = ()
    properties: Phrase = ()
    """Its tags, and the rest of its front matter."""
    terms: tuple[str, ...] = ()
    """What a search found in its text. It opens there."""
