"""A Textual driver on one player's connection."""

from typing import ClassVar, Protocol

from apocrypha_tui.tui.stream_driver import StreamDriver


class Line(Protocol):
    """The connection's end of the driver."""

    def write(self, text: str) -> None: ...

    def attach(self, driver: StreamDriver) -> None: ...


class SeatDriver(StreamDriver):
    line: ClassVar[Line]

    def start_application_mode(self) -> None:
        self.line.attach(self)

    def stop_application_mode(self) -> None:
        """The session restores the player's terminal, since it can end before the app does."""

    def write(self, data: str) -> None:
        self.line.write(data)


def driver_on(line: Line) -> type[SeatDriver]:
    """Textual asks for a class, and builds the driver itself."""
    return type("SeatDriver", (SeatDriver,), {"line": line})
