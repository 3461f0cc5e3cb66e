"""The app of a player who also seats the others, at a table whose GM is a program."""

from functools import partial
from pathlib import Path

from textual.binding import Binding
from textual.driver import Driver

from apocrypha_tui.application.gm_controller import GmController
from apocrypha_tui.application.seats.controller import SeatController
from apocrypha_tui.frontends.crash_log import log_crash
from apocrypha_tui.frontends.programs.channel.server import open_to_programs
from apocrypha_tui.frontends.seats.hosting.open_seats import open_seats
from apocrypha_tui.frontends.tui.apps.gm import HostOn
from apocrypha_tui.frontends.tui.apps.seat import SeatApp
from apocrypha_tui.frontends.tui.dialogs.base import dialog_is_open
from apocrypha_tui.storage.settings.config import Config


class HostingSeatApp(SeatApp):
    """It holds the campaign, but draws nothing of the GM's. It closes `gm` when it ends."""

    BINDINGS = [Binding("@", "show_seats")]

    def __init__(
        self,
        controller: SeatController,
        config: Config,
        driver_class: type[Driver] | None = None,
        *,
        gm: GmController,
        data_dir: Path,
        on: HostOn,
    ) -> None:
        super().__init__(controller, config, driver_class)
        self._gm, self._host_on = gm, on
        self._open_seats = partial(open_seats, self, gm, data_dir)

    def on_mount(self) -> None:
        open_to_programs(self._gm, log_crash)
        self.call_later(self.perform, self._start_hosting)

    def _start_hosting(self) -> None:
        self._open_seats(self._host_on)
        self.say("Esc goes to your own seat, and @ comes back here.")

    def on_unmount(self) -> None:
        self._gm.close()

    def action_show_seats(self) -> None:
        if not dialog_is_open(self):
            self.perform(partial(self._open_seats, None))
