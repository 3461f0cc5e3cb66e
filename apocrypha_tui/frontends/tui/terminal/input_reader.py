"""Bytes from a terminal, cut into keys, clicks and pastes. Seats and the GM's terminal share it.

Textual says what each sequence means. The cutting is done here, because Textual's own crashes on
a byte that is not UTF-8, types out a sequence that it does not know or that a slow line has split,
and loses an escape that is followed at once by another key.
"""

import asyncio
import re
import unicodedata
from codecs import getincrementaldecoder
from collections.abc import Callable

from textual import events
from textual.message import Message
from textual.messages import TerminalSupportsSynchronizedOutput

from apocrypha_tui.frontends.tui.terminal.input_queue import CHORDS
from apocrypha_tui.frontends.tui.terminal.textual_adapter import SequenceParser

PASTE_LIMIT = 1_000_000
"""Bytes that are kept of a paste. It is far more than any field takes, so the field refuses it."""

_ESCAPE, _PASTE_START, _PASTE_END = b"\x1b", b"\x1b[200~", b"\x1b[201~"
_CHORD_NAMES = {_ESCAPE + chord.sent.encode(): name for name, chord in CHORDS.items()}
_TOKEN = re.compile(
    rb"(?P<unfinished>\x1b(?:\[M.{0,2}|\[\[|\[[0-?]{0,99}[ -/]?|O)?\Z)"
    rb"|\x1b\[M(?P<old_mouse>...)"
    rb"|(?P<chord>" + b"|".join(map(re.escape, _CHORD_NAMES)) + rb")"
    rb"|(?P<sequence>\x1b(?:\[\[[A-E]|\[[0-?]{0,99}[ -/]?[@-~]|O[@-~]))"
    rb"|\x1b|[^\x1b]+",
    re.DOTALL,
)
_ESCAPE_WAIT, _SEQUENCE_WAIT = 0.05, 0.5
# Longer than this, Textual's parser gives up on a sequence and types it out.
_LONGEST_SEQUENCE = 30
_WANTED = (events.Key, events.MouseEvent, TerminalSupportsSynchronizedOutput)


class InputReader:
    """Needs no thread and no polling. Call `receive` in the event loop."""

    def __init__(self, deliver: Callable[[Message], None]) -> None:
        self._deliver = deliver
        self._parser = SequenceParser()
        self._decode = getincrementaldecoder("utf-8")("ignore").decode
        self._unread = b""
        self._pasted: bytearray | None = None
        self._pressed_button = 0
        self._wait: asyncio.TimerHandle | None = None

    def receive(self, data: bytes) -> None:
        self.stop_waiting()
        data, self._unread = self._unread + data, b""
        at = 0
        while at < len(data):
            if self._pasted is None:
                at = self._read_token(data, at)
            else:
                at = self._read_paste(self._pasted, data, at)

    def stop_waiting(self) -> None:
        """Cancel the timer that decides whether an ESC was the escape key."""
        if self._wait:
            self._wait.cancel()

    def _read_token(self, data: bytes, at: int) -> int:
        token = _TOKEN.match(data, at)
        assert token, "the pattern matches any byte"
        if token["unfinished"]:
            self._unread = token[0]
            wait = _ESCAPE_WAIT if token[0] == _ESCAPE else _SEQUENCE_WAIT
            self._wait = asyncio.get_running_loop().call_later(wait, self._nothing_followed)
        elif token[0] == _PASTE_START:
            self._pasted = bytearray()
        elif token[0] == _ESCAPE:
            self._deliver(events.Key("escape", "\x1b"))
        elif token["chord"]:
            self._deliver(events.Key(_CHORD_NAMES[token[0]], None))
        elif token["old_mouse"]:
            self._read_old_mouse(*token["old_mouse"])
        elif token["sequence"]:
            self._read_sequence(token[0].decode())
        else:
            # Enter, typed before the app started, was turned into a line feed.
            for character in self._decode(token[0]).replace("\n", "\r"):
                self._read_character(character)
        return token.end()

    def _read_paste(self, pasted: bytearray, data: bytes, at: int) -> int:
        """However long the line stalls, the rest of a paste never acts as keys."""
        end = data.find(_PASTE_END, at)
        finished = end >= 0
        if not finished:
            # The last few bytes may be the start of the closing sequence.
            end = max(at, len(data) - len(_PASTE_END) + 1)
        pasted += data[at : min(end, at + PASTE_LIMIT - len(pasted))]
        if not finished:
            self._unread = data[end:]
            return len(data)
        self._pasted = None
        self._deliver(events.Paste(pasted.decode(errors="ignore")))
        return end + len(_PASTE_END)

    def _read_character(self, character: str) -> None:
        if character.isprintable() or unicodedata.category(character) == "Cc":
            self._read_sequence(character)
        else:
            # Text fields ignore a key that Python calls unprintable, such as the joiner within
            # an emoji or a no-break space. They do take it as a paste.
            self._deliver(events.Paste(character))

    def _read_sequence(self, sequence: str) -> None:
        if len(sequence) > _LONGEST_SEQUENCE:
            return
        for message in self._parser.parse(sequence):
            if isinstance(message, _WANTED):
                self._deliver(message)

    def _read_old_mouse(self, *report: int) -> None:
        """Three raw bytes, which Textual does not read. Restate them in the form that it does."""
        buttons, x, y = (byte - 32 for byte in report)
        if buttons & 0b1100011 == 3:
            # A release, which does not say of which button.
            self._read_sequence(f"\x1b[<{buttons - 3 + self._pressed_button};{x};{y}m")
            return
        if buttons & 0b1100000 == 0:
            self._pressed_button = buttons & 3
        self._read_sequence(f"\x1b[<{buttons};{x};{y}M")

    def _nothing_followed(self) -> None:
        unread, self._unread = self._unread, b""
        if unread == _ESCAPE:
            self._deliver(events.Key("escape", "\x1b"))
