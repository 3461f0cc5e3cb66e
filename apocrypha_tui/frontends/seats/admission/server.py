"""The listening socket of a server that runs in the app's own event loop."""

import asyncio
import socket
from abc import ABC, abstractmethod
from contextvars import Context
from typing import Protocol

from apocrypha_tui.core.refusal import Refusal
from apocrypha_tui.frontends.seats.admission.address import Address, listen_on


class _Listener(Protocol):
    def close(self) -> None: ...


class Server(ABC):
    def __init__(self, address: Address) -> None:
        """Start listening, in the running loop."""
        self._listener: _Listener | None = None
        self._listen(listen_on(address))

    @abstractmethod
    async def _serve(self, listening: socket.socket) -> None:
        """Begin to accept connections, and set `_listener`."""

    def _listen(self, listening: socket.socket) -> None:
        self._socket = listening
        self.address = Address(*listening.getsockname()[:2])
        self._serving = asyncio.create_task(self._serve(listening), context=Context())

    def _stop_listening(self) -> None:
        self._serving.cancel()
        if self._listener:
            self._listener.close()
        self._listener = None
        self._socket.close()

    def move(self, address: Address) -> None:
        """Listen somewhere else. Codes stay, and so does whoever is seated."""
        # The present socket goes first, since the next address may overlap it.
        self._stop_listening()
        try:
            self._listen(listen_on(address))
        except Refusal:
            self._listen(listen_on(self.address))
            raise

    def close(self) -> None:
        """Stop listening, and drop the connections that have no seat."""
        self._stop_listening()
