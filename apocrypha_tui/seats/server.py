"""The SSH server inside the GM's app: who may sit down, and who is seated."""

import asyncio
from collections.abc import Callable
from contextvars import Context
from pathlib import Path

import asyncssh

from apocrypha_tui.engine.bus import Bus
from apocrypha_tui.engine.refusal import Refusal
from apocrypha_tui.engine.turn import Seat
from apocrypha_tui.seats.address import Address, listen_on
from apocrypha_tui.seats.codes import SPECTATOR, Codes
from apocrypha_tui.seats.door import Door
from apocrypha_tui.seats.host_key import host_key
from apocrypha_tui.seats.session import MakeApp, Session
from apocrypha_tui.tui.crash import log_crash

SEAT_LIMIT = 16


class Server:
    def __init__(
        self,
        bus: Bus,
        data_dir: Path,
        address: Address,
        make_app: MakeApp,
        on_change: Callable[[str], None],
    ) -> None:
        """Start listening, in the running loop.

        `on_change` is called as people come and go, with any news that the GM should hear.
        """
        self.make_app = make_app
        self.codes = Codes()
        self.sessions: list[Session] = []
        self.doors: set[Door] = set()
        self._bus, self._on_change = bus, on_change
        self._key = host_key(data_dir)
        self.fingerprint = self._key.get_fingerprint()
        self._socket = listen_on(address)
        self.address = Address(*self._socket.getsockname()[:2])
        self._follow_party()
        self._unsubscribe = bus.subscribe(lambda _: self._follow_party())
        self._serving = asyncio.create_task(self._serve(), context=Context())

    async def _serve(self) -> None:
        with self._socket:
            listener = await asyncssh.listen(
                sock=self._socket,
                server_factory=lambda: Door(self),
                server_host_keys=[self._key],
                config=None,
                encoding=None,
                line_editor=False,
                agent_forwarding=False,
                x11_forwarding=False,
                gss_host=None,
                kbdint_auth=False,
                public_key_auth=False,
                # A few compressed bytes could stand for any amount of input.
                compression_algs=None,
            )
            try:
                await listener.wait_closed()
            finally:
                listener.close()

    def seated(self, seat: Seat) -> list[Session]:
        return [session for session in self.sessions if session.seat == seat]

    def seat(self, session: Session) -> None:
        if session.seat not in self.codes or self.codes[session.seat] != session.code:
            raise Refusal("That code has just been withdrawn: ask the GM for the new one.")
        if session.seat != SPECTATOR:
            # The earlier connection is most often this same player's, and dead.
            self._dismiss(session.seat, "Your character has been joined from another terminal.")
        if len(self.sessions) >= SEAT_LIMIT:
            raise Refusal(f"All {SEAT_LIMIT} seats are taken: ask the GM to free one.")
        self.sessions.append(session)
        self._on_change("")

    def unseat(self, session: Session) -> None:
        if session in self.sessions:
            self.sessions.remove(session)
            self._on_change("")

    def crashed(self, error: Exception) -> None:
        self._on_change(f"A player's screen crashed, and they can join again. {log_crash(error)}")

    def renew(self, seat: Seat) -> None:
        """Withdraw a code. Whoever is seated stays."""
        self.codes.renew(seat)

    def remove(self, seat: Seat) -> None:
        """Hang up on a seat, and withdraw its code so that they cannot simply come back."""
        self.renew(seat)
        self._dismiss(seat, "The GM has removed this seat: ask for a new code.")

    def _dismiss(self, seat: Seat, reason: str) -> None:
        for session in self.seated(seat):
            session.end(reason)

    def _follow_party(self) -> None:
        self.codes.follow(character.id for character in self._bus.table.characters)
        for session in [*self.sessions]:
            if session.seat not in self.codes:
                session.end("Your character has left the campaign: ask the GM for another code.")

    def close(self) -> None:
        self._unsubscribe()
        self._serving.cancel()
        for session in [*self.sessions]:
            session.end("The GM has closed the table.", status=0)
        for door in [*self.doors]:
            if not door.session:
                door.connection.abort()
