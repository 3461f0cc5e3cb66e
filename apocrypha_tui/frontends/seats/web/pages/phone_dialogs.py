"""The dialogs that a phone has and a terminal does not need: a roll to make, a card, whispers.

A terminal shows the next roll beside the sheet, where a phone has no room for it.
"""

from collections.abc import Mapping, Sequence
from fractions import Fraction
from functools import partial
from typing import get_args

from apocrypha_tui.application.seats.controller import SeatController
from apocrypha_tui.core.refusal import Refusal
from apocrypha_tui.core.rolls import Outcome
from apocrypha_tui.core.text import capital, clean
from apocrypha_tui.core.tones import Tone
from apocrypha_tui.features.rolls.menus.adjusting import roll_toggles
from apocrypha_tui.features.rolls.menus.rolling import SETTLED_BY_CALL, next_roll, roll
from apocrypha_tui.features.rolls.views.set_up import can_hold_bonus, settled_row
from apocrypha_tui.frontends.seats.web.messages.to_page import (
    CardDialog,
    Chance,
    ChatDialog,
    DialogPlace,
    Odds,
    Review,
    RollDialog,
    Whisper,
)
from apocrypha_tui.frontends.seats.web.pages.dialogs import STALE, OpenDialog
from apocrypha_tui.frontends.seats.web.pages.list_parts import handout_of
from apocrypha_tui.frontends.seats.web.pages.seat_parts import touch_actions
from apocrypha_tui.ui.action_names import Common
from apocrypha_tui.ui.dialogs import Choice, Step
from apocrypha_tui.ui.phrases import percent, phrase
from apocrypha_tui.ui.views import Stepper

_LATEST_WHISPERS = 100


class OpenRoll(OpenDialog):
    """One row of the grid, with its scope or its move's words, and its odds."""

    stays = ends_with_roll = True

    def __init__(self, seat: SeatController, row: int, label: str) -> None:
        """The label is the one that was tapped, which may have left that row since."""
        self._seat, state = seat, seat.state
        rows = seat.plugin.views.grid(state, seat.who).rows
        if row >= len(rows) or rows[row].label != label:
            raise Refusal(STALE)
        if settled_row(state, seat.who) not in (None, row):
            raise Refusal(SETTLED_BY_CALL)
        seat.select_row(row)
        self.refresh()

    def refresh(self) -> None:
        seat, state, who = self._seat, self._seat.state, self._seat.who
        self._grid = seat.plugin.views.grid(state, who)
        self._row = self._grid.rows[self._grid.selected]
        self._next = seat.plugin.views.next_roll(state, who)
        self._stakes = state.call.stakes if state.call else ""
        why_not = seat.why_not(next_roll(seat))
        self._is_rolled = self._row.move is None or bool(self._row.move.using)
        self._toggles = roll_toggles(seat) if self._is_rolled else []
        if not self._is_rolled:
            self.choices = [Choice("do it", partial(roll, seat), why_not=why_not, closes=True)]
            return
        offered = {Common.ROLL: why_not, Common.REAL_DICE: why_not}
        if state.foes_in_play and not state.target_is_settled:
            offered[Common.TARGET] = ""
        if can_hold_bonus(state, who):
            offered[Common.ROLL_OPTIONS] = ""
        actions = {action.name: action for action in touch_actions(seat)}
        self.choices = [
            Choice(action.label, partial(action.run, seat), why_not=reason)
            for name, reason in offered.items()
            if (action := actions.get(name))
        ] + [Choice(each.name, each.switch, price=each.modifier) for each in self._toggles]

    def terms(self) -> object:
        return super().terms(), self._next.setup, self._stakes

    def layout(self, place: DialogPlace) -> RollDialog:
        coming, grid, row = self._next, self._grid, self._row
        setup = (phrase(each.value) if isinstance(each, Stepper) else each for each in coming.setup)
        lines = [] if row.move else [phrase(capital(row.about))]
        if grid.details_of_row:
            lines += grid.details
        if row.move:
            # Its terms follow its `when`, and are in the setup already.
            del lines[bool(row.move.when)]
        if self._is_rolled and not coming.odds:
            lines += (*coming.lines, coming.caption)
        return RollDialog(
            **place,
            kind="roll",
            title=row.label,
            # The first item says who rolls, and the next names any move.
            setup=[item for item in setup if item][2 if row.move else 1 :],
            stakes=self._stakes,
            lines=[line for line in lines if line],
            odds=_odds(coming.odds) if coming.odds else None,
            choices=self.choice_rows,
            is_rolled=self._is_rolled,
            toggles=[each.on for each in self._toggles],
        )


def _odds(odds: Sequence[tuple[Outcome, Fraction]]) -> Odds:
    """From the best outcome to the worst, without those that cannot come up."""
    chances = [
        Chance(outcome.label, outcome.tone, percent(chance), round(chance * 1000), outcome.success)
        for outcome, chance in odds
        if chance
    ]
    chances.sort(key=lambda each: get_args(Tone).index(each.tone))
    return Odds(percent(sum(chance for outcome, chance in odds if outcome.success)), chances)


class OpenCard(OpenDialog):
    """It follows the card as it is published, and closes if the card is hidden again."""

    def __init__(
        self, seat: SeatController, name: str, kind: str = "", choices: Sequence[Choice] = ()
    ) -> None:
        """A card in someone's gear is known by its name alone."""
        self._seat, self._name, self._kind, self.choices = seat, name, kind, choices

    def layout(self, place: DialogPlace) -> CardDialog:
        # Players cannot tell two cards of one name and kind apart, so they get both.
        named = (card for card in self._seat.cards() if card.name == self._name)
        cards = [handout_of(card) for card in named if self._kind in ("", card.kind)]
        if not cards:
            raise Refusal("That card is no longer revealed.")
        return CardDialog(
            **place, kind="card", title=self._name, cards=cards, choices=self.choice_rows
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

    def layout(self, place: DialogPlace) -> ChatDialog:
        return ChatDialog(**place, kind="chat", title="Whispers")

    def review(self) -> Review:
        latest = self._seat.whispers()[-_LATEST_WHISPERS:]
        return Review(whispers=tuple(Whisper(each.at, each.from_gm, each.text) for each in latest))
