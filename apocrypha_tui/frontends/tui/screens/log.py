"""The full log: every session, searched as you type."""

from collections.abc import Callable

from textual import events, on
from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Horizontal, Vertical, VerticalScroll

from apocrypha_tui.application.gm_controller import GmController
from apocrypha_tui.core.model import CardId
from apocrypha_tui.features.history.menus.correcting import ways_to_correct
from apocrypha_tui.features.history.menus.filters import Filter, filter_menu, filter_value
from apocrypha_tui.features.history.views.log import Log
from apocrypha_tui.features.history.views.search import Place, place_of
from apocrypha_tui.features.notebook.menus.finder import Finder
from apocrypha_tui.features.notebook.menus.new_card import card_form
from apocrypha_tui.features.notebook.views.card_views import ToCard
from apocrypha_tui.frontends.tui.dialogs.fields.line_field import LineField
from apocrypha_tui.frontends.tui.keymap import ENTER
from apocrypha_tui.frontends.tui.screens.history import HistoryScreen, search_row
from apocrypha_tui.frontends.tui.screens.log_entry import EntryScreen
from apocrypha_tui.frontends.tui.widgets.log.entry_pane import EntryPane, PaneTitle
from apocrypha_tui.frontends.tui.widgets.log.filter_bar import FilterBar, Filters
from apocrypha_tui.frontends.tui.widgets.log.hit_list import HitBrowser
from apocrypha_tui.frontends.tui.widgets.notebook.card_list import FoundCards, ListedCard
from apocrypha_tui.frontends.tui.widgets.pane import Divider, set_height
from apocrypha_tui.frontends.tui.widgets.reading import KeyHint
from apocrypha_tui.frontends.tui.widgets.rows_widget import RowsWidget

_WIDE = 116
"""From this width, the selected entry's details are beside the list."""
_FILTER_KEYS: dict[Filter, str] = {"character": "c", "kind": "t", "outcome": "o", "session": "s"}
_FILTERS = {name: KeyHint(key, name, f"filter('{name}')") for name, key in _FILTER_KEYS.items()}
_HIDE_UNDONE = KeyHint("h", "hide undone", "toggle_undone")


