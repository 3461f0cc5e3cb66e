"""The TV page's side of the table: what the whole room may see. It can do nothing."""

from collections.abc import Callable

from apocrypha_tui.application.seats.controller import SeatController
from apocrypha_tui.frontends.seats.web.messages.sending import Updates
from apocrypha_tui.frontends.seats.web.messages.to_page import Update
from apocrypha_tui.frontends.seats.web.pages.list_parts import handout_of, log_parts
from apocrypha_tui.frontends.seats.web.pages.room_parts import room_parts

_LOG_LENGTH = 8


class Tv:
    def __init__(self, controller: SeatController, changed: Callable[[], None]) -> None:
        """`changed` is called whenever `update` may have something to send."""
        self._seat, self._updates = controller, Updates()
        self._unsubscribe = controller.events.subscribe(lambda _: changed())

    def receive(self, message: object) -> None:
        """A TV only watches, so whatever it sends is passed over."""

    def update(self) -> Update | None:
        seat = self._seat
        log, card = log_parts(seat, "", _LOG_LENGTH)["log"], seat.service.view.handout()
        handout = card and handout_of(card)
        return self._updates.next({**room_parts(seat), "log": log, "handout": handout})

    def reconnected(self) -> None:
        self._updates.start_again()

    def close(self) -> None:
        self._unsubscribe()
        self._unsubscribe = lambda: None
