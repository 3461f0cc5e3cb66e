"""What the screens that read older sessions share: reading between keys, and the ways out."""

import asyncio
from time import perf_counter
from typing import Generic, TypeVar

from textual import events
from textual.binding import Binding
from textual.containers import HorizontalGroup
from textual.widget import Widget

from apocrypha_tui.features.history.views.reader import SessionReader
from apocrypha_tui.frontends.tui.dialogs.base import DialogScreen
from apocrypha_tui.frontends.tui.drawing.rows import text
from apocrypha_tui.frontends.tui.widgets.bars import TitleBar
from apocrypha_tui.frontends.tui.widgets.reading import ActionFooter, BindingTarget, SkippedWarning
from apocrypha_tui.frontends.tui.widgets.rows_widget import Lines, RowsWidget
from apocrypha_tui.ui.dialogs import BackToTable, CommandLine
from apocrypha_tui.ui.events import Listeners

Reader = TypeVar("Reader", bound=SessionReader)

# All in seconds.
_SLICE = 0.008
"""Of reading, after which the app attends to whatever is waiting."""
_AFTER_SLICE = 0.0005
_AFTER_KEY = 0.02
"""Without reading, in which what a key did is drawn."""
_BETWEEN_PROGRESS = 0.1


def search_row(field: Widget) -> Widget:
    return HorizontalGroup(Lines([text(" / ", "title")]), field, classes="search")


class FullScreen(DialogScreen):
    """A screen of reading that covers the table, between a title bar and a row of keys."""

    AUTO_FOCUS = ""
    CSS_PATH = "../styles/history.tcss"
    BINDINGS = [
        Binding("q", "cancel"),
        Binding("colon", "command_line"),
    ]

    def __init__(self, table_events: Listeners | None = None) -> None:
        super().__init__(table_events)
        self.title_bar = TitleBar()
        self.footer = ActionFooter()

    def action_command_line(self) -> None:
        self.app.perform(lambda: BackToTable(CommandLine()))

    async def on_rows_widget_clicked(self, event: RowsWidget.Clicked) -> None:
        event.stop()
        if isinstance(event.target, BindingTarget):
            await self.run_action(event.target.action)


class HistoryScreen(FullScreen, Generic[Reader]):
    BINDINGS = [Binding("exclamation_mark", "why_skipped")]

    def __init__(self, reader: Reader, table_events: Listeners) -> None:
        super().__init__(table_events)
        self.reader = reader
        self.warning = SkippedWarning()
        self.reading = False
        """Whether older sessions are being read."""

    def show_views(self) -> None:
        """Give each widget its view."""
        raise NotImplementedError

    @property
    def awaited(self) -> bool:
        """Whether there is nothing to see until more has been read."""
        return False

    def update_views(self) -> None:
        """Show what there is now, and go on to read whatever is missing."""
        if not self.is_open:
            return
        self.warning.show(self.reader.warning)
        self.show_views()
        if self.reader.busy and not self.reading:
            self.reading = True
            # So that the screen is up before any file is read.
            self.set_timer(_AFTER_KEY, self._start_reading)

    def after_input(self) -> None:
        """Show what a key or a click has changed. Selected text is no longer where it was."""
        self.clear_selection()
        self.update_views()

    def on_mount(self) -> None:
        self.follow_table(self._catch_up)

    def on_unmount(self) -> None:
        self.is_open = False
        self.reader.close()

    def on_resize(self) -> None:
        self.update_views()

    def on_screen_resume(self, event: events.ScreenResume) -> None:
        self.update_views()

    def _catch_up(self) -> None:
        self.reader.catch_up()
        self.update_views()

    def _start_reading(self) -> None:
        self.run_worker(self._read())

    async def _read(self) -> None:
        """In slices, not in a thread: that would contend for the interpreter all through a key."""
        shown_at = perf_counter()
        while self.is_open and self.reader.busy:
            if self.app.input_pending:
                await asyncio.sleep(_AFTER_KEY)
                continue
            awaited, until = self.awaited, perf_counter() + _SLICE
            while self.reader.busy and perf_counter() < until:
                self.reader.step()
            if awaited != self.awaited or perf_counter() > shown_at + _BETWEEN_PROGRESS:
                self.call_later(self.update_views)
                shown_at = perf_counter()
            await asyncio.sleep(_AFTER_SLICE)
        self.reading = False
        self.call_later(self.update_views)

    def action_why_skipped(self) -> None:
        self.app.perform(self.reader.why_skipped)
