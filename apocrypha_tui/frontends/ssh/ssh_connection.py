"""One connection, from its first byte until it has a seat."""

import asyncio
from typing import TYPE_CHECKING, Any, Literal

import asyncssh

from apocrypha_tui.engine.context import Seat
from apocrypha_tui.frontends.ssh.rate_limit import RateLimit
from apocrypha_tui.frontends.ssh.session import Session

if TYPE_CHECKING:
    from apocrypha_tui.frontends.ssh.server import Server

WAITING_LIMIT, WAITING_LIMIT_PER_PEER = 32, 12
WIRE_BURST, _WIRE_PER_SECOND = 400_000, 10_000
_UNSENT_LIMIT = 1_000_000
_SECONDS_TO_SIT = 120
_TRIES = 3
_WAIT = "Too many wrong codes have been tried: wait ten seconds, and join again.\n"


class SshConnection(asyncssh.SSHServer):
    """Takes a join code and opens one session. asyncssh refuses all forwarding for it."""

    def __init__(self, server: "Server") -> None:
        self.session: Session | None = None
        self._server = server
        self._admitted: tuple[Seat, str] | None = None
        self._tries = 0

    def connection_made(self, conn: asyncssh.SSHServerConnection) -> None:
        self.connection = conn
        self.peer = str(conn.get_extra_info("peername", ("",))[0])
        self._patience = asyncio.get_running_loop().call_later(_SECONDS_TO_SIT, self._time_is_up)
        self._meter(conn)
        waiting = [door.peer for door in self._server.doors if not door.is_seated]
        self._server.doors.add(self)
        if len(waiting) >= WAITING_LIMIT or waiting.count(self.peer) >= WAITING_LIMIT_PER_PEER:
            conn.abort()

    def _meter(self, conn: Any) -> None:
        """Keys are not all that can be sent: any packet costs time, and may be owed an answer."""
        allowance, receive = RateLimit(WIRE_BURST, _WIRE_PER_SECOND), conn.data_received
        self._transport: asyncio.WriteTransport = conn._transport

        def metered(data: bytes) -> None:
            if allowance.take(len(data)) and self.unsent < _UNSENT_LIMIT:
                receive(data)
            else:
                conn.abort()

        conn.data_received = metered

    @property
    def unsent(self) -> int:
        return self._transport.get_write_buffer_size()

    def connection_lost(self, exc: Exception | None) -> None:
        self._patience.cancel()
        self._server.doors.discard(self)

    @property
    def is_seated(self) -> bool:
        return self.session in self._server.sessions

    def _time_is_up(self) -> None:
        if not self.is_seated:
            self.connection.abort()

    def begin_auth(self, username: str) -> bool:
        waits = self._server.codes.must_wait(self.peer)
        self.connection.send_auth_banner(_WAIT if waits else "The password is your join code.\n")
        return True

    def password_auth_supported(self) -> bool:
        return self._tries < _TRIES

    def validate_password(self, username: str, password: str) -> bool:
        self._tries += 1
        seat = self._server.codes.admit(password, self.peer)
        self._admitted = None if seat is None else (seat, self._server.codes[seat])
        return seat is not None

    def session_requested(self) -> Session | Literal[False]:
        if self.session or not self._admitted:
            return False
        self.session = Session(self._server, self, *self._admitted)
        return self.session
