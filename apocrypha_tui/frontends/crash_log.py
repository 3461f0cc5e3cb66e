"""A crash goes to a log file, and never to a screen that players may be looking at."""

from datetime import datetime
from traceback import format_exception

from platformdirs import user_log_path

from apocrypha_tui.version import VERSION


def log_crash(error: BaseException) -> str:
    """Append the traceback to the crash log, and say where that is."""
    path = user_log_path("apocrypha-tui", appauthor=False) / "crash.log"
    heading = f"{datetime.now():%Y-%m-%d %H:%M:%S} apocrypha-tui {VERSION}\n"
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        with path.open("a", encoding="utf-8", errors="replace") as log:
            log.writelines([heading, *format_exception(error), "\n"])
    except OSError as fault:
        return f"The log of this {type(error).__name__} could not be written ({fault})."
    return f"The log is in {path}"
