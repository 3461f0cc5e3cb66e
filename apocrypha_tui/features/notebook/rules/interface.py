"""What the rules may ask of the cards' files."""

from collections.abc import Sequence
from contextlib import AbstractContextManager, nullcontext
from typing import Protocol

from apocrypha_tui.core.model import CardId, Model
from apocrypha_tui.core.refusal import Refusal
from apocrypha_tui.features.notebook.state import (
    CardEdit,
    CardLike,
    CardRef,
)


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
