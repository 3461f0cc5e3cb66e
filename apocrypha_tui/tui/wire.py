"""What a local terminal and a player's connection share: the modes, and keys read from bytes."""

import asyncio
import re
from codecs import getincrementaldecoder
from collections.abc import Callable
from contextlib import suppress

from textual import events
from textual._xterm_parser import XTermParser

# The second screen, no cursor, no wrapping, marked pastes, and clicks. The pointer's motion is
# not asked for: it would keep a slow line busy.
ENTER = "\x1b[?1049h\x1b[?25l\x1b[?7l\x1b[?2004h\x1b[?1000h\x1b[?1006h"
LEAVE = "\x1b[?1006l\x1b[?1000l\x1b[?2004l\x1b[?7h\x1b[0m\x1b[?1049l\x1b[?25h"

_ESCAPE, _PASTE, _PASTED = "\x1b", "\x1b[200~", "\x1b[201~"
# No action is on an Alt chord, so in a burst ESC and a letter are two keys.
_TOKEN = re.compile(
    r"(?P<unfinished>\x1b(?:\[\[|\[[0-?]{0,99}[ -/]?|O)?\Z)"
    r"|\x1b(?:\[\[[A-E]|\[[0-?]{0,99}[ -/]?[@-~]|O[@-~])|.",
    re.DOTALL,
)
_ESCAPE_WAIT, _SEQUENCE_WAIT = 0.05, 0.5
# Longer than this, Textual's parser gives up on a sequence and types it out.
_LONGEST_SEQUENCE = 30


def _events(token: str) -> list[events.Event]:
    """What one character or sequence means. An unknown one, such as a report, means nothing."""
    if token == _ESCAPE:
        return [events.Key("escape", token)]
    if len(token) <= _LONGEST_SEQUENCE:
        with suppress(ValueError, OverflowError):
            # Enter, typed before the app started, was turned into a line feed.
            meant = XTermParser().feed(token.replace("\n", "\r"))
            return [event for event in meant if isinstance(event, events.Key | events.MouseEvent)]
    return []


class KeyReader:
    """Turns bytes into keys, clicks and pastes, with no thread and no polling."""

    def __init__(self, deliver: Callable[[events.Event], None]) -> None:
        self._deliver = deliver
        self._decode = getincrementaldecoder("utf-8")("ignore").decode
        self._held = ""
        self._wait: asyncio.TimerHandle | None = None

    def receive(self, data: bytes) -> None:
        self.stop_waiting()
        text, at, self._held = self._held + self._decode(data), 0, ""
        while token := _TOKEN.match(text, at):
            if token["unfinished"]:
                # Only what follows can tell the Escape key from the start of a sequence.
                self._held = token[0]
                wait = _ESCAPE_WAIT if token[0] == _ESCAPE else _SEQUENCE_WAIT
                self._wait = asyncio.get_running_loop().call_later(wait, self._nothing_followed)
                return
            if token[0] != _PASTE:
                at = token.end()
                for event in _events(token[0]):
                    self._deliver(event)
            elif (end := text.find(_PASTED, at)) >= 0:
                at = end + len(_PASTED)
                self._deliver(events.Paste(text[token.end() : end]))
            else:
                # However long the line stalls, the rest of a paste must not act as keys.
                self._held = text[at:]
                return

    def _nothing_followed(self) -> None:
        held, self._held = self._held, ""
        for event in _events(held):
            self._deliver(event)

    def stop_waiting(self) -> None:
        if self._wait:
            self._wait.cancel()
