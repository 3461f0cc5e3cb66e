"""All of one game, as the rest of the program is given it."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import TYPE_CHECKING, Generic, cast

from apocrypha_tui.core.kinds import declare_later
from apocrypha_tui.features.table.files import GameFiles
from apocrypha_tui.features.table.menus.game_choices import GameChoices
from apocrypha_tui.features.table.rules.descriptions import C, F, R, T
from apocrypha_tui.features.table.rules.game import Game
from apocrypha_tui.features.table.views.game_views import GameViews

if TYPE_CHECKING:
    from apocrypha_tui.exchange.game_exchange import GameExchange


def _usual_exchange() -> "GameExchange[T, R, C, F]":
    from apocrypha_tui.exchange.game_exchange import GameExchange

    return GameExchange()


@dataclass(frozen=True, eq=False, repr=False)
class GamePlugin(Generic[T, R, C, F]):
    """Its type arguments make mypy check that all the parts are of the same game."""

    game: Game[T, R, C, F]
    files: GameFiles
    views: GameViews[T, R, C, F]
    choices: GameChoices[T, R, C, F]
    exchange: "Callable[[], GameExchange[T, R, C, F]]" = _usual_exchange
    """Loads its way of importing and exporting, which few launches need."""

    def __post_init__(self) -> None:
        declare_later(lambda: self.game.rulebook)

    def as_any_game(self) -> "GamePlugin":
        """For shared code, which hands a game nothing but that game's own tables."""
        return cast("GamePlugin", self)


Games = Mapping[str, GamePlugin]
"""By id. The first is the default."""
