"""What a card is, and what play has done to it.

What a card says lives in its file, which the rules reach through `Notebook`. What has happened
to it, and the copy that players were given, live on the table, so undo and corrections reach them.
"""

from typing import Annotated, Literal, Protocol, Self, get_args

from pydantic import AfterValidator

from apocrypha_tui.core.holders import Owner
from apocrypha_tui.core.model import CardId, CardKind, CharacterId, Model
from apocrypha_tui.core.table import BaseTable
from apocrypha_tui.core.text import Line, Text, clean
from apocrypha_tui.features.pictures.state import Picture

CARD_KINDS: tuple[CardKind, ...] = get_args(CardKind)


class CardLike(Protocol):
    @property
    def id(self) -> CardId: ...

    @property
    def name(self) -> str: ...

    @property
    def kind(self) -> CardKind: ...


class CardRef(Model):
    """A card as a command names it, so that playing the command again needs no file."""

    id: CardId
    name: Line
    kind: CardKind = "note"

    @classmethod
    def of(cls, card: CardLike) -> Self:
        return cls(id=card.id, name=card.name, kind=card.kind)


class CardState(CardRef):
    """What has happened to a card in play. Its name and kind are as the last command found them."""

    revealed: bool = False
    """For a clue, it has been found."""
    closed: bool = False
    """A thread is settled, a clue is ticked off, or a planned scene has been played."""
    how: Text = ""
    """How it was closed."""
    holder: Line = ""
    """Who has the thing, by name. `Table.holder_of` follows a character's renaming."""
    held_by: CharacterId | None = None
    """The holder's id, if that is a character."""
    kept_by: Owner | None = None
    """The holder, if that is the party, a group or an adversary."""
    shown_as: tuple[Line, ...] = ()
    """The names under which it has been published."""

    @property
    def found(self) -> bool:
        """Whether a clue is ticked off."""
        return self.revealed or self.closed


class CardLink(Model):
    """A link in a published copy. It reads as that card's published name, once it has one."""

    card: CardId = CardId("")
    """Empty if the link led to no card."""
    words: Line = ""
    """Another name of the card, such as an alias, which the link gave as its own words."""
    called: Line = ""
    """Those words are shown only while the card is published under this name."""


Words = tuple[Annotated[str, AfterValidator(clean)] | CardLink, ...]
"""Markdown for players: its pieces of text, and the links between them."""


class PublishedCopy(CardRef):
    """A card's name, kind, words and pictures, as the GM approved them for the players.

    It stays on the table when the card is hidden, out of their sight.
    """

    words: Words = ()
    pictures: tuple[Picture, ...] = ()
    renamed: bool = False
    """Its name was not the card's own, and so is kept if the card is hidden and revealed again."""
    known: Line = ""
    """A checksum of the card's Known section at the time, to tell when that has changed."""
    since_session: int = 0
    since_entry: int = 0
    """The entry that ended the card's secrecy. Earlier entries about the card stay withheld."""


class CardEdit(Model):
    """A change that an entry of this session made to the notebook's files: see `card_files.py`."""

    what: Literal["add", "rename", "remove", "import"]
    card: CardRef
    """For an import, the id is the key under which the notebook keeps all of its changes."""
    new_name: Line = ""
    everywhere: bool = False
    """A renaming also rewrites the links in the vault's other files."""
    known: Text = ""
    text: Text = ""


class NotebookTable(BaseTable):
    cards: tuple[CardState, ...] = ()
    """Those to which something has happened, in the order in which it first did."""
    copies: tuple[PublishedCopy, ...] = ()
    """The latest copy of each card that has been revealed."""
    scene_cards: tuple[CardRef, ...] = ()
    """The cards that are pinned to the scene, beginning with its plan if it has one."""
    card_edits: tuple[CardEdit, ...] = ()

    def card_state(self, card: CardLike) -> CardState:
        """What has happened to a card, which may be nothing."""
        return next((s for s in self.cards if s.id == card.id), None) or CardState.of(card)

    def copy_of(self, card: CardId) -> PublishedCopy | None:
        """Its latest copy, even if the card has been hidden since."""
        return next((copy for copy in self.copies if copy.id == card), None)

    def as_published(self, card: CardState) -> CardRef:
        """The name and kind by which players know a revealed card."""
        last_seen = card.shown_as[-1] if card.shown_as else card.name
        return self.copy_of(card.id) or CardRef(id=card.id, name=last_seen, kind=card.kind)
