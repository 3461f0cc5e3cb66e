"""A `Page`: a full screen of text that scrolls, and may be searched."""

from collections.abc import Sequence

from textual import events
from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import HorizontalGroup

from apocrypha_tui.core.refusal import Refusal
from apocrypha_tui.frontends.tui.dialogs.bar import open_bar
from apocrypha_tui.frontends.tui.dialogs.base import DialogScreen
from apocrypha_tui.frontends.tui.dialogs.fields.line_field import LineField
from apocrypha_tui.frontends.tui.drawing.rows import text
from apocrypha_tui.frontends.tui.keymap import ENTER, key_label
from apocrypha_tui.frontends.tui.widgets.bars import HintFooter, TitleBar
from apocrypha_tui.frontends.tui.widgets.page_body import PageBody
from apocrypha_tui.frontends.tui.widgets.picture_pane import PicturePane
from apocrypha_tui.frontends.tui.widgets.rows_widget import Lines
from apocrypha_tui.ui.dialogs import Choice, Page
from apocrypha_tui.ui.events import Listeners
from apocrypha_tui.ui.pictures import PictureView

MEASURE = 110
"""Longer lines than this are tiring to read."""
_BESIDE_TEXT = 0.4
"""The part of the width that pictures take."""


class PageScreen(DialogScreen):
    AUTO_FOCUS = "LineField"
    BINDINGS = [
        Binding("up,k", "scroll_rows(-1)"),
        Binding("down,j", "scroll_rows(1)"),
        Binding("pageup", "scroll_pages(-1)"),
        Binding("pagedown,space", "scroll_pages(1)"),
        Binding("home", "scroll_to_end(False)", priority=True),
        Binding("end", "scroll_to_end(True)", priority=True),
        Binding(f"q,{ENTER}", "cancel"),
        Binding("colon", "pass_on('colon')"),
    ]

    def __init__(self, page: Page, table_events: Listeners | None = None) -> None:
        super().__init__(table_events)
        self.page = page
        self._title = TitleBar((page.title, ""))
        self._search = LineField() if page.searchable else None
        self._search_row = HorizontalGroup(classes="search")
        self._body = PageBody()
        self._pictures: PicturePane | None = None
        self._pictures_share: float = 0

    def compose(self) -> ComposeResult:
        yield self._title
        with self._search_row:
            if self._search is not None:
                yield Lines([text("Search", "title")])
                yield self._search
        yield self._body
        typing = [("type", "to search")] if self.page.searchable else []
        own = [(key_label(choice.key), choice.label) for choice in self.page.choices]
        yield HintFooter([*typing, *own, ("↑↓", "scroll"), ("esc", "back")])

    async def on_mount(self) -> None:
        self.follow_table(self._show_content)
        self.watch(self._body, "scroll_y", self._scrolled, init=False)
        self.watch(self._body, "virtual_size", self._show_place, init=False)
        self._set_margins()
        await self._show_content()

    def on_resize(self) -> None:
        self._set_margins()
        self._show_place()

    def _set_margins(self) -> None:
        width, height = self.app.size
        for_pictures = int(width * self._pictures_share)
        if self._pictures is not None:
            self._pictures.styles.width, self._pictures.styles.height = for_pictures, height - 2
            self._pictures.styles.offset = (width - for_pictures, 1)
        margin = max((width - for_pictures - MEASURE) // 2, 1)
        self._search_row.styles.padding = (0, margin)
        self._body.styles.margin = (0, margin - 1 + for_pictures, 0, margin)
        self._body.display = for_pictures < width

    async def _show_content(self) -> None:
        if not self.is_open:
            return
        query = "" if self._search is None else self._search.value
        try:
            blocks, pictures = self.page.content(query), self.page.pictures()
        except Refusal as refusal:
            self.close()
            self.app.say_refusal(refusal)
        else:
            await self._show_pictures(pictures, alone=not blocks)
            await self._body.show(blocks, query)

    async def _show_pictures(self, pictures: Sequence[PictureView], *, alone: bool) -> None:
        """Beside the text, or all over a page that has none."""
        if self._pictures is None and pictures:
            self._pictures = PicturePane()
            await self.mount(self._pictures)
        if self._pictures is not None:
            self._pictures.show(pictures)
            self._pictures.display = bool(pictures)
            self._pictures_share = 0 if not pictures else 1 if alone else _BESIDE_TEXT
            self._set_margins()

    def _scrolled(self) -> None:
        self.call_later(self._body.render_near_view)
        self._show_place()

    def _show_place(self) -> None:
        self.call_after_refresh(self._write_place)

    def _write_place(self) -> None:
        top, room = self._body.scroll_offset.y, self._body.size.height
        total = self._body.virtual_size.height
        place = f"{top + 1}-{min(top + room, total)} of {total}" if total > room else ""
        self._title.show((self.page.title, place))

    async def on_input_changed(self) -> None:
        await self._show_content()

    async def on_key(self, event: events.Key) -> None:
        """The page's own keys come before its bindings."""
        pressed = event.character if event.is_printable else event.key
        if pressed == "ctrl+j":
            pressed = "enter"
        choice = next((choice for choice in self.page.choices if choice.key == pressed), None)
        if choice and not open_bar(self):
            event.stop()
            self._choose(choice)
            await self._show_content()

    def _choose(self, choice: Choice) -> None:
        if choice.why_not:
            self.app.say(choice.why_not, "bad")
            return
        if choice.closes:
            self.close()
        self.app.perform(choice.run)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return action != "scroll_to_end" or not open_bar(self)

    def action_scroll_rows(self, rows: int) -> None:
        self._body.scroll_to(y=self._body.scroll_y + rows, animate=False, immediate=True)

    def action_scroll_pages(self, pages: int) -> None:
        self.action_scroll_rows(pages * self._body.size.height)

    def action_scroll_to_end(self, last: bool) -> None:
        self._body.scroll_to(
            y=self._body.max_scroll_y if last else 0, animate=False, immediate=True
        )

    def on_mouse_scroll_down(self) -> None:
        """The wheel works in the margins too."""
        self.action_scroll_rows(1)

    def on_mouse_scroll_up(self) -> None:
        self.action_scroll_rows(-1)

    async def action_pass_on(self, key: str) -> None:
        """Close, and do what the key does on the screen beneath."""
        self.close()
        if beneath := self.app.screen.active_bindings.get(key):
            await self.app.run_action(beneath.binding.action, beneath.node)
