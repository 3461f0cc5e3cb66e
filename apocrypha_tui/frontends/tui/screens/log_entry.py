"""The log's selected entry, on a screen of its own."""

from collections.abc import Callable

from textual import on
from textual.app import ComposeResult
from textual.binding import Binding

from apocrypha_tui.features.history.views.log import Log
from apocrypha_tui.frontends.tui.keymap import ENTER
from apocrypha_tui.frontends.tui.screens.history import FullScreen
from apocrypha_tui.frontends.tui.widgets.log.entry_pane import EntryPane
from apocrypha_tui.frontends.tui.widgets.reading import KeyHint, ReadingScroll

_HINTS = (
    KeyHint("←", "earlier", "move(1)"),
    KeyHint("→", "later", "move(-1)"),
    KeyHint("e", "correct", "correct"),
    KeyHint("x", "show in the whole log", "show_in_context"),
    KeyHint("↑↓", "scroll"),
)


class EntryScreen(FullScreen):
    BINDINGS = [
        Binding("left", "move(1)"),
        Binding("right", "move(-1)"),
        Binding("e,E", "correct"),
        Binding("x", "show_in_context"),
        Binding(ENTER, "cancel"),
    ]

    def __init__(
        self,
        log: Log,
        moved: Callable[[], None],
        show_in_context: Callable[[], None],
        correct: Callable[[], None],
    ) -> None:
        """`moved` tells the screen beneath, which does the reading and then calls `show_views`."""
        super().__init__()
        self._hits, self._moved, self._show_in_context = log, moved, show_in_context
        self._correct = correct
        self._entry = EntryPane()
        self._body = ReadingScroll(self._entry)

    def compose(self) -> ComposeResult:
        yield from (self.title_bar, self._body, self.footer)

    def on_mount(self) -> None:
        self.set_focus(self._body)
        self.footer.show(_HINTS)
        self.show_views()

    def show_views(self) -> None:
        self._entry.show(self._hits.details())
        self._show_title()

    @on(ReadingScroll.Moved)
    def _show_title(self) -> None:
        entry, body = self._hits.current, self._body
        title = f"Log · Session {entry.session} · entry {entry.n}" if entry else "Log"
        top, rows = body.scroll_offset.y, body.virtual_size.height
        status = f"{top + 1}-{top + body.size.height} of {rows}" if body.max_scroll_y else ""
        self.title_bar.show((title, status))

    def action_move(self, step: int) -> None:
        self._hits.select(self._hits.at + step)
        self._hits.hold()
        self._body.back_to_top()
        self.clear_selection()
        self._moved()

    def action_correct(self) -> None:
        self._correct()

    def action_show_in_context(self) -> None:
        self.close()
        self._show_in_context()
