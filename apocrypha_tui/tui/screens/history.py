"""What the screens that read older sessions share: small jobs, and word of a damaged file."""

import gc
from abc import ABC, abstractmethod
from time import perf_counter

from apocrypha_tui.engine.text import listing
from apocrypha_tui.tui.cells import Row, hints, paragraphs, size, text, tinted
from apocrypha_tui.tui.desk import Layer
from apocrypha_tui.tui.dialogs.reader import Reader
from apocrypha_tui.tui.table.gm import GmTable

SLICE = 0.008
"""Seconds of reading, after which any waiting keys have their turn."""


def clickable(key: str, label: str, presses: str = "") -> Row:
    """A hint that presses its key when it is clicked."""
    return tinted(hints((key, label)), f"@key:{presses or key}")


def in_prose(label: str) -> str:
    """An outcome's label, out of its capitals."""
    return label.title().replace(" With ", " with ")


def fitting(width: int, *wanted: Row, last: Row) -> Row:
    """A footer of as many hints as fit, and always the way out."""
    shown = [*wanted]
    while shown and sum(map(size, shown)) + size(last) > width:
        shown.pop()
    return tuple(span for hint in (*shown, last) for span in hint)


class HistoryScreen(Layer, ABC):
    covers = True

    def __init__(self, table: GmTable) -> None:
        self.table = table
        self.skipped: dict[int, str] = {}
        """Why each session that cannot be read is left out."""
        self._working = False

    @property
    @abstractmethod
    def busy(self) -> bool: ...

    @abstractmethod
    def step(self) -> None:
        """Do a little of what is left to do."""

    @abstractmethod
    def table_changed(self) -> None: ...

    def opened(self) -> None:
        self._unsubscribe = self.table.bus.subscribe(lambda _: self.table_changed())

    def closed(self) -> None:
        self._unsubscribe()
        # With no cycle through it, the screen and all that it has read are freed at once.
        del self._unsubscribe

    def work_on(self) -> None:
        """Painting calls this, so that the screen is up before any file is read."""
        if self.busy and not self._working:
            self._working = True
            self.desk.host.after_frame(lambda: self.desk.host.later(self._work))

    def _work(self) -> None:
        until = perf_counter() + SLICE
        while self in self.desk.layers and self.busy:
            if perf_counter() > until:
                # Or the collector would go over every card so far, with a key waiting.
                gc.collect(1)
                gc.freeze()
                self.desk.host.later(self._work)
                return
            self.step()
        self._working = False

    def warning(self) -> list[Row]:
        if not self.skipped:
            return []
        numbers = [*map(str, sorted(self.skipped))]
        which = f"Sessions {listing(numbers)}" if numbers[1:] else f"Session {numbers[0]}"
        which = f"{len(numbers)} sessions" if numbers[4:] else which
        return [(*text(f" Skipped: {which} cannot be read.", "bad"), *clickable("!", "says why"))]

    def common_key(self, key: str) -> None:
        if key == "!" and self.skipped:
            why = "\n\n".join(reason for _, reason in sorted(self.skipped.items()))
            self.desk.open(Reader("Skipped sessions", lambda width, _: paragraphs(why, width)))
        elif key in ("escape", "q", ":"):
            self.close()
            if key == ":":
                self.desk.top.key(key)

    def click(self, token: str) -> None:
        kind, _, key = token.partition(":")
        if kind == "key":
            self.key(key)
