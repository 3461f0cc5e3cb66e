"""The end of the log, or what a search of it finds, as parts of a page."""

from apocrypha_tui.application.seats.controller import SeatController
from apocrypha_tui.core.model import Json
from apocrypha_tui.core.text import one_line
from apocrypha_tui.frontends.seats.web.sent_parts import listed
from apocrypha_tui.frontends.seats.web.view_json import receipt_json


def log_parts(seat: SeatController, length: int) -> Json:
    receipts = seat.receipts()
    places = range(max(len(receipts) - length, 0), len(receipts))
    entries = listed("log", {place: receipt_json(receipts[place]) for place in places})
    return entries | {"more_log": places.start > 0}


def found_parts(seat: SeatController, words: str, length: int) -> Json:
    """Newest first, from every session. Nothing, if there is nothing to search for."""
    if not (words := one_line(words).strip()):
        return {}
    hits = seat.search_log(words, length + 1)
    found = [receipt_json(receipt) | {"session": session} for session, receipt in hits[:length]]
    searching = len(hits) <= length and seat.service.history.busy
    return {"found": found, "more_log": len(hits) > length, "searching": searching}
