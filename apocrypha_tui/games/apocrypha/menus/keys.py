"""The game's own keys, for the GM and for a player."""

from typing import TYPE_CHECKING

from apocrypha_tui.application.action_lists import PLAYING, ROLLING
from apocrypha_tui.games.apocrypha.actor import ApocryphaActor, Own
from apocrypha_tui.ui.action_names import Common
from apocrypha_tui.ui.actions import Action
from apocrypha_tui.ui.on_first_use import OnFirstUse

if TYPE_CHECKING:
    from apocrypha_tui.games.apocrypha.menus import amendments, hope_and_fear, stress
else:
    amendments = OnFirstUse("games.apocrypha.menus.amendments")
    hope_and_fear = OnFirstUse("games.apocrypha.menus.hope_and_fear")
    stress = OnFirstUse("games.apocrypha.menus.stress")

_SPENDING = "Hope, Fear and stress"

# fmt: off
GM_ACTIONS: list[Action[ApocryphaActor]] = [
    Action(Common.AMEND, "e", "reroll", "Amend the character's roll: reroll, forgo, a modifier",
           amendments.amend, ROLLING, "always"),
    Action(Own.STRESS, "s", "stress", "Light stress on the keyword, paid in Fear",
           stress.stress, _SPENDING, "always"),
    Action(Own.DEEP_STRESS, "S", "deep stress", "Deep stress, paid in Fear",
           stress.deep_stress, _SPENDING),
    Action(Own.FREE_STRESS, "x", "free stress", "Light stress, free after a failure",
           stress.free_stress, _SPENDING),
    Action(Own.FREE_DEEP_STRESS, "X", "free deep", "Deep stress, free after a failure",
           stress.free_deep_stress, _SPENDING),
    Action(Own.CLEAR, "c", "clear", "Clear light stress, paid in Hope", stress.clear, _SPENDING),
    Action(Own.RESOLVE, "C", "resolve", "Resolve deep stress", stress.resolve, _SPENDING),
    Action(Own.FEAR, "f", "Fear", "Fear menu, with prices and adversaries' abilities",
           hope_and_fear.fear, _SPENDING, "always"),
    Action(Own.HOPE, "h", "Hope", "Hope menu, with prices",
           hope_and_fear.hope, _SPENDING, "always"),
    Action(Own.REST, "z", "rest", "Rest, or a montage", stress.rest, _SPENDING),
]
SEAT_ACTIONS: list[Action[ApocryphaActor]] = [
    Action(Common.AMEND, "e", "reroll", "Reroll a die of your open roll, or forgo its Hope",
           amendments.amend, PLAYING, "always"),
    Action(Own.HOPE, "h", "Hope", "Spend Hope: declare something, reroll, clear light stress",
           hope_and_fear.hope, PLAYING, "always"),
]
# fmt: on
