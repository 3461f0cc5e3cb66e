"""What a player does with their own sheet, and the notes that they keep beside it."""

from functools import partial

from apocrypha_tui.application.seats.controller import SeatController
from apocrypha_tui.features.moves.menus import playbook_move_choices
from apocrypha_tui.features.party.menus.groups import sheet_keys
from apocrypha_tui.features.party.menus.sheets import edit_words
from apocrypha_tui.features.party.views import sheet_page
from apocrypha_tui.ui.dialogs import Choice, Form, Menu, Page, Step
from apocrypha_tui.ui.fields import Answers, Field


def own_sheet(player: SeatController) -> Page:
    own = player.seat.character
    choices = [Choice("private notes", partial(private_notes, player), "N")]
    if who := player.state.who:
        change = Choice("change", partial(change_sheet, player), "e")
        choices = [change, *choices, *sheet_keys(player, who.id)]
    return Page("Your sheet", lambda _: sheet_page(player.state, own), choices)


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
