"""Starting to seat players. The command line gives `host_seats` to the GM's app."""

from pathlib import Path

from apocrypha_tui.application.gm_controller import GmController
from apocrypha_tui.engine.refusal import Refusal
from apocrypha_tui.frontends.ssh.address import Address, parse_address
from apocrypha_tui.frontends.ssh.seats_screen import SeatsScreen
from apocrypha_tui.frontends.ssh.server import SeatServer
from apocrypha_tui.frontends.tui.gm_app import GmApp


def host_seats(app: GmApp, gm: GmController, address: str | None) -> None:
    """Show the Seats screen. First listen on `[ADDRESS:]PORT`, unless a server is running."""
    if not isinstance(gm.hosting, SeatServer):
        gm.hosting = _start_server(gm, address or "", app.launcher.library.data_dir)
    app.push_screen(SeatsScreen(gm, gm.hosting))


def _start_server(gm: GmController, address: str, data_dir: Path) -> SeatServer:
    try:
        return SeatServer(gm, parse_address(address), data_dir)
    except Refusal:
        if address.strip():
            raise
        # The usual port is taken, and any will do.
        return SeatServer(gm, Address(port=0), data_dir)
