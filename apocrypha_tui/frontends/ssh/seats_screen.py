"""The Seats screen: how to join, each seat's code, and who is connected."""

from pathlib import Path

from textual.app import ComposeResult
from textual.binding import Binding

from apocrypha_tui.application.action_lists import gm_actions
from apocrypha_tui.application.action_names import Common
from apocrypha_tui.application.dialogs import BackToTable, Question, Step, confirm
from apocrypha_tui.application.events import Changed
from apocrypha_tui.application.gm_controller import GmController
from apocrypha_tui.engine.context import Seat
from apocrypha_tui.frontends.ssh.address import Address, is_private, parse_address, reachable_at
from apocrypha_tui.frontends.ssh.codes import SPECTATOR
from apocrypha_tui.frontends.ssh.seats_widgets import (
    JoinSteps,
    JoinView,
    SeatList,
    SeatListView,
    SeatRow,
    SeatsTitle,
)
from apocrypha_tui.frontends.ssh.server import SeatServer
from apocrypha_tui.frontends.tui.dialogs.base import DialogScreen, on_table_change
from apocrypha_tui.frontends.tui.drawing import key_hints
from apocrypha_tui.frontends.tui.rows import width_of
from apocrypha_tui.frontends.tui.widgets.key_footer import HintFooter
from apocrypha_tui.frontends.tui.widgets.rows_widget import RowsWidget


class SeatsScreen(DialogScreen):
    CSS_PATH = Path(__file__).with_suffix(".tcss")
    AUTO_FOCUS = ""
    BINDINGS = [
        Binding("down,j,tab", "move(1)", "next seat"),
        Binding("up,k,shift+tab", "move(-1)", "previous seat"),
        Binding("n", "renew_code", "new code"),
        Binding("x", "remove_player", "remove"),
        Binding("l", "lock_rolling", "lock rolls"),
        Binding("o", "change_address", "address"),
        Binding("s", "stop_hosting", "stop"),
        Binding("enter,q", "cancel", "to the table"),
    ]

    def __init__(self, gm: GmController, server: SeatServer) -> None:
        super().__init__()
        self._gm, self._server = gm, server
        self._cursor = 0
        self._title, self._steps = SeatsTitle(), JoinSteps()
        self._list, self._footer = SeatList(), HintFooter()

    def compose(self) -> ComposeResult:
        self._show()
        yield from (self._title, self._steps, self._list, self._footer)

    def on_mount(self) -> None:
        self._unsubscribe = on_table_change(self, self._gm.events, self._show)

    def on_unmount(self) -> None:
        self._unsubscribe()

    def on_resize(self) -> None:
        self._show()

    # Drawing

    def _seats(self) -> list[SeatRow]:
        named = [
            (Seat(who.id), who.name)
            for who in self._gm.table.characters
            if who.status == "active" or self._server.seated(Seat(who.id))
        ]
        return [self._row(seat, name) for seat, name in (*named, (SPECTATOR, "Spectators"))]

    def _row(self, seat: Seat, name: str) -> SeatRow:
        terminals = self._server.seated(seat)
        peers = tuple(terminal.admission.peer for terminal in terminals)
        lagging = any(terminal.is_lagging for terminal in terminals)
        return SeatRow(seat, name, self._server.codes[seat], peers, lagging)

    def _show(self) -> None:
        if self._gm.hosting is not self._server:
            return
        seats, locked = self._seats(), self._gm.table.locked
        self._cursor = min(self._cursor, len(seats) - 1)
        self._title.show(self._server.status())
        address = self._server.address
        self._steps.show(JoinView(address, reachable_at(address), self._server.fingerprint))
        self._list.show(SeatListView(tuple(seats), self._cursor, locked))
        lock = "unlock" if locked else "lock rolls"
        keys = [("n", "new code"), ("x", "remove"), ("l", lock), ("o", "address"), ("s", "stop")]
        whole = [*keys, ("esc", "to the table")]
        brief = [(key, label.split()[0]) for key, label in keys]
        self._footer.show(whole if width_of(key_hints(*whole)) <= self.app.size.width else brief)

    # Acting

    @property
    def _chosen(self) -> SeatRow:
        seats = self._seats()
        return seats[min(self._cursor, len(seats) - 1)]

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        """While an address is being typed, the keys are its own."""
        return self.focused is None

    def action_move(self, step: int) -> None:
        self._cursor = (self._cursor + step) % len(self._seats())
        self._show()

    def on_rows_widget_clicked(self, event: RowsWidget.Clicked) -> None:
        if isinstance(event.target, int):
            self._cursor = event.target
            self._show()

    def action_renew_code(self) -> None:
        chosen = self._chosen
        self._server.codes.renew(chosen.seat)
        self.app.say(f"A new code for {chosen.name}. Whoever is seated stays: x removes them.")
        self._show()

    def action_remove_player(self) -> None:
        chosen = self._chosen
        self._server.remove(chosen.seat)
        self.app.say(f"Removed, with a new code: {chosen.name}.")
        self._show()

    def action_lock_rolling(self) -> None:
        lock = next(a for a in gm_actions(self._gm.plugin) if a.name == Common.LOCK_ROLLING)
        self.app.perform(lambda: lock.run(self._gm))

    def action_change_address(self) -> None:
        now = self._server.address
        other = Address("0.0.0.0", now.port) if is_private(now) else Address(port=now.port)
        self.app.follow(Question("Listen on", self._listen_on, str(other)))

    def _listen_on(self, typed: str) -> None:
        self._server.move(parse_address(typed))
        self._show()

    def action_stop_hosting(self) -> None:
        about = "Everyone is disconnected, and these codes stop working."
        self.app.follow(confirm("Stop seating players?", "Stop", self._stop_hosting, about))

    def _stop_hosting(self) -> Step:
        self._gm.hosting = None
        self._server.close()
        self._gm.events.publish(Changed())
        return BackToTable()
