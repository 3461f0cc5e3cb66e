"""The files in `players/`: what belongs to one player, and is no part of the log."""

import re
import secrets
from abc import abstractmethod
from collections.abc import Callable
from functools import reduce
from pathlib import Path
from typing import Generic, Self, TypeVar

import tomli_w
from pydantic import ValidationError

from apocrypha_tui.engine.ids import CharacterId
from apocrypha_tui.engine.journal import Journal
from apocrypha_tui.engine.model import Model, replace
from apocrypha_tui.engine.refusal import Refusal, explain
from apocrypha_tui.engine.table import Character
from apocrypha_tui.engine.text import Text
from apocrypha_tui.files import Stamp, read_toml, refusing, stamp, unused, write_whole
from apocrypha_tui.storage.copies import BACKUPS
from apocrypha_tui.storage.file_owners import FileOwners, Owner
from apocrypha_tui.storage.folder import Folder

PLAYERS = "players"
_NAME_OF_ANY_COPY = re.compile(r"[a-z]+-(?P<id>[0-9]+)-[0-9a-f]{8}")
"""A sync tool names a conflict copy by adding to this."""
_NAME = re.compile(rf"{_NAME_OF_ANY_COPY.pattern}\.toml")
_M = TypeVar("_M", bound=Model)


def read_model(path: Path, model: type[_M]) -> _M:
    try:
        return model.model_validate(read_toml(path))
    except ValidationError as error:
        raise Refusal(f"{path}: {explain(error)}. Correct it in an editor.") from None


def write_model(path: Path, model: Model) -> None:
    write_whole(path, tomli_w.dumps(model.plain(), multiline_strings=True), 0o600)


class PlayerFile(Model):
    owner: Owner

    @abstractmethod
    def joined(self, other: Self) -> Self:
        """This file, with whatever only another version of it holds."""


class NotesFile(PlayerFile):
    text: Text = ""

    def joined(self, other: Self) -> Self:
        if other.text in self.text:
            return self
        text = other.text if self.text in other.text else f"{self.text}\n\n{other.text}"
        # Notes that are too long together are still shown, for their player to shorten.
        return self.model_copy(update={"text": text})


_File = TypeVar("_File", bound=PlayerFile)


class PlayerFiles(Generic[_File]):
    """One kind of file. A character has several if two computers wrote, and they read as one."""

    def __init__(
        self, folder: Folder, journal: Callable[[], Journal], kind: str, model: type[_File]
    ) -> None:
        self._folder, self._journal, self._kind, self._model = folder, journal, kind, model
        self._owners = FileOwners(folder, journal)
        self._read: dict[Path, tuple[Stamp | None, _File]] = {}

    def read(self, who: CharacterId, only: Callable[[_File], bool] = bool) -> _File | None:
        """With `only`, it is None unless some player's file passes that test, which is quicker."""
        files = self._files_of(self._character(who), only).values()
        return reduce(lambda file, other: file.joined(other), files) if files else None

    def write(self, who: CharacterId, make: Callable[[Owner], _File]) -> None:
        character = self._character(who)
        files = self._files_of(character, bool)
        owners = {
            path: replace(file.owner, name=character.name)
            for path, file in files.items()
            if _NAME.fullmatch(path.name)
        }
        new = self._folder.path / PLAYERS / f"{self._kind}-{who}-{secrets.token_hex(4)}.toml"
        for path, owner in (owners or {new: self._owners.owner(character)}).items():
            write_model(path, content := make(owner))
            self._read[path] = stamp(path), content
        for conflict_copy in files.keys() - owners.keys():
            backups = self._folder.path / BACKUPS
            with refusing("move", conflict_copy):
                backups.mkdir(exist_ok=True)
                conflict_copy.rename(unused(backups / conflict_copy.name))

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

    def _files_of(self, who: Character, only: Callable[[_File], bool]) -> dict[Path, _File]:
        found = []
        for path in sorted((self._folder.path / PLAYERS).glob(f"{self._kind}-*.toml")):
            if name := _NAME_OF_ANY_COPY.match(path.name):
                first_id = CharacterId(int(name["id"]))
                try:
                    found.append((path, first_id, self._load(path)))
                except Refusal:
                    # Damage to a copy, or to another player's file, stops nothing.
                    if first_id == who.id and _NAME.fullmatch(path.name):
                        raise
        if not any(only(file) for _, _, file in found):
            return {}
        whose = self._owners.whose
        return {path: file for path, first, file in found if whose(first, file.owner) == who.id}
