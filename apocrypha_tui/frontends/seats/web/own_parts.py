"""The parts of a phone's page that belong to its seat: the sheet, its actions and its last roll."""

from typing import NamedTuple

from apocrypha_tui.application.seats.actions import actions_now
from apocrypha_tui.application.seats.controller import SeatController
from apocrypha_tui.core.model import Json
from apocrypha_tui.core.rolls import Roll
from apocrypha_tui.core.table import Character
from apocrypha_tui.features.advancement.views import waits_for_level_up
from apocrypha_tui.features.party.views import ailments, sheet_of
from apocrypha_tui.features.rolls.views import banner
from apocrypha_tui.features.rolls.views.call_status import call_terms
from apocrypha_tui.features.rolls.views.set_up import selected_row
from apocrypha_tui.features.table.views.view_state import ViewState
from apocrypha_tui.features.tracks.views import badges, character_meters
from apocrypha_tui.frontends.seats.web.room import result_json
from apocrypha_tui.frontends.seats.web.view_json import filled, grid_json, meter_json, phrase_json
from apocrypha_tui.ui.action_names import Common
from apocrypha_tui.ui.actions import Action

_FOR_KEYBOARDS = (Common.NEXT_ROW, Common.PREVIOUS_ROW, Common.PROMPT)
_IN_THE_ROLL_DIALOG = (Common.ROLL, Common.REAL_DICE, Common.TARGET, Common.ROLL_OPTIONS)
_WITH_TABS = (Common.SEARCH_LOG, Common.HANDOUTS, Common.CLOCKS)


class OwnRoll(NamedTuple):
    changed_at: int = 0
    """The entry that threw it, or last amended it."""
    roll: Roll | None = None


def touch_actions(seat: SeatController) -> list[Action[SeatController]]:
    """What this seat can do now, but for the actions that only make sense with a keyboard."""
    return [action for action in actions_now(seat) if action.name not in _FOR_KEYBOARDS]


def own_roll(state: ViewState) -> OwnRoll:
    """This character's open roll, or else the table's latest if it is theirs."""
    who = state.who
    if who and (item := state.table.to_amend(who.id)) and item.roll:
        return OwnRoll(item.changed_at, item.roll)
    at, latest = banner.latest_news(state.table)
    return OwnRoll(at, latest) if who and latest and latest.who == who.id else OwnRoll()


def settled_row(state: ViewState, count: int = 0) -> int | None:
    """The row of the grid that the GM's call asks for, if it names one."""
    who, call = state.who, state.call
    return selected_row(state, who) if who and call and call.option else None


def own_parts(seat: SeatController) -> Json:
    state, cue = seat.state, seat.cue()
    actions = [
        filled(
            name=a.name.value, label=a.label, help=a.help, group=a.group, main=a.footer == "always"
        )
        for a in touch_actions(seat)
        if a.name not in (*_IN_THE_ROLL_DIALOG, *_WITH_TABS)
    ]
    parts: Json = {
        "status": seat.status,
        # Words that end with a colon only lead up to the advice about keys.
        "cue": cue and filled(words=not cue.words.endswith(":") and cue.words, action=cue.action),
        "actions": actions,
        "unread": seat.unread_whispers,
    }
    return parts | _character_parts(seat, state, state.who) if state.who else parts


def _character_parts(seat: SeatController, state: ViewState, who: Character) -> Json:
    views, (at, roll), call = seat.plugin.views, own_roll(state), state.call
    grid, shown = views.rolls.grid(state, who), banner.last_roll(state, views, roll)
    if state.table.locked or waits_for_level_up(state):
        call = None
    return {
        "me": filled(
            name=who.name,
            states=badges(state, who),
            meters=[*map(meter_json, character_meters(state, who))],
            wounds=[*map(phrase_json, ailments(sheet_of(state, who)))],
        ),
        "called": call and filled(terms=call_terms(state, call), stakes=call.stakes),
        "grid": grid_json(grid),
        "settled": settled_row(state),
        "own_roll": shown and result_json(state, shown, at),
        "amendments": phrase_json(banner.amendments(state, views, None)),
    }
