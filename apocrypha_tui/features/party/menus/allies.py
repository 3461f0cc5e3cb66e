"""The menus for those who travel with the party."""

from functools import partial

from apocrypha_tui.core.holders import Owner
from apocrypha_tui.core.model import CardId
from apocrypha_tui.core.refusal import Refusal
from apocrypha_tui.features.gear.menus.gear import holding_choices
from apocrypha_tui.features.notebook.state import CardRef
from apocrypha_tui.features.party.rules.allies import (
    AddAlly,
    AllyJoins,
    AllyLeaves,
    EditAlly,
    HarmAlly,
    HealAlly,
)
from apocrypha_tui.features.party.state import Ally
from apocrypha_tui.features.table.menus.controller import Gm
from apocrypha_tui.features.table.menus.offers import form_for, offer
from apocrypha_tui.ui.dialogs import Choice, Form, Menu


def _figures(ally: Ally) -> str:
    return f"{'down' if ally.down else 'ally'} {ally.harm}/{ally.boxes}"


def party_choices(gm: Gm, key: str) -> list[Choice]:
    about = "They get a card, which is revealed. One who has a card joins from the notebook."
    return [
        Choice("Take on a new ally", partial(_joining, gm), key, preview=about),
        *(Choice(a.name, partial(_manage, gm, a.card), price=_figures(a)) for a in gm.table.allies),
    ]


def for_card(gm: Gm, card: CardRef) -> Menu | Form:
    return _manage(gm, card.id) if gm.table.ally_of(card.id) else _joining(gm, card)


def _manage(gm: Gm, card: CardId) -> Menu:
    ally = gm.table.ally_of(card)
    if ally is None:
        raise Refusal("That ally is no longer with the party.")
    choices = [
        offer(gm, "Mark a box", HarmAlly(ally=card), "h"),
        offer(gm, "Clear a box", HealAlly(ally=card), "c"),
        *holding_choices(gm, Owner(ally=card)),
        Choice("Edit the name, role and boxes", partial(_editing, gm, ally), "e"),
        offer(gm, "Leave the party", AllyLeaves(ally=card), "x", ask="How? (optional)"),
    ]
    return Menu(ally.name, choices, _figures(ally))


def _joining(gm: Gm, card: CardRef | None = None) -> Form:
    title, start = "An ally joins the party", {"boxes": Ally.model_fields["boxes"].default}
    if card is None:
        return form_for(gm, title, AddAlly, start=start)
    return form_for(gm, title, AllyJoins, start={**start, "name": card.name}, given={"card": card})


def _editing(gm: Gm, ally: Ally) -> Form:
    start = {"name": ally.name, "role": ally.role, "boxes": ally.boxes}
    return form_for(gm, f"Edit {ally.name}", EditAlly, start=start, given={"ally": ally.card})
