"""The two dialogs that a phone has and a terminal does not need: a roll to make, and whispers.

A terminal shows the next roll beside the sheet, where a phone has no room for it.
"""

from collections.abc import Mapping
from functools import partial

from apocrypha_tui.application.seats.controller import SeatController
from apocrypha_tui.core.model import Json
from apocrypha_tui.core.refusal import Refusal
from apocrypha_tui.core.text import clean
from apocrypha_tui.features.rolls.menus.rolling import SETTLED_BY_CALL, set_up
from apocrypha_tui.frontends.seats.web.open_dialogs import STALE, OpenDialog
from apocrypha_tui.frontends.seats.web.own_parts import settled_row, touch_actions
from apocrypha_tui.frontends.seats.web.view_json import choices_json, filled, odds_json, phrase_json
from apocrypha_tui.ui.action_names import Common
from apocrypha_tui.ui.dialogs import Choice, Step
from apocrypha_tui.ui.phrases import Phrase, phrase
from apocrypha_tui.ui.views import Stepper

_LATEST_WHISPERS = 100


class OpenRoll(OpenDialog):
    """One row of the grid with its scope and odds. Its first choices are the roll and real dice."""

    stays = ends_with_roll = True

    def __init__(self, seat: SeatController, row: int, label: str) -> None:
        """The label is the one that was tapped, which may have left that row since."""
        self._seat, state = seat, seat.state
        rows = seat.plugin.views.grid(state, seat.who).rows
        if row >= len(rows) or rows[row].label != label:
            raise Refusal(STALE)
        if settled_row(state, len(rows)) not in (None, row):
            raise Refusal(SETTLED_BY_CALL)
        seat.select_row(row)
        self.refresh()

    def refresh(self) -> None:
        seat, state, who = self._seat, self._seat.state, self._seat.who
        self._grid = seat.plugin.views.grid(state, who)
        self._row = self._grid.rows[state.row(who.id, len(self._grid.rows))]
        self._next = seat.plugin.views.next_roll(state, who)
        self._stakes = state.call.stakes if state.call else ""
        why_not = seat.why_not(set_up(seat))
        offered = {Common.ROLL: why_not, Common.REAL_DICE: why_not}
        if state.foes_in_play and not state.target_is_settled:
            offered[Common.TARGET] = ""
        if seat.plugin.choices.can_hold_bonus(seat, who):
            offered[Common.ROLL_OPTIONS] = ""
        actions = {action.name: action for action in touch_actions(seat)}
        self.choices = [
            Choice(action.label, partial(action.run, seat), why_not=reason)
            for name, reason in offered.items()
            if (action := actions.get(name))
        ]

    def terms(self) -> object:
        return super().terms(), self._next.setup, self._stakes

    def layout(self) -> Json:
        roll, grid = self._next, self._grid
        setup = (phrase(item.value) if isinstance(item, Stepper) else item for item in roll.setup)
        lines: list[Phrase] = [*grid.details] if grid.details_of_row else []
        if not roll.odds:
            lines += (*roll.lines, roll.caption)
        return filled(
            kind="roll",
            title=self._row.label,
            # The first item says who rolls.
            setup=[phrase_json(item) for item in setup if item][1:],
            stakes=self._stakes,
            about=self._row.about,
            lines=[phrase_json(line) for line in lines if line],
            odds=roll.odds and odds_json(roll.odds),
            choices=choices_json(self.choices),
        )


class OpenChat(OpenDialog):
    """What this player and the GM have whispered, with a box for the next."""

    stays = True

    def __init__(self, seat: SeatController) -> None:
        self._seat, self._typed = seat, ""

    def fill(self, values: Mapping[int, str]) -> None:
        self._typed = values.get(0, "")

    def submit(self) -> Step:
        self._seat.whisper(clean(self._typed).strip())
        return None

    def refresh(self) -> None:
        if self._seat.unread_whispers:
            self._seat.read_whispers()

    def layout(self) -> Json:
        return {"kind": "chat", "title": "Whispers", "caption": "Only you and the GM read these."}

    def review(self) -> Json:
        whispers = [
            filled(at=each.at.isoformat(timespec="seconds"), from_gm=each.from_gm, text=each.text)
            for each in self._seat.whispers()[-_LATEST_WHISPERS:]
        ]
        return {"whispers": whispers}
