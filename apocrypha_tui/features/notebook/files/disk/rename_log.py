"""What each rename of this session changed, kept so that undo can give the same bytes back."""

from contextlib import suppress
from pathlib import Path

from pydantic import ValidationError

from apocrypha_tui.core.model import CardId, Model
from apocrypha_tui.core.refusal import Refusal
from apocrypha_tui.features.notebook.files.card import OWN, Place
from apocrypha_tui.features.notebook.files.disk.card_files import content_of
from apocrypha_tui.features.notebook.files.disk.transactions import NotebookFiles

_FOLDER = ".renames"


class Texts(Model):
    """A whole file, before and after the rename."""

    before: str
    after: str


class Rename(Model):
    name: str
    new_name: str
    file: str
    """What the card's file was called."""
    former_names: tuple[str, ...]
    texts: dict[CardId, Texts]
    """For the cards that changed, and for those that had a link to the new name already."""


class RenameLog:
    def __init__(self, files: NotebookFiles) -> None:
        self._files = files

    def _paths(self) -> list[Path]:
        return [*self._files.path(Place(OWN, _FOLDER)).glob("*.json")]

    def _numbers(self, card: CardId) -> list[int]:
        """The latest first."""
        names = (path.stem.partition(".") for path in self._paths())
        return sorted((int(n) for of, _, n in names if of == card and n.isdecimal()), reverse=True)

    def add(self, card: CardId, rename: Rename) -> None:
        number = max(self._numbers(card), default=0) + 1
        self._files.put(_place(card, number), rename.model_dump_json().encode())

    def pop(self, card: CardId, name: str, new_name: str) -> Rename | None:
        """The latest such rename. One that is missing or damaged is passed over."""
        for place in (_place(card, number) for number in self._numbers(card)):
            with suppress(Refusal, ValidationError):
                rename = Rename.model_validate_json(content_of(self._files.path(place)) or b"")
                if (rename.name, rename.new_name) == (name, new_name):
                    self._files.put(place, None)
                    return rename
        return None

    def clear(self) -> None:
        with suppress(Refusal):
            for path in self._paths():
                self._files.put(Place(OWN, f"{_FOLDER}/{path.name}"), None)


def _place(card: CardId, number: int) -> Place:
    return Place(OWN, f"{_FOLDER}/{card}.{number}.json")
