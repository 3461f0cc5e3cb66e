"""A terminal that has stopped reading gets no more frames, and keeps nobody waiting."""

import asyncio
from collections.abc import Callable
from contextlib import ExitStack

from textual.app import App

LAG_LIMIT = 16_000
"""With more bytes than this unsent, a terminal is lagging."""
_SECONDS_BETWEEN_CHECKS = 0.1


class Backpressure:
    """Suspends an app's repaints while its terminal lags, and then repaints the whole screen."""

    def __init__(self, app: App[None], count_unsent: Callable[[], int]) -> None:
        self._app, self._count_unsent = app, count_unsent
        self._frame_size = 0
        self._suspension = ExitStack()
        self._next_check: asyncio.TimerHandle | None = None

    def encoded(self, data: str) -> bytes:
        """The bytes to send, which count towards this frame."""
        encoded = data.encode(errors="replace")
        self._frame_size += len(encoded)
        return encoded

    def frame_ended(self) -> None:
        """Only earlier frames count, since one whole screen can be larger than the limit."""
        earlier, self._frame_size = self._count_unsent() - self._frame_size, 0
        if earlier > LAG_LIMIT and self._next_check is None:
            self._suspension.enter_context(self._app.batch_update())
            self._check()

    def release(self) -> None:
        if self._next_check:
            self._next_check.cancel()
        self._next_check = None
        self._suspension.close()

    def _check(self) -> None:
        if self._count_unsent() > LAG_LIMIT:
            loop = asyncio.get_running_loop()
            self._next_check = loop.call_later(_SECONDS_BETWEEN_CHECKS, self._check)
        else:
            self.release()
            self._app.refresh(layout=True)
