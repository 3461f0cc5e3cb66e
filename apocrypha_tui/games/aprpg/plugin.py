"""All of APRPG, as the rest of the program is given it."""

from typing import TYPE_CHECKING

from apocrypha_tui.application.plugin import GamePlugin
from apocrypha_tui.features.table.files import GameFiles
from apocrypha_tui.games.aprpg.menus.game_choices import AprpgChoices
from apocrypha_tui.games.aprpg.rules.game import GAME
from apocrypha_tui.games.aprpg.rules.pack import AprpgRules
from apocrypha_tui.games.aprpg.rules.state import Adventurer, AprpgTable, Enemy
from apocrypha_tui.games.aprpg.views import AprpgViews

if TYPE_CHECKING:
    from apocrypha_tui.exchange.game_exchange import GameExchange


def _exchange() -> "GameExchange[AprpgTable, AprpgRules, Adventurer, Enemy]":
    from apocrypha_tui.games.aprpg.exchange import AprpgExchange

    return AprpgExchange()


PLUGIN = GamePlugin(
    game=GAME,
    files=GameFiles.shipped_for(GAME.id),
    views=AprpgViews(),
    choices=AprpgChoices(),
    exchange=_exchange,
)
