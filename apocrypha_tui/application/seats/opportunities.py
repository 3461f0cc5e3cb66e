"""What a player can do just now, from what every game has and what theirs declares."""

from functools import partial

from apocrypha_tui.application.seats.controller import SeatController
from apocrypha_tui.application.seats.new_character import new_character
from apocrypha_tui.application.seats.own_sheet import own_sheet
from apocrypha_tui.features.advancement.menus import level_up
from apocrypha_tui.features.advancement.views import due_to_level_up, is_behind_the_party
from apocrypha_tui.features.moves.menus import choice_menu
from apocrypha_tui.features.moves.state import waiting_choice
from apocrypha_tui.ui.action_names import Common
from apocrypha_tui.ui.actions import Opportunity


def opportunities(seat: SeatController) -> list[Opportunity]:
    if (who := seat.state.who) is None:
        return _out_of_play(seat)
    found = []
    if waiting_choice(seat.table, who.id):
        choose, about = partial(choice_menu, seat, who.id), "Your move has left you a choice."
        found.append(Opportunity("Make your choice", choose, about, owed=True))
    has_asked = any(request.sheet for request in seat.table.requests_made(who.id))
    if who in due_to_level_up(seat.state):
        found.append(
            Opportunity("Level up", partial(level_up, seat), "Choose what you gain.", owed=True)
        )
    elif is_behind_the_party(seat.state, who) and not has_asked:
        found.append(Opportunity("Level up", partial(level_up, seat), "The GM is asked first."))
    return [*found, *seat.plugin.choices.opportunities(seat), _sheet(seat)]


def _sheet(seat: SeatController) -> Opportunity:
    return Opportunity("Sheet", partial(own_sheet, seat), action=Common.SHEET)


def _out_of_play(seat: SeatController) -> list[Opportunity]:
    if former := seat.former_character:
        return [Opportunity(f"Back to {former.name}", seat.back_to_former)]
    if seat.seat.character is None:
        return []
    found = [_sheet(seat)]
    if seat.may_make_another:
        found.append(Opportunity("Make another character", partial(new_character, seat)))
    return found
