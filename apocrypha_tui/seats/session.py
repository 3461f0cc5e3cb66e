"""One player's terminal, and the app that is drawn on it."""

import asyncio
import sys
from collections.abc import Callable, Mapping
from contextlib import suppress
from contextvars import Context
from typing import Any, Protocol

import asyncssh
from textual.app import App
from textual.driver import Driver

from apocrypha_tui.engine.refusal import Refusal
from apocrypha_tui.engine.turn import Seat
from apocrypha_tui.seats.allowance import Allowance
from apocrypha_tui.seats.driver import driver_on
from apocrypha_tui.tui.crash import divert_crashes
from apocrypha_tui.tui.stream_driver import ENTER, LEAVE, StreamDriver

BACKLOG_LIMIT = 256_000
LARGEST_SCREEN = (300, 100)
# Keys are let through a few at a time, so that the GM's own keys come in between.
_KEYS_AT_ONCE, _KEY_INTERVAL = 64, 0.02
_INPUT_BURST, _INPUT_PER_SECOND = 64_000, 200

MakeApp = Callable[[Seat, Mapping[str, str], type[Driver]], App[None]]
"""Builds a seat's app, given what the player's terminal says of itself (TERM and the like)."""


class Table(Protocol):
    """What a session needs of the server."""

    make_app: MakeApp

    def seat(self, session: "Session") -> None: ...

    def unseat(self, session: "Session") -> None: ...

    def crashed(self, error: Exception) -> None: ...


class Session(asyncssh.SSHServerSession[bytes]):
    """Takes a shell request and no other: asyncssh refuses exec and subsystems for it."""

    def __init__(self, table: Table, seat: Seat, code: str, peer: str) -> None:
        self.seat, self.code, self.peer = seat, code, peer
        self.ended = False
        self.task: asyncio.Task[None] | None = None
        self._table = table
        self._app: App[None] | None = None
        self._driver: StreamDriver | None = None
        self._typed = bytearray()
        self._resized = False
        self._input = Allowance(_INPUT_BURST, _INPUT_PER_SECOND)
        self._next_keys: asyncio.TimerHandle | None = None

    def connection_made(self, chan: "asyncssh.SSHServerChannel[bytes]") -> None:
        self._channel = chan
        self._connection = chan.get_connection()

    def shell_requested(self) -> bool:
        return True

    def session_started(self) -> None:
        try:
            if self._channel.get_terminal_type() is None:
                raise Refusal("A seat needs a terminal: add -t to the ssh command.")
            self._table.seat(self)
        except Refusal as refusal:
            self.end(str(refusal))
            return
        # Textual finds its app by context: this one must not inherit the GM's.
        self.task = asyncio.create_task(self._run(), context=Context())

    async def _run(self) -> None:
        terminal = {
            **self._channel.get_environment(),
            "TERM": self._channel.get_terminal_type() or "",
        }
        try:
            app = self._table.make_app(self.seat, terminal, driver_on(self))
            divert_crashes(app, self._crash)
            # Apps end in any order, so only the GM's may redirect the process's streams.
            streams: Any = sys.stdout, sys.stderr
            app._capture_stdout, app._capture_stderr = streams
            self._app = app
            if not self.ended:
                await app.run_async(size=self._size)
        except Exception as error:
            self._crash(error)
        finally:
            self.end("You have left the table.", status=0)

    def _crash(self, error: Exception) -> None:
        self.end("This seat has crashed. The table is unharmed: join again.")
        self._table.crashed(error)

    @property
    def _size(self) -> tuple[int, int]:
        width, height, *_ = self._channel.get_terminal_size()
        return min(width or 80, LARGEST_SCREEN[0]), min(height or 24, LARGEST_SCREEN[1])

    # From the player

    def attach(self, driver: StreamDriver) -> None:
        self._driver = driver
        self.write(ENTER)
        self._resized = True
        self._pass_input()

    def data_received(self, data: bytes, datatype: int | None) -> None:
        if not self._input.take(len(data)):
            self.end("That was more input than a seat takes: join again.")
            return
        self._typed += data
        if not self._next_keys:
            self._pass_input()

    def terminal_size_changed(self, width: int, height: int, pixwidth: int, pixheight: int) -> None:
        self._resized = True
        if not self._next_keys:
            self._pass_input()

    def _pass_input(self) -> None:
        self._next_keys = None
        if self.ended or not self._driver or not (self._typed or self._resized):
            return
        keys, self._typed = bytes(self._typed[:_KEYS_AT_ONCE]), self._typed[_KEYS_AT_ONCE:]
        self._next_keys = asyncio.get_running_loop().call_later(_KEY_INTERVAL, self._pass_input)
        try:
            if self._resized:
                self._resized = False
                self._driver.resize(*self._size)
            self._driver.receive(keys)
        except Exception as error:
            self._crash(error)

    def eof_received(self) -> bool:
        self.end("You have left the table.", status=0)
        return True

    def connection_lost(self, exc: Exception | None) -> None:
        self.end("")

    # To the player

    def write(self, text: str) -> None:
        if not self.ended:
            self._send(text)
            if self._backlog() > BACKLOG_LIMIT:
                self._connection.abort()
                self.end("")

    def _send(self, text: str) -> None:
        with suppress(OSError):
            self._channel.write(text.encode(errors="replace"))

    def _backlog(self) -> int:
        """Bytes that wait for the player: for room in the SSH window, or in the socket."""
        transport: Any = self._connection._transport
        in_socket: int = transport.get_write_buffer_size() if transport else 0
        return self._channel.get_write_buffer_size() + in_socket

    def end(self, reason: str, status: int = 1) -> None:
        """Restore the player's terminal, tell them why, and hang up. It never waits for them."""
        if self.ended:
            return
        self.ended = True
        self._send(f"{LEAVE if self._driver else ''}{reason}\r\n")
        self._channel.exit(status)
        # A client that hangs up by itself prints no error of its own.
        asyncio.get_running_loop().call_later(1, self._connection.abort)
        if self._app:
            self._app.exit()
        self._table.unseat(self)
