"""A stack of layers: the table at the bottom, and whatever is open above it.

Each key is handled to the end before the next is looked at. So a key that opens a dialog and the
text meant for it can arrive in one burst, as they do over a stalled link, and all of it lands.
"""

from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager
from typing import Protocol, TypeVar

from apocrypha_tui.engine.refusal import Refusal
from apocrypha_tui.tui.cells import Row, block, fit, text, wrap
from apocrypha_tui.tui.look import Look


class Host(Protocol):
    """What a desk needs from the app that shows it."""

    def repaint(self) -> None: ...

    def later(self, job: Callable[[], None], delay: float = 0) -> None: ...

    def after_frame(self, job: Callable[[], None]) -> None: ...

    def leave(self) -> None: ...

    def suspend(self) -> AbstractContextManager[None]: ...


class Layer:
    desk: "Desk"
    covers = False
    """It fills the screen, so nothing beneath is painted."""
    types_in_footer = False

    def opened(self) -> None:
        """Called once it is on a desk that is running."""

    def closed(self) -> None:
        """Called once it has left the desk."""

    def paint(self, below: list[Row], width: int, height: int) -> list[Row]:
        """Everything above the footer."""
        return below

    def footer(self, width: int) -> Row:
        return ()

    def key(self, key: str) -> None:
        """A printable character, or a key's name such as `enter`."""

    def paste(self, words: str) -> None:
        """Pasted text goes only where text is typed: it never acts as keys."""

    def click(self, token: str) -> None:
        pass

    def wheel(self, step: int) -> None:
        self.key("down" if step > 0 else "up")

    def close(self) -> None:
        if self in self.desk.layers:
            self.desk.layers.remove(self)
            self.closed()


L = TypeVar("L", bound=Layer)


class Desk:
    host: Host

    def __init__(self, first: Layer, look: Look | None = None) -> None:
        self.look = look or Look()
        self.layers = [first]
        self.message: Row = ()
        first.desk = self

    @property
    def top(self) -> Layer:
        return self.layers[-1]

    def open(self, layer: L) -> L:
        layer.desk = self
        self.layers.append(layer)
        layer.opened()
        return layer

    def clear(self) -> None:
        for layer in reversed([*self.layers]):
            layer.close()

    def say(self, words: str, role: str = "") -> None:
        """Show a message until the next key."""
        self.message = text(f" {words}", f"{role} bold bar")

    @contextmanager
    def acting(self) -> Iterator[None]:
        """Show a refusal as a message, and repaint afterwards."""
        try:
            yield
        except Refusal as refusal:
            self.say(str(refusal), "bad")
        self.host.repaint()

    def press(self, key: str) -> None:
        self.message = ()
        with self.acting():
            if key == "ctrl+q":
                self.host.leave()
            elif self.layers:
                self.top.key("escape" if key == "ctrl+c" and self.layers[1:] else key)

    def frame(self, width: int, height: int) -> list[Row]:
        rows: list[Row] = []
        start = max((i for i, layer in enumerate(self.layers) if layer.covers), default=0)
        for layer in self.layers[start:]:
            rows = block(layer.paint(rows, width, height - 1), width, height - 1)
        rows.append(fit(self.top.footer(width), width) if self.layers else ())
        if self.message and self.layers:
            lines = wrap(self.message, width - 1, 1)[: max(height // 3, 1)]
            end = height - self.top.types_in_footer
            rows[max(end - len(lines), 0) : end] = [
                fit(text("".join(w for w, _ in line), self.message[0][1]), width, "bar")
                for line in lines
            ]
        return block(rows, width, height)
