"""A `Menu`: choices that each have a key, or that are found by typing."""

from collections.abc import Callable

from rich.cells import cell_len
from textual import events, getters
from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import HorizontalGroup

from apocrypha_tui.core.refusal import Refusal
from apocrypha_tui.frontends.tui.base_app import BaseApp
from apocrypha_tui.frontends.tui.dialogs.bar import open_bar
from apocrypha_tui.frontends.tui.dialogs.base import DialogScreen
from apocrypha_tui.frontends.tui.dialogs.choice_list import ChoiceList, Listed
from apocrypha_tui.frontends.tui.dialogs.fields.line_field import LineField
from apocrypha_tui.frontends.tui.dialogs.parts import Frame, Margin, search_rank
from apocrypha_tui.frontends.tui.drawing.figures import (
    divider,
    paragraphs,
    to_height,
)
from apocrypha_tui.frontends.tui.drawing.rows import text
from apocrypha_tui.frontends.tui.keymap import ENTER
from apocrypha_tui.frontends.tui.widgets.bars import HintFooter
from apocrypha_tui.frontends.tui.widgets.picture_pane import PicturePane
from apocrypha_tui.frontends.tui.widgets.rows_widget import Lines
from apocrypha_tui.ui.dialogs import Choice, Menu
from apocrypha_tui.ui.events import Listeners

_NARROWEST, _WIDEST, _HIGHEST = 56, 96, 28
_HIGHEST_PICTURE = 20


