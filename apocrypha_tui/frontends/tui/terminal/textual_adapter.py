"""The only module that uses private names of Textual. There are two, each with its reason.

`tests/frontends/tui/test_textual_adapter.py` tests both, and that no other module uses any.
"""

from collections.abc import Callable
from contextlib import suppress

from textual._xterm_parser import XTermParser
from textual.app import App
from textual.message import Message


class SequenceParser:
    """Says what one whole character or escape sequence from a terminal means.

    Private name: `textual._xterm_parser.XTermParser`. A driver must turn input into events, and
    Textual has no public way to use its table of every terminal's keys.
    """

    def __init__(self) -> None:
        # It is kept, because it works out how far the mouse has moved since the last report.
        self._parser = XTermParser()

    def parse(self, sequence: str) -> list[Message]:
        """An unknown sequence means nothing."""
        meant: list[Message] = []
        with suppress(ValueError, OverflowError):
            meant = [*self._parser.feed(sequence)]
        if not meant:
            # It waits for the rest of the sequence, and would then type it out as keys.
            self._parser = XTermParser()
        return meant


def divert_crashes(app: App[None], on_crash: Callable[[Exception], None]) -> None:
    """Have an unhandled exception in `app` go to `on_crash`, and close the app quietly.

    Private name: `App._handle_exception`. Textual has no public hook, and keeps the exception to
    itself. It prints a traceback with local variables, which may hold the GM's secrets.
    """

    def handle(error: Exception) -> None:
        on_crash(error)
        app.panic()

    app._handle_exception = handle  # type: ignore[method-assign]
