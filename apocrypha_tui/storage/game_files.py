"""A game as storage knows it: its rules, and the files that come with it."""

from collections.abc import Mapping
from typing import Protocol

from apocrypha_tui.features.table.files import GameFiles
from apocrypha_tui.features.table.rules.game import Game


class StoredGame(Protocol):
    @property
    def game(self) -> Game: ...

    @property
    def files(self) -> GameFiles: ...


StoredGames = Mapping[str, StoredGame]
"""By id. The first is the default, and looking one up may load it."""
