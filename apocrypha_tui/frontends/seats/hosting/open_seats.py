"""Hosting from an app: the Seats screen, and the offer to seat this evening's phones again."""

from functools import partial
from pathlib import Path

from apocrypha_tui.application.gm_controller import GmController
from apocrypha_tui.core.refusal import Refusal
from apocrypha_tui.frontends.seats.admission.address import Address, CannotListen, is_private
from apocrypha_tui.frontends.seats.admission.places import STOPPED
from apocrypha_tui.frontends.seats.hosting.hosting import Hosting, start_hosting
from apocrypha_tui.frontends.seats.hosting.last_hosting import LastHosting
from apocrypha_tui.frontends.seats.hosting.remembered import forget
from apocrypha_tui.frontends.seats.hosting.seats_screen import SeatsScreen
from apocrypha_tui.frontends.tui.apps.gm import GmApp, HostOn
from apocrypha_tui.frontends.tui.apps.table import TableApp
from apocrypha_tui.frontends.tui.keymap import ScreenAction
from apocrypha_tui.storage.sync.hiding_forks import hiding_fork
from apocrypha_tui.ui.dialogs import Choice, Menu
from apocrypha_tui.ui.events import Changed


def host_seats(app: GmApp, gm: GmController, on: HostOn | None) -> None:
    """The command line gives this to the GM's app."""
    campaign = gm.campaign
    if gm.hosting is None and hiding_fork(campaign.folder, campaign.forks.open):
        from apocrypha_tui.application.menus.forks import compare_sides

        # What was asked for at the launch is not lost if the GM tries the Seats key meanwhile.
        again = partial(app.call_later, app.perform, partial(host_seats, app, gm, on))
        gm.waiting_seats = gm.waiting_seats or again
        app.follow(compare_sides(gm))
        return
    gm.waiting_seats = None
    open_seats(app, gm, app.launcher.library.data_dir, on)


def open_seats(app: TableApp, gm: GmController, data_dir: Path, on: HostOn | None) -> None:
    """`on` is what was asked for as the table opened, perhaps nothing. None is the Seats key.

    The app may be a player's, in the process that has the campaign open.
    """
    last = LastHosting.read(gm.campaign.folder) if on else None
    if on is None and not isinstance(gm.hosting, Hosting):
        on = HostOn(ssh="")
    try:
        if on:
            start_hosting(gm, data_dir, web=on.web, ssh=on.ssh)
    except CannotListen as refusal:
        raise Refusal(f"{refusal} {_way_to_a_free_port(app, gm)}") from None
    finally:
        # Also when one of two servers was refused.
        if isinstance(gm.hosting, Hosting):
            app.load_dialog_styles()
            app.push_screen(SeatsScreen(gm, gm.hosting))
    if on and last and not on.web and last.holders(gm.table):
        web = gm.hosting.web if isinstance(gm.hosting, Hosting) else None
        if web is None or web.address.host != last.address.host:
            app.follow(_offer_to_resume(app, gm, data_dir, last))


def _way_to_a_free_port(app: TableApp, gm: GmController) -> str:
    if isinstance(gm.hosting, Hosting):
        return f"{'h' if gm.hosting.web else 'w'} takes a free port."
    return f"{app.keymap.key(ScreenAction.OPEN_SEATS) or '@'} opens Seats, on a free port."


def _offer_to_resume(app: TableApp, gm: GmController, data_dir: Path, last: LastHosting) -> Menu:
    reach = "this machine alone" if is_private(last.address) else "the room"
    reach = f"{last.public_url} and {reach.removesuffix(' alone')}" if last.public_url else reach
    resume = Choice(
        "Seat them again",
        partial(_resume, app, gm, data_dir, last.address),
        "y",
        preview=f"Listens on {last.address}, open to {reach}. Nobody scans again.",
    )
    decline = Choice("No", partial(_withdraw, gm), "n", preview="They will need new codes.")
    return Menu("Players were seated here by browser", [resume, decline])


def _resume(app: TableApp, gm: GmController, data_dir: Path, address: Address) -> None:
    try:
        hosting = start_hosting(gm, data_dir, web=str(address))
        if hosting.web and hosting.web.address != address:
            hosting.move(hosting.web, address)
    except Refusal as refusal:
        raise Refusal(f"{refusal} The Seats screen can do that.") from None
    gm.events.publish(Changed())
    app.say("The phones are coming back by themselves.")


def _withdraw(gm: GmController) -> None:
    if isinstance(gm.hosting, Hosting):
        seating = gm.hosting.seating
        seating.revoke([*seating.tokens.holders], STOPPED)
    forget(gm.campaign.folder)
