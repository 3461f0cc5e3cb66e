"""What counts as a loss in a card, the house rules or a player's file, and how it is repaired."""

import codecs
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from apocrypha_tui.core.refusal import Refusal
from apocrypha_tui.core.text import one_line
from apocrypha_tui.storage.folder import Folder
from apocrypha_tui.storage.players.files import PLAYERS, NotesFile, PlayerFile, model_in, model_text
from apocrypha_tui.storage.players.whispers import Conversation
from apocrypha_tui.storage.settings import house_rules

MISSING, EMPTY, CUT_SHORT = "is missing", "is empty", "is cut short"
WRITTEN_OVER = "has lost something that it held"


def plain_bytes(data: bytes) -> bytes:
    """Without what an editor or git changes by itself, and the zeros that a crash leaves."""
    return data.removeprefix(codecs.BOM_UTF8).replace(b"\r\n", b"\n").rstrip(b"\0 \t\r\n")


class TypedFile:
    """A card or the house rules. Most changes from outside are the GM's own edits."""

    is_private = False

    def __init__(self, path: Path) -> None:
        self.path = path

    def title(self, good: bytes) -> str:
        return one_line(f"the card {self.path.stem}")

    def holds_anything(self, data: bytes) -> bool:
        return bool(plain_bytes(data))

    def what_is_wrong(self, good: bytes, now: bytes | None, earlier: Sequence[bytes]) -> str:
        """Why `now` cannot be taken for an edit of `good`, or an empty string."""
        if not self.holds_anything(good):
            return ""
        if now is None:
            return MISSING
        return self._what_is_lacking(good, now, earlier) if plain_bytes(now) else EMPTY

    def _what_is_lacking(self, good: bytes, now: bytes, earlier: Sequence[bytes]) -> str:
        was, text = plain_bytes(good), plain_bytes(now)
        if text == was:
            return ""
        if text in map(plain_bytes, earlier):
            return "is back at an earlier version"
        if not was.startswith(text):
            return ""
        # Deleting the last paragraph or the last few words is an edit like any other.
        rest = good.replace(b"\r\n", b"\n").removeprefix(codecs.BOM_UTF8)[len(text) :]
        line, line_break, _ = rest.partition(b"\n")
        ends_within_a_line = line.strip() and line_break and not now.endswith(b"\n")
        return CUT_SHORT if ends_within_a_line or 2 * len(text) <= len(was) else ""

    def repaired(self, good: bytes, now: bytes | None) -> bytes:
        """What the file holds once `good` is restored."""
        return good


class HouseRulesFile(TypedFile):
    def title(self, good: bytes) -> str:
        return "the file of house rules"

    def holds_anything(self, data: bytes) -> bool:
        """The starting file has only comments and headings."""
        return any(line.strip()[:1] not in b"#[" for line in plain_bytes(data).splitlines())


class PlayersFile(TypedFile):
    """Whispers or private notes. Two versions are joined, and neither is shown to the GM."""

    is_private = True

    def __init__(self, path: Path) -> None:
        super().__init__(path)
        self._is_notes = path.name.startswith("notes")
        self._model: type[PlayerFile] = NotesFile if self._is_notes else Conversation

    def read(self, data: bytes | None) -> PlayerFile | None:
        with suppress(Refusal):
            return model_in(data or b"", self.path, self._model)
        return None

    def title(self, good: bytes) -> str:
        whose = file.owner.name if (file := self.read(good)) else "a player"
        return f"the file of {whose}'s {'private notes' if self._is_notes else 'whispers'}"

    def holds_anything(self, data: bytes) -> bool:
        return self.read(data) is not None

    def _what_is_lacking(self, good: bytes, now: bytes, earlier: Sequence[bytes]) -> str:
        was, file = self.read(good), self.read(now)
        whole, text = plain_bytes(good), plain_bytes(now)
        is_cut = text != whole and whole.startswith(text)
        if was and file and file.has(was) and not (is_cut and file.owner != was.owner):
            return ""
        return CUT_SHORT if is_cut else WRITTEN_OVER if file else "is damaged"

    def repaired(self, good: bytes, now: bytes | None) -> bytes:
        was, file = self.read(good), self.read(now)
        return model_text(was.joined(file)).encode() if was and file else good


def kind_of(path: Path, folder: Folder) -> TypedFile:
    if path == folder.path / house_rules.FILE:
        return HouseRulesFile(path)
    return PlayersFile(path) if path.parent == folder.path / PLAYERS else TypedFile(path)
