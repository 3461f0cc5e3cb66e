"""A character's whole sheet, and the form for its words: the same for the GM and a player."""

from apocrypha_tui.core.command import Command
from apocrypha_tui.core.ids import CharacterId
from apocrypha_tui.features.party.rules.party import EditCharacter
from apocrypha_tui.features.table.menus.controller import Controller
from apocrypha_tui.features.table.menus.offers import command_form
from apocrypha_tui.features.table.views.game_views import GameViews
from apocrypha_tui.features.table.views.view_state import ViewState
from apocrypha_tui.ui.dialogs import Block, Form, Heading, MarkdownText, Paragraph
from apocrypha_tui.ui.fields import Answers, Field
from apocrypha_tui.ui.phrases import phrase


def sheet_blocks(state: ViewState, views: GameViews, which: CharacterId | None) -> list[Block]:
    who = next((c for c in state.characters if c.id == which), None)
    if who is None:
        return [Paragraph(phrase("That character is no longer in the campaign.", "dim"))]
    headline = state.game.character_lines(who, state.table, state.rules)[0]
    blocks: list[Block] = [Paragraph(phrase(headline, bold=True))]
    if who.concept:
        blocks.append(Paragraph(phrase(who.concept, italic=True)))
    notes = MarkdownText(who.notes) if who.notes else Paragraph(phrase("None yet.", "dim"))
    return [*blocks, Paragraph(), *views.sheet(state, who), Paragraph(), Heading("Notes"), notes]


def sheet_after(actor: Controller, command: Command) -> list[Block]:
    """The sheet that a command would make or change, once the GM had carried it out."""
    state, who = actor.state_after(command)
    return sheet_blocks(state, actor.plugin.views, who)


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
