"""The games that come with the app. This is the only module outside `games/` that names one."""

from collections.abc import Callable, Iterator, Mapping
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from apocrypha_tui.application.plugin import GamePlugin


class LazyGames(Mapping[str, "GamePlugin"]):
    """Games by id, each imported only when it is looked up. The first is the default.

    A `FromFile` that is none of their ids gives the game that plays any file.
    """

    def __init__(self, loaders: "Mapping[str, Callable[[], GamePlugin]]") -> None:
        self._loaders = loaders

    def __getitem__(self, system: str) -> "GamePlugin":
        if system in self._loaders:
            return self._loaders[system]()
        return _from_file(system)

    def __contains__(self, system: object) -> bool:
        return system in self._loaders

    def __iter__(self) -> Iterator[str]:
        return iter(self._loaders)

    def __len__(self) -> int:
        return len(self._loaders)


def _apocrypha() -> "GamePlugin":
    from apocrypha_tui.games.apocrypha.plugin import PLUGIN

    return PLUGIN.as_any_game()


def _aprpg() -> "GamePlugin":
    from apocrypha_tui.games.aprpg.plugin import PLUGIN

    return PLUGIN.as_any_game()


def _from_file(system: str) -> "GamePlugin":
    from apocrypha_tui.storage.game_files import FromFile

    if not isinstance(system, FromFile):
        raise KeyError(system)
    from apocrypha_tui.games.from_file.plugin import plugin_for

    return plugin_for(str(system), system.name)


GAMES = LazyGames({"apocrypha": _apocrypha, "aprpg": _aprpg})
