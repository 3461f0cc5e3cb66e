"""The app that one player sees."""

from textual.driver import Driver
from textual.screen import Screen

from apocrypha_tui.application.seats.controller import SeatController
from apocrypha_tui.frontends.tui.apps.table import TableApp
from apocrypha_tui.frontends.tui.screens.seat_table import seat_table_screen


class SeatApp(TableApp):
    """Whoever made the controller closes it."""

    def __init__(
        self,
        controller: SeatController,
        *,
        theme: str = "dark",
        ascii: bool = False,
        colours: int | None = None,
        driver_class: type[Driver] | None = None,
    ) -> None:
        super().__init__(theme=theme, ascii=ascii, colours=colours, driver_class=driver_class)
        self.controller = self._seat = controller

    def get_default_screen(self) -> Screen[None]:
        return seat_table_screen(self._seat)
