"""The Seats screen: how to join by phone or by SSH, each seat's code, and who is connected."""

from functools import partial
from pathlib import Path

from textual import getters
from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Horizontal, Vertical

from apocrypha_tui.application.action_lists import gm_actions
from apocrypha_tui.application.gm_controller import GmController
from apocrypha_tui.frontends.seats.admission.address import (
    EVERYWHERE,
    LOOPBACK,
    SSH_PORT,
    WEB_PORT,
    Address,
    is_private,
    parse_address,
    reachable_at,
)
from apocrypha_tui.frontends.seats.admission.places import TV
from apocrypha_tui.frontends.seats.admission.server import Server
from apocrypha_tui.frontends.seats.hosting.hosting import Hosting, Invitation
from apocrypha_tui.frontends.seats.hosting.qr_code import QrCode, size_of
from apocrypha_tui.frontends.seats.hosting.seats_widgets import (
    JoinSteps,
    PhoneSteps,
    Presence,
    Reach,
    SeatList,
    SeatListView,
    SeatRow,
    SeatsTitle,
    SshSteps,
    TitleView,
)
from apocrypha_tui.frontends.tui.apps.table import TableApp
from apocrypha_tui.frontends.tui.dialogs.base import DialogScreen
from apocrypha_tui.frontends.tui.drawing.figures import key_hints
from apocrypha_tui.frontends.tui.drawing.rows import width_of
from apocrypha_tui.frontends.tui.widgets.bars import HintFooter
from apocrypha_tui.frontends.tui.widgets.rows_widget import RowsWidget
from apocrypha_tui.ui.action_names import Common
from apocrypha_tui.ui.dialogs import BackToTable, Choice, Menu, Question, Step, confirm, nothing
from apocrypha_tui.ui.events import Changed

# What the QR code leaves for the list beside it, and for the title, a margin and the footer.
_OTHER_COLUMNS, _OTHER_ROWS = 34, 3


