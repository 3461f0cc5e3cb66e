"""The Seats screen's title and its list of seats."""

from collections.abc import Sequence
from typing import NamedTuple

from apocrypha_tui.frontends.seats.admission.places import Place, character_of
from apocrypha_tui.frontends.tui.drawing import rule, window
from apocrypha_tui.frontends.tui.rows import (
    Row,
    Run,
    badge,
    banded,
    clickable,
    fit,
    spread,
    text,
    width_of,
)
from apocrypha_tui.frontends.tui.widgets.rows_widget import ViewWidget

# A list this wide has room to say where each player connects from.
_WIDE = 60


class TitleView(NamedTuple):
    shows_phones: bool
    phones: str
    ssh: str
    """Who can reach each server, or that it is off."""
    status: str


class SeatsTitle(ViewWidget[TitleView]):
    """A click's target is "phones" or "ssh"."""

    def draw(self, view: TitleView, width: int, height: int) -> Sequence[Row]:
        left = (
            Run(" Seats   ", "title"),
            *clickable(_tab("w", "Phones", view.phones, view.shows_phones), "phones"),
            Run(" "),
            *clickable(_tab("h", "SSH", view.ssh, not view.shows_phones), "ssh"),
        )
        return [banded(spread(left, text(f" {view.status} ", "dim"), width), "bar")]


def _tab(key: str, name: str, reach: str, shown: bool) -> Row:
    row = (Run(f" {key} ", "title"), Run(f"{name}: {reach} ", "dim"))
    return badge(row, "title") if shown else row


class Presence(NamedTuple):
    """One connection."""

    device: str
    peer: str
    lagging: bool


class SeatRow(NamedTuple):
    place: Place
    name: str
    code: str
    here: tuple[Presence, ...]
    away: str
    """The latest device that can come back to it without a code."""


class SeatListView(NamedTuple):
    seats: tuple[SeatRow, ...]
    cursor: int
    rolling_locked: bool


class SeatList(ViewWidget[SeatListView]):
    """Each seat's code, and who is connected. A click's target is the place in the list."""

    def draw(self, view: SeatListView, width: int, height: int) -> Sequence[Row]:
        shown = window(len(view.seats), view.cursor, height - 1)
        hidden = len(view.seats) - len(shown)
        caption = text(f"↑↓ {hidden} more" if hidden else "↑↓ choose", "dim")
        if view.rolling_locked:
            caption = text("rolling is locked", "bad")
        rows = [rule(text("Codes", "title"), caption, width)]
        name_width = min(max(width_of(text(seat.name)) for seat in view.seats) + 2, width // 3)
        wide = width >= _WIDE
        for place in shown:
            seat, chosen = view.seats[place], place == view.cursor
            row = (
                Run("▸ " if chosen else "  ", "title"),
                *fit(text(seat.name, bold=True), name_width),
                Run(f" {seat.code}{'   ' if wide else ' '}", "title"),
                *_presence(seat, wide),
            )
            rows.append(
                clickable(banded(fit(row, width), "selection" if chosen else "none"), place)
            )
        return rows


def _presence(seat: SeatRow, wide: bool) -> Row:
    shared = character_of(seat.place) is None
    if not seat.here:
        away = seat.away and not shared
        return text(f"○ {seat.away}, away", "mixed") if away else text("○ free", "dim")
    count = f"{len(seat.here)} " if shared else ""
    devices = ", ".join(dict.fromkeys(each.device for each in seat.here))
    lagging = text(", lagging", "mixed") if any(each.lagging for each in seat.here) else ()
    if not wide:
        return (Run(f"● {count}{devices}", "good", bold=True), *lagging)
    where = f" from {', '.join(dict.fromkeys(each.peer for each in seat.here))}"
    return (Run(f"● {count}{devices} connected", "good", bold=True), Run(where, "dim"), *lagging)
