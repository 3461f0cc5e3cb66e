"""What there is to see and to do in Lanterns, and the plugin that holds it all."""

from pathlib import Path

from apocrypha_tui.application.plugin import GamePlugin
from apocrypha_tui.features.table.files import GameFiles
from apocrypha_tui.features.table.menus.actor import Actor
from apocrypha_tui.features.table.menus.game_choices import GameChoices
from apocrypha_tui.features.table.menus.offers import menu, offer
from apocrypha_tui.features.table.views.game_views import GameViews
from apocrypha_tui.features.table.views.view_state import ViewState
from apocrypha_tui.ui.action_names import ActionName
from apocrypha_tui.ui.actions import Action
from apocrypha_tui.ui.dialogs import Menu
from tests.third_game.rules import (
    Bearer,
    LanternRules,
    Lanterns,
    LanternTable,
    Refill,
    Shade,
)

State = ViewState[LanternTable, LanternRules, Bearer, Shade]
Player = Actor[LanternTable, LanternRules, Bearer, Shade]


class Own(ActionName):
    LANTERN = "lantern"


def lantern(actor: Player) -> Menu:
    return menu(actor, "The lantern", [offer(actor, "Refill it", Refill(who=actor.who.id), "f")])


class Choices(GameChoices[LanternTable, LanternRules, Bearer, Shade]):
    gm_actions = seat_actions = (
        Action(Own.LANTERN, "f", "lantern", "Tend the lantern", lantern, "Playing", "always"),
    )


PLUGIN = GamePlugin(
    Lanterns(), GameFiles(Path(__file__).with_name("lanterns.toml")), GameViews(), Choices()
)
