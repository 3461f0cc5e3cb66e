"""The game's own keys, for the GM and for a player."""

from typing import TYPE_CHECKING

from apocrypha_tui.application.action_lists import CAST, PLAYING, ROLLING
from apocrypha_tui.games.aprpg.actor import AprpgAction, AprpgActor
from apocrypha_tui.ui.action_names import Common
from apocrypha_tui.ui.actions import Action
from apocrypha_tui.ui.on_first_use import OnFirstUse

if TYPE_CHECKING:
    from apocrypha_tui.games.aprpg.menus import amendments, characters, fights, wounds
else:
    amendments = OnFirstUse("games.aprpg.menus.amendments")
    characters = OnFirstUse("games.aprpg.menus.characters")
    fights = OnFirstUse("games.aprpg.menus.fights")
    wounds = OnFirstUse("games.aprpg.menus.wounds")

WOUNDS = "Wounds and minds"

# fmt: off
GM_ACTIONS: list[Action[AprpgActor]] = [
    Action(Common.AMEND, "e", "amend",
           "Amend their roll or wound: an option, Luck, an Aspect, Stress",
           amendments.amend, ROLLING, "always"),
    Action(AprpgAction.LUCK, "l", "Luck", "Spend Luck on their latest roll or wound",
           amendments.luck, ROLLING),
    Action(AprpgAction.INVOKE, "I", "invoke", "Invoke an Aspect", amendments.invoke, ROLLING),
    Action(AprpgAction.FIGHT, "f", "fight",
           "Fight menu: the order, who has acted, an enemy's strike", fights.fight, ROLLING),
    Action(AprpgAction.HARM, "h", "Harm", "Wound the character, or several",
           wounds.harm, WOUNDS, "always"),
    Action(AprpgAction.STRESS, "s", "Stress", "Mark 1 Stress", wounds.stress, WOUNDS, "always"),
    Action(AprpgAction.MUCH_STRESS, "S", "more Stress", "Mark several Stress",
           wounds.much_stress, WOUNDS),
    Action(AprpgAction.CONDITION, "x", "Condition", "Give a Condition",
           wounds.condition, WOUNDS, "always"),
    Action(AprpgAction.CLEAR, "c", "calm", "Remove 1 Stress", wounds.calm, WOUNDS),
    Action(AprpgAction.RESOLVE, "C", "recover",
           "Recovery menu: heal, stabilize, Conditions, Flaws", wounds.recovery, WOUNDS),
    Action(AprpgAction.FIFTH_SKILL, "", "fifth skill", "Keep, rename or drop the skill Strange",
           characters.fifth_skill, CAST),
]
SEAT_ACTIONS: list[Action[AprpgActor]] = [
    Action(Common.AMEND, "e l", "amend",
           "Amend your open roll or wound: Luck, an option, an Aspect",
           amendments.amend, PLAYING, "always"),
    Action(AprpgAction.INVOKE, "I", "invoke", "Invoke an Aspect, to raise your roll or for the log",
           amendments.invoke, PLAYING),
]
# fmt: on
