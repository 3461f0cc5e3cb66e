"""The app of a player who has started it themselves, at a table that another process holds."""

from apocrypha_tui.frontends.programs.channel.remote_host import SECONDS_BETWEEN_POLLS, RemoteHost
from apocrypha_tui.frontends.tui.apps.seat import SeatApp


class RemoteSeatApp(SeatApp):
    def on_mount(self) -> None:
        if isinstance(host := self.seat.service.host, RemoteHost):
            self.set_interval(SECONDS_BETWEEN_POLLS, host.poll)
