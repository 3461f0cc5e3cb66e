"""Gaining, improving, editing and losing an Aspect."""

from functools import partial

from apocrypha_tui.core.ids import CharacterId
from apocrypha_tui.features.party.menus.sheets import new_part_form
from apocrypha_tui.features.table.menus.offers import form_for, offer
from apocrypha_tui.games.aprpg.actor import AprpgActor
from apocrypha_tui.games.aprpg.rules.aspects import (
    ASPECT_KINDS,
    ASPECT_QUESTIONS,
    AddAspect,
    EditAspect,
    ImproveTrait,
    NewAspect,
    RemoveAspect,
)
from apocrypha_tui.games.aprpg.rules.state import Aspect, AspectKind
from apocrypha_tui.ui.dialogs import Choice, Form, Menu


def aspects(gm: AprpgActor, which: CharacterId, caption: str = "") -> Menu:
    def gain(kind: AspectKind, name: str, meaning: str) -> AddAspect:
        return AddAspect(who=which, aspect=NewAspect(kind=kind, name=name), text=meaning)

    who = gm.character(which)
    choices = [
        Choice(
            f"Gain a {kind.title()}",
            partial(new_part_form, gm, kind.title(), ASPECT_QUESTIONS[kind], partial(gain, kind)),
            kind[0],
        )
        for kind in ASPECT_KINDS
    ]
    choices += (
        Choice(a.title, partial(_change, gm, which, a), price=a.kind, preview=a.description)
        for a in who.aspects
    )
    return Menu(f"{who.name}'s Aspects", choices, caption)


def _change(gm: AprpgActor, who: CharacterId, aspect: Aspect) -> Menu:
    choices = [
        Choice("Edit it", partial(_edit, gm, who, aspect), "e"),
        offer(gm, "Lose it", RemoveAspect(who=who, aspect=aspect.id), "x"),
    ]
    if aspect.kind == "trait":
        improve, ask = ImproveTrait(who=who, trait=aspect.id), "What does it mean now? (optional)"
        choices.insert(0, offer(gm, "Improve it", improve, "i", ask=ask))
    return Menu(aspect.title, choices)


def _edit(gm: AprpgActor, who: CharacterId, aspect: Aspect) -> Form:
    start = {"name": aspect.name, "about": aspect.description}
    given = {"who": who, "aspect": aspect.id}
    return form_for(gm, f"Edit {aspect.name}", EditAspect, start=start, given=given)
