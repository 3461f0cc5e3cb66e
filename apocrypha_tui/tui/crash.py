"""A crash goes to a log file, and never to a screen that players may be looking at."""

from collections.abc import Callable
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from textual.app import App


def divert_crashes(app: "App[None]", on_crash: Callable[[Exception], None]) -> None:
    """Have a crash close `app` quietly. Textual would print a traceback, with local variables."""

    def handle(error: Exception) -> None:
        on_crash(error)
        app._close_messages_no_wait()

    app._handle_exception = handle  # type: ignore[method-assign]


def log_crash(error: BaseException) -> str:
    """Append the traceback to the crash log, and say where that is."""
    from datetime import datetime
    from traceback import format_exception

    from platformdirs import user_log_path

    from apocrypha_tui import __version__

    path = user_log_path("apocrypha-tui", appauthor=False) / "crash.log"
    heading = f"{datetime.now():%Y-%m-%d %H:%M:%S} apocrypha-tui {__version__}\n"
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        with path.open("a", encoding="utf-8", errors="replace") as log:
            log.writelines([heading, *format_exception(error), "\n"])
    except OSError as fault:
        return f"The log of this {type(error).__name__} could not be written ({fault})."
    return f"The log is in {path}"
