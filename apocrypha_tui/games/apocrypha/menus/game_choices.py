"""Apocrypha's actions, and its side of the menus that every game has."""

from apocrypha_tui.features.rolls.menus import calling, terms
from apocrypha_tui.features.table.menus.game_choices import (
    GameChoices,
    Questions,
)
from apocrypha_tui.games.apocrypha.action_names import Own
from apocrypha_tui.games.apocrypha.actor import ApocryphaActor
from apocrypha_tui.games.apocrypha.menus import (
    amendments,
    characters,
    level_up,
    spending,
)
from apocrypha_tui.games.apocrypha.menus.adversaries import AdversaryForm
from apocrypha_tui.games.apocrypha.rules.pack import ApocryphaRules
from apocrypha_tui.games.apocrypha.rules.state import Adversary, ApocryphaTable, Hero
from apocrypha_tui.ui.action_names import Common
from apocrypha_tui.ui.actions import Action
from apocrypha_tui.ui.dialogs import Choice, Form

_ROLLING, _SPENDING, _PLAYING = "Rolling", "Hope, Fear and stress", "Playing"

# fmt: off
_GM_ACTIONS: list[Action[ApocryphaActor]] = [
    Action(Common.AMEND, "e", "reroll", "Amend the character's roll: reroll, forgo, a modifier",
           amendments.amend, _ROLLING, "always"),
    Action(Common.MORE, "right", "harder", "Next difficulty", terms.harder, _ROLLING),
    Action(Common.LESS, "left", "easier", "Previous difficulty", terms.easier, _ROLLING),
    Action(Own.ONE_HARDER, "+ =", "+1", "Raise the difficulty by 1", terms.one_harder, _ROLLING),
    Action(Own.ONE_EASIER, "-", "-1", "Lower the difficulty by 1", terms.one_easier, _ROLLING),
    Action(Own.SET_DIFFICULTY, "v", "difficulty", "Type a difficulty",
           terms.ask_difficulty, _ROLLING),
    Action(Common.CALL, "D", "declare",
           "Declare the difficulty, target and stakes to the players' seats",
           calling.declare, _ROLLING),
    Action(Own.STRESS, "s", "stress", "Light stress on the keyword, paid in Fear",
           spending.stress, _SPENDING, "always"),
    Action(Own.DEEP_STRESS, "S", "deep stress", "Deep stress, paid in Fear",
           spending.deep_stress, _SPENDING),
    Action(Own.FREE_STRESS, "x", "free stress", "Light stress, free after a failure",
           spending.free_stress, _SPENDING),
    Action(Own.FREE_DEEP_STRESS, "X", "free deep", "Deep stress, free after a failure",
           spending.free_deep_stress, _SPENDING),
    Action(Own.CLEAR, "c", "clear", "Clear light stress, paid in Hope", spending.clear, _SPENDING),
    Action(Own.RESOLVE, "C", "resolve", "Resolve deep stress", spending.resolve, _SPENDING),
    Action(Own.FEAR, "f", "Fear", "Fear menu, with prices and adversaries' abilities",
           spending.fear, _SPENDING, "always"),
    Action(Own.HOPE, "h", "Hope", "Hope menu, with prices", spending.hope, _SPENDING, "always"),
    Action(Own.REST, "z", "rest", "Rest, or a montage", spending.rest, _SPENDING),
]
_SEAT_ACTIONS: list[Action[ApocryphaActor]] = [
    Action(Common.AMEND, "e", "reroll", "Reroll a die of your open roll, or forgo its Hope",
           amendments.amend, _PLAYING, "always"),
    Action(Own.HOPE, "h", "Hope", "Spend Hope: declare something, reroll, clear light stress",
           spending.hope, _PLAYING, "always"),
]
# fmt: on


class ApocryphaChoices(GameChoices[ApocryphaTable, ApocryphaRules, Hero, Adversary]):
    gm_actions = _GM_ACTIONS
    seat_actions = _SEAT_ACTIONS
    foe_form_type = AdversaryForm

    def character_questions(self, actor: ApocryphaActor) -> Questions:
        return characters.questions(actor)

    def sheet_choices(self, actor: ApocryphaActor, who: Hero) -> list[Choice]:
        return characters.sheet_choices(actor, who)

    def growth(self, actor: ApocryphaActor, who: Hero) -> Form:
        return level_up.form(actor, who)
