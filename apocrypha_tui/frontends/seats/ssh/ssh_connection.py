"""One SSH connection, from its first byte until it has a seat."""

import asyncio
from collections.abc import Callable
from typing import Literal

import asyncssh

from apocrypha_tui.frontends.seats.admission.codes import Codes
from apocrypha_tui.frontends.seats.admission.places import Place
from apocrypha_tui.frontends.seats.admission.rate_limit import RateLimit
from apocrypha_tui.frontends.seats.ssh.seat_terminal import Admission, SeatTerminal

WAITING_LIMIT, WAITING_LIMIT_PER_PEER = 32, 12
WIRE_BURST, _WIRE_PER_SECOND = 400_000, 10_000
_UNSENT_LIMIT = 1_000_000
_SECONDS_TO_SIT = 120
_TRIES = 3
_SESSIONS = 8
_WAIT = "Too many wrong codes have been tried: wait ten seconds, and join again.\n"


class SshConnection(asyncssh.SSHServer):
    """Takes a join code and opens one terminal.

    asyncssh refuses all forwarding for it, and puts the password to a client that has only
    keyboard-interactive as that method's one question.
    """

    def __init__(
        self,
        codes: Codes,
        connections: "set[SshConnection]",
        open_terminal: Callable[[Admission], SeatTerminal],
    ) -> None:
        """It is one of `connections` for as long as it is open."""
        self.terminal: SeatTerminal | None = None
        self._codes, self._connections, self._open_terminal = codes, connections, open_terminal
        self._admitted: tuple[Place, str] | None = None
        self._tries = self._sessions = 0

    def connection_made(self, conn: asyncssh.SSHServerConnection) -> None:
        self.connection = conn
        self.peer = str(conn.get_extra_info("peername", ("",))[0])
        self._timeout = asyncio.get_running_loop().call_later(_SECONDS_TO_SIT, self._time_is_up)
        self._meter(conn)
        waiting = [other.peer for other in self._connections if not other.is_seated]
        self._connections.add(self)
        if len(waiting) >= WAITING_LIMIT or waiting.count(self.peer) >= WAITING_LIMIT_PER_PEER:
            conn.abort()

    def _meter(self, conn: asyncssh.SSHServerConnection) -> None:
        """Keys are not all that can be sent: any packet costs time, and may be owed an answer.

        asyncssh has no public way to count a connection's bytes, in or out.
        """
        limit, receive = RateLimit(WIRE_BURST, _WIRE_PER_SECOND), conn.data_received
        assert conn._transport is not None
        self._count_unsent = conn._transport.get_write_buffer_size

        def metered(data: bytes, datatype: int | None = None) -> None:
            if limit.take(len(data)) and self._count_unsent() < _UNSENT_LIMIT:
                receive(data)
            else:
                conn.abort()

        conn.data_received = metered  # type: ignore[method-assign]

    def connection_lost(self, exc: Exception | None) -> None:
        self._timeout.cancel()
        self._connections.discard(self)

    @property
    def is_seated(self) -> bool:
        return self.terminal is not None and self.terminal.is_seated

    def _time_is_up(self) -> None:
        if not self.is_seated:
            self.connection.abort()

    def begin_auth(self, username: str) -> bool:
        waits = self._codes.must_wait(self.peer)
        self.connection.send_auth_banner(_WAIT if waits else "The password is your join code.\n")
        return True

    def password_auth_supported(self) -> bool:
        return self._tries < _TRIES

    def validate_password(self, username: str, password: str) -> bool:
        self._tries += 1
        place = self._codes.admit(password, self.peer)
        self._admitted = None if place is None else (place, self._codes[place])
        return place is not None

    def session_requested(self) -> SeatTerminal | Literal[False]:
        """Some clients ask for SFTP in one session, and for the terminal in another."""
        self._sessions += 1
        if self.terminal or not self._admitted or self._sessions > _SESSIONS:
            return False
        place, code = self._admitted
        unsent, abort = self._count_unsent, self.connection.abort
        return self._open_terminal(Admission(place, code, self.peer, unsent, abort, self._claim))

    def _claim(self, terminal: SeatTerminal) -> bool:
        self.terminal = self.terminal or terminal
        return self.terminal is terminal
