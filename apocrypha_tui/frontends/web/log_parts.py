"""The end of the log, as parts of a page."""

from apocrypha_tui.application.seat_controller import SeatController
from apocrypha_tui.engine.model import Json
from apocrypha_tui.frontends.web.sent_parts import listed
from apocrypha_tui.frontends.web.view_json import receipt_json


def log_parts(seat: SeatController, length: int) -> Json:
    receipts = seat.receipts()
    places = range(max(len(receipts) - length, 0), len(receipts))
    return listed("log", {place: receipt_json(receipts[place]) for place in places})
