"""One player's terminal, and the desk that is drawn on it."""

import asyncio
import time
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager, suppress
from typing import TYPE_CHECKING

import asyncssh
from textual.events import Event

from apocrypha_tui.engine.refusal import Refusal
from apocrypha_tui.engine.context import Seat
from apocrypha_tui.frontends.ssh.rate_limit import RateLimit
from apocrypha_tui.frontends.ssh.display import Display
from apocrypha_tui.tui.app import deliver
from apocrypha_tui.tui.desk import Desk
from apocrypha_tui.tui.wire import ENTER, LEAVE, KeyReader

if TYPE_CHECKING:
    from apocrypha_tui.frontends.ssh.ssh_connection import SshConnection
    from apocrypha_tui.frontends.ssh.server import Server

BEHIND = 16_000
"""With this many bytes unsent, a seat gets no more frames until it has caught up."""
LARGEST_SCREEN = (300, 100)
INPUT_BURST, _INPUT_PER_SECOND = 100_000, 1_000
# A seat's keys get this many seconds at a stretch, and then it rests for longer than it worked.
_STRETCH, _REST = 0.002, 3
_LEFT = "You have left the table."


class Session(asyncssh.SSHServerSession[bytes]):
    """Takes a shell request and no other: asyncssh refuses exec and subsystems for it."""

    def __init__(self, server: "Server", door: "SshConnection", seat: Seat, code: str) -> None:
        self.seat, self.code, self.peer = seat, code, door.peer
        self.ended = False
        self._server, self._door = server, door
        self._loop = asyncio.get_running_loop()
        self._display: Display | None = None
        self._keys = KeyReader(self._deliver)
        self._typed = bytearray()
        self._input = RateLimit(INPUT_BURST, _INPUT_PER_SECOND)
        self._stale = self._resting = False

    def connection_made(self, chan: "asyncssh.SSHServerChannel[bytes]") -> None:
        self._channel = chan

    def shell_requested(self) -> bool:
        return True

    def session_started(self) -> None:
        kind = self._channel.get_terminal_type()
        with self._contained():
            if kind is None:
                raise Refusal("A seat needs a terminal: add -t to the ssh command.")
            desk = Desk(self._server.seat(self))
            desk.host = self
            self._display = Display(desk, {**self._channel.get_environment(), "TERM": kind})
            self._send(ENTER)
            self.repaint()

    @contextmanager
    def _contained(self) -> Iterator[None]:
        """Whatever goes wrong in a seat ends that seat alone."""
        try:
            yield
        except Refusal as refusal:
            self.end(str(refusal))
        except Exception as error:
            self.end("This seat has crashed. The table is unharmed: join again.")
            self._server.crashed(error)

    # From the player

    def data_received(self, data: bytes, datatype: int | None) -> None:
        if not self._input.take(len(data)):
            self.end("That was more input than a seat takes: join again.")
            return
        self._typed += data
        self._wake()

    def terminal_size_changed(self, width: int, height: int, pixwidth: int, pixheight: int) -> None:
        if self._display:
            self._display.forget()
            self.repaint()

    def eof_received(self) -> bool:
        self.end(_LEFT, status=0)
        return True

    def connection_lost(self, exc: Exception | None) -> None:
        self.end("")

    def _deliver(self, event: Event) -> None:
        if self._display and not self.ended:
            with self._contained():
                deliver(event, self._display.desk, self._display.rows)

    def _wake(self) -> None:
        if not self._resting:
            self._resting = True
            self._loop.call_soon(self._work)

    def _work(self) -> None:
        """Take some keys, draw, and rest, so that no seat can keep the GM waiting."""
        if self.ended or not self._display or not (self._typed or self._stale):
            self._resting = False
            return
        began = time.thread_time()
        while self._typed and time.thread_time() - began < _STRETCH:
            self._keys.receive(bytes(self._typed[:4]))
            del self._typed[:4]
        self.draw()
        rest = _REST * (time.thread_time() - began)
        self._loop.call_later(0.2 if self._stale and not self._typed else rest, self._work)

    # To the player

    @property
    def backlog(self) -> int:
        """Bytes that wait for the player: for room in the SSH window, or in the socket."""
        return self._channel.get_write_buffer_size() + self._door.unsent

    def draw(self) -> None:
        if self.backlog > BEHIND:
            self.repaint()
        elif self._display and not self.ended:
            self._stale = False
            width, height, *_ = self._channel.get_terminal_size()
            size = min(width or 80, LARGEST_SCREEN[0]), min(height or 24, LARGEST_SCREEN[1])
            with self._contained():
                self._send(self._display.update(*size))

    def _send(self, text: str) -> None:
        with suppress(OSError):
            self._channel.write(text.encode(errors="replace"))

    def end(self, reason: str, status: int = 1) -> None:
        """Restore the player's terminal, tell them why, and hang up. It never waits for them."""
        if self.ended:
            return
        self.ended = True
        self._keys.stop_waiting()
        self._send(f"{LEAVE if self._display else ''}{reason}\r\n")
        self._channel.exit(status)
        # A client that hangs up by itself prints no error of its own.
        self._loop.call_later(1, self._door.connection.abort)
        self._server.unseat(self)

    # As the desk's host

    def repaint(self) -> None:
        self._stale = True
        self._wake()

    def leave(self) -> None:
        self.end(_LEFT, status=0)

    def later(self, job: Callable[[], None], delay: float = 0) -> None:
        def run() -> None:
            if self._display and not self.ended:
                with self._contained(), self._display.desk.acting():
                    job()

        self._loop.call_later(delay, run)

    def after_frame(self, job: Callable[[], None]) -> None:
        self.later(job)

    def suspend(self) -> AbstractContextManager[None]:
        raise Refusal("A seat cannot run a program on the GM's machine.")
