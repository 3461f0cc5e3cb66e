"""The parts of a phone's page that belong to its seat: the sheet, the next roll and the last."""

from apocrypha_tui.application import banner
from apocrypha_tui.application.action_names import Common
from apocrypha_tui.application.actions import Action
from apocrypha_tui.application.phrases import phrase, plain_text
from apocrypha_tui.application.seat_actions import actions_now
from apocrypha_tui.application.seat_controller import SeatController
from apocrypha_tui.application.view_state import ViewState
from apocrypha_tui.application.views import NextRoll, Stepper
from apocrypha_tui.engine.model import Json
from apocrypha_tui.engine.table import Character, Roll
from apocrypha_tui.frontends.web.room import result_json
from apocrypha_tui.frontends.web.view_json import filled, grid_json, meter_json, phrase_json

_FOR_KEYBOARDS = (Common.NEXT_ROW, Common.PREVIOUS_ROW, Common.PROMPT)
_WOUND_TONES = ("mixed", "bad", "disaster")


def touch_actions(seat: SeatController) -> list[Action[SeatController]]:
    """What this seat can do now, but for the actions that only make sense with a keyboard."""
    return [action for action in actions_now(seat) if action.name not in _FOR_KEYBOARDS]


def own_roll(state: ViewState) -> tuple[int, Roll | None]:
    """This character's open roll, or else the table's latest if it is theirs, after its entry."""
    who = state.who
    if who and (item := state.table.to_amend(who.id)) and item.roll:
        return item.changed_at, item.roll
    at, latest = banner.latest_news(state.table)
    return (at, latest) if who and latest and latest.who == who.id else (0, None)


def roll_terms(seat: SeatController) -> str:
    """A digest of who rolls with what, and against what, to tell whether that has changed."""
    setup = seat.plugin.views.next_roll(seat.state, seat.who).setup
    words = (item.value if isinstance(item, Stepper) else plain_text(item) for item in setup)
    return f"{hash(tuple(words)):x}"


def own_parts(seat: SeatController) -> Json:
    state, cue = seat.state, seat.cue()
    # Words that end with a colon only lead up to the advice about keys.
    words = cue.words if cue and not cue.words.endswith(":") else ""
    actions = [
        filled(
            name=a.name.value, label=a.label, help=a.help, group=a.group, main=a.footer != "never"
        )
        for a in touch_actions(seat)
    ]
    parts: Json = {"status": seat.status, "cue": words, "actions": actions}
    return parts | _character_parts(seat, state, state.who) if state.who else parts


def _character_parts(seat: SeatController, state: ViewState, who: Character) -> Json:
    views, (at, roll) = seat.plugin.views, own_roll(state)
    grid, shown = views.grid(state, who), banner.last_roll(state, views, roll)
    wounds = [line for line in views.card_lines(state, who) if line.label.tone in _WOUND_TONES]
    return {
        "me": filled(
            name=who.name,
            states=views.states(state, who),
            meters=[*map(meter_json, views.card_meters(state, who))],
            wounds=[phrase_json(filter(None, line)) for line in wounds],
            must_level_up=who in views.must_level_up(state),
        ),
        "called": state.call is not None,
        "grid": grid_json(grid),
        "row": filled(
            selected=state.row(who.id, len(grid.rows)),
            settled=bool(state.call and state.call.option),
            details=[*map(phrase_json, grid.details)],
        ),
        "next_roll": _next_roll_json(views.next_roll(state, who)) | {"terms": roll_terms(seat)},
        "own_roll": shown and result_json(state, shown, at),
        "amendments": phrase_json(banner.amendments(state, views, None)),
    }


def _next_roll_json(roll: NextRoll) -> Json:
    setup = (phrase(item.value) if isinstance(item, Stepper) else item for item in roll.setup)
    lines = (line for line in (*roll.lines, roll.caption) if line)
    return {
        "setup": [phrase_json(item) for item in setup if item],
        "lines": [*map(phrase_json, lines)],
    }
