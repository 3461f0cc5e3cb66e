"""The big screen in a process of its own, which follows a campaign's files."""

from textual import getters
from textual.app import ComposeResult
from textual.binding import Binding
from textual.driver import Driver
from textual.screen import Screen

from apocrypha_tui.application.watcher import Watcher
from apocrypha_tui.frontends.tui.apps.table import TableApp
from apocrypha_tui.frontends.tui.drawing.figures import key_hints
from apocrypha_tui.frontends.tui.drawing.rows import text
from apocrypha_tui.frontends.tui.screens.big_screen import BigScreen
from apocrypha_tui.frontends.tui.widgets.rows_widget import Lines
from apocrypha_tui.frontends.tui.widgets.table.roll_log import ENTRIES_A_PAGE
from apocrypha_tui.storage.settings.config import Config

_SECONDS_BETWEEN_POLLS = 0.1


class WatchScreen(Screen[None]):
    app = getters.app(TableApp)
    BINDINGS = [
        Binding("ctrl+t", "next_theme"),
        Binding("up,k", "scroll_handout(-1)"),
        Binding("down,j", "scroll_handout(1)"),
        Binding("pageup", f"scroll_log({-ENTRIES_A_PAGE})"),
        Binding("pagedown", f"scroll_log({ENTRIES_A_PAGE})"),
        Binding("q,ctrl+c", "app.quit"),
    ]

    def __init__(self, watcher: Watcher) -> None:
        super().__init__()
        self._watcher = watcher
        self._big_screen = BigScreen()
        self._footer = Lines()

    def compose(self) -> ComposeResult:
        yield self._big_screen
        yield self._footer

    def on_mount(self) -> None:
        self._show()
        self.set_interval(_SECONDS_BETWEEN_POLLS, self._poll)

    def _poll(self) -> None:
        if self._watcher.poll():
            self._show()

    def _show(self) -> None:
        watcher = self._watcher
        self._big_screen.show(view := watcher.big_screen(), watcher.receipts())
        if watcher.trouble:
            self._footer.show([text(f" {watcher.trouble}", "bad", bold=True)])
        else:
            scroll = [("↑↓", "scroll")] if view.handout else []
            scroll += [("pgup pgdn", "log")] if watcher.receipts() else []
            self._footer.show([key_hints(*scroll, ("ctrl+t", "theme"), ("q", "quit"))])

    def action_scroll_handout(self, rows: int) -> None:
        self._big_screen.handout.text.scroll_relative(y=rows, animate=False, immediate=True)

    def action_scroll_log(self, entries: int) -> None:
        self._big_screen.roll_log.scroll_entries(entries)

    def action_next_theme(self) -> None:
        self.app.perform(self.app.next_theme)


class WatchApp(TableApp):
    def __init__(
        self,
        watcher: Watcher,
        config: Config,
        *,
        colours: int | None = None,
        driver_class: type[Driver] | None = None,
    ) -> None:
        super().__init__(config, driver_class, colours)
        self._watcher = watcher

    def get_default_screen(self) -> Screen[None]:
        return WatchScreen(self._watcher)
