"""The parts of the Seats screen."""

from collections.abc import Sequence
from typing import NamedTuple

from textual.geometry import Size

from apocrypha_tui.application.action_names import Common
from apocrypha_tui.engine.context import Seat
from apocrypha_tui.frontends.ssh.address import Address, is_private, join_line
from apocrypha_tui.frontends.ssh.codes import SPECTATOR
from apocrypha_tui.frontends.tui.drawing import rule, window
from apocrypha_tui.frontends.tui.rows import (
    Row,
    Run,
    banded,
    clickable,
    fit,
    spread,
    text,
    width_of,
    wrap,
)
from apocrypha_tui.frontends.tui.widgets.rows_widget import ViewWidget

# The title, the footer, and the list's heading and three of its seats.
_OTHER_ROWS = 6
_OTHER_HOSTS = 3


class SeatsTitle(ViewWidget[str]):
    """Its view is the server's status."""

    def draw(self, view: str, width: int, height: int) -> Sequence[Row]:
        return [banded(spread(text(" Seats", "title"), text(f" {view} ", "dim"), width), "bar")]


class JoinView(NamedTuple):
    address: Address
    hosts: Sequence[str]
    """The addresses that players can type, with the likeliest first."""
    fingerprint: str


class JoinSteps(ViewWidget[JoinView]):
    """What players do to join, and who can reach the server."""

    def show(self, view: JoinView | None) -> None:
        if view != self.view:
            super().show(view)
            self.refresh(layout=True)

    def get_content_height(self, container: Size, viewport: Size, width: int) -> int:
        return len(self.build_rows(width, container.height))

    def draw(self, view: JoinView, width: int, height: int) -> Sequence[Row]:
        host, *others = view.hosts
        line = [Run(join_line(host, view.address.port), "title")]
        if others:
            line.append(Run(f"  (or @{', @'.join(others[:_OTHER_HOSTS])})", "dim"))
        steps = [
            (Run("1  Players type   ", "dim"), *line),
            (Run("2  Say yes to     ", "dim"), Run(view.fingerprint)),
            (Run("3  As password    ", "dim"), Run("the code of their character, below")),
        ]
        rows: list[Row] = [(), *(row for step in steps for row in wrap(step, width, 3)), ()]
        rows += wrap(_reach(view.address), width)
        if key := self.app.keymap.key(Common.CALL):
            about = " at the table declares what players roll against."
            rows += wrap((Run(key, "title"), Run(about, "dim")), width)
        rows.append(())
        if len(rows) + _OTHER_ROWS > self.app.size.height:
            return [row for row in rows if row]
        return rows


def _reach(address: Address) -> Row:
    if is_private(address):
        now, change = Run("Only this machine can connect. ", "mixed"), " opens it to the room."
    else:
        now, change = Run(f"Open to the network, on {address}. ", "good"), " changes that."
    return (now, Run("o", "title"), Run(change))


class SeatRow(NamedTuple):
    seat: Seat
    name: str
    code: str
    peers: tuple[str, ...]
    """The address of each connection."""
    lagging: bool


class SeatListView(NamedTuple):
    seats: tuple[SeatRow, ...]
    cursor: int
    rolling_locked: bool


class SeatList(ViewWidget[SeatListView]):
    """Each seat's code, and who is connected. A click's target is the place in the list."""

    def draw(self, view: SeatListView, width: int, height: int) -> Sequence[Row]:
        locked = text("rolling is locked", "bad") if view.rolling_locked else ()
        rows = [rule(text("Codes", "title"), locked, width)]
        name_width = min(max(width_of(text(seat.name)) for seat in view.seats) + 2, width // 3)
        for place in window(len(view.seats), view.cursor, height - 1):
            seat, chosen = view.seats[place], place == view.cursor
            row = (
                Run("▸ " if chosen else "  ", "title"),
                *fit(text(seat.name, bold=True), name_width),
                Run(f" {seat.code}   ", "title"),
                *_presence(seat),
            )
            rows.append(
                clickable(banded(fit(row, width), "selection" if chosen else "none"), place)
            )
        return rows


def _presence(seat: SeatRow) -> Row:
    if not seat.peers:
        return text("○ free", "dim")
    count = f"{len(seat.peers)} " if seat.seat == SPECTATOR else ""
    where = f" from {', '.join(dict.fromkeys(seat.peers))}"
    if seat.lagging:
        where += ", lagging"
    return (Run(f"● {count}connected", "good", bold=True), Run(where, "dim"))
