"""The web server inside the GM's app: two pages, their files, pictures, and a WebSocket."""

import asyncio
import ipaddress
import logging
import socket
from contextlib import suppress
from http import HTTPStatus

from aiohttp import web

from apocrypha_tui.frontends.seats.admission.address import Address, is_private, named_url
from apocrypha_tui.frontends.seats.admission.rate_limit import PeerLimits
from apocrypha_tui.frontends.seats.admission.seating import Seating
from apocrypha_tui.frontends.seats.admission.server import Server
from apocrypha_tui.frontends.seats.web.server.browser_socket import BrowserSocket
from apocrypha_tui.frontends.seats.web.server.browsers import Browsers
from apocrypha_tui.frontends.seats.web.server.connection import Connection
from apocrypha_tui.frontends.seats.web.server.origins import (
    is_in_numbers,
    is_own_host,
    is_own_origin,
    security_headers,
)
from apocrypha_tui.frontends.seats.web.server.picture_files import PICTURES, picture_response
from apocrypha_tui.frontends.seats.web.server.static_files import static_files

# A page is some twenty-five files, and a whole table may load it at once from behind one router.
REQUEST_BURST, _REQUESTS_PER_SECOND = 1_000, 30
_SECONDS_BETWEEN_REQUESTS = 2
_UNKNOWN_HOST = (
    "This table does not answer to that name. Use the address on the GM's Seats screen, "
    "or have the GM give this name there as the public address."
)


class WebServer(Server):
    def __init__(self, seating: Seating, address: Address, public_url: str = "") -> None:
        self.public_url = public_url
        """The origin of a tunnel or a proxy that leads here, if there is one."""
        self.connections: dict[asyncio.BaseTransport, Connection] = {}
        self._browsers, self._files = Browsers(seating), static_files()
        self._requests = PeerLimits(REQUEST_BURST, _REQUESTS_PER_SECOND)
        # aiohttp logs each bad request, which would write on the GM's terminal.
        log = logging.getLogger("aiohttp")
        log.handlers, log.propagate = [logging.NullHandler()], False
        self._http = web.Server(
            self._respond,
            access_log=None,
            keepalive_timeout=_SECONDS_BETWEEN_REQUESTS,
            # No request has a body, so none is inflated or waited for.
            auto_decompress=False,
            lingering_time=0,
        )
        super().__init__(address)

    async def _serve(self, listening: socket.socket) -> None:
        self._listener = listener = await asyncio.get_running_loop().create_server(
            lambda: Connection(self.connections, self._http, self._is_proxy),
            sock=listening,
            start_serving=False,
        )
        await listener.start_serving()

    def close(self) -> None:
        super().close()
        for connection in [*self.connections.values()]:
            if not connection.is_seated:
                connection.abort()

    def _is_proxy(self, peer: str) -> bool:
        """A tunnel's or a proxy's end runs on this machine."""
        return bool(self.public_url and peer) and is_private(Address(peer))

    def _peer_of(self, request: web.BaseRequest) -> str:
        """A proxy adds the player's address after any that the player has claimed."""
        peer = request.remote or ""
        if self._is_proxy(peer):
            forwarded = ",".join(request.headers.getall("X-Forwarded-For", ()))
            with suppress(ValueError):
                # By way of its bytes, since an IPv6 address may end in any text.
                own = ipaddress.ip_address(forwarded.rpartition(",")[2].strip())
                return str(ipaddress.ip_address(own.packed))
        return peer

    async def _respond(self, request: web.BaseRequest) -> web.StreamResponse:
        host = request.headers.get("Host", "")
        host = host if is_own_host(host, self.public_url) else ""
        response: web.StreamResponse
        if not self._requests.take(self._peer_of(request)):
            response = web.Response(status=429, text="Too many requests: wait a moment.")
            response.force_close()
        elif not host:
            response = web.Response(status=403, text=_UNKNOWN_HOST)
        elif request.method not in ("GET", "HEAD"):
            response = web.Response(status=405, headers={"Allow": "GET, HEAD"})
        elif request.path == "/socket":
            response = await self._open_socket(request, host)
        elif request.path == "/by-name":
            in_the_room = is_in_numbers(host) and not self._is_proxy(request.remote or "")
            response = web.Response(text=named_url(self.address) if in_the_room else "")
            response.headers["Cache-Control"] = "no-store"
        elif request.path.startswith(PICTURES):
            response = await self._picture(request)
        # An address that was typed may have a capital, or a slash at its end.
        elif file := self._files.get(request.path) or self._files.get(_as_meant(request.path)):
            response = file.response(request)
        else:
            response = web.Response(status=404, text="There is no such page at this table.")
        if not response.prepared:
            response.headers.update(security_headers(host))
        return response

    def _connection_of(self, request: web.BaseRequest) -> Connection | None:
        return self.connections.get(request.transport) if request.transport else None

    async def _picture(self, request: web.BaseRequest) -> web.Response:
        response = await picture_response(self._browsers.seating, request)
        if response.status == HTTPStatus.OK and (connection := self._connection_of(request)):
            connection.start_clock()
        return response

    async def _open_socket(self, request: web.BaseRequest, host: str) -> web.StreamResponse:
        connection = self._connection_of(request)
        origin = request.headers.get("Origin", "")
        if connection is None or not is_own_origin(origin, host, self.public_url):
            return web.Response(status=403, text="Only this table's own page may connect.")
        try:
            return await BrowserSocket(self._browsers, connection, self._peer_of(request)).serve(
                request
            )
        except web.HTTPBadRequest:
            return web.Response(status=400, text="This address is for a WebSocket.")


def _as_meant(path: str) -> str:
    return path.lower().rstrip("/")
