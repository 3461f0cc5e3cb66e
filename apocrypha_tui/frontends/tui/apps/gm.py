"""The GM's app: the table of the campaign that is open, or the welcome screen."""

from collections.abc import Callable
from functools import partial
from itertools import count
from typing import NamedTuple

from textual.driver import Driver
from textual.screen import Screen

from apocrypha_tui.application.gm_controller import GmController, Hosting
from apocrypha_tui.application.launcher import Launcher
from apocrypha_tui.core.refusal import Refusal
from apocrypha_tui.frontends.tui.apps.table import TableApp
from apocrypha_tui.frontends.tui.base_app import STYLES
from apocrypha_tui.frontends.tui.keymap import Keymap
from apocrypha_tui.frontends.tui.screens.gm_table import (
    AppSteps,
    GmTableScreen,
    gm_keymap,
    gm_table_screen,
)
from apocrypha_tui.frontends.tui.terminal.input_queue import Input
from apocrypha_tui.frontends.tui.terminal.job_control import require_shell
from apocrypha_tui.storage.settings.config import Config
from apocrypha_tui.ui.dialogs import Menu, Step, confirm
from apocrypha_tui.ui.events import Changed, Event


class HostOn(NamedTuple):
    """Where each server is to listen, as `[ADDRESS:]PORT`. None leaves it off."""

    ssh: str | None = None
    web: str | None = None


HostSeats = Callable[["GmApp", GmController, HostOn | None], None]
"""Told of each table that opens and where it is to seat players, and with None, of the GM's key."""


class GmApp(TableApp):
    """Each campaign is a mode, so the table is always at the bottom of the screen stack.

    The app closes the launcher when it ends.
    """

    DEFAULT_MODE = "campaign-0"
    # The table needs none of the dialogs' styles, so the first frame does not wait for them.
    CSS_PATH = [STYLES / "app.tcss", STYLES / "table.tcss"]

    def __init__(
        self,
        launcher: Launcher,
        config: Config,
        *,
        colours: int | None = None,
        driver_class: type[Driver] | None = None,
        host_seats: HostSeats | None = None,
        host_on: HostOn | None = None,
    ) -> None:
        """`host_on` is where the first table that opens is to seat players."""
        super().__init__(config, driver_class, colours)
        self.launcher = launcher
        self._config = config
        self._host_seats = host_seats
        self._host_on = host_on
        self._table: GmTableScreen | None = None
        self._mode_numbers = count(1)
        self._unsubscribe = launcher.events.subscribe(self._heard)

    def on_unmount(self) -> None:
        self._unsubscribe()
        self.launcher.close()

    def before_input(self, event: Input) -> None:
        self.load_dialog_styles()
        super().before_input(event)

    def follow(self, step: Step) -> None:
        if step is not None:
            self.load_dialog_styles()
        super().follow(step)

    def get_default_screen(self) -> Screen[None]:
        """The bottom of the stack, for the campaign that is open now."""
        gm = self.controller = self.launcher.current
        if gm is None:
            from apocrypha_tui.frontends.tui.screens.welcome import WelcomeScreen

            self.load_dialog_styles()
            self.keymap, self._table = Keymap(), None
            return WelcomeScreen(self.launcher)
        gm.waiting.later = partial(self.call_later, self.perform)
        self.keymap = gm_keymap(gm.plugin, self._config.keys)
        steps = AppSteps(self._campaigns_menu, partial(self._seat_players, gm, None))
        self._table = gm_table_screen(gm, self.keymap, steps)
        on, self._host_on = self._host_on or HostOn(), None
        if self._host_seats:
            self.call_later(self.perform, partial(self._seat_players, gm, on))
        return self._table

    def _heard(self, event: Event) -> None:
        if not isinstance(event, Changed):
            self.say(event.text, event.tone)
            return
        if self._table:
            self._table.stop_following()
            self.garbage.table_closed()
        # Later, so that the dialog that asked for this has closed itself first.
        self.call_later(self._show_campaign)

    async def _show_campaign(self) -> None:
        before, mode = self.current_mode, f"campaign-{next(self._mode_numbers)}"
        if before == self.DEFAULT_MODE:
            # Only a mode that was added can be removed. Adding this one earlier slows the launch.
            self.add_mode(before, self.get_default_screen)
        self.add_mode(mode, self.get_default_screen)
        await self.switch_mode(mode)
        await self.remove_mode(before)

    def action_suspend_to_shell(self) -> None:
        """The seats run in this process, so they stop with it."""
        gm = self.launcher.current
        if gm and gm.hosting:
            self.perform(partial(self._ask_to_suspend, gm.hosting))
        else:
            super().action_suspend_to_shell()

    def _ask_to_suspend(self, hosting: Hosting) -> Step:
        def suspend() -> None:
            self.call_later(self._suspend_with_seats, hosting)

        require_shell()
        about = "Every seat stops until you type fg. The players are told."
        return confirm("Suspend the whole table?", "Suspend", suspend, about)

    async def _suspend_with_seats(self, hosting: Hosting) -> None:
        await hosting.tell_players("The GM has suspended the app: the table waits for them.")
        super().action_suspend_to_shell()
        await hosting.tell_players("The GM is back.")

    def _campaigns_menu(self) -> Step:
        from apocrypha_tui.application.menus.campaigns import campaign_choices

        return Menu("Campaigns", campaign_choices(self.launcher))

    def _seat_players(self, gm: GmController, on: HostOn | None) -> None:
        if self._host_seats is None:
            raise Refusal("This app was started without a way to seat players.")
        self._host_seats(self, gm, on)
