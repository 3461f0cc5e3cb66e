"""The notebook as the engine knows it: what a card is, and what play has done to it.

What a card says lives in its file, which the engine reaches through `Notebook`. What has happened
to it, and the copy that players were given, live on the table, so undo and going back reach them.
"""

from collections.abc import Sequence
from contextlib import AbstractContextManager, nullcontext
from typing import Annotated, Literal, NewType, Protocol, Self, get_args

from pydantic import AfterValidator

from apocrypha_tui.engine.ids import CharacterId
from apocrypha_tui.engine.model import Model
from apocrypha_tui.engine.refusal import Refusal
from apocrypha_tui.engine.text import Line, Text, clean

CardId = NewType("CardId", str)
"""The notebook chooses it. It survives renaming, is never reused, and never reaches players."""
CardKind = Literal["person", "place", "faction", "thing", "clue", "thread", "scene", "note"]
"""A `note` is a card that says of no other kind."""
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
    """The name, kind and words of a card that the GM approved. Players get it while it is revealed.

    It stays on the table when the card is hidden, out of their sight.
    """

    words: Words = ()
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


class AwaitedEntry(Model):
    """How to tell, after a kill, whether the entry for which files were changed has been saved."""

    session: int
    edits: tuple[tuple[CardEdit, int], ...]
    """Each edit that it makes or takes back, with how often the table lists that afterwards."""

    def is_saved(self, card_edits: Sequence[CardEdit]) -> bool:
        """Given those of the session's last table."""
        return all(card_edits.count(edit) == times for edit, times in self.edits)


class CardReader(Protocol):
    """The campaign's cards. Reading waits for the index. Whatever fails raises `Refusal`."""

    def cards(self) -> Sequence[CardLike]: ...

    def get(self, card: CardId) -> CardLike | None: ...

    def find(self, typed: str) -> Sequence[CardLike]:
        """Those whose name, or else `folder/name`, or else alias, is that, whatever its case."""

    def label(self, card: CardId) -> str:
        """What `find` takes for this card alone: its name or, for a twin, `folder/name`."""

    def names(self, card: CardId) -> Sequence[str]:
        """Its name, its file's name, its aliases and the names that it had before."""

    def named_in(self, text: str) -> Sequence[CardLike]:
        """The cards that a text names, by name or alias."""

    def body(self, card: CardId) -> str:
        """Its Markdown as it is now, without front matter."""

    def resolve(self, source: CardId | None, target: str) -> CardLike | None:
        """The card that a link with that target means, when it is written in the card `source`."""


class Notebook(CardReader, Protocol):
    """The same, for whoever holds the campaign and so may write."""

    def all_or_nothing(self) -> AbstractContextManager[None]:
        """If what is done inside fails, or is killed, the files go back to how they were."""

    def await_entry(self, entry: AwaitedEntry) -> None:
        """The changes are complete. After a kill from now on, they stay if that entry was saved."""

    def new_id(self, name: str) -> CardId:
        """For a card that is about to be added. It writes nothing, and refuses a name in use."""

    def keep(self, card: CardId) -> None:
        """The table now refers to this id, so it must lead to this card from now on."""

    def add(self, card: CardRef, known: str, text: str) -> None:
        """Write a new card. If there is one with that id, it stays as it is."""

    def take_back(self, card: CardRef, known: str, text: str) -> bool:
        """Trash a card that is still as `add` wrote it. False if it was edited, and so stays."""

    def linking_from_vault(self, card: CardId) -> Sequence[CardLike]:
        """The vault's other cards that link to it by name. Only `everywhere` rewrites those."""

    def rename(self, card: CardId, name: str, *, everywhere: bool = False) -> Sequence[str]:
        """Returns warnings about links that it could not rewrite."""

    def take_back_rename(
        self, card: CardId, name: str, new_name: str, *, everywhere: bool
    ) -> Sequence[str]:
        """Call it `name` again. A file that has not been edited since gets its old bytes back."""

    def forget_renames(self) -> None:
        """The session is over, so what was kept for undoing its renames can go."""

    def trash(self, card: CardId) -> None: ...

    def restore(self, card: CardId) -> None:
        """Bring a card back from the trash, with its id."""

    def import_cards(self, key: CardId) -> None: ...

    def take_back_import(self, key: CardId) -> str:
        """Returns why some cards stay as they are, if they do."""


class NoNotebook:
    """For a table that has no files: it holds no card, and leaves every file alone."""

    def cards(self) -> Sequence[CardLike]:
        return ()

    def get(self, card: CardId) -> CardLike | None:
        return None

    def find(self, typed: str) -> Sequence[CardLike]:
        return ()

    def label(self, card: CardId) -> str:
        return ""

    def names(self, card: CardId) -> Sequence[str]:
        return ()

    def named_in(self, text: str) -> Sequence[CardLike]:
        return ()

    def body(self, card: CardId) -> str:
        raise Refusal("The notebook cannot be read from here.")

    def resolve(self, source: CardId | None, target: str) -> CardLike | None:
        return None

    def all_or_nothing(self) -> AbstractContextManager[None]:
        return nullcontext()

    def await_entry(self, entry: AwaitedEntry) -> None:
        pass

    def new_id(self, name: str) -> CardId:
        raise Refusal("The notebook cannot be written from here.")

    def keep(self, card: CardId) -> None:
        pass

    def add(self, card: CardRef, known: str, text: str) -> None:
        pass

    def take_back(self, card: CardRef, known: str, text: str) -> bool:
        return True

    def linking_from_vault(self, card: CardId) -> Sequence[CardLike]:
        return ()

    def rename(self, card: CardId, name: str, *, everywhere: bool = False) -> Sequence[str]:
        return ()

    def take_back_rename(
        self, card: CardId, name: str, new_name: str, *, everywhere: bool
    ) -> Sequence[str]:
        return self.rename(card, name, everywhere=everywhere)

    def forget_renames(self) -> None:
        pass

    def trash(self, card: CardId) -> None:
        pass

    def restore(self, card: CardId) -> None:
        pass

    def import_cards(self, key: CardId) -> None:
        pass

    def take_back_import(self, key: CardId) -> str:
        return ""
