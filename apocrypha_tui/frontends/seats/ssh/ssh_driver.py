"""A Textual driver that draws on a player's SSH channel."""

from collections.abc import Callable

from textual.app import App
from textual.driver import Driver

from apocrypha_tui.frontends.tui.terminal.backpressure import Backpressure

ENTER = "\x1b[?1049h\x1b[?25l\x1b[?7l\x1b[?2004h\x1b[?1000h\x1b[?1002h\x1b[?1006h"
"""The second screen, no cursor, no wrapping, marked pastes, clicks and drags."""
LEAVE = "\x1b[?1006l\x1b[?1002l\x1b[?1000l\x1b[?2004l\x1b[?7h\x1b[0m\x1b[?1049l\x1b[?25h"


def ssh_driver(send: Callable[[bytes], None], count_unsent: Callable[[], int]) -> type[Driver]:
    """The driver class for one channel. Textual takes a class, and makes the driver itself.

    It only writes. The channel's owner sets the terminal's modes and posts input to the app, since
    both go on before the app has started and after it has crashed.
    """

    class SshDriver(Driver):
        def __init__(
            self,
            app: App[None],
            *,
            debug: bool = False,
            mouse: bool = True,
            size: tuple[int, int] | None = None,
        ) -> None:
            super().__init__(app, debug=debug, mouse=mouse, size=size)
            self._backpressure = Backpressure(app, count_unsent)

        def write(self, data: str) -> None:
            send(self._backpressure.encoded(data))

        def flush(self) -> None:
            self._backpressure.frame_ended()

        def start_application_mode(self) -> None:
            pass

        def disable_input(self) -> None:
            pass

        def stop_application_mode(self) -> None:
            self._backpressure.release()

        def open_url(self, url: str, new_tab: bool = True) -> None:
            """Textual's own would open a browser on the GM's machine."""

    return SshDriver
