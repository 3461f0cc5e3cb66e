"""The app of a player who has started it themselves, where no server runs it for them."""

from textual.driver import Driver

from apocrypha_tui.application.seats.controller import SeatController
from apocrypha_tui.frontends.programs.channel.remote_host import SECONDS_BETWEEN_POLLS, RemoteHost
from apocrypha_tui.frontends.tui.apps.seat import SeatApp
from apocrypha_tui.storage.settings.config import Config


class OwnSeatApp(SeatApp):
    def __init__(
        self, controller: SeatController, config: Config, driver_class: type[Driver] | None = None
    ) -> None:
        super().__init__(
            controller, theme=config.theme, ascii=config.ascii, driver_class=driver_class
        )
        self._service = controller.service

    def on_mount(self) -> None:
        if isinstance(host := self._service.host, RemoteHost):
            self.set_interval(SECONDS_BETWEEN_POLLS, host.poll)
