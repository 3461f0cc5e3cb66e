"""Adversaries shared by all campaigns of one game: ours, and the GM's own."""

from pathlib import Path

import tomli_w
from pydantic import ValidationError

from apocrypha_tui.core.refusal import Refusal, explain
from apocrypha_tui.core.text import identity
from apocrypha_tui.features.adversaries.state import Foe
from apocrypha_tui.files import read_toml, stamp, write_whole
from apocrypha_tui.storage.folder import Folder
from apocrypha_tui.storage.part_ids import without_ids
from apocrypha_tui.storage.settings.house_rules import carried_adversaries


class BestiaryFile:
    def __init__(self, data_dir: Path | None, folder: Folder) -> None:
        """With no `data_dir`, it has only the entries of the app and of the campaign's setting."""
        self._folder, self._shipped = folder, folder.files.bestiary
        self._game = game = folder.game
        self._path = data_dir and data_dir / "bestiary" / f"{game.id}.toml"

    def entries(self) -> list[Foe]:
        """An entry of the GM's takes the place of the setting's of that name, and that of ours."""
        return [*(self._read(self._shipped) | self._carried() | self._read(self._path)).values()]

    def _carried(self) -> dict[str, Foe]:
        return {identity(foe.name): foe for foe in carried_adversaries(self._folder)}

    def save(self, foe: Foe) -> None:
        self._write(self._read(self._path) | {identity(foe.name): without_ids(foe)})

    def remove(self, name: str) -> None:
        own = self._read(self._path)
        if own.pop(identity(name), None) is None:
            source = "the setting" if identity(name) in self._carried() else "the app"
            raise Refusal(f"{name} comes with {source}: only your own entries can be removed.")
        self._write(own)

    def _read(self, path: Path | None) -> dict[str, Foe]:
        listed = read_toml(path).get("foe", []) if path and stamp(path) else []
        foes = {}
        for place, fields in enumerate(listed if isinstance(listed, list) else [listed], 1):
            try:
                foe = self._game.foe_type.model_validate(fields).fresh()
            except ValidationError as error:
                raise Refusal(f"{path}, foe {place}: {explain(error)}. Correct it.") from None
            foes[identity(foe.name)] = foe
        return foes

    def _write(self, foes: dict[str, Foe]) -> None:
        if self._path is None:
            raise Refusal("The bestiary cannot be written from here.")
        write_whole(self._path, tomli_w.dumps({"foe": [foe.plain() for foe in foes.values()]}))
