"""The TV page's side of the table: what the whole room may see. It can do nothing."""

from collections.abc import Callable

from apocrypha_tui.application.seats.controller import SeatController
from apocrypha_tui.core.model import Json
from apocrypha_tui.frontends.seats.web.card_parts import handout_parts
from apocrypha_tui.frontends.seats.web.log_parts import log_parts
from apocrypha_tui.frontends.seats.web.room import room_parts
from apocrypha_tui.frontends.seats.web.sent_parts import SentParts

_LOG_LENGTH = 8


class Tv:
    def __init__(self, controller: SeatController, changed: Callable[[], None]) -> None:
        """`changed` is called whenever `updates` may have something to send."""
        self._seat, self._sent = controller, SentParts()
        self._unsubscribe = controller.events.subscribe(lambda _: changed())

    def receive(self, message: object) -> None:
        """A TV only watches, so whatever it sends is passed over."""

    def updates(self) -> list[Json]:
        seat = self._seat
        parts = room_parts(seat) | log_parts(seat, _LOG_LENGTH) | handout_parts(seat)
        parts = self._sent.changes(parts)
        return [{"type": "update", "parts": parts}] if parts else []

    def reconnected(self) -> None:
        self._sent.forget()

    def close(self) -> None:
        self._unsubscribe()
        self._unsubscribe = lambda: None
