"""The parts that are the same on every page at one table, worked out once for each change."""

from weakref import WeakKeyDictionary

from apocrypha_tui.application.seats.controller import SeatController, SeatService
from apocrypha_tui.core.model import Json
from apocrypha_tui.core.text import one_line
from apocrypha_tui.features.history.views.receipts import receipt_of
from apocrypha_tui.features.rolls.views import banner
from apocrypha_tui.features.table.state import Table
from apocrypha_tui.features.table.views.view_state import ViewState
from apocrypha_tui.frontends.seats.web.sent_parts import listed
from apocrypha_tui.frontends.seats.web.view_json import (
    ally_json,
    character_json,
    filled,
    foes_json,
    meter_json,
    phrase_json,
    roll_json,
)
from apocrypha_tui.ui.views import LastRoll

_LATEST: WeakKeyDictionary[SeatService, tuple[Table, Json]] = WeakKeyDictionary()


def room_parts(seat: SeatController) -> Json:
    """Do not change what it returns: other pages are given the same."""
    table, latest = seat.table, _LATEST.get(seat.service)
    if latest is None or latest[0] is not table:
        latest = _LATEST[seat.service] = table, _parts(seat)
    return latest[1]


def _parts(seat: SeatController) -> Json:
    view, state = seat.big_screen(), seat.state
    header, roll = view.header, view.last_roll
    return {
        "header": filled(
            campaign=header.campaign,
            session=header.session,
            ended=header.ended,
            act=header.act,
            act_question=header.act_question,
            scene=header.scene,
            scene_question=header.scene_question,
        ),
        "call": _call_json(state.table, view.call, view.call_progress),
        "order": "" if (order := seat.plugin.views.call(state)) == view.call else order,
        "paused": view.paused,
        "pool": next(map(meter_json, view.pools), None),
        "roll": roll and result_json(state, roll, banner.latest_news(state.table)[0]),
        "allies": [*map(ally_json, view.roster.allies)],
        "foes": foes_json(view.foes),
        "clocks": [filled(name=c.name, value=c.filled, most=c.segments) for c in view.clocks],
        **listed("party", dict(enumerate(map(character_json, view.cards)))),
    }


def _call_json(table: Table, announcement: str, progress: str) -> Json:
    """A call's announcement ends with its stakes, which a page puts on a line of their own."""
    stakes = one_line(table.call.stakes) if table.call else ""
    words = announcement.removesuffix(f" — {stakes}")
    return filled(words=words, stakes=words != announcement and stakes, progress=progress)


def result_json(state: ViewState, roll: LastRoll, changed_at: int) -> Json:
    """A roll, with the time and the consequences of the entry that threw or last amended it."""
    entry = (
        next((e for e in state.latest_entries() if e.n <= changed_at), None) if changed_at else None
    )
    if entry is None or entry.n != changed_at:
        return roll_json(roll)
    receipt = receipt_of(state.game, entry, undone=False, for_gm=False)
    # The roll says already what it was made with, and who sent it: a player's last line.
    details = receipt.details[:-1] if entry.author else receipt.details
    details = tuple(detail for detail in details if detail.text != f"with {roll.using}")
    return roll_json(roll) | filled(at=entry.at.isoformat(), details=phrase_json(details))
