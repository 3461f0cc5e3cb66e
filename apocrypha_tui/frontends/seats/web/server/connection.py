"""One TCP connection to the web server, with the limits that hold whatever is sent on it."""

import asyncio
import socket
from collections.abc import Callable
from contextlib import suppress

from apocrypha_tui.frontends.seats.admission.rate_limit import RateLimit

# A browser loads a page over six connections.
WAITING_LIMIT, WAITING_LIMIT_PER_PEER = 96, 32
# In bytes, before a connection has a seat and after.
WAITING_WIRE_BURST, WIRE_BURST, _WIRE_PER_SECOND = 64_000, 600_000, 20_000
# Unsent bytes past which a connection is lagging, and past which one with no seat is dropped.
LAG_LIMIT, UNSENT_LIMIT = 16_000, 1_000_000
# Left to itself, the system holds megabytes of old updates for a phone that is not reading.
_SOCKET_BUFFER = 64_000
SECONDS_TO_SIT = 20


class Connection(asyncio.Protocol):
    """Stands between asyncio and aiohttp's protocol, which has no such limits of its own."""

    def __init__(
        self,
        connections: "dict[asyncio.BaseTransport, Connection]",
        make_http: Callable[[], asyncio.Protocol],
        is_proxy: Callable[[str], bool],
    ) -> None:
        """It is in `connections` for as long as it is open. A proxy connects for many players."""
        self.is_seated = self.is_lagging = False
        self._lag_changed: Callable[[], None] = lambda: None
        self._connections, self._make_http, self._is_proxy = connections, make_http, is_proxy
        self._wire_limit = RateLimit(WAITING_WIRE_BURST, _WIRE_PER_SECOND)
        self._http = asyncio.Protocol()
        self._timeout: asyncio.TimerHandle | None = None

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        assert isinstance(transport, asyncio.Transport)
        self._transport = transport
        self.peer = str((transport.get_extra_info("peername") or ("",))[0])
        waiting = [other.peer for other in self._connections.values() if not other.is_seated]
        own = 0 if self._is_proxy(self.peer) else waiting.count(self.peer)
        if len(waiting) >= WAITING_LIMIT or own >= WAITING_LIMIT_PER_PEER:
            self.abort()
            return
        self._connections[transport] = self
        transport.set_write_buffer_limits(LAG_LIMIT)
        # On macOS this fails if the other end has already hung up.
        with suppress(OSError):
            own_socket = transport.get_extra_info("socket")
            own_socket.setsockopt(socket.SOL_SOCKET, socket.SO_SNDBUF, _SOCKET_BUFFER)
        self.start_clock()
        self._http = self._make_http()
        self._http.connection_made(transport)

    def connection_lost(self, exc: Exception | None) -> None:
        if self._timeout:
            self._timeout.cancel()
        self._connections.pop(self._transport, None)
        self._http.connection_lost(exc)

    def data_received(self, data: bytes) -> None:
        # A seat is sent nothing more until the last has left, but a request is always answered.
        if self._wire_limit.take(len(data)) and (self.is_seated or self.unsent < UNSENT_LIMIT):
            self._http.data_received(data)
        else:
            self.abort()

    def eof_received(self) -> bool | None:
        return self._http.eof_received()

    def pause_writing(self) -> None:
        self._http.pause_writing()
        self.is_lagging = True
        self._lag_changed()

    def resume_writing(self) -> None:
        self._http.resume_writing()
        self.is_lagging = False
        self._lag_changed()

    def start_clock(self) -> None:
        """It has this long from now to take a seat, or to take a picture that it has asked for."""
        if self._timeout:
            self._timeout.cancel()
        self._timeout = asyncio.get_running_loop().call_later(SECONDS_TO_SIT, self._time_is_up)

    def sit(self, lag_changed: Callable[[], None]) -> None:
        self.is_seated, self._lag_changed = True, lag_changed
        self._wire_limit = RateLimit(WIRE_BURST, _WIRE_PER_SECOND)

    @property
    def unsent(self) -> int:
        """The bytes that wait for room in the socket."""
        return self._transport.get_write_buffer_size()

    def abort(self) -> None:
        self._transport.abort()

    def _time_is_up(self) -> None:
        if not self.is_seated:
            self.abort()
