"""What a player does with their own sheet, and the notes that they keep beside it."""

from functools import partial

from apocrypha_tui.application.seats.controller import SeatController
from apocrypha_tui.features.moves.menus import playbook_move_choices
from apocrypha_tui.features.party.menus.groups import sheet_keys
from apocrypha_tui.features.party.menus.sheets import edit_words
from apocrypha_tui.features.party.views import sheet_page
from apocrypha_tui.ui.dialogs import Block, Choice, Form, Menu, Page, Paragraph, Step
from apocrypha_tui.ui.fields import Answers, Field
from apocrypha_tui.ui.phrases import phrase


def own_sheet(player: SeatController) -> Page:
    def content(_: str) -> list[Block]:
        if player.state.who is None:
            return [Paragraph(phrase(player.status))]
        return sheet_page(player.state, player.seat.character)

    choices = [
        Choice("change", partial(change_sheet, player), "e"),
        Choice("private notes", partial(private_notes, player), "N"),
    ]
    if who := player.state.who:
        choices += sheet_keys(player, who.id)
    return Page("Your sheet", content, choices)


def change_sheet(player: SeatController) -> Menu:
    who = player.who
    words = Choice("Edit the name, concept and notes", partial(edit_words, player, who.id), "e")
    choices = [words, *player.plugin.choices.sheet_choices(player, who)]
    choices += playbook_move_choices(player, who)
    return Menu("Change your sheet", choices, "the GM approves names and numbers")


def private_notes(player: SeatController) -> Form:
    about = "Only you can read these here. They are in no log, and on no screen of the GM's."
    notes = Field("Notes", player.private_notes(), about, multiline=True)

    def keep(answers: Answers) -> Step:
        if answers.changed(notes) is not None:
            player.write_private_notes(answers[notes])
            player.notify("Your private notes are kept.")
        return None

    return player.keeping_form(Form("Private notes", [notes], keep))
