"""The Seats screen's title, its list of seats, and the steps by which players join."""

from collections.abc import Sequence
from typing import NamedTuple

from apocrypha_tui.frontends.seats.admission.address import (
    EVERYWHERE,
    LOOPBACK,
    Address,
    is_private,
    join_line,
)
from apocrypha_tui.frontends.seats.admission.places import (
    NEWCOMER,
    SPECTATOR,
    TV,
    Place,
    character_of,
)
from apocrypha_tui.frontends.seats.hosting.hosting import Invitation
from apocrypha_tui.frontends.tui.drawing.figures import rule, window
from apocrypha_tui.frontends.tui.drawing.rows import (
    Row,
    Run,
    badge,
    banded,
    clickable,
    fit,
    shortened,
    spread,
    text,
    width_of,
    wrap,
)
from apocrypha_tui.frontends.tui.widgets.reading import FullHeightView
from apocrypha_tui.frontends.tui.widgets.rows_widget import ViewWidget
from apocrypha_tui.ui.action_names import Common

# A list this wide has room to say where each player connects from.
_WIDE = 60

# The title, the footer, and the list's heading and three of its seats.
_OTHER_ROWS = 6

_OTHER_HOSTS = 3

_PURPOSES: dict[Place, str] = {
    NEWCOMER: "Scan to make a character",
    SPECTATOR: "Scan to watch",
    TV: "Scan for the big screen",
}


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


class Reach(NamedTuple):
    """Who can connect to a server."""

    address: Address
    room_host: str
    """This machine's likeliest address on the room's network, or loopback if it is on none."""
    public_url: str = ""


class SshSteps(NamedTuple):
    reach: Reach
    hosts: Sequence[str]
    """The addresses that players can type, with the likeliest first."""
    fingerprint: str


class PhoneSteps(NamedTuple):
    reach: Reach
    urls: Sequence[str]
    invitation: Invitation
    size_needed: tuple[int, int] | None
    """That of a screen with room for the QR code, if this one has none."""


class JoinSteps(FullHeightView[SshSteps | PhoneSteps]):
    def draw(self, view: SshSteps | PhoneSteps, width: int, height: int) -> Sequence[Row]:
        steps = _by_ssh(view, width) if isinstance(view, SshSteps) else _by_phone(view, width)
        rows: list[Row] = [(), *steps, (), *wrap(_reach(view.reach), width)]
        if isinstance(view, SshSteps):
            rows += wrap((Run("w", "title"), Run(" seats phones, by QR code.", "dim")), width)
        if key := self.app.keymap.key(Common.CALL):
            about = " at the table declares what players roll against."
            rows += wrap((Run(key, "title"), Run(about, "dim")), width)
        rows.append(())
        if len(rows) + _OTHER_ROWS > self.app.size.height:
            return [row for row in rows if row]
        return rows


def _by_ssh(view: SshSteps, width: int) -> list[Row]:
    host, *others = view.hosts
    line = [Run(join_line(host, view.reach.address.port), "title")]
    if others:
        line.append(Run(f"  (or @{', @'.join(others[:_OTHER_HOSTS])})", "dim"))
    steps = [
        (Run("1  Players type   ", "dim"), *line),
        (Run("2  Say yes to     ", "dim"), Run(view.fingerprint)),
        (Run("3  As password    ", "dim"), Run("the code of their character, below")),
    ]
    return [row for step in steps for row in wrap(step, width, 3)]


def _by_phone(view: PhoneSteps, width: int) -> list[Row]:
    place, name, code, link = view.invitation
    heading = text(_PURPOSES.get(place, f"Scan to play {name}"), bold=True)
    if view.size_needed:
        heading = text("The QR code needs a screen of {}x{}.".format(*view.size_needed), "mixed")
    page = link.partition("#")[0].removeprefix("http://").rstrip("/")
    lines = [
        (Run(link),),
        (Run("Or go to  ", "dim"), Run(page, "title")),
        (Run("and type  ", "dim"), Run(code, "title")),
    ]
    if others := [url.removeprefix("http://") for url in view.urls[1 : 1 + _OTHER_HOSTS]]:
        lines.append((Run(f"Also at   {', '.join(others)}", "dim"),))
    return [shortened(heading, width), *(row for line in lines for row in wrap(line, width, 10))]


def _reach(reach: Reach) -> Row:
    address, room_host, public_url = reach
    if not is_private(address):
        if address.host == EVERYWHERE and room_host == LOOPBACK:
            return text("This machine is on no network: join the room's Wi-Fi.", "bad")
        now, change = Run(f"Open to the network, on {address}. ", "good"), " closes it."
    elif public_url:
        return (Run("Open to whoever has a link. ", "good"), Run("t", "title"), Run(" changes it."))
    else:
        now = Run("Only this machine can connect. ", "mixed")
        change = f" opens it to the room{'' if room_host == LOOPBACK else f', at {room_host}'}."
    return (now, Run("r", "title"), Run(change))
