"""Running an app in this terminal, so that however it ends, it ends at once and tidily."""

import asyncio
import os
import signal
import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager, redirect_stderr, redirect_stdout, suppress

from textual.app import App
from textual.driver import Driver

from apocrypha_tui.core.refusal import Refusal
from apocrypha_tui.frontends.crash_log import log_crash
from apocrypha_tui.frontends.tui.terminal.textual_adapter import divert_crashes

# Less than the time for which a take-over waits, so that it need not use force.
_SECONDS_TO_END = 1.5

_DRIVER: type[Driver] | None
if sys.platform == "win32":
    _ENDING_SIGNALS = (signal.SIGTERM, signal.SIGBREAK)
    _DRIVER = None
else:
    from apocrypha_tui.frontends.tui.terminal.posix_driver import PosixDriver

    _ENDING_SIGNALS = (signal.SIGTERM, signal.SIGHUP, signal.SIGINT)
    _DRIVER = PosixDriver


def require_terminal() -> None:
    if not (os.isatty(0) and os.isatty(1)):
        raise Refusal(
            "This screen needs a terminal: over SSH add -t (ssh -t HOST apocrypha-tui), "
            "and in a script use apocrypha-tui run."
        )


def run_in_terminal(make_app: Callable[[type[Driver] | None], App[None]]) -> int:
    """Run the app that `make_app` builds on the given driver, and return the exit status.

    A refusal that stops the app is raised again, once the terminal is restored.
    """
    crashes: list[Exception] = []
    try:
        app = make_app(_DRIVER)
        divert_crashes(app, crashes.append)
        # Every Textual app redirects these while it runs. Seats end in any order, which could
        # leave them redirected.
        with redirect_stdout(sys.stdout), redirect_stderr(sys.stderr):
            asyncio.run(_run(app))
    except Exception as error:
        crashes.append(error)
    if not crashes:
        return app.return_code or 0
    if isinstance(crashes[0], Refusal):
        raise crashes[0]
    where = log_crash(crashes[0])
    with suppress(OSError):
        print(f"apocrypha-tui crashed. All that it showed is saved. {where}", file=sys.stderr)
    return 1


async def _run(app: App[None]) -> None:
    with _ended_by_signals(app):
        await app.run_async()


@contextmanager
def _ended_by_signals(app: App[None]) -> Iterator[None]:
    loop = asyncio.get_running_loop()

    def end(number: int, _frame: object) -> None:
        loop.call_soon_threadsafe(app.exit, None, 128 + number)
        # Restoring a terminal that has stopped reading never ends. Everything is saved, so just go.
        last_resort = threading.Timer(_SECONDS_TO_END, os._exit, [128 + number])
        last_resort.daemon = True
        last_resort.start()

    before = {number: signal.signal(number, end) for number in _ENDING_SIGNALS}
    try:
        yield
    finally:
        for number, handler in before.items():
            signal.signal(number, handler)
