"""What a local terminal and a player's connection share: bytes come in, and text goes out."""

import asyncio
import re
from codecs import getincrementaldecoder
from collections.abc import Iterable
from typing import Any

from textual import events
from textual._xterm_parser import XTermParser
from textual.app import App
from textual.driver import Driver
from textual.geometry import Size
from textual.message import Message

# The second screen, no cursor, no wrapping, marked pastes, and clicks. The pointer's motion is
# not asked for: it would keep a slow line busy.
ENTER = "\x1b[?1049h\x1b[?25l\x1b[?7l\x1b[?2004h\x1b[?1000h\x1b[?1006h"
LEAVE = "\x1b[?1006l\x1b[?1000l\x1b[?2004l\x1b[?7h\x1b[0m\x1b[?1049l\x1b[?25h"

_ESCAPE_KEY = "\x1b[27u"
_LONE_ESCAPE = re.compile(r"\x1b(?=[^\[O])")
_ESCAPE_WAIT = 0.05
_SEQUENCE_WAIT = 0.25


class StreamDriver(Driver):
    """A driver with no thread and no polling. Subclasses call `receive` and `resize`."""

    def __init__(self, app: App[Any], **options: Any) -> None:
        super().__init__(app, **options)
        self._parser = XTermParser()
        self._decode = getincrementaldecoder("utf-8")("ignore").decode
        self._held = ""
        self._pause: asyncio.TimerHandle | None = None

    def receive(self, data: bytes) -> None:
        self.disable_input()
        text = self._held + self._decode(data)
        # A last ESC is the Escape key or the start of a sequence: only what follows can tell.
        self._held = "\x1b" if text.endswith("\x1b") else ""
        # No action is on an Alt chord, so in a burst ESC and a letter are two keys.
        if text := _LONE_ESCAPE.sub(_ESCAPE_KEY, text.removesuffix("\x1b")):
            self._pass_on(self._parser.feed(text))
        wait = _ESCAPE_WAIT if self._held else _SEQUENCE_WAIT
        self._pause = self._loop.call_later(wait, self._nothing_followed)

    def _nothing_followed(self) -> None:
        self._pass_on(self._parser.tick())
        if self._held:
            self._held = ""
            self._pass_on(self._parser.feed(_ESCAPE_KEY))

    def _pass_on(self, messages: Iterable[Message]) -> None:
        for message in messages:
            if isinstance(message, events.Key) and message.key == "ctrl+j":
                # Enter, typed before the app started, was turned into a line feed.
                message = events.Key("enter", "\r")
            if isinstance(message, events.Key | events.MouseEvent | events.Paste):
                self.process_message(message)

    def resize(self, width: int, height: int) -> None:
        self._size = size = Size(width or 80, height or 24)
        self.process_message(events.Resize(size, size))

    def send_message(self, message: Message) -> None:
        self._app.post_message(message)

    def disable_input(self) -> None:
        if self._pause:
            self._pause.cancel()
