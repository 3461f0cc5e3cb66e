"""The menu of a fight: its order, and enemies that strike."""

from functools import partial

from apocrypha_tui.core.model import CharacterId
from apocrypha_tui.features.table.menus.checklist import Checklist
from apocrypha_tui.features.table.menus.offers import offer
from apocrypha_tui.games.aprpg.actor import AprpgActor
from apocrypha_tui.games.aprpg.rules.combat import (
    EndFight,
    MarkActed,
    StartFight,
)
from apocrypha_tui.games.aprpg.rules.wounds import Strike
from apocrypha_tui.ui.dialogs import Choice, Menu, Step


def fight(gm: AprpgActor) -> Menu:
    who, running = gm.who, gm.table.combat
    digit = gm.state.digits.of_foe
    label = "Change the order" if running else "Start a fight"
    choices = [Choice(label, partial(_order, gm), "s", preview="The players choose their order.")]
    if running:
        choices.append(offer(gm, f"{who.name} has acted", MarkActed(who=who.id), "a"))
        choices.append(offer(gm, "End the fight", EndFight(), "e"))
    choices += (
        offer(gm, f"{name} strikes {who.name}", Strike(foe=foe, who=who.id), digit(foe))
        for foe, name in gm.state.foes_in_play.items()
    )
    return Menu("Fight", choices, f"round {running.round}" if running else "")


def _order(gm: AprpgActor) -> Menu:
    def begin() -> Step:
        step = gm.send(StartFight(order=tuple(order.ticked)))
        gm.selection.who = next((who.id for who in gm.table.fighters), None)
        return step

    def choices() -> list[Choice]:
        places = {who: f"turn {place}" for place, who in enumerate(order.ticked, 1)}
        digit = gm.state.digits.of_character
        party = [
            Choice(who.name, partial(order.toggle, who.id), digit(who.id), places.get(who.id, ""))
            for who in gm.state.party
        ]
        return [*party, Choice("Begin: those not chosen follow", begin, "b", closes=True)]

    order: Checklist[CharacterId] = Checklist("Who goes first, and who next?", choices)
    return order.menu(on_last=True)


def scene_leftovers(gm: AprpgActor) -> list[Choice]:
    return [offer(gm, "End the fight", EndFight(), "e")] if gm.table.combat else []
