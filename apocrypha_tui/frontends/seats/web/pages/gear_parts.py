"""The Gear tab: who holds what, and whose row a tap is on."""

from collections.abc import Sequence
from typing import NamedTuple
from weakref import WeakKeyDictionary

from apocrypha_tui.application.seats.controller import SeatController
from apocrypha_tui.application.seats.shared import SharedBySeats
from apocrypha_tui.core.holders import Holder, Owner
from apocrypha_tui.core.refusal import Refusal
from apocrypha_tui.core.text import one_line, shorten
from apocrypha_tui.features.gear.views import gear_rows
from apocrypha_tui.features.party.state import Group
from apocrypha_tui.features.table.state import Table
from apocrypha_tui.features.table.views.view_state import ViewState
from apocrypha_tui.features.tracks.state import Track
from apocrypha_tui.features.tracks.views import meter
from apocrypha_tui.frontends.seats.web.messages import from_page, to_page
from apocrypha_tui.frontends.seats.web.pages.dialogs import STALE
from apocrypha_tui.frontends.seats.web.pages.list_parts import html_of

_LONGEST_ABOUT = 120


class Listed(NamedTuple):
    owner: Owner
    tracks: Sequence[Track]
    holder: to_page.Holder
    gear: to_page.Gear


_LATEST: WeakKeyDictionary[SharedBySeats, tuple[Table, list[Listed]]] = WeakKeyDictionary()


def gear_parts(seat: SeatController) -> to_page.GearParts:
    listed, own = _listed(seat), Owner(character=seat.seat.character)
    places = (place for place, each in enumerate(listed) if each.owner == own)
    return {
        "holders": [each.holder for each in listed],
        "gear": [each.gear for each in listed],
        "own_holder": next(places, None) if seat.playing else None,
    }


def tapped_owner(seat: SeatController, tap: from_page.OnHolding) -> Owner:
    return _tapped(seat, tap).owner


def tapped_track(seat: SeatController, tap: from_page.OnHolding) -> tuple[Owner, str]:
    """Its owner and its id."""
    listed = _tapped(seat, tap)
    for track in listed.tracks:
        if (track.label or track.name) == tap.name:
            return listed.owner, track.id
    raise Refusal(STALE)


def _tapped(seat: SeatController, tap: from_page.OnHolding) -> Listed:
    """Someone else may have taken that place in the list since the page was drawn."""
    found = _listed(seat)[tap.holder : tap.holder + 1]
    if not found or found[0].holder.name != tap.whose:
        raise Refusal(STALE)
    return found[0]


def _listed(seat: SeatController) -> list[Listed]:
    """It is the same for every phone, so it is worked out once for each change."""
    table, latest = seat.table, _LATEST.get(seat.service)
    if latest is None or latest[0] is not table:
        latest = _LATEST[seat.service] = table, _everyone(seat.state)
    return latest[1]


def _everyone(state: ViewState) -> list[Listed]:
    """Empty at a table where nobody has an added track or an item, and there is no group."""
    table = state.table
    party = _list(state, "party", Owner(), "The party", table)
    groups = [_list(state, "group", Owner(group=g.id), g.name, g) for g in table.groups]
    allies = [_list(state, "ally", Owner(ally=a.card), a.name, a) for a in table.allies]
    characters = [_list(state, "character", Owner(character=c.id), c.name, c) for c in state.party]
    shared = [*filter(_has_any, [party]), *groups, *filter(_has_any, allies)]
    return [*shared, *characters] if shared or any(map(_has_any, characters)) else []


def _has_any(listed: Listed) -> bool:
    return bool(listed.tracks or listed.gear.items)


def _list(
    state: ViewState, kind: to_page.HolderKind, owner: Owner, name: str, holder: Holder
) -> Listed:
    tracks = [track for track in state.tracks.of(holder) if track.added and track.scope != "gm"]
    # A character's meters are sent with the character.
    meters = () if kind == "character" else tuple(meter(track, holder) for track in tracks)
    items = tuple(
        row._replace(about=shorten(one_line(row.about), _LONGEST_ABOUT)) if row.about else row
        for row in gear_rows(state, holder)
    )
    notes = html_of(holder.notes) if isinstance(holder, Group) and holder.notes else ""
    return Listed(owner, tracks, to_page.Holder(kind, name, meters), to_page.Gear(items, notes))
