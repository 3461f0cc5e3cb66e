"""The menu of named encounters."""

from functools import partial

from apocrypha_tui.features.adversaries.rules.encounters import (
    AddEncounter,
    RemoveEncounter,
    StartEncounter,
)
from apocrypha_tui.features.table.menus.gm import Gm
from apocrypha_tui.features.table.menus.offers import command_form, offer
from apocrypha_tui.ui.dialogs import Choice, Form, Menu
from apocrypha_tui.ui.fields import NO_YES, Answers, Field


def encounters(gm: Gm) -> Menu:
    ready = gm.table.ready_encounters
    choices = [offer(gm, f"Bring in {e.name}", StartEncounter(name=e.name)) for e in ready]
    choices.append(Choice("Name a group of those that wait", partial(_form, gm), "n"))
    if ready:
        forget = [offer(gm, each.name, RemoveEncounter(name=each.name)) for each in ready]
        choices.append(Choice("Break one up", lambda: Menu("Break up which?", forget), "x"))
    return Menu("Encounters", choices)


def _form(gm: Gm) -> Form:
    grouped = {foe for each in gm.table.ready_encounters for foe in each.foes}
    name = Field("Name", question="What do you call them together? The players never see it.")
    members = {
        foe.id: Field(foe.name, NO_YES[foe.id not in grouped], "Part of it?", NO_YES)
        for foe in gm.table.foes
        if foe.status == "waiting"
    }

    def build(answers: Answers) -> AddEncounter:
        foes = tuple(foe for foe, field in members.items() if answers.yes(field))
        return AddEncounter(name=answers.required(name, "the encounter's name"), foes=foes)

    return command_form(gm, "New encounter", [name, *members.values()], build)
