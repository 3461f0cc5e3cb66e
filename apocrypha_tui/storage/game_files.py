"""A game as storage knows it: its rules, and the files that come with it."""

from collections.abc import Mapping
from pathlib import Path
from typing import NamedTuple, Protocol

from apocrypha_tui.engine.game import Game
from apocrypha_tui.files import shipped


class GameFiles(NamedTuple):
    pack: Path
    """Its numbers and its reference text."""
    bestiary: Path | None = None
    example: Path | None = None
    """The folder of the campaign that the demo plays."""

    @classmethod
    def shipped_for(cls, system: str) -> "GameFiles":
        """Those of a game that comes with the app, in `rules/` and `saves/`."""
        file = f"{system}.toml"
        return cls(
            shipped("rules", file), shipped("rules", "bestiary", file), shipped("saves", system)
        )


class StoredGame(Protocol):
    @property
    def game(self) -> Game: ...

    @property
    def files(self) -> GameFiles: ...


StoredGames = Mapping[str, StoredGame]
"""By id. The first is the default, and looking one up may load it."""
