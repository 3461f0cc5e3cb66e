"""The GM's notebook: a list that is searched as you type, and the card that is selected."""

from collections.abc import Callable
from functools import partial
from typing import Protocol

from textual import events, on
from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Horizontal, Vertical

from apocrypha_tui.application.gm_controller import GmController
from apocrypha_tui.core.model import CardId
from apocrypha_tui.features.history.views.search import Place
from apocrypha_tui.features.notebook.menus import card_choices, upkeep
from apocrypha_tui.features.notebook.menus.card_choices import CardAction
from apocrypha_tui.features.notebook.menus.card_viewer import CardViewer
from apocrypha_tui.features.notebook.menus.editing import OpenEdit
from apocrypha_tui.features.notebook.menus.finder import FILTERS, Finder
from apocrypha_tui.features.notebook.views.card_views import Destination, ToCard, ToLog, ToNewCard
from apocrypha_tui.frontends.tui.dialogs.bar import open_bar
from apocrypha_tui.frontends.tui.dialogs.fields.line_field import LineField
from apocrypha_tui.frontends.tui.keymap import ENTER
from apocrypha_tui.frontends.tui.screens.history import HistoryScreen, search_row
from apocrypha_tui.frontends.tui.widgets.notebook.card_list import CardList, FilterTabs, ListedCard
from apocrypha_tui.frontends.tui.widgets.notebook.card_pane import CardPane, Position
from apocrypha_tui.frontends.tui.widgets.pane import Divider
from apocrypha_tui.frontends.tui.widgets.picture_pane import PicturePane
from apocrypha_tui.frontends.tui.widgets.reading import BindingTarget, KeyHint
from apocrypha_tui.frontends.tui.widgets.rows_widget import RowsWidget
from apocrypha_tui.ui.dialogs import Choice, Menu, Step

_ROOM_FOR_BOTH, _ROOM_TO_READ_BESIDE = 70, 110
"""Widths from which a card is beside the list: while searching, and while it is read."""
_FIXED_ROWS = 4


class OpenLog(Protocol):
    def __call__(self, *, words: str = "", at: Place | None = None) -> None: ...


