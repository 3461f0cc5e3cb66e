"""The SSH server inside the GM's app: who may sit down, and who is seated."""

import asyncio
import socket

import asyncssh

from apocrypha_tui.engine.words import Command
from apocrypha_tui.engine.entry import Entry
from apocrypha_tui.engine.refusal import Refusal
from apocrypha_tui.engine.context import Seat
from apocrypha_tui.frontends.ssh.address import Address, listen_on
from apocrypha_tui.frontends.ssh.rate_limit import RateLimit
from apocrypha_tui.frontends.ssh.codes import SPECTATOR, Codes
from apocrypha_tui.frontends.ssh.ssh_connection import SshConnection
from apocrypha_tui.frontends.ssh.host_key import host_key
from apocrypha_tui.frontends.ssh.session import Session
from apocrypha_tui.storage.writer import NotSaved
from apocrypha_tui.tui.crash import log_crash
from apocrypha_tui.tui.players.seat import SeatScreen
from apocrypha_tui.tui.players.view import PublicView
from apocrypha_tui.tui.table.gm import GmTable

SEAT_LIMIT = 16
# Each action is a write to the GM's disk and a line in everyone's log.
ACTION_BURST, _ACTIONS_PER_SECOND = 12, 1


class Server:
    def __init__(self, table: GmTable, address: Address) -> None:
        """Start listening, in the running loop."""
        self.codes = Codes()
        self.sessions: list[Session] = []
        self.doors: set[SshConnection] = set()
        self._table, self._bus = table, table.bus
        self._key = host_key(table.lobby.library.data_dir)
        self.fingerprint = self._key.get_fingerprint()
        self._view = PublicView(table.campaign.folder, self._bus.journal)
        self._actions: dict[Seat, RateLimit] = {}
        self._undrawn: list[Session] = []
        self._listener: asyncssh.SSHAcceptor | None = None
        self._listen(listen_on(address))
        self._follow_party()
        self._unsubscribe = self._bus.subscribe(self._heard)

    def __call__(self) -> str:
        """What the GM's header says."""
        return f"{len(self.sessions)} seated"

    # Listening

    def _listen(self, listening: socket.socket) -> None:
        self._socket = listening
        self.address = Address(*listening.getsockname()[:2])
        self._serving = asyncio.create_task(self._serve(listening))

    async def _serve(self, listening: socket.socket) -> None:
        self._listener = await asyncssh.listen(
            sock=listening,
            server_factory=lambda: SshConnection(self),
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

    def _stop_listening(self) -> None:
        self._serving.cancel()
        if self._listener:
            self._listener.close()
        self._listener = None
        self._socket.close()

    def move(self, address: Address) -> None:
        """Listen somewhere else. Codes stay, and so does whoever is seated."""
        # The old socket goes first, since the new address may overlap it.
        self._stop_listening()
        try:
            self._listen(listen_on(address))
        except Refusal:
            self._listen(listen_on(self.address))
            raise

    def close(self) -> None:
        self._unsubscribe()
        self._stop_listening()
        for session in [*self.sessions]:
            session.end("The GM has closed the table.", status=0)
        for door in [*self.doors]:
            if not door.session:
                door.connection.abort()

    # Coming and going

    def seated(self, seat: Seat) -> list[Session]:
        return [session for session in self.sessions if session.seat == seat]

    def seat(self, session: Session) -> SeatScreen:
        seat = session.seat
        if seat not in self.codes or self.codes[seat] != session.code:
            raise Refusal("That code has just been withdrawn: ask the GM for the new one.")
        if seat != SPECTATOR:
            # The earlier connection is most often this same player's, and dead.
            self._dismiss(seat, "Your character has been joined from another terminal.")
        if len(self.sessions) >= SEAT_LIMIT:
            raise Refusal(f"All {SEAT_LIMIT} seats are taken: ask the GM to free one.")
        self.sessions.append(session)
        self._table.desk.host.repaint()
        return SeatScreen(
            self._view, self._bus, seat, lambda order, seen: self._send(order, seat, seen)
        )

    def unseat(self, session: Session) -> None:
        if session in self.sessions:
            self.sessions.remove(session)
            self._table.desk.host.repaint()

    def remove(self, seat: Seat) -> None:
        """Hang up on a seat, and withdraw its code so that they cannot simply come back."""
        self.codes.renew(seat)
        self._dismiss(seat, "The GM has removed this seat: ask for a new code.")

    def _dismiss(self, seat: Seat, reason: str) -> None:
        for session in self.seated(seat):
            session.end(reason)

    def _follow_party(self) -> None:
        self.codes.follow(character.id for character in self._bus.table.characters)
        for session in [*self.sessions]:
            if session.seat not in self.codes:
                session.end("Your character has left the campaign: ask the GM for another code.")

    # Play

    def _send(self, order: Command, seat: Seat, seen: int) -> Entry:
        allowance = self._actions.setdefault(seat, RateLimit(ACTION_BURST, _ACTIONS_PER_SECOND))
        # A pause must always get through, and cannot be repeated until the GM resumes.
        if allowance.left < 1 and str(order).casefold() != "pause":
            raise Refusal("That is too fast for the table: wait a second, and try again.")
        try:
            self._table.campaign.follow_files()
        except Refusal as trouble:
            raise self._kept_from_players(trouble) from None
        try:
            entry = self._bus.send(order, seat, seen)
        except NotSaved as trouble:
            raise self._kept_from_players(trouble) from None
        allowance.take()
        return entry

    def _kept_from_players(self, trouble: Refusal) -> Refusal:
        """Trouble with the files names paths, and may quote a save: only the GM reads it."""
        self._tell_gm(f"A player's action failed. {trouble}")
        return Refusal("Not done: the GM's app has trouble with its files. The GM has been told.")

    def crashed(self, error: Exception) -> None:
        self._tell_gm(f"A player's screen crashed, and they can join again. {log_crash(error)}")

    def _tell_gm(self, news: str) -> None:
        self._table.desk.say(news, "bad")
        self._table.desk.host.repaint()

    def _heard(self, entry: Entry | None) -> None:
        hidden = any(layer.covers for layer in self._table.desk.layers[1:])
        if hidden and entry and entry.kind in ("pause", "request"):
            self._tell_gm(f"{entry.lines[0]}.")
        self._view.follow(self._table.campaign.folder, self._bus.journal)
        self._follow_party()
        if self.sessions and not self._undrawn:
            self._table.desk.host.after_frame(self._draw_next)
        self._undrawn += [session for session in self.sessions if session not in self._undrawn]

    def _draw_next(self) -> None:
        """One seat at a time, after the GM's own frame, with the GM's keys let in between."""
        self._undrawn.pop(0).draw()
        if self._undrawn:
            asyncio.get_running_loop().call_soon(self._draw_next)
