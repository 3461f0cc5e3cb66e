"""The files in `players/`: what belongs to one player, and is no part of the log."""

import secrets
from collections.abc import Callable
from pathlib import Path
from typing import Generic, TypeVar

import tomli_w
from pydantic import ValidationError

from apocrypha_tui.engine.ids import CharacterId
from apocrypha_tui.engine.journal import Journal
from apocrypha_tui.engine.model import Model
from apocrypha_tui.engine.refusal import Refusal, explain
from apocrypha_tui.engine.table import Character
from apocrypha_tui.engine.text import Name, Text
from apocrypha_tui.files import Stamp, read_toml, stamp, write_whole
from apocrypha_tui.storage.folder import Folder

PLAYERS = "players"
_M = TypeVar("_M", bound=Model)


def read_model(path: Path, model: type[_M]) -> _M:
    try:
        return model.model_validate(read_toml(path))
    except ValidationError as error:
        raise Refusal(f"{path}: {explain(error)}. Correct it in an editor.") from None


def write_model(path: Path, model: Model) -> None:
    write_whole(path, tomli_w.dumps(model.plain(), multiline_strings=True), 0o600)


class Owner(Model):
    """Whose file it is. An id alone will not do: undoing a new character frees theirs."""

    name: Name
    session: int
    """When the file was last written."""
    made_in: int = 0
    """The entry of that session which made the character, if one did."""


class PlayerFile(Model):
    owner: Owner


class NotesFile(PlayerFile):
    text: Text = ""


_File = TypeVar("_File", bound=PlayerFile)


def _entry_that_made(who: CharacterId, journal: Journal) -> int:
    if journal.opening.has_character(who):
        return 0
    for step in journal.done:
        for change in step.entry.changes:
            next_id = change.get("after") if change["path"] == "next_id" else None
            if isinstance(next_id, int) and next_id > who:
                return step.entry.n
    return 0


class PlayerFiles(Generic[_File]):
    """One kind of file, of which each character has at most one."""

    def __init__(
        self, folder: Folder, journal: Callable[[], Journal], kind: str, model: type[_File]
    ) -> None:
        self._folder, self._journal, self._kind, self._model = folder, journal, kind, model
        self._read: dict[Path, tuple[Stamp | None, _File]] = {}
        self._undone: dict[int, set[int]] = {}

    def read(self, who: CharacterId) -> _File | None:
        path = self._find(self._character(who))
        return self._load(path) if path else None

    def write(self, who: CharacterId, make: Callable[[Owner], _File]) -> None:
        character, journal = self._character(who), self._journal()
        made_in = _entry_that_made(who, journal)
        content = make(Owner(name=character.name, session=journal.table.session, made_in=made_in))
        new = self._folder.path / PLAYERS / f"{self._kind}-{who}-{secrets.token_hex(4)}.toml"
        path = self._find(character) or new
        write_model(path, content)
        self._read[path] = stamp(path), content

    def _character(self, who: CharacterId) -> Character:
        for character in self._journal().table.characters:
            if character.id == who:
                return character
        raise Refusal("That character is no longer in the campaign.")

    def _load(self, path: Path) -> _File:
        now = stamp(path)
        if path not in self._read or self._read[path][0] != now:
            self._read[path] = now, read_model(path, self._model)
        return self._read[path][1]

    def _find(self, who: Character) -> Path | None:
        paths = sorted((self._folder.path / PLAYERS).glob(f"{self._kind}-{who.id}-????????.toml"))
        owners = {path: self._load(path).owner for path in paths}
        same_name = (path for path, owner in owners.items() if owner.name == who.name)
        renamed = (path for path, owner in owners.items() if self._was_renamed(owner))
        return next(same_name, None) or next(renamed, None)

    def _was_renamed(self, owner: Owner) -> bool:
        """Whether the character who has its id now is the same one, under another name."""
        journal = self._journal()
        # When two computers' play is joined, one side's new characters are given other ids.
        if any(who.name == owner.name for who in journal.table.characters):
            return False
        if not owner.made_in or owner.session == journal.table.session:
            return owner.made_in not in journal.undone
        if owner.session not in self._undone:
            self._undone[owner.session] = self._folder.journal(owner.session).undone
        return owner.made_in not in self._undone[owner.session]
