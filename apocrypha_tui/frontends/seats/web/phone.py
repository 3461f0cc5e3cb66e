"""One phone at one seat: its messages become that seat's actions, and its views become updates.

A `Phone` outlives its connection, so a dialog stays open while the phone sleeps.
"""

import secrets
from collections import deque
from collections.abc import Callable, Sequence
from typing import assert_never

from pydantic import ValidationError

from apocrypha_tui.application.seats.controller import SeatController
from apocrypha_tui.core.model import Json
from apocrypha_tui.core.refusal import Refusal, does_not_fit
from apocrypha_tui.core.text import shorten
from apocrypha_tui.frontends.seats.web import messages
from apocrypha_tui.frontends.seats.web.card_parts import OpenCard, card_parts
from apocrypha_tui.frontends.seats.web.dialog_stack import DialogStack
from apocrypha_tui.frontends.seats.web.log_parts import found_parts, log_parts
from apocrypha_tui.frontends.seats.web.open_dialogs import STALE
from apocrypha_tui.frontends.seats.web.own_parts import own_parts, own_roll, touch_actions
from apocrypha_tui.frontends.seats.web.room import room_parts
from apocrypha_tui.frontends.seats.web.seat_dialogs import OpenChat, OpenRoll
from apocrypha_tui.frontends.seats.web.sent_parts import SentParts
from apocrypha_tui.frontends.seats.web.view_json import filled, throw_json
from apocrypha_tui.ui.action_names import Common
from apocrypha_tui.ui.dialogs import Copy
from apocrypha_tui.ui.events import Event, Notice
from apocrypha_tui.ui.phrases import joined, plain_text

NOT_UNDERSTOOD = "The table did not understand that. Reload this page."
_NOT_NOW = "This seat cannot do that now."
_LONGEST_CONFIRMATION = 160


def _seat_name(seat: SeatController) -> str:
    """What the page keeps a draft under. An id alone will not do: undo can pass it to another."""
    own = (f"{who.id} {who.name}" for who in seat.state.characters if who.id == seat.seat.character)
    return next(own, "newcomer" if seat.is_newcomer else "spectator")


