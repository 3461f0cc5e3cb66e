"""The parts of a phone's page that belong to its seat: the sheet, its actions and its last roll."""

from collections.abc import Sequence
from contextlib import suppress
from itertools import takewhile
from typing import NamedTuple

from apocrypha_tui.application.seats.actions import actions_now
from apocrypha_tui.application.seats.controller import SeatController
from apocrypha_tui.core.refusal import Refusal
from apocrypha_tui.core.rolls import Roll
from apocrypha_tui.core.table import Character
from apocrypha_tui.features.advancement.views import waits_for_level_up
from apocrypha_tui.features.moves.menus import choice_menu
from apocrypha_tui.features.moves.state import waiting_choice
from apocrypha_tui.features.party.views import ailments, sheet_of
from apocrypha_tui.features.rolls.rules.dice import Throw
from apocrypha_tui.features.rolls.state import Call
from apocrypha_tui.features.rolls.views import banner, set_up
from apocrypha_tui.features.rolls.views.call_status import call_terms
from apocrypha_tui.features.table.views.view_state import ViewState
from apocrypha_tui.features.tracks.views import badges, character_meters
from apocrypha_tui.frontends.seats.web.messages.room import Die
from apocrypha_tui.frontends.seats.web.messages.to_page import (
    ActionRow,
    CharacterParts,
    ChoiceRow,
    LooseDice,
    OwnCall,
    OwnCharacter,
    Prompt,
    SeatParts,
    Shortcut,
)
from apocrypha_tui.frontends.seats.web.pages.room_parts import result_of
from apocrypha_tui.frontends.seats.web.pages.story_parts import portraits_of
from apocrypha_tui.ui.action_names import Common
from apocrypha_tui.ui.actions import Action, Opportunity
from apocrypha_tui.ui.dialogs import Choice
from apocrypha_tui.ui.phrases import Hint, Phrase
from apocrypha_tui.ui.views import Cue, Grid

_FOR_KEYBOARDS = (Common.NEXT_ROW, Common.PREVIOUS_ROW, Common.PROMPT)
_IN_THE_ROLL_DIALOG = (Common.ROLL, Common.REAL_DICE, Common.TARGET, Common.ROLL_OPTIONS)
_WITH_TABS = (Common.SEARCH_LOG, Common.HANDOUTS, Common.CLOCKS, Common.GEAR, Common.SAY)
_MOST_DICE_DRAWN = 30
_MOST_ROWS = 50
_NO_CHARACTER = CharacterParts(
    me=None, called=None, grid=None, more_moves=0, move_choices=(), own_result=None, no_amendment=()
)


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


def move_choices(seat: SeatController) -> Sequence[Choice]:
    """The options of the choice that waits for this player."""
    who = seat.state.who
    if who and waiting_choice(seat.table, who.id):
        with suppress(Refusal):
            return choice_menu(seat, who.id).choices
    return ()


def _choice_row(choice: Choice) -> ChoiceRow:
    """A preview begins by saying what is chosen, which the button says already."""
    effects = choice.preview.partition(choice.label)[2].removeprefix(" · ")
    return ChoiceRow(choice.label, preview=effects, why_not=choice.why_not)


def seat_parts(seat: SeatController, shortcuts: Sequence[Opportunity]) -> SeatParts:
    state, own = seat.state, seat.seat.character
    actions = [
        ActionRow(a.name, a.label, a.help, a.group)
        for a in touch_actions(seat)
        if a.name not in (*_IN_THE_ROLL_DIALOG, *_WITH_TABS)
        and (a.name != Common.MOVES or state.rules.moves)
    ]
    return {
        **(_character_parts(seat, state, state.who) if state.who else _NO_CHARACTER),
        "seat": _seat_name(seat),
        "status": seat.status,
        "cue": _prompt(seat.cue()),
        "actions": actions,
        "shortcuts": [Shortcut(s.label, s.about, s.owed, s.of_roll) for s in shortcuts],
        "unread": seat.unread_whispers,
        "may_speak": seat.playing,
        "portrait": portraits_of(seat).get(own) if own else None,
        "thrown": seat.thrown and _loose_dice(seat.thrown),
    }


def _character_parts(seat: SeatController, state: ViewState, who: Character) -> CharacterParts:
    views, (at, roll), call = seat.plugin.views, own_roll(state), state.call
    grid, shown = views.grid(state, who), banner.last_roll(state, views, roll)
    if state.table.locked or waits_for_level_up(state):
        call = None
    # What depends on the selected row is in the roll's dialog.
    details = () if views.details_of_row else tuple(filter(None, views.details(state, who)))
    return {
        "me": OwnCharacter(
            name=who.name,
            states=badges(state, who),
            meters=character_meters(state, who),
            wounds=ailments(sheet_of(state, who)),
        ),
        "called": _own_call(state, who, call, grid) if call else None,
        "grid": grid._replace(rows=grid.rows[:_MOST_ROWS], selected=0, details=details),
        "more_moves": len(grid.rows[_MOST_ROWS:]),
        "move_choices": [*map(_choice_row, move_choices(seat))],
        "own_result": shown and result_of(state, shown, at),
        "no_amendment": _no_amendment(banner.amendments(state, views, None)),
    }


def _no_amendment(offers: Phrase) -> Phrase:
    """The words before the first offer. The offers themselves are shortcuts."""
    return tuple(takewhile(lambda piece: not isinstance(piece, Hint), offers))


def _own_call(state: ViewState, who: Character, call: Call, grid: Grid) -> OwnCall:
    row = set_up.settled_row(state, who)
    label = "" if row is None else grid.rows[row].label
    return OwnCall(call_terms(state, call), call.stakes, row, label)


def _seat_name(seat: SeatController) -> str:
    """An id alone will not do: undo can pass it to another character."""
    own = (f"{who.id} {who.name}" for who in seat.state.characters if who.id == seat.seat.character)
    return next(own, "newcomer" if seat.is_newcomer else "spectator")


def _prompt(cue: Cue | None) -> Prompt:
    """Words that end with a colon only lead up to the advice about keys."""
    return Prompt("" if cue.words.endswith(":") else cue.words, cue.action) if cue else Prompt()


def _loose_dice(throw: Throw) -> LooseDice:
    """A heap of dice is given in writing alone."""
    dice = [
        Die(face, 0 if group.fudge else group.d)
        for group, faces in zip(throw.request.groups, throw.faces, strict=True)
        for face in faces
    ]
    return LooseDice(dice if len(dice) <= _MOST_DICE_DRAWN else [], throw.total, str(throw))