class NotebookScreen(HistoryScreen[CardViewer]):
    """Keys type in the search until a card is opened. Then they act on that card."""

    CSS_PATH = "../styles/notebook.tcss"
    BINDINGS = [
        Binding(ENTER, "open"),
        Binding("up,k", "move(-1)"),
        Binding("down,j", "move(1)"),
        Binding("pageup", "page(-1)"),
        Binding("pagedown,space", "page(1)"),
        Binding("home", "page(-100000)"),
        Binding("end", "page(100000)"),
        Binding("tab,right", "tab(1)"),
        Binding("shift+tab", "tab(-1)"),
        Binding("left,backspace", "back"),
        Binding("slash", "new_search"),
        Binding("ctrl+n", "new_card"),
        Binding("ctrl+p,question_mark,f1,m", "menu"),
        Binding("q", "leave"),
    ]

    def __init__(
        self,
        gm: GmController,
        open_log: OpenLog,
        *,
        card: CardId | None = None,
        words: str = "",
        to_reveal: bool = False,
    ) -> None:
        """It opens on `card` if there is one, where a search for `words` found it.

        With `to_reveal`, enter previews a card instead.
        """
        super().__init__(CardViewer(gm), gm.events)
        self._gm, self._open_log, self._to_reveal = gm, open_log, to_reveal
        self.finder = Finder(gm, "to reveal" if to_reveal else "all", offers_new=not to_reveal)
        self._came_to_read = card is not None
        self._trail: list[tuple[CardId, Position]] = []
        """The cards that were opened one from another, each as it was left."""
        self._problems = upkeep.ProblemCount(gm)
        self._field, self._tabs, self._list = LineField(), FilterTabs(), CardList()
        self._divider, self._card = Divider(), CardPane()
        self._pictures = PicturePane()
        self._card_side = Vertical(self._card, self._pictures)
        if card:
            self.finder.wait()
            self.finder.ask(words)
            self._trail.append((card, Position()))
            self.finder.point_at(ToCard(card))

    def compose(self) -> ComposeResult:
        yield self.title_bar
        yield search_row(self._field)
        yield from (self._tabs, self.warning)
        yield Horizontal(self._list, self._divider, self._card_side)
        yield self.footer

    def on_mount(self) -> None:
        self._field.reset(self.finder.typed)
        self._field.when_changed = self._search
        if not self._trail:
            self.set_focus(self._field)
        self.update_views()

    # Drawing

    @property
    def _reading(self) -> CardId | None:
        return self._trail[-1][0] if self._trail else None

    @property
    def _shown(self) -> CardId | None:
        selected = self.finder.selected
        return self._reading or (selected.id if isinstance(selected, ToCard) else None)

    def show_views(self) -> None:
        finder, (width, height) = self.finder, self.app.size
        while self._reading and finder.notebook.get(self._reading) is None:
            self.action_back()
        reading, shown = bool(self._trail), self._shown
        terms = finder.terms_in(shown) if shown else ()
        view = self.reader.view(shown, whole=reading, terms=terms) if shown else None
        if view and self._card.view and view.row.id != self._card.view.row.id:
            self._card.position = self._trail[-1][1] if reading else Position()
        self._card.show(view)
        self._pictures.show(view.pictures if view else ())
        self._pictures.display = bool(self._pictures.pictures)
        self._list.show(listing := finder.listing(height))
        both = width >= (_ROOM_TO_READ_BESIDE if reading else _ROOM_FOR_BOTH)
        self._list.display, self._card_side.display = both or not reading, both or reading
        self._divider.display, self._tabs.display = both, self._list.display
        self._list.set_class(both, "-beside")
        # A thread's name can be a sentence, and the list of them is an answer in itself.
        long = finder.kind == "thread" and any(len(row.name) > width / 4 for row in listing.items)
        self._list.set_class(both and long and not reading, "-wide")
        self._tabs.show((tuple(FILTERS), finder.filter))
        self._field.placeholder = "" if reading else " a name, an alias, any words or a #tag"
        title = "Reveal which card?" if self._to_reveal else f"Notebook · {self.reader.folder.name}"
        status = (finder.count, self._problems.words) if finder.notebook.ready else ()
        self.title_bar.show((title, " · ".join(filter(None, status))))
        self.footer.show(self._hints())

    def _hints(self) -> list[KeyHint]:
        more = KeyHint("m" if self._trail else "ctrl+p", "more", "menu")
        if not self._trail:
            enter = KeyHint("⏎", "preview" if self._to_reveal else "open", "open")
            new = KeyHint("ctrl+n", "new card", "new_card")
            return [enter, KeyHint("↑↓", "move"), KeyHint("tab", "filter", "tab(1)"), new, more]
        own = [KeyHint(a.key, a.word, f"card_key('{a.key}')") for a in self._actions() if a.word]
        hints = [KeyHint("⏎", "follow", "open")] if self._card.chosen else []
        hints += [KeyHint("←", "previous", "back")] if self._trail[1:] else []
        return [*hints, KeyHint("tab", "links", "tab(1)"), more, *own]

    # Finding

    def _search(self, words: str) -> None:
        self.finder.ask(words)
        self.after_input()

    def on_input_submitted(self) -> None:
        self.action_open()

    def on_descendant_focus(self, event: events.DescendantFocus) -> None:
        if self._trail and self.focused is self._field:
            self._to_the_list()

    def _to_the_list(self) -> None:
        self._trail, self._came_to_read = [], False
        self._card.move_to(Position())
        self.set_focus(self._field)
        self.after_input()

    def action_new_search(self) -> None:
        self._field.reset()
        self.finder.ask("", "all")
        self._to_the_list()

    def action_filter(self, name: str) -> None:
        self.finder.ask(self.finder.typed, name)
        self._to_the_list()

    def action_tab(self, step: int) -> None:
        if self._trail:
            self._card.next_stop(step)
        else:
            self.finder.next_filter(step)
        self.after_input()

    def action_move(self, step: int) -> None:
        if self._trail:
            self._card.scroll_rows(step)
        else:
            self._select(step)
        self.after_input()

    def action_page(self, step: int) -> None:
        self.action_move(step * max(self.app.size.height - _FIXED_ROWS - 2, 1))

    def _select(self, step: int) -> None:
        self.finder.wait()
        self.finder.select(self.finder.at + step)

    def on_card_list_scrolled(self, event: CardList.Scrolled) -> None:
        self._select(event.step)
        self._to_the_list()

    # Reading

    def show_card(self, card: CardId) -> None:
        if self._trail:
            self._trail[-1] = self._trail[-1][0], self._card.position
        else:
            self.finder.point_at(ToCard(card))
        if card != self._reading:
            self._trail.append((card, Position()))
        self.set_focus(None)
        self.after_input()

    def _follow(self, destination: Destination) -> Step:
        match destination:
            case ToCard(card) if self._to_reveal and not self._trail:
                return card_choices.reveal(self._gm, self.finder.notebook.require(card), self.close)
            case ToCard(card):
                self.show_card(self.finder.notebook.require(card).id)
            case ToNewCard(name):
                kind = None if self._trail else self.finder.kind
                return upkeep.new_of_kind(self._gm, name, kind, self.show_card)
            case ToLog(words):
                self._open_log(words=words)
            case Place():
                self._open_log(at=destination)
        return None

    def action_open(self) -> None:
        self.finder.wait()
        stop = self._card.chosen
        if self._trail and not stop:
            self.action_menu()
        elif destination := stop.leads_to if self._trail and stop else self.finder.selected:
            self.app.perform(partial(self._follow, destination))

    def action_back(self) -> None:
        if self._trail[1:]:
            self._trail.pop()
            self.after_input()
        else:
            self._to_the_list()

    def action_cancel(self) -> None:
        if self._trail and not self._came_to_read:
            self._to_the_list()
        else:
            self.close()

    def action_leave(self) -> None:
        self.close()

    @on(RowsWidget.Clicked)
    def _clicked(self, event: RowsWidget.Clicked) -> None:
        target = event.target
        if open_bar(self) or isinstance(target, BindingTarget):
            return
        if isinstance(target, ListedCard):
            self.finder.point_at(target.leads_to)
            self._to_the_list()
            target = target.leads_to
        if isinstance(target, ToCard | ToNewCard | ToLog | Place):
            self.app.perform(partial(self._follow, target))

    # Acting

    def _actions(self) -> list[CardAction]:
        """Those of the card that is shown, and then those of the whole notebook."""
        gm, actions = self._gm, []
        if card := self._shown and self.finder.notebook.get(self._shown):
            actions = [
                CardAction("e", "edit", "Edit it", partial(self._edit, card.id)),
                *card_choices.in_play(gm, card),
                CardAction("E", "", "Edit it in $EDITOR", lambda: OpenEdit(gm, card.id).outside()),
                *card_choices.on_file(gm, card),
            ]
        return [*actions, *upkeep.on_notebook(gm, self.show_card)]

    def _edit(self, card: CardId) -> None:
        from apocrypha_tui.frontends.tui.screens.card_editor import CardEditorScreen

        self.app.push_screen(CardEditorScreen(OpenEdit(self._gm, card), self.show_card))

    def _run(self, run: Callable[[], Step]) -> None:
        self.app.perform(run)
        self.after_input()

    def on_key(self, event: events.Key) -> None:
        """A card's own keys come before the bindings."""
        key = event.character or ""
        if self._trail and not open_bar(self) and any(a.key == key for a in self._actions()):
            event.stop()
            self.action_card_key(key)

    def action_card_key(self, key: str) -> None:
        for action in self._actions():
            if action.key == key:
                self._run(action.run)

    def action_new_card(self) -> None:
        name = "" if self._trail else self.finder.typed.strip()
        self.app.perform(partial(self._follow, ToNewCard(name)))

    def action_menu(self) -> None:
        self.finder.wait()
        self.update_views()
        choices = [Choice(a.label, partial(self._run, a.run), a.key) for a in self._actions()]
        view = self._card.view
        self.app.follow(Menu(view.row.name if view else "The notebook", choices))
