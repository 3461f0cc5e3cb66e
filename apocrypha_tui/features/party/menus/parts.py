"""Asking for a new named part of a sheet, such as a Trait."""

from collections.abc import Callable

from apocrypha_tui.core.command import Command
from apocrypha_tui.features.table.menus.actor import Actor
from apocrypha_tui.features.table.menus.offers import command_form
from apocrypha_tui.ui.dialogs import Form
from apocrypha_tui.ui.fields import Answers, Field

MEANING = "A line on what it means. Optional."


def new_part_form(
    actor: Actor, noun: str, question: str, gain: Callable[[str, str], Command]
) -> Form:
    """`gain` makes the command from the new part's name and meaning."""
    name, about = Field(noun, question=question), Field("Meaning", question=MEANING)

    def build(answers: Answers) -> Command:
        return gain(answers.required(name, "its name"), answers[about])

    return command_form(actor, f"A new {noun}", [name, about], build)