class MenuBox(Frame, can_focus=True):
    """A menu in its frame: the choices, and beneath them what the current one would do."""

    app = getters.app(BaseApp)
    BINDINGS = [
        Binding("down,tab,j", "move(1)"),
        Binding("up,shift+tab,k", "move(-1)"),
        Binding("pagedown", "page(1)"),
        Binding("pageup", "page(-1)"),
        Binding(ENTER, "choose"),
    ]

    def __init__(
        self,
        menu: Menu,
        close: Callable[[], None] = lambda: None,
        *,
        width: int | None = None,
        other_rows: int = 1,
    ) -> None:
        """`close` takes it off the screen. `other_rows` are those that the screen needs itself."""
        super().__init__()
        self.menu = menu
        self._close, self._width, self._other_rows = close, width, other_rows
        self._list = ChoiceList()
        self._note = Lines()
        self._picture = PicturePane() if any(each.picture for each in menu.choices) else None
        self._search = LineField() if menu.searchable else None
        self.can_focus = not menu.searchable
        self._listed: list[Listed] = []
        self._note_size = (0, 0)
        self._list_height = 0
        self._asked = False

    def compose(self) -> ComposeResult:
        if self._search is not None:
            yield HorizontalGroup(Lines([text("/", "title")], classes="mark"), self._search)
        yield self._list
        yield self._note
        if self._picture is not None:
            yield self._picture

    def on_mount(self) -> None:
        open_ones = (place for place, each in enumerate(self.menu.choices) if not each.why_not)
        selected = self.menu.selected
        self._list_choices(next(open_ones, 0) if selected is None else selected)
        self.fit_to_screen()

    def take_focus(self) -> None:
        self.screen.set_focus(self if self._search is None else self._search, scroll_visible=False)

    @property
    def current(self) -> Choice | None:
        place = self._list.highlighted
        return None if place is None else self._listed[place].choice

    def refresh_menu(self) -> None:
        """Make a menu that stays open again. The cursor stays, unless the menu now moves it."""
        before = self.menu
        if before.refresh is None:
            return
        try:
            self.menu = before.refresh()
        except Refusal as refusal:
            self._close()
            self.app.say_refusal(refusal)
            return
        place = self._list.highlighted if self.menu.selected is None else None
        self._list_choices((self.menu.selected or 0) if place is None else place)
        self.fit_to_screen()

    def _list_choices(self, highlighted: int) -> None:
        if self._search is None:
            self._listed = [*map(Listed, self.menu.choices, self.menu.keys)]
        else:
            query = self._search.value
            ranks = [(search_rank(query, c.label, c.price), c) for c in self.menu.choices]
            ranks.sort(key=lambda ranked: -ranked[0])
            self._listed = [Listed(choice, None) for rank, choice in ranks if rank]
            if self.menu.typed and query.strip():
                self._listed.append(Listed(self.menu.typed(query.strip()), None))
        self._list.list_choices(self._listed, highlighted)

    def fit_to_screen(self) -> None:
        """Its size does not follow the cursor or the search, so nothing jumps."""
        menu, screen = self.menu, self.app.size
        widest = max((cell_len(c.label) + cell_len(c.price) for c in menu.choices), default=0)
        wanted = max(
            widest + 12, cell_len(menu.title) + 10, cell_len(menu.caption) + 18, _NARROWEST
        )
        width = min(self._width or wanted, screen.width, _WIDEST)
        inner = max(width - self.BORDER_AND_PADDING, 1)
        height = max(min(screen.height - self._other_rows - 2, _HIGHEST), 2)
        if self._picture is not None:
            whole = screen.height - self._other_rows - 2
            for_choices = min(len(menu.choices) + 3, max(whole * 2 // 5, 4))
            self._picture.styles.height = rows = max(min(whole - for_choices, _HIGHEST_PICTURE), 0)
            height = max(min(whole - rows, height), 2)
        notes = {choice.why_not or choice.preview for choice in menu.choices} - {""}
        longest = max((len(paragraphs(note, inner)) for note in notes), default=0)
        note_height = min(longest, max(height - len(menu.choices) - 1, height // 3))
        if menu.typed:
            note_height = max(note_height, 2)
        if note_height:
            height -= note_height + 1
        if menu.searchable:
            height -= 1
        self._note_size = (inner, note_height)
        listed = len(menu.choices) + bool(menu.typed)
        self._list_height = self._list.styles.height = max(min(listed, height), 1)
        self.set_width(width)
        self._describe_current()

    def _describe_current(self) -> None:
        width, height = self._note_size
        choice, rows = self.current, []
        if choice and choice.why_not:
            rows = paragraphs(choice.why_not, width, "mixed")
        elif choice:
            rows = paragraphs(choice.preview, width, "dim")
        note = [divider(width), *to_height(rows, height, width)]
        self._note.show(note if height else [])
        if self._picture is not None:
            self._picture.show([choice.picture] if choice and choice.picture else [])
        captions = [self.menu.caption]
        if len(self._listed) > self._list_height:
            captions.append(f"{(self._list.highlighted or 0) + 1}/{len(self._listed)}")
        self.set_titles(self.menu.title, " · ".join(filter(None, captions)))

    def choose(self, choice: Choice) -> None:
        if choice.why_not:
            self.app.say(choice.why_not, "bad")
            return
        stays = self.menu.refresh is not None and not choice.closes
        if not stays:
            self._close()
        self.app.perform(choice.run)
        if stays and self.is_attached:
            self._asked = open_bar(self.screen) is not None
            self.refresh_menu()

    def on_key(self, event: events.Key) -> None:
        """Shortcuts come before bindings, so a choice may have `j` or `k`."""
        pressed = event.character if event.is_printable else event.key
        for place, (choice, key) in enumerate(self._listed):
            if key == pressed:
                event.stop()
                self._highlight(place)
                self.choose(choice)
                return

    def watch_has_focus(self, _has_focus: bool) -> None:
        """It looks the same with the focus and without, so its parts need no styling again."""

    def on_focus(self) -> None:
        """The focus may be coming back from a question, whose answer has changed the choices."""
        if self._asked:
            self._asked = False
            self.refresh_menu()

    def on_input_changed(self, event: LineField.Changed) -> None:
        event.stop()
        self._list_choices(0)
        self._describe_current()

    def on_input_submitted(self, event: LineField.Submitted) -> None:
        event.stop()
        self.action_choose()

    def on_option_list_option_highlighted(self, event: ChoiceList.OptionHighlighted) -> None:
        event.stop()
        self._describe_current()

    def on_option_list_option_selected(self, event: ChoiceList.OptionSelected) -> None:
        event.stop()
        if self.screen.is_active and not open_bar(self.screen):
            self.action_choose()

    def _highlight(self, place: int) -> None:
        self._list.highlighted = place
        self._describe_current()

    def action_move(self, step: int) -> None:
        if self._listed:
            self._highlight(((self._list.highlighted or 0) + step) % len(self._listed))

    def action_page(self, step: int) -> None:
        self._highlight((self._list.highlighted or 0) + step * self._list_height)

    def action_choose(self) -> None:
        if choice := self.current:
            self.choose(choice)


class MenuScreen(DialogScreen):
    AUTO_FOCUS = ""

    def __init__(self, menu: Menu, table_events: Listeners | None = None) -> None:
        super().__init__(table_events if menu.refresh else None)
        self.box = MenuBox(menu, self.close)
        self._margin = Margin(self.box)

    def compose(self) -> ComposeResult:
        yield self._margin
        typing = [("type", "to search")] if self.box.menu.searchable else []
        yield HintFooter([*typing, ("↑↓", "move"), ("⏎", "choose"), ("esc", "back")])

    def on_mount(self) -> None:
        self.follow_table(self._refresh_menu)
        self.box.take_focus()

    def on_resize(self) -> None:
        self.box.fit_to_screen()

    def _refresh_menu(self) -> None:
        if self.is_open and self.is_active:
            self.box.refresh_menu()

    def on_screen_suspend(self) -> None:
        """A menu that stays open is out of sight while another dialog is over it."""
        if self.is_open and not self.is_active:
            self._margin.display = False

    def on_screen_resume(self) -> None:
        if self.is_open and not self._margin.display:
            self._margin.display = True
            if not open_bar(self):
                self.box.take_focus()
            self._refresh_menu()
