"""The parts that are the same on every page at one table, worked out once for each change."""

from weakref import WeakKeyDictionary

from apocrypha_tui.application.seats.controller import SeatController
from apocrypha_tui.application.seats.shared import SharedBySeats
from apocrypha_tui.core import rolls
from apocrypha_tui.core.text import one_line
from apocrypha_tui.features.history.views.receipts import receipt_of
from apocrypha_tui.features.moves.rules.effects import TO_CHOOSE
from apocrypha_tui.features.rolls.views import banner
from apocrypha_tui.features.story.rules.statements import sentence
from apocrypha_tui.features.table.state import Table
from apocrypha_tui.features.table.views.view_state import ViewState
from apocrypha_tui.features.tracks.views import added_meters, meter
from apocrypha_tui.frontends.seats.web.messages.room import (
    Call,
    Die,
    Foe,
    FoeList,
    Group,
    Member,
    Outcome,
    Picture,
    Result,
    Roll,
    RoomParts,
)
from apocrypha_tui.frontends.seats.web.pages.story_parts import (
    conversation,
    picture_of,
    portraits_of,
)
from apocrypha_tui.ui.views import CharacterCard, DieFace, LastRoll

_LATEST: WeakKeyDictionary[SharedBySeats, tuple[Table, RoomParts]] = WeakKeyDictionary()


def room_parts(seat: SeatController) -> RoomParts:
    """Do not change what it returns: other pages are given the same."""
    table, latest = seat.table, _LATEST.get(seat.service)
    if latest is None or latest[0] is not table:
        latest = _LATEST[seat.service] = table, _parts(seat)
    return latest[1]


def _parts(seat: SeatController) -> RoomParts:
    view, state = seat.big_screen(), seat.state
    roll, table, pools = view.last_roll, state.table, state.tracks.of_table
    shared = [track for track in pools if track.added and track.scope == "party"]
    foes = [Foe(row.name, row.figures, row.meters) for row in view.foes.rows]
    portraits, shown = portraits_of(seat), seat.service.view.pictures().on_screens
    return {
        # The status is that of whichever seat asked first.
        "header": view.header._replace(status=""),
        "call": _call(state.table, view.call, view.call_progress),
        "order": "" if (order := seat.plugin.views.call(state)) == view.call else order,
        "paused": view.paused,
        "pools": tuple(meter(track, table) for track in pools if track not in shared),
        "party_meters": tuple(meter(track, table) for track in shared),
        "groups": [Group(group.name, added_meters(state, group)) for group in table.groups],
        "result": roll and result_of(state, roll, banner.latest_news(state.table)[0]),
        "party": dict(enumerate(_member(card, portraits.get(card.row.id)) for card in view.cards)),
        "allies": view.roster.allies,
        "foes": FoeList(view.foes.title, foes),
        "clocks": view.clocks,
        "picture": shown and picture_of(*shown),
        "talk": conversation(seat, portraits),
    }


def _call(table: Table, announcement: str, progress: str) -> Call:
    """A call's announcement ends with its stakes, which a page puts on a line of their own."""
    stakes = one_line(table.call.stakes) if table.call else ""
    words = announcement.removesuffix(f" — {stakes}")
    return Call(words, "" if words == announcement else stakes, progress)


def _member(card: CharacterCard, portrait: Picture | None) -> Member:
    row = card.row
    lines = [[*filter(None, line)] for line in card.lines]
    answered = row.answered and _outcome(row.answered)
    return Member(card.name, card.meters, lines, card.states, row.called, answered, portrait)


def _outcome(outcome: rolls.Outcome) -> Outcome:
    return Outcome(outcome.label, outcome.tone, outcome.success)


def _die(die: DieFace) -> Die:
    return Die(die.face, 0 if die.lowest < 0 else die.sides, die.name, die.tone, not die.counts)


def _roll(roll: LastRoll) -> Roll:
    return Roll(
        name=roll.name,
        dice=[*map(_die, roll.dice)],
        modifier=roll.modifier,
        total=roll.total,
        outcome=_outcome(roll.outcome),
        story=roll.outcome.story and sentence(roll.outcome.story),
        using=roll.using,
        target=roll.target,
        verdict=roll.verdict,
        method=roll.method,
        move=roll.move,
        text=roll.text,
        choices=roll.choices,
        chosen=roll.chosen,
    )


def result_of(state: ViewState, roll: LastRoll, changed_at: int) -> Result:
    entry = (
        next((e for e in state.latest_entries() if e.n <= changed_at), None) if changed_at else None
    )
    if entry is None or entry.n != changed_at:
        return Result(_roll(roll))
    receipt = receipt_of(state.game, entry, undone=False, for_gm=False)
    # The roll has these already, and who sent it, which is a player's last line.
    repeated = f"with {roll.using}", one_line(roll.text)
    details = receipt.details[:-1] if entry.author else receipt.details
    details = tuple(
        d for d in details if d.text not in repeated and not d.text.startswith(TO_CHOOSE)
    )
    return Result(_roll(roll), entry.at, details)