class LogScreen(HistoryScreen[Log]):
    """While the search field has the focus, it takes the keys that type and edit."""

    BINDINGS = [
        Binding(ENTER, "open"),
        Binding("up,k", "move(1)"),
        Binding("down,j", "move(-1)"),
        Binding("pageup", "page(1)"),
        Binding("pagedown,space", "page(-1)"),
        Binding("home,g", "oldest"),
        Binding("end,G", "newest"),
        Binding("left", "scene(1)"),
        Binding("right", "scene(-1)"),
        Binding("left_square_bracket", "session(1)"),
        Binding("right_square_bracket", "session(-1)"),
        Binding("e,E", "correct"),
        Binding("J", "new_card"),
        Binding("slash", "new_search"),
        Binding("tab", "toggle_typing"),
        Binding("x", "show_in_context"),
        *(Binding(hint.key, hint.action) for hint in _FILTERS.values()),
        Binding(_HIDE_UNDONE.key, _HIDE_UNDONE.action),
    ]

    def __init__(
        self,
        gm: GmController,
        open_card: Callable[[CardId, str], object] = lambda _card, _words: None,
        *,
        typing: bool = False,
        words: str = "",
        at: Place | None = None,
    ) -> None:
        """It opens on a search for `words`, or on the entry `at`."""
        super().__init__(Log(gm.campaign, gm.plugin.views), gm.events)
        self.reader.search_for(words)
        self.reader.selected = at
        self._open_card = open_card
        self._finder = Finder(gm, offers_new=False)
        self._cards = FoundCards()
        self._went_to_cards = False
        self._gm = gm
        self._came_to_type = typing
        self._open_first_hit = False
        self._opened: EntryScreen | None = None
        self._field = LineField()
        self._filters = FilterBar()
        self._browser = HitBrowser(self.reader)
        self._entry = EntryPane()
        self._entry_scroll = VerticalScroll(self._entry, can_focus=False)
        self._side = Horizontal(
            Divider(), Vertical(PaneTitle("Entry"), self._entry_scroll), classes="beside"
        )

    def compose(self) -> ComposeResult:
        yield self.title_bar
        yield search_row(self._field)
        yield self._filters
        yield self.warning
        yield Horizontal(self._browser, self._side)
        yield self._cards
        yield self.footer

    def on_mount(self) -> None:
        if self._came_to_type:
            self.set_focus(self._field)
        self.update_views()

    @property
    def typing(self) -> bool:
        return self.focused is self._field

    @property
    def _has_cards(self) -> bool:
        return bool(self._finder.typed.strip() and self._finder.items)

    @property
    def _on_cards(self) -> bool:
        """Whether the cursor is among the cards, which are below the newest hit."""
        nothing_logged = not (self.reader.hits or self.reader.left)
        return (self._went_to_cards or nothing_logged) and self._has_cards

    @property
    def awaited(self) -> bool:
        return not self.reader.hits or self.reader.details_pending

    # Drawing

    def show_views(self) -> None:
        log, (width, height) = self.reader, self.app.size
        self._finder.ask(log.query.text)
        if self._open_first_hit and self._on_cards:
            self._open_first_hit = False
            if isinstance(card := self._finder.selected, ToCard):
                self._open_card(card.id, self._finder.typed)
        if self._open_first_hit and log.current:
            self._open()
            return
        if self._opened and not self._opened.is_open:
            self._opened = None
        log.wants_details = width >= _WIDE or self._opened is not None
        if self._opened:
            self._opened.show_views()
            return
        if self._field.value != log.query.text and not self.typing:
            self._field.set_text(log.query.text)
        empty = "words to find, in any order" if self.typing else "Search every session"
        self._field.placeholder = f" {empty}" if self.typing else empty
        self._field.set_class(bool(self._field.value), "-typed")
        self.title_bar.show((f"Log · {log.folder.name}", log.status))
        self._filters.display = height > 8
        self._filters.show(self._filter_values())
        self._browser.list.offers_clearing = log.narrowed and not self.typing
        self._browser.list.has_cursor = not self._on_cards
        self._browser.list.redraw()
        self._show_cards(min(height // 8, 5))
        self._side.display = width >= _WIDE
        if width >= _WIDE:
            self._show_details()
        self.footer.show(self._hints())

    def _show_cards(self, most: int) -> None:
        if listing := self._has_cards and self._finder.listing(most):
            self._cards.show(listing if self._on_cards else listing._replace(selected=None))
        set_height(self._cards, min(listing.total, most) + 1 if listing else 0)

    def _show_details(self) -> None:
        details = self.reader.details()
        if details != self._entry.view:
            self._entry.show(details)
            self._entry_scroll.scroll_to(y=0, animate=False, immediate=True)

    def _filter_values(self) -> Filters:
        log = self.reader
        values = ((hint, filter_value(log, name)) for name, hint in _FILTERS.items())
        undone = _HIDE_UNDONE, "" if log.query.undone else "undone hidden"
        return Filters((*values, undone), keys_work=not self.typing)

    def _hints(self) -> list[KeyHint]:
        hints = [KeyHint("⏎", "open", "open"), KeyHint("↑↓", "move")]
        if self.typing:
            return [*hints, KeyHint("tab", "filter and browse", "toggle_typing")]
        hints.append(KeyHint("e", "correct", "correct"))
        hints += KeyHint("←→", "scene"), KeyHint("[ ]", "session")
        hints.append(KeyHint("/", "search", "new_search"))
        if self.reader.narrowed:
            hints.append(KeyHint("x", "clear", "show_in_context"))
        return [*hints, *_FILTERS.values(), _HIDE_UNDONE._replace(label="undone")]

    def after_input(self) -> None:
        self._open_first_hit = False
        super().after_input()

    # The search field

    def on_input_changed(self, event: LineField.Changed) -> None:
        if self._field.value != self.reader.query.text:
            self._went_to_cards = False
            self.reader.search_for(self._field.value)
            self.after_input()

    def on_input_submitted(self) -> None:
        self.action_open()

    def on_descendant_focus(self) -> None:
        self.update_views()

    def on_descendant_blur(self) -> None:
        self.update_views()

    def _stop_typing(self) -> None:
        self._came_to_type = False
        self.set_focus(None)

    def action_toggle_typing(self) -> None:
        if self.typing:
            self._stop_typing()
        else:
            self._field.set_text(self.reader.query.text)
            self.set_focus(self._field)
        self.after_input()

    def action_new_search(self) -> None:
        self.set_focus(self._field)
        self._field.set_text("")
        self.reader.search_for("")
        self.after_input()

    def action_cancel(self) -> None:
        if self.typing and not self._came_to_type:
            self.action_toggle_typing()
        else:
            self.close()

    # Filters

    def action_filter(self, which: Filter) -> None:
        self._stop_typing()
        self.after_input()
        self.app.perform(lambda: filter_menu(self.reader, which))

    def action_toggle_undone(self) -> None:
        self._stop_typing()
        self.reader.toggle_undone()
        self.after_input()

    def action_show_in_context(self) -> None:
        self.reader.show_in_context()
        self._browser.list.put_selected_in_middle()
        self.after_input()

    # The list

    def action_move(self, step: int) -> None:
        if step < 0 and self.reader.at == 0 and self._finder.typed.strip():
            self._finder.wait()
        if not self._on_cards:
            self._went_to_cards = step < 0 and self.reader.at == 0 and self._has_cards
            self.reader.select(self.reader.at + step)
        elif step > 0 and self._finder.at == 0:
            self._went_to_cards = False
        else:
            self._finder.select(self._finder.at - step)
        self.after_input()

    def action_page(self, step: int) -> None:
        self.action_move(step * self._browser.list.page)

    def action_oldest(self) -> None:
        self.reader.select_oldest()
        self.after_input()

    def action_newest(self) -> None:
        self.reader.selected = None
        self.after_input()

    def action_scene(self, step: int) -> None:
        self.reader.jump_scene(step)
        self._browser.list.put_selected_on_top()
        self.after_input()

    def action_session(self, step: int) -> None:
        self.reader.jump_session(step)
        self._browser.list.put_selected_on_top()
        self.after_input()

    def action_open(self) -> None:
        # Enter may have come in one burst with the words, before their session was read.
        self._open_first_hit = True
        self.update_views()

    def _open(self) -> None:
        self._open_first_hit = False
        self._stop_typing()
        self.reader.hold()
        self.reader.wants_details = True
        self._opened = EntryScreen(
            self.reader, self.update_views, self.action_show_in_context, self.action_correct
        )
        self.app.push_screen(self._opened)

    def action_correct(self) -> None:
        if (entry := self.reader.current) and not self._on_cards:
            self.reader.hold()
            self.app.perform(lambda: ways_to_correct(self._gm, entry.session, entry.n))

    def action_new_card(self) -> None:
        entry = self.reader.current
        self.app.perform(lambda: card_form(self._gm, notes=[entry.text] if entry else []))

    def on_key(self, event: events.Key) -> None:
        self._open_first_hit = False

    def on_hit_browser_scrolled(self) -> None:
        self.after_input()

    @on(RowsWidget.Clicked)
    def _select_or_open(self, event: RowsWidget.Clicked) -> None:
        if isinstance(event.target, ListedCard) and isinstance(event.target.leads_to, ToCard):
            self._open_card(event.target.leads_to.id, self._finder.typed)
        if not isinstance(event.target, Place):
            return
        self._went_to_cards = False
        current = self.reader.current
        if current and place_of(current) == event.target:
            self.action_open()
        else:
            self.reader.selected = event.target
            self.after_input()
