"""The files that come with a game."""

from pathlib import Path
from typing import NamedTuple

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
