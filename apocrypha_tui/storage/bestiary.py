"""Adversaries shared by all campaigns of one game: ours, and the GM's own."""

from pathlib import Path

import tomli_w
from pydantic import ValidationError

from apocrypha_tui.core.refusal import Refusal, explain
from apocrypha_tui.core.text import identity
from apocrypha_tui.features.adversaries.state import Foe
from apocrypha_tui.files import read_toml, stamp, write_whole
from apocrypha_tui.storage.game_files import StoredGame
from apocrypha_tui.storage.part_ids import without_ids


class BestiaryFile:
    def __init__(self, data_dir: Path | None, stored: StoredGame) -> None:
        """With no `data_dir`, it has only the entries that come with the app."""
        self._game = game = stored.game
        self._shipped = stored.files.bestiary
        self._path = data_dir and data_dir / "bestiary" / f"{game.id}.toml"

    def entries(self) -> list[Foe]:
        """An entry of the GM's takes the place of ours of the same name."""
        return [*(self._read(self._shipped) | self._read(self._path)).values()]

    def save(self, foe: Foe) -> None:
        self._write(self._read(self._path) | {identity(foe.name): without_ids(foe)})

    def remove(self, name: str) -> None:
        own = self._read(self._path)
        if own.pop(identity(name), None) is None:
            raise Refusal(f"{name} comes with the app: only your own entries can be removed.")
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
