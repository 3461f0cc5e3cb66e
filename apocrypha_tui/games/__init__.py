"""The games. Each is a package with a `game` module, loaded only when it is played."""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from apocrypha_tui.engine.game import Game

SYSTEMS = ("apocrypha", "aprpg")
"""The first is the default."""


def load_game(system: str) -> "Game":
    game: Game = import_module(f"{__name__}.{system}.game").GAME
    return game