class Phone:
    def __init__(self, controller: SeatController, changed: Callable[[], None]) -> None:
        """`changed` is called whenever `updates` may have something to send."""
        self._seat, self._changed = controller, changed
        self._dialogs = DialogStack(controller, self._copy)
        self._sent = SentParts()
        self._ticket = secrets.token_hex(6)
        self._number = 0
        """That of the last update."""
        self._behind = True
        """The table may have changed since the last update."""
        self._rolled = 0
        """How many rolls this phone has made or amended. The page shows the result of each."""
        self._log, self._cards = messages.ReadLog(do="log"), messages.ReadCards(do="cards")
        self._character = controller.seat.character
        self._notices: deque[Json] = deque(maxlen=3)
        self._copied: Json | None = None
        self._unsubscribe = controller.events.subscribe(self._heard)

    def receive(self, message: object) -> None:
        try:
            parsed = messages.MESSAGE.validate_python(message)
        except ValidationError:
            # It may have been a tap, and the page waits for a new ticket after each of those.
            self._ticket = secrets.token_hex(6)
            self._say(Notice(NOT_UNDERSTOOD, "bad"))
            return
        try:
            self._carry_out(parsed)
        except ValidationError as error:
            self._say(Notice(does_not_fit(error).brief, "bad"))
        except Refusal as refusal:
            self._say(Notice(refusal.brief, "bad"))

    def updates(self) -> list[Json]:
        seat, log, cards = self._seat, self._log, self._cards
        if self._character != seat.seat.character:
            # A newcomer has been approved, and what they had open was for making a character.
            self._character = seat.seat.character
            self._dialogs.clear()
        parts = self._dialog_parts() | room_parts(seat) | own_parts(seat)
        parts |= found_parts(seat, log.words, log.length) or log_parts(seat, log.length)
        parts |= card_parts(seat, cards.words, cards.length)
        thrown = seat.thrown and throw_json(seat.thrown)
        parts["seat"] = _seat_name(seat)
        parts |= {"ticket": self._ticket, "rolled": self._rolled, "thrown": thrown}
        update = filled(
            parts=self._sent.changes(parts), notices=[*self._notices], copy=self._copied
        )
        self._notices.clear()
        self._copied, self._behind = None, False
        if not update:
            return []
        self._number += 1
        return [{"type": "update", "number": self._number, **update}]

    def reconnected(self) -> None:
        """What was announced while the phone was away is old news: the parts say how it stands."""
        self._sent.forget()
        self._notices.clear()

    def close(self) -> None:
        self._unsubscribe()
        self._unsubscribe = lambda: None

    def _dialog_parts(self) -> Json:
        while True:
            try:
                return self._dialogs.parts()
            except Refusal as refusal:
                self._say(Notice(refusal.brief, "mixed"))

    def _heard(self, event: Event) -> None:
        if isinstance(event, Notice):
            self._say(event)
        self._behind = True
        self._changed()

    def _say(self, notice: Notice) -> None:
        covered = notice.only_if_covered and notice.remedy is None
        about = notice.remedy and notice.remedy.action.value
        said = filled(text=notice.text, tone=notice.tone, if_covered=covered, about=about)
        self._notices.append(said)

    def _copy(self, step: Copy) -> None:
        self._copied = {"text": step.text, "what": step.what}

    def _carry_out(self, message: messages.Message) -> None:
        match message:
            case messages.Fill():
                self._dialogs.fill(message.dialog, message.values)
            case messages.Close():
                self._dialogs.close(message.dialog)
            case messages.ReadLog():
                self._log = message
            case messages.ReadCards():
                self._cards = message
            case _ if message.ticket == self._ticket:
                self._ticket = secrets.token_hex(6)
                self._tapped(message)

    def _tapped(self, tap: messages.AnyTap) -> None:
        seat = self._seat
        if tap.seen == self._number and not self._behind:
            seat.mark_seen()
        roll, thrown, logged = own_roll(seat.state), seat.thrown, len(seat.receipts())
        paused = seat.table.paused
        match tap:
            case messages.Act():
                self._act(tap.action)
            case messages.Choose():
                self._dialogs.choose(tap.dialog, tap.choice)
            case messages.Submit():
                self._dialogs.submit(tap.dialog, tap.values)
            case messages.Select():
                self._dialogs.open(OpenRoll(seat, tap.row, tap.label))
            case messages.ReadCard():
                self._dialogs.open(OpenCard(seat, tap.name, tap.kind))
            case messages.Reopen():
                self._reopen(tap.path)
            case _:
                assert_never(tap)
        after = own_roll(seat.state)
        if (after != roll and after.roll) or (seat.thrown and seat.thrown is not thrown):
            self._rolled += 1
            self._dialogs.drop_rolls()
        # Whoever asks for a pause sees just what the others see, in case a neighbour is looking.
        elif len(seat.receipts()) > logged and seat.table.paused == paused and not self._notices:
            self._confirm()

    def _confirm(self) -> None:
        """A terminal has the log in view. A phone is told what its tap has written there."""
        receipt = self._seat.receipts()[-1]
        # The last detail says who sent it.
        words = joined([receipt.headline, *((detail,) for detail in receipt.details[:-1])])
        said = f"{plain_text(words)}: {receipt.text}" if receipt.text else plain_text(words)
        self._say(Notice(shorten(said, _LONGEST_CONFIRMATION), "good"))

    def _act(self, name: str) -> None:
        seat = self._seat
        action = next((each for each in touch_actions(seat) if each.name == name), None)
        if action is None:
            raise Refusal(_NOT_NOW)
        if name == Common.WHISPER:
            self._dialogs.open(OpenChat(seat), (name,))
        else:
            self._dialogs.run(lambda: action.run(seat), (name,))

    def _reopen(self, path: Sequence[str]) -> None:
        self._dialogs.clear()
        self._act(path[0])
        for label in path[1:]:
            top = self._dialogs.top
            labels = [choice.label for choice in top.choices] if top else []
            if top is None or label not in labels:
                raise Refusal(STALE)
            self._dialogs.choose(top.id, labels.index(label))