class SeatsScreen(DialogScreen):
    """It shows one way of joining at a time. Choosing the other starts its server."""

    app = getters.app(TableApp)
    CSS_PATH = Path(__file__).with_suffix(".tcss")
    AUTO_FOCUS = ""
    BINDINGS = [
        Binding("down,j,tab", "move(1)"),
        Binding("up,k,shift+tab", "move(-1)"),
        Binding("w", "show_phones(True)"),
        Binding("h", "show_phones(False)"),
        Binding("r", "toggle_room"),
        Binding("n", "renew_code"),
        Binding("x", "remove_player"),
        Binding("c", "copy_link"),
        Binding("l", "lock_rolling"),
        Binding("o", "change_address"),
        Binding("t", "change_public_url"),
        Binding("s", "stop_hosting"),
        Binding("enter,q", "cancel"),
    ]

    def __init__(self, gm: GmController, hosting: Hosting) -> None:
        super().__init__(gm.events)
        self._gm, self._hosting, self._seating = gm, hosting, hosting.seating
        self._phones = hosting.web is not None
        self._cursor = 0
        self._title, self._qr, self._steps = SeatsTitle(), QrCode(), JoinSteps()
        self._list, self._footer = SeatList(), HintFooter()
        self._body = Horizontal(self._qr, Vertical(self._steps, self._list))

    def compose(self) -> ComposeResult:
        self._show()
        yield from (self._title, self._body, self._footer)

    def on_mount(self) -> None:
        self.follow_table(self._show)

    def on_resize(self) -> None:
        self._show()

    # Drawing

    @property
    def _server(self) -> Server:
        server = self._hosting.web if self._phones else self._hosting.ssh
        assert server is not None
        return server

    @property
    def _is_gms(self) -> bool:
        """A player may host too, where a program is the GM."""
        return self.app.controller is self._gm

    def _invitations(self) -> list[Invitation]:
        return [each for each in self._hosting.invitations() if self._phones or each.place != TV]

    def _row(self, invitation: Invitation) -> SeatRow:
        place, name, code, _ = invitation
        here = [Presence(o.device, o.peer, o.is_lagging) for o in self._seating.seated(place)]
        away = [
            each.device for each in self._seating.tokens.holders.values() if each.place == place
        ]
        return SeatRow(place, name, code, tuple(here), away[-1] if away else "")

    def _show(self) -> None:
        if self._gm.hosting is not self._hosting:
            return
        invitations, locked = self._invitations(), self._gm.table.locked
        self._cursor = min(self._cursor, len(invitations) - 1)
        hosting, chosen, address = self._hosting, invitations[self._cursor], self._server.address
        web, ssh = _reach_of(hosting.web), _reach_of(hosting.ssh)
        web = "tunnel" if hosting.web and hosting.web.public_url else web
        self._title.show(TitleView(self._phones, web, ssh, hosting.status()))
        self._body.set_class(self._phones, "phones")
        reach = Reach(address, reachable_at(Address(EVERYWHERE))[0])
        if self._phones and hosting.web:
            reach = reach._replace(public_url=hosting.web.public_url)
            self._steps.show(PhoneSteps(reach, hosting.urls(), chosen, self._show_qr(chosen)))
        elif hosting.ssh:
            self._qr.show("")
            self._steps.show(SshSteps(reach, reachable_at(address), hosting.ssh.fingerprint))
        self._list.show(SeatListView(tuple(map(self._row, invitations)), self._cursor, locked))
        self._show_keys()

    def _show_qr(self, invitation: Invitation) -> tuple[int, int] | None:
        """Returns the size of screen that it needs, if this one is too small."""
        width, height = size_of(invitation.link, self.app.ascii)
        needed = width + _OTHER_COLUMNS, height + _OTHER_ROWS
        fits = needed[0] <= self.app.size.width and needed[1] <= self.app.size.height
        self._qr.show(invitation.link if fits else "")
        return None if fits else needed

    def _show_keys(self) -> None:
        lock = "unlock" if self._gm.table.locked else "lock rolls"
        keys = [("n", "new code"), ("x", "remove"), ("l", lock), ("o", "address"), ("s", "stop")]
        if not self._is_gms:
            keys.remove(("l", lock))
        if self._phones:
            keys[-1:-1] = [("t", "tunnel"), ("c", "copy link")]
        whole = [*keys, ("esc", "to the table")]
        brief = [(key, label.split()[0]) for key, label in keys]
        fitting = (
            hints
            for hints in (whole, [*brief, ("esc", "table")])
            if width_of(key_hints(*hints)) <= self.app.size.width
        )
        self._footer.show(next(fitting, brief))

    # Choosing

    @property
    def _chosen(self) -> Invitation:
        invitations = self._invitations()
        return invitations[min(self._cursor, len(invitations) - 1)]

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        """While an address is being typed, the keys are its own."""
        if action == "lock_rolling" and not self._is_gms:
            return False
        for_phones = action in ("copy_link", "change_public_url")
        return self.focused is None and (self._phones or not for_phones)

    def action_move(self, step: int) -> None:
        self._cursor = (self._cursor + step) % len(self._invitations())
        self._show()

    def on_rows_widget_clicked(self, event: RowsWidget.Clicked) -> None:
        if isinstance(event.target, int):
            self._cursor = event.target
            self._show()
        elif event.target in ("phones", "ssh"):
            self.action_show_phones(event.target == "phones")

    def action_show_phones(self, phones: bool) -> None:
        self.app.perform(partial(self._show_phones, phones))

    def _show_phones(self, phones: bool) -> None:
        if phones and not self._hosting.web:
            self._hosting.serve_web()
        elif not phones and not self._hosting.ssh:
            self._hosting.serve_ssh()
        self._phones = phones
        self._show()

    # A seat

    def action_renew_code(self) -> None:
        chosen = self._chosen
        self._seating.codes.renew(chosen.place)
        self.app.say(f"A new code for {chosen.name}. Whoever is seated stays: x removes them.")
        self._show()

    def action_remove_player(self) -> None:
        chosen = self._chosen

        def remove() -> None:
            self._seating.remove(chosen.place)
            self.app.say(f"Removed, with a new code: {chosen.name}.")
            self._show()

        about = "Whoever sits there is disconnected, and the code stops working."
        self.app.follow(confirm(f"Clear the seat of {chosen.name}?", "Remove", remove, about))

    def action_copy_link(self) -> None:
        self.app.copy(self._chosen.link, f"The link for {self._chosen.name}")

    # The whole table

    def action_lock_rolling(self) -> None:
        lock = next(a for a in gm_actions(self._gm.plugin) if a.name == Common.LOCK_ROLLING)
        self.app.perform(lambda: lock.run(self._gm))

    def action_toggle_room(self) -> None:
        self.app.perform(self._toggle_room)
        self._show()

    def _toggle_room(self) -> None:
        self._hosting.move(self._server, _opposite(self._server.address))
        if is_private(self._server.address) and self._seating.seated():
            self.app.say("Whoever is seated stays until their connection drops: x removes them.")

    def action_change_address(self) -> None:
        other = _opposite(self._server.address)
        self.app.follow(Question("Listen on", self._listen_on, str(other)))

    def _listen_on(self, typed: str) -> None:
        usual_port = WEB_PORT if self._phones else SSH_PORT
        self._hosting.move(self._server, parse_address(typed, usual_port))
        self._show()

    def action_change_public_url(self) -> None:
        now = self._hosting.web.public_url if self._hosting.web else ""
        self.app.follow(Question("A tunnel's or proxy's address", self._use_public_url, now))

    def _use_public_url(self, typed: str) -> None:
        self._hosting.set_public_url(typed)
        self._show()

    def action_stop_hosting(self) -> None:
        about = "Everyone is disconnected, and these codes stop working."
        choices = [Choice("Stop", self._stop_hosting, "y", preview=about)]
        if (web := self._hosting.web) and (ssh := self._hosting.ssh):
            for label, key, server in (("phones", "w", web), ("SSH", "h", ssh)):
                stop = partial(self._stop_one, server)
                choices.append(Choice(f"Stop only {label}", stop, key, preview="The others stay."))
        self.app.follow(Menu("Stop seating players?", [*choices, Choice("No", nothing, "n")]))

    def _stop_one(self, server: Server) -> None:
        self._phones = server is not self._hosting.web
        self._hosting.stop_one(server)
        self._show()

    def _stop_hosting(self) -> Step:
        self._hosting.stop()
        self._gm.events.publish(Changed())
        return BackToTable()


def _opposite(address: Address) -> Address:
    """The same port, open to the room if it was not, and otherwise closed to it."""
    return Address(EVERYWHERE if is_private(address) else LOOPBACK, address.port)


def _reach_of(server: Server | None) -> str:
    if server is None:
        return "off"
    return "this machine" if is_private(server.address) else "the room"
