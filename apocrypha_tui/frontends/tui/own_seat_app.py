"""The app of a player who has started it themselves, where no server runs it for them."""

from textual.driver import Driver

from apocrypha_tui.application.events import Changed
from apocrypha_tui.application.public_cards import SECONDS_BETWEEN_LOOKS
from apocrypha_tui.application.seat_controller import SeatController
from apocrypha_tui.frontends.programs.remote_host import SECONDS_BETWEEN_POLLS, RemoteHost
from apocrypha_tui.frontends.tui.seat_app import SeatApp
from apocrypha_tui.storage.config import Config


class OwnSeatApp(SeatApp):
    def __init__(
        self, controller: SeatController, config: Config, driver_class: type[Driver] | None = None
    ) -> None:
        super().__init__(
            controller, theme=config.theme, ascii=config.ascii, driver_class=driver_class
        )
        self._service = controller.service

    def on_mount(self) -> None:
        # The service was made before the loop ran, so it could not start this timer itself.
        self.set_interval(SECONDS_BETWEEN_LOOKS, self._look_at_cards)
        if isinstance(host := self._service.host, RemoteHost):
            self.set_interval(SECONDS_BETWEEN_POLLS, host.poll)

    def _look_at_cards(self) -> None:
        if self._service.cards.look():
            self._service.host.shared_events.publish(Changed())
