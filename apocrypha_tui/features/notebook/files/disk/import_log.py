"""What each import did to the cards, kept so that it can be undone, or followed by another."""

from collections.abc import Sequence
from hashlib import blake2s
from pathlib import Path

import tomli_w
from pydantic import ValidationError

from apocrypha_tui.core.model import CardId, Model
from apocrypha_tui.core.refusal import Refusal, explain
from apocrypha_tui.features.notebook.files.card import OWN, Place
from apocrypha_tui.features.notebook.files.disk.card_files import LOG_SIZE_LIMIT
from apocrypha_tui.files import decode, parse_toml, read_bytes, write_whole

_FOLDER = ".imports"
LATEST = Place(OWN, f"{_FOLDER}/latest.toml")


class Imported(Model):
    """A card's text as an import last gave it."""

    card: CardId
    text: str


class CardChange(Model):
    origin: str
    """The name, or the path, by which an import knows the card."""
    name: str
    file: str
    """Where a new card goes in the campaign's own folder."""
    before: str | None = None
    """The card's whole text. None for a new card."""
    after: str
    given: Imported
    given_before: Imported | None = None


class FileChange(Model):
    """For a file beside the notebook: the house rules."""

    file: str
    before: str | None = None
    after: str


class Batch(Model):
    changes: tuple[CardChange, ...] = ()
    files: tuple[FileChange, ...] = ()


class _Latest(Model):
    by_origin: dict[str, Imported] = {}


class ImportLog:
    def __init__(self, notebook: Path) -> None:
        self._folder = notebook / _FOLDER

    def _read(self, name: str) -> dict[str, object]:
        path = self._folder / f"{Path(name).name}.toml"
        return parse_toml(decode(read_bytes(path, LOG_SIZE_LIMIT), path), path)

    def add(self, changes: Sequence[CardChange], files: Sequence[FileChange]) -> CardId:
        """Returns the key under which they are kept."""
        batch = Batch(changes=tuple(changes), files=tuple(files))
        data = tomli_w.dumps(batch.model_dump(exclude_defaults=True)).encode()
        if len(data) > LOG_SIZE_LIMIT:
            raise Refusal("That is too much for one import: link the folder, or import a part.")
        key = CardId(blake2s(data, digest_size=6).hexdigest())
        write_whole(self._folder / f"{key}.toml", data)
        return key

    def batch(self, key: CardId) -> Batch:
        try:
            return Batch.model_validate(self._read(key))
        except ValidationError as error:
            raise Refusal(f"{self._folder / key}.toml is damaged ({explain(error)}).") from None

    def latest(self) -> dict[str, Imported]:
        """By origin. Without them, an import takes every card for the GM's own."""
        try:
            return dict(_Latest.model_validate(self._read("latest")).by_origin)
        except (Refusal, ValidationError):
            return {}

    def latest_with(self, given: dict[str, Imported | None]) -> bytes:
        """What the file `LATEST` should hold after these."""
        kept = {origin: each for origin, each in (self.latest() | given).items() if each}
        return tomli_w.dumps(_Latest(by_origin=kept).model_dump()).encode()
