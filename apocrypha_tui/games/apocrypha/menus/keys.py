"""The game's own keys, for the GM and for a player."""

from apocrypha_tui.application.action_lists import PLAYING, ROLLING
from apocrypha_tui.features.rolls.menus import calling, terms
from apocrypha_tui.games.apocrypha.actor import ApocryphaActor, Own
from apocrypha_tui.games.apocrypha.menus import (
    amendments,
    hope_and_fear,
    stress,
)
from apocrypha_tui.ui.action_names import Common
from apocrypha_tui.ui.actions import Action

_SPENDING = "Hope, Fear and stress"

# fmt: off
GM_ACTIONS: list[Action[ApocryphaActor]] = [
    Action(Common.AMEND, "e", "reroll", "Amend the character's roll: reroll, forgo, a modifier",
           amendments.amend, ROLLING, "always"),
    Action(Common.MORE, "right", "harder", "Next difficulty", terms.harder, ROLLING),
    Action(Common.LESS, "left", "easier", "Previous difficulty", terms.easier, ROLLING),
    Action(Own.ONE_HARDER, "+ =", "+1", "Raise the difficulty by 1", terms.one_harder, ROLLING),
    Action(Own.ONE_EASIER, "-", "-1", "Lower the difficulty by 1", terms.one_easier, ROLLING),
    Action(Own.SET_DIFFICULTY, "v", "difficulty", "Type a difficulty",
           terms.ask_difficulty, ROLLING),
    Action(Common.CALL, "D", "declare",
           "Declare the difficulty, target and stakes to the players' seats",
           calling.declare, ROLLING),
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
