"""The SSH server inside the GM's app: who may sit down, and who is seated."""

import asyncio
import socket
from contextvars import Context
from functools import partial
from pathlib import Path

import asyncssh

from apocrypha_tui.application.events import Changed, Notice
from apocrypha_tui.application.gm_controller import GmController
from apocrypha_tui.application.seat_controller import SeatController, SeatService
from apocrypha_tui.engine.context import Seat
from apocrypha_tui.engine.refusal import Refusal
from apocrypha_tui.frontends.ssh.address import Address, listen_on
from apocrypha_tui.frontends.ssh.codes import SPECTATOR, Codes
from apocrypha_tui.frontends.ssh.host_key import host_key
from apocrypha_tui.frontends.ssh.rate_limit import RateLimit
from apocrypha_tui.frontends.ssh.scheduler import Scheduler
from apocrypha_tui.frontends.ssh.seat_terminal import SeatTerminal
from apocrypha_tui.frontends.ssh.ssh_connection import SshConnection
from apocrypha_tui.frontends.tui.crash_log import log_crash

SEAT_LIMIT = 16
# Each action is a write to the GM's disk and a line in everyone's log.
ACTION_BURST, _ACTIONS_PER_SECOND = 12, 1
# A phone that goes to sleep drops its connection without closing it.
_SECONDS_BETWEEN_KEEPALIVES, _UNANSWERED_KEEPALIVES = 30, 3


class SeatServer:
    def __init__(self, gm: GmController, address: Address, data_dir: Path) -> None:
        """Start listening, in the running loop. The host key is kept in `data_dir`."""
        self.codes = Codes()
        self.terminals: list[SeatTerminal] = []
        self.connections: set[SshConnection] = set()
        self.scheduler = Scheduler()
        self._gm = gm
        self._key = host_key(data_dir)
        self.fingerprint = self._key.get_fingerprint()
        self._action_limits: dict[Seat, RateLimit] = {}
        self._listener: asyncssh.SSHAcceptor | None = None
        self._listen(listen_on(address))
        self._service = SeatService(gm)
        self._follow_party()
        self._unsubscribe = gm.bus.subscribe(lambda _: self._follow_party())

    def status(self) -> str:
        """What the GM's header says."""
        return f"{len(self.terminals)} seated"

    # Listening

    def _listen(self, listening: socket.socket) -> None:
        self._socket = listening
        self.address = Address(*listening.getsockname()[:2])
        self._serving = asyncio.create_task(self._serve(listening), context=Context())

    async def _serve(self, listening: socket.socket) -> None:
        open_terminal = partial(SeatTerminal, self)
        self._listener = await asyncssh.listen(
            sock=listening,
            server_factory=lambda: SshConnection(self.codes, self.connections, open_terminal),
            server_host_keys=[self._key],
            config=None,
            encoding=None,
            line_editor=False,
            agent_forwarding=False,
            x11_forwarding=False,
            gss_host=None,
            keepalive_interval=_SECONDS_BETWEEN_KEEPALIVES,
            keepalive_count_max=_UNANSWERED_KEEPALIVES,
            public_key_auth=False,
            # A few compressed bytes could stand for any amount of input.
            compression_algs=None,
        )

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
        self._unsubscribe()
        self._stop_listening()
        for terminal in [*self.terminals]:
            terminal.end("The GM has closed the table.", status=0)
        for connection in [*self.connections]:
            if not connection.terminal:
                connection.connection.abort()
        self._service.close()
        # A connection that was about to sit down finds its code withdrawn.
        self.codes.withdraw_all()

    # Coming and going

    def seated(self, seat: Seat) -> list[SeatTerminal]:
        return [terminal for terminal in self.terminals if terminal.admission.seat == seat]

    def seat(self, terminal: SeatTerminal) -> SeatController:
        seat = terminal.admission.seat
        if seat not in self.codes or self.codes[seat] != terminal.admission.code:
            raise Refusal("That code has just been withdrawn: ask the GM for the new one.")
        if seat != SPECTATOR:
            # The earlier connection is most often this same player's, and dead.
            self._dismiss(seat, "Your character has been joined from another terminal.")
        if len(self.terminals) >= SEAT_LIMIT:
            raise Refusal(f"All {SEAT_LIMIT} seats are taken: ask the GM to free one.")
        limit = self._action_limits.setdefault(seat, RateLimit(ACTION_BURST, _ACTIONS_PER_SECOND))
        controller = self._service.join(
            seat, may_act=lambda: limit.left >= 1, acted=limit.take, events=terminal.events
        )
        self.terminals.append(terminal)
        self._gm.events.publish(Changed())
        return controller

    def unseat(self, terminal: SeatTerminal) -> None:
        self.terminals.remove(terminal)
        self._gm.events.publish(Changed())

    def remove(self, seat: Seat) -> None:
        """Hang up on a seat, and withdraw its code so that they cannot simply come back."""
        self.codes.renew(seat)
        self._dismiss(seat, "The GM has removed this seat: ask for a new code.")

    def report_crash(self, error: Exception) -> None:
        news = f"A player's screen crashed, and they can join again. {log_crash(error)}"
        self._gm.events.publish(Notice(news, "bad"))

    def _dismiss(self, seat: Seat, reason: str) -> None:
        for terminal in self.seated(seat):
            terminal.end(reason)

    def _follow_party(self) -> None:
        self.codes.follow(character.id for character in self._gm.table.characters)
        for terminal in [*self.terminals]:
            if terminal.admission.seat not in self.codes:
                terminal.end("Your character has left the campaign: ask the GM for another code.")
