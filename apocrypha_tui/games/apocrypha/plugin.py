"""All of Apocrypha, as the rest of the program is given it."""

from typing import TYPE_CHECKING

from apocrypha_tui.application.plugin import GamePlugin
from apocrypha_tui.features.table.files import GameFiles
from apocrypha_tui.games.apocrypha.menus.game_choices import ApocryphaChoices
from apocrypha_tui.games.apocrypha.rules.game import GAME
from apocrypha_tui.games.apocrypha.rules.pack import ApocryphaRules
from apocrypha_tui.games.apocrypha.rules.state import Adversary, ApocryphaTable, Hero
from apocrypha_tui.games.apocrypha.views import ApocryphaViews

if TYPE_CHECKING:
    from apocrypha_tui.exchange.game_exchange import GameExchange


def _exchange() -> "GameExchange[ApocryphaTable, ApocryphaRules, Hero, Adversary]":
    from apocrypha_tui.games.apocrypha.exchange import ApocryphaExchange

    return ApocryphaExchange()


PLUGIN = GamePlugin(
    game=GAME,
    files=GameFiles.shipped_for(GAME.id),
    views=ApocryphaViews(),
    choices=ApocryphaChoices(),
    exchange=_exchange,
)
