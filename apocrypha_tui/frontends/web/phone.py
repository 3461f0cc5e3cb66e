"""One phone at one seat: its messages become that seat's actions, and its views become updates.

A `Phone` outlives its connection, so a dialog stays open while the phone sleeps.
"""

import secrets
from collections import deque
from collections.abc import Callable

from pydantic import ValidationError

from apocrypha_tui.application.action_names import Common
from apocrypha_tui.application.dialogs import Copy
from apocrypha_tui.application.events import Event, Notice
from apocrypha_tui.application.seat_controller import SeatController
from apocrypha_tui.engine.model import Json
from apocrypha_tui.engine.refusal import Refusal, does_not_fit
from apocrypha_tui.frontends.web import messages
from apocrypha_tui.frontends.web.dialog_stack import DialogStack
from apocrypha_tui.frontends.web.log_parts import log_parts
from apocrypha_tui.frontends.web.own_parts import own_parts, touch_actions
from apocrypha_tui.frontends.web.room import room_parts
from apocrypha_tui.frontends.web.sent_parts import SentParts
from apocrypha_tui.frontends.web.view_json import filled

LOG_LENGTH = 20
_ROLLS = (Common.ROLL, Common.REAL_DICE)


class Phone:
    def __init__(self, controller: SeatController, changed: Callable[[], None]) -> None:
        """`changed` is called whenever `updates` may have something to send."""
        self._seat, self._changed = controller, changed
        self._dialogs = DialogStack(controller.send_line, self._copy)
        self._sent = SentParts()
        self._ticket = secrets.token_hex(6)
        self._number = 0
        self._log_length = LOG_LENGTH
        self._notices: deque[Json] = deque(maxlen=3)
        self._once: Json = {}
        self._unsubscribe = controller.events.subscribe(self._heard)

    def receive(self, message: object) -> None:
        try:
            parsed = messages.MESSAGE.validate_python(message)
        except ValidationError:
            self._say(Notice("The table did not understand that. Reload this page.", "bad"))
            return
        try:
            self._carry_out(parsed)
        except ValidationError as error:
            self._say(Notice(does_not_fit(error).brief, "bad"))
        except Refusal as refusal:
            self._say(Notice(refusal.brief, "bad"))

    def updates(self) -> list[Json]:
        seat = self._seat
        parts = room_parts(seat) | own_parts(seat) | log_parts(seat, self._log_length)
        parts |= self._dialogs.parts() | {"ticket": self._ticket}
        update = filled(parts=self._sent.changes(parts), notices=[*self._notices], **self._once)
        self._notices.clear()
        self._once = {}
        self._number += 1
        return [{"type": "update", "number": self._number, **update}] if update else []

    def reconnected(self) -> None:
        self._sent.forget()

    def close(self) -> None:
        self._unsubscribe()
        self._unsubscribe = lambda: None

    def _heard(self, event: Event) -> None:
        if isinstance(event, Notice):
            self._say(event)
        self._changed()

    def _say(self, notice: Notice) -> None:
        self._notices.append({"text": notice.text, "tone": notice.tone})

    def _copy(self, step: Copy) -> None:
        self._once["copy"] = {"text": step.text, "what": step.what}

    def _carry_out(self, message: messages.Message) -> None:
        if isinstance(message, messages.Tap):
            if message.ticket != self._ticket:
                return
            self._ticket = secrets.token_hex(6)
            self._seat.mark_seen()
        if isinstance(message, messages.Act):
            for action in touch_actions(self._seat):
                if action.name == message.action:
                    self._dialogs.follow(action.run(self._seat), (message.action,))
        elif isinstance(message, messages.Choose):
            self._dialogs.choose(message.dialog, message.choice)
        elif isinstance(message, messages.Submit):
            self._dialogs.submit(message.dialog, message.values)
