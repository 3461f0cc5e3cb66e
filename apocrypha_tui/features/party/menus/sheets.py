"""A character's whole sheet, and the form for its words: the same for the GM and a player."""

from apocrypha_tui.core.command import Command
from apocrypha_tui.core.ids import CharacterId
from apocrypha_tui.features.party.rules.party import EditCharacter
from apocrypha_tui.features.party.views import sheet_page
from apocrypha_tui.features.table.menus.controller import Controller
from apocrypha_tui.features.table.menus.offers import command_form
from apocrypha_tui.ui.dialogs import Block, Form
from apocrypha_tui.ui.fields import Answers, Field


def sheet_after(actor: Controller, command: Command) -> list[Block]:
    """The sheet that a command would make or change, once the GM had carried it out."""
    return sheet_page(*actor.state_after(command))


def edit_words(actor: Controller, which: CharacterId) -> Form:
    who = actor.character(which)
    readers = "The player" if actor.is_gm else "Everyone at the table"
    about = f"Appearance, personality, goals, backstory. {readers} can read these."
    about += " Anything marked Secret: or GM: is for the GM alone."
    name = Field("Name", who.name, "" if actor.is_gm else "A new name needs the GM's approval.")
    concept = Field("Concept", who.concept, "Who are they, in a sentence?")
    notes = Field("Notes", who.notes, about, multiline=True)

    def build(answers: Answers) -> EditCharacter:
        answers.required(name, "the name")
        return EditCharacter(
            who=which,
            name=answers.changed(name),
            concept=answers.changed(concept),
            notes=answers.changed(notes),
        )

    return command_form(actor, f"Edit {who.name}", [name, concept, notes], build)
