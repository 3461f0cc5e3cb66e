"""The Textual app: one Line API widget that shows a desk, and sends only the cells that changed."""

from asyncio import get_running_loop
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from typing import Any

from rich.segment import Segment
from textual import events
from textual.app import App, ComposeResult
from textual.driver import Driver
from textual.geometry import Region
from textual.strip import Strip
from textual.widget import Widget

from apocrypha_tui.tui.cells import Row, cut, size
from apocrypha_tui.tui.desk import Desk
from apocrypha_tui.tui.look import colours_of
from apocrypha_tui.tui.strokes import strokes


class Canvas(Widget):
    ALLOW_SELECT = False

    def __init__(self, desk: Desk) -> None:
        super().__init__()
        self.desk = desk
        self.rows: list[Row] = []
        self._look = desk.look

    def redraw(self) -> str:
        """What to send for the cells that changed. A whole new screen is left to Textual."""
        width, height = self.size
        old, self.rows = self.rows, self.desk.frame(width, height)
        if len(old) != height or (old and size(old[0]) != width) or self._look != self.desk.look:
            self._look = self.desk.look
            self.refresh()
            return ""
        return strokes(old, self.rows, self._look)

    def on_resize(self) -> None:
        self.rows = []
        self.refresh()

    def render_lines(self, crop: Region) -> list[Strip]:
        # The rows are final: there is no border, padding or tint for Textual to add.
        if len(self.rows) != self.size.height:
            self.rows, self._look = self.desk.frame(*self.size), self.desk.look
        return [self.render_line(y).crop(crop.x, crop.right) for y in crop.line_range]

    def render_line(self, y: int) -> Strip:
        row, look = self.rows[y] if y < len(self.rows) else (), self._look
        segments = (Segment(look.glyphs(words), look.style(role)) for words, role in row if words)
        return Strip(Segment.simplify(segments), size(row))


def deliver(event: events.Event, desk: Desk, shown: list[Row]) -> None:
    """Hand a key, a paste or a click on the `shown` rows to the desk."""
    if isinstance(event, events.Key):
        # Escape and a letter that arrive together look like an alt chord.
        if event.key.startswith("alt+") and event.is_printable:
            desk.press("escape")
        desk.press(event.character if event.character and event.is_printable else event.key)
    elif isinstance(event, events.Paste):
        with desk.acting():
            desk.top.paste(event.text)
    elif isinstance(event, events.MouseScrollDown | events.MouseScrollUp):
        with desk.acting():
            desk.top.wheel(1 if isinstance(event, events.MouseScrollDown) else -1)
    elif isinstance(event, events.MouseDown) and (token := _token_at(shown, event.x, event.y)):
        desk.message = ()
        with desk.acting():
            desk.top.click(token)


def _token_at(rows: list[Row], x: int, y: int) -> str:
    spans = cut(rows[y], x, x + 1) if 0 <= y < len(rows) else ()
    return spans[0][1].partition("@")[2].partition(" ")[0] if spans else ""


class CanvasApp(App[None], inherit_bindings=False):
    TITLE = "apocrypha-tui"
    ENABLE_COMMAND_PALETTE = False
    ALLOW_SELECT = False
    AUTO_FOCUS = None
    CSS = "Canvas { width: 100%; height: 100%; }"

    def __init__(self, desk: Desk, driver_class: type[Driver] | None = None) -> None:
        super().__init__(driver_class=driver_class, ansi_color=True)
        # Textual's own notifications and tooltips are never shown.
        self._disable_notifications = self._disable_tooltips = True
        self.desk = desk
        self.canvas = Canvas(desk)
        self._stale = self._suspended = False
        desk.host = self

    def match_terminal(self) -> None:
        """Take the colour depth from this process's own terminal."""
        colours = colours_of(self.console.color_system, self.no_color)
        self.desk.look = replace(self.desk.look, colours=colours)

    def compose(self) -> ComposeResult:
        yield self.canvas

    def on_mount(self) -> None:
        with self.desk.acting():
            self.desk.top.opened()

    def on_unmount(self) -> None:
        self.desk.clear()

    async def on_event(self, event: events.Event) -> None:
        if not isinstance(event, events.InputEvent | events.Paste):
            await super().on_event(event)
        elif self.desk.layers and not self._exit:
            deliver(event, self.desk, self.canvas.rows)

    def repaint(self) -> None:
        """Redraw once the keys that have already arrived are handled."""
        if not self._stale:
            self._stale = True
            self.call_later(self._redraw)

    def _redraw(self) -> None:
        self._stale = False
        # Textual's compositor would send each changed row whole, and restate every style in it.
        changes = self.canvas.redraw() if self.desk.layers else ""
        if changes and self._driver and not self._suspended:
            self._driver.write(changes)
            self._driver.flush()

    def later(self, job: Callable[[], None], delay: float = 0) -> None:
        """Run a job after any waiting keys, and repaint."""

        def run() -> None:
            with self.desk.acting():
                job()

        # Not `set_timer`, which drops a job whose moment passes while the process is paused.
        get_running_loop().call_later(max(delay, 0.001), self.call_later, run)

    def after_frame(self, job: Callable[[], None]) -> None:
        """Run a job once the repaint that is due has been sent."""
        self.call_after_refresh(job)

    @contextmanager
    def suspend(self) -> Iterator[None]:
        """Lend the terminal to another program. The app runs on for the seats, undrawn."""
        self._suspended = True
        with super().suspend():
            yield
        self._suspended = False

    def _display(self, screen: Any, renderable: Any) -> None:
        super()._display(screen, None if self._suspended else renderable)

    def leave(self) -> None:
        self.exit()
