"""The Seats screen: how to join, each seat's code, and who is connected."""

from apocrypha_tui.engine.refusal import Refusal
from apocrypha_tui.engine.context import Seat
from apocrypha_tui.frontends.ssh.address import Address, is_private, join_line, parse_address
from apocrypha_tui.frontends.ssh.codes import SPECTATOR
from apocrypha_tui.frontends.ssh.server import Server
from apocrypha_tui.frontends.ssh.session import BEHIND
from apocrypha_tui.tui import cells
from apocrypha_tui.tui.cells import Row, fit, hints, rule, text, tinted, wrap
from apocrypha_tui.tui.desk import Layer
from apocrypha_tui.tui.dialogs.ask import Ask
from apocrypha_tui.tui.dialogs.menu import STEPS, confirm
from apocrypha_tui.tui.dialogs.reader import title_bar
from apocrypha_tui.tui.table.gm import GmTable


def open_seats(table: GmTable) -> None:
    if isinstance(table.hosting, Server):
        table.desk.open(Seats(table, table.hosting))
    else:
        start_hosting(table, "")


def start_hosting(table: GmTable, address: str) -> None:
    """Listen on `[ADDRESS:]PORT`, or with none on loopback, and show the codes."""
    try:
        server = Server(table, parse_address(address))
    except Refusal:
        if address.strip():
            raise
        server = Server(table, Address(port=0))  # The usual port is taken, and any will do.
    table.hosting = server
    table.closers.append(server.close)
    open_seats(table)


class Seats(Layer):
    covers = True

    def __init__(self, table: GmTable, server: Server) -> None:
        self._table, self._server = table, server
        self._at = 0

    @property
    def _seats(self) -> list[tuple[Seat, str]]:
        named = [
            (Seat(who.id), who.name)
            for who in self._table.table.characters
            if who.status == "active" or self._server.seated(Seat(who.id))
        ]
        return [*named, (SPECTATOR, "Spectators")]

    def key(self, key: str) -> None:
        seats, server = self._seats, self._server
        seat, name = seats[min(self._at, len(seats) - 1)]
        if step := STEPS.get(key) or {"j": 1, "k": -1}.get(key):
            self._at = (self._at + step) % len(seats)
        elif key in ("escape", "enter", "q"):
            self.close()
        elif key == "n":
            server.codes.renew(seat)
            self.desk.say(f"A new code for {name}. Whoever is seated stays: x removes them.")
        elif key == "x":
            server.remove(seat)
            self.desk.say(f"Removed, with a new code: {name}.")
        elif key == "l":
            self._table.do("lock_rolling")
        elif key == "o":
            other = Address("0.0.0.0") if is_private(server.address) else Address()
            offered = str(other._replace(port=server.address.port))
            self.desk.open(Ask("Listen on", lambda to: server.move(parse_address(to)), offered))
        elif key == "s":
            about = "Everyone is disconnected, and these codes stop working."
            self.desk.open(confirm("Stop seating players?", "Stop", self._stop, about))

    def _stop(self) -> None:
        self._table.closers.remove(self._server.close)
        self._table.hosting = None
        self._server.close()
        self.close()

    def click(self, token: str) -> None:
        kind, _, value = token.partition(":")
        if kind == "seat":
            self._at = int(value)

    def _presence(self, seat: Seat) -> Row:
        sessions = self._server.seated(seat)
        if not sessions:
            return text("○ free", "dim")
        peers = ", ".join(dict.fromkeys(session.peer for session in sessions))
        count = f"{len(sessions)} " if seat == SPECTATOR else ""
        behind = ", lagging" * any(session.backlog > BEHIND for session in sessions)
        return ((f"● {count}connected", "good bold"), (f" from {peers}{behind}", "dim"))

    def _how_to_join(self, width: int) -> list[Row]:
        address = self._server.address
        reach = (
            (
                ("Only this machine can connect. ", "mixed"),
                ("o", "key"),
                (" opens it to the room.", ""),
            )
            if is_private(address)
            else (
                (f"Open to the network, on {address}. ", "good"),
                ("o", "key"),
                (" changes that.", ""),
            )
        )
        steps: list[Row] = [
            (("1  Players type   ", "dim"), (join_line(address), "title")),
            (("2  Say yes to     ", "dim"), (self._server.fingerprint, "")),
            (("3  As password    ", "dim"), ("the code of their character, below", "")),
        ]
        keys = self._table.keys
        declare = keys.hint("call", "at the table declares what players roll against.")
        rows = [*(line for row in steps for line in wrap(row, width, 3)), (), *wrap(reach, width)]
        return [*rows, *wrap(cells.cut(declare, 1, 200), width)] if declare else rows

    def paint(self, below: list[Row], width: int, height: int) -> list[Row]:
        inner, seats = min(width - 2, 84), self._seats
        self._at = min(self._at, len(seats) - 1)
        names = min(max(cells.size(text(name)) for _, name in seats) + 2, inner // 3)
        locked = text("rolling is locked", "bad") if self._table.table.locked else ()
        rows = [(), *self._how_to_join(inner), (), rule(text("Codes", "title"), locked, inner)]
        rows = rows if len(rows) + 4 < height else [row for row in rows if row]
        for place in cells.window(len(seats), self._at, height - len(rows) - 1):
            (seat, name), chosen = seats[place], place == self._at
            row = (
                ("▸ " if chosen else "  ", "key"),
                *fit(text(name, "bold"), names),
                (f" {self._server.codes[seat]}   ", "title"),
                *self._presence(seat),
            )
            rows.append(tinted(fit(row, inner), f"{'sel ' * chosen}@seat:{place}"))
        margin = text(" " * ((width - inner) // 2))
        return [title_bar("Seats", self._server(), width), *(margin + row for row in rows)]

    def footer(self, width: int) -> Row:
        lock = "unlock" if self._table.table.locked else "lock rolls"
        keys = [("n", "new code"), ("x", "remove"), ("l", lock), ("o", "address"), ("s", "stop")]
        keys.append(("esc", "to the table"))
        if cells.size(hints(*keys)) > width:
            keys = [(key, label.split()[0]) for key, label in keys[:-1]]
        return hints(*keys)
