"""The files in `players/`: what belongs to one player, and is no part of the log."""

import os
import re
from abc import abstractmethod
from collections.abc import Callable
from contextlib import closing
from functools import reduce
from pathlib import Path
from typing import Annotated, Generic, Self, TypeVar

import tomli_w
from pydantic import AfterValidator, ValidationError

from apocrypha_tui.core.model import CharacterId, Model, replace
from apocrypha_tui.core.refusal import Refusal, explain
from apocrypha_tui.core.table import Character
from apocrypha_tui.core.text import Line, clean
from apocrypha_tui.features.table.state import Journal
from apocrypha_tui.files import (
    Stamp,
    decode,
    parse_toml,
    read_bytes,
    refusing,
    stamp,
    unused,
    write_whole,
)
from apocrypha_tui.storage.folder import BACKUPS, Folder
from apocrypha_tui.storage.players.file_owners import FileOwners, Owner
from apocrypha_tui.storage.record.file_versions import Versions

PLAYERS = "players"
OWNER_ONLY = 0o600
_WRITES_KEPT = 50
_NAME_OF_ANY_COPY = re.compile(r"(?:whispers|notes)-(?P<id>[0-9]+)-[0-9a-f]{8}")
"""A sync tool names a conflict copy by adding to this."""
_NAME = re.compile(rf"{_NAME_OF_ANY_COPY.pattern}\.toml")
_M = TypeVar("_M", bound=Model)


def player_files(folder: Folder) -> list[Path]:
    """Every player's whispers and private notes, without conflict copies."""
    return sorted(p for p in (folder.path / PLAYERS).glob("*.toml") if _NAME.fullmatch(p.name))


def read_model(path: Path, model: type[_M]) -> _M:
    return model_in(read_bytes(path), path, model)


def model_in(data: bytes, path: Path, model: type[_M]) -> _M:
    try:
        return model.model_validate(parse_toml(decode(data, path), path))
    except ValidationError as error:
        raise Refusal(f"{path}: {explain(error)}. Correct it in an editor.") from None


def model_text(model: Model) -> str:
    return tomli_w.dumps(model.plain(), multiline_strings=True)


def write_model(path: Path, model: Model) -> None:
    write_whole(path, model_text(model), OWNER_ONLY)


class PlayerFile(Model):
    owner: Owner

    @abstractmethod
    def joined(self, other: Self) -> Self:
        """This file, with whatever only another version of it holds."""

    @abstractmethod
    def has(self, other: Self) -> bool:
        """Whether it has all that another version holds, or was edited from that."""

    def following(self, earlier: Self | None) -> Self:
        """This file as it is written in place of `earlier`."""
        return self


class NotesFile(PlayerFile):
    text: Annotated[str, AfterValidator(lambda text: clean(text).strip())] = ""
    """Two that were joined may be over the limit of a text, until their player next edits them."""
    writes: Line = ""
    """A random word for each of the latest edits. They tell an edit from an overwrite."""

    def has(self, other: Self) -> bool:
        return other.text in self.text or self._was_edited_from(other)

    def _was_edited_from(self, other: Self) -> bool:
        return other.writes.rpartition(" ")[2] in self.writes

    def following(self, earlier: Self | None) -> Self:
        writes = [*(earlier.writes.split() if earlier else ()), os.urandom(3).hex()]
        return replace(self, writes=" ".join(writes[-_WRITES_KEPT:]))

    def joined(self, other: Self) -> Self:
        ours, theirs = self._was_edited_from(other), other._was_edited_from(self)
        if self.writes and other.writes and ours != theirs:
            text = self.text if ours else other.text
        elif other.text in self.text or self.text in other.text:
            text = max(self.text, other.text, key=len)
        else:
            text = f"{self.text}\n\n{other.text}"
        writes = dict.fromkeys([*self.writes.split(), *other.writes.split()])
        return replace(self, text=text, writes=" ".join(writes))


_File = TypeVar("_File", bound=PlayerFile)


def _as_one(files: dict[Path, _File]) -> _File | None:
    return reduce(lambda file, other: file.joined(other), files.values()) if files else None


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
        return _as_one(self._files_of(self._character(who), only))

    def write(self, who: CharacterId, make: Callable[[Owner], _File]) -> None:
        character = self._character(who)
        files = self._files_of(character, bool)
        owners = {
            path: replace(file.owner, name=character.name)
            for path, file in files.items()
            if _NAME.fullmatch(path.name)
        }
        new = self._folder.path / PLAYERS / f"{self._kind}-{who}-{os.urandom(4).hex()}.toml"
        owners = owners or {new: self._owners.owner(character)}
        content = make(next(iter(owners.values()))).following(_as_one(files))
        for path, owner in owners.items():
            self._write(path, replace(content, owner=owner))
        for conflict_copy in files.keys() - owners.keys():
            backups = self._folder.path / BACKUPS
            with refusing("move", conflict_copy):
                backups.mkdir(exist_ok=True)
                conflict_copy.rename(unused(backups / conflict_copy.name))

    def _write(self, path: Path, content: _File) -> None:
        before = read_bytes(path) if stamp(path) else None
        write_model(path, content)
        self._read[path] = stamp(path), content
        with closing(Versions(self._folder)) as versions:
            versions.wrote(path, before, model_text(content).encode())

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
