"""The app that one player sees."""

from textual.driver import Driver
from textual.screen import Screen

from apocrypha_tui.application.seats.controller import SeatController
from apocrypha_tui.frontends.tui.apps.table import TableApp
from apocrypha_tui.frontends.tui.screens.seat_table import seat_table_screen
from apocrypha_tui.storage.settings.config import Config


class SeatApp(TableApp):
    """Whoever made the controller closes it."""

    def __init__(
        self,
        controller: SeatController,
        config: Config | None = None,
        driver_class: type[Driver] | None = None,
        *,
        colours: int | None = None,
    ) -> None:
        super().__init__(config or Config(), driver_class, colours)
        self.controller = self.seat = controller

    def get_default_screen(self) -> Screen[None]:
        return seat_table_screen(self.seat)
