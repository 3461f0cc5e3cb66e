"""The table, as the GM's screen and a player's both draw it."""

from collections.abc import Callable, Mapping, Sequence
from typing import TYPE_CHECKING, Generic, TypeVar

from textual import events, getters
from textual.app import ComposeResult
from textual.binding import Binding
from textual.geometry import Size
from textual.reactive import Reactive
from textual.screen import Screen
from textual.widget import Widget

from apocrypha_tui.features.table.menus.controller import Controller
from apocrypha_tui.features.table.views.table_view import TableView
from apocrypha_tui.frontends.tui.base_app import BaseApp
from apocrypha_tui.frontends.tui.dialogs.base import dialog_is_open
from apocrypha_tui.frontends.tui.keymap import AnyAction, ScreenAction
from apocrypha_tui.frontends.tui.widgets.bars import FooterKeys, KeyFooter
from apocrypha_tui.frontends.tui.widgets.pane import (
    CharacterTarget,
    FoeTarget,
    RowTarget,
    set_height,
)
from apocrypha_tui.frontends.tui.widgets.rows_widget import RowsWidget
from apocrypha_tui.frontends.tui.widgets.table.banners import (
    BannerView,
    CueBar,
    OutcomeBanner,
    TableHeader,
)
from apocrypha_tui.frontends.tui.widgets.table.groups import GroupTarget
from apocrypha_tui.frontends.tui.widgets.table.layouts import (
    ColumnsLayout,
    SinglePaneLayout,
    TableLayout,
    layout_for,
)
from apocrypha_tui.frontends.tui.widgets.table.roll_log import ENTRIES_A_PAGE, RollLog
from apocrypha_tui.ui.action_names import ActionName
from apocrypha_tui.ui.dialogs import Step
from apocrypha_tui.ui.events import Changed, Event
from apocrypha_tui.ui.on_first_use import OnFirstUse
from apocrypha_tui.ui.phrases import NotYet

if TYPE_CHECKING:
    from apocrypha_tui.features.party.menus import groups
else:
    groups = OnFirstUse("features.party.menus.groups", seldom=True)

C = TypeVar("C", bound=Controller)
_FIXED_ROWS = 4
"""The header, the two rows of the outcome, and the footer."""


def merged(actions: Sequence[AnyAction], added: Sequence[AnyAction]) -> list[AnyAction]:
    """Each of `added` goes after the last action of its group, or else at the end."""
    result = [*actions]
    for action in added:
        places = [place for place, other in enumerate(result, 1) if other.group == action.group]
        result.insert(max(places, default=len(result)), action)
    return result


class TableScreen(Screen[None], Generic[C], inherit_bindings=False):
    """Shows a controller's views, and turns keys and clicks into its actions.

    The keys depend on the game and the settings, so each app makes a subclass whose `BINDINGS`
    come from its `Keymap`.
    """

    app = getters.app(BaseApp)
    focused: Reactive[Widget | None] = Reactive(None, repaint=False)
    """Textual's own repaints the whole screen whenever the focus moves."""
    AUTO_FOCUS = ""
    BINDINGS = [Binding("escape", "back")]

    def __init__(self, controller: C, handlers: Mapping[str, Callable[[], Step]]) -> None:
        """`handlers` runs each action, by its name."""
        super().__init__()
        self.controller = controller
        self.handlers = handlers
        self.header = TableHeader()
        self.cue = CueBar()
        self.panes: TableLayout = layout_for(self.app.size)()
        self.banner = OutcomeBanner()
        self.footer = KeyFooter()
        self._stale = False
        self._unsubscribe: Callable[[], None] | None = controller.events.subscribe(self._heard)

    def compose(self) -> ComposeResult:
        self.show_views()
        yield from (self.header, self.cue, self.panes, self.banner, self.footer)

    def on_unmount(self) -> None:
        self.stop_following()

    def stop_following(self) -> None:
        """The controller is closed, or soon will be, and is not to be asked for anything more."""
        if self._unsubscribe:
            self._unsubscribe()
            self._unsubscribe = None

    @property
    def following(self) -> bool:
        return self._unsubscribe is not None

    @property
    def covered(self) -> bool:
        """Whether a dialog or another screen has the person's attention."""
        return dialog_is_open(self.app)

    # Drawing

    def _heard(self, event: Event) -> None:
        if isinstance(event, Changed):
            if event.log_to_end:
                self.panes.roll_log.follow_newest()
            self.update_soon()
        elif self.covered or not event.only_if_covered:
            remedy = event.remedy
            words = self.app.explain(NotYet(event.text, remedy)) if remedy else event.text
            self.app.say(words, event.tone)

    def update_soon(self) -> None:
        """Draw the views again, once however many changes there are before then."""
        if not self._stale:
            self._stale = True
            self.call_later(self._update)

    def _update(self) -> None:
        self._stale = False
        if self.following:
            self.show_views()
            self.call_after_refresh(self._mark_seen)

    def table_view(self) -> TableView:
        return self.controller.view()

    def show_views(self) -> None:
        view = self.table_view()
        width, height = self.app.size
        self.header.show(view.header)
        # Where a row can be spared, a cue that comes and goes does not move every pane.
        self.cue.show(view.cue, keep_row=isinstance(self.panes, ColumnsLayout))
        result = self.banner.extra_rows(view.move_made or view.last_roll, self.app.size)
        set_height(self.banner, 2 + result)
        room = Size(width, height - _FIXED_ROWS - result - (1 if self.cue.display else 0))
        self.panes.show(view, self.controller.receipts(), room)
        self.banner.show(BannerView(view.move_made or view.last_roll, view.amendments))
        single = isinstance(self.panes, SinglePaneLayout)
        keymap, extra = self.app.keymap, ScreenAction.NEXT_PANE if single else None
        keymap.follow(self.controller.rules, self.controller.lacking)
        self.footer.show(FooterKeys(keymap, extra, keymap.terms))

    def _mark_seen(self) -> None:
        in_view = not self.covered and self.panes.roll_log.held_at is None
        if in_view and self.following and not self._stale:
            self.controller.mark_seen()

    def on_screen_resume(self, event: events.ScreenResume) -> None:
        if not self.outer_size:
            # The screen is new, and Textual has only just styled it.
            event.refresh_styles = False
        self.update_soon()

    def on_descendant_blur(self) -> None:
        self.update_soon()

    async def on_resize(self) -> None:
        layout = layout_for(self.app.size)
        if type(self.panes) is not layout and self.following:
            before, self.panes = self.panes, layout()
            self.panes.roll_log.held_at = before.roll_log.held_at
            self.show_views()
            with self.app.batch_update():
                await before.remove()
                if self.is_attached:  # The app may have begun to end meanwhile.
                    await self.mount(self.panes, after=self.cue)
        self.update_soon()

    # Acting

    def perform(self, run: Callable[[], Step]) -> None:
        self.app.perform(run)
        self.update_soon()

    def action_perform(self, name: str) -> None:
        if name not in self.controller.lacking:
            self.perform(self.handlers[name])

    @property
    def roll_log(self) -> RollLog:
        """The one that is in view."""
        return self.panes.roll_log

    def action_back(self) -> None:
        self.clear_selection()
        self.roll_log.follow_newest()
        self.update_soon()

    def scroll_back(self) -> None:
        self.roll_log.scroll_entries(-ENTRIES_A_PAGE)

    def scroll_on(self) -> None:
        self.roll_log.scroll_entries(ENTRIES_A_PAGE)

    def next_pane(self) -> None:
        self.panes.next_pane()

    def on_mouse_scroll_up(self) -> None:
        self.perform(lambda: self.roll_log.scroll_entries(-1))

    def on_mouse_scroll_down(self) -> None:
        self.perform(lambda: self.roll_log.scroll_entries(1))

    def on_rows_widget_clicked(self, event: RowsWidget.Clicked) -> None:
        if self.covered:
            return
        match event.target:
            case ActionName() as name if name in self.app.keymap.actions:
                self.action_perform(name)
            case CharacterTarget(who):
                self.perform(lambda: self.controller.select_character(who))
            case RowTarget(index):
                self.perform(lambda: self.controller.select_row(index))
            case GroupTarget(group):
                self.perform(lambda: groups.shared_sheet(self.controller, group))
            case FoeTarget(foe):
                self.perform(lambda: self.controller.toggle_target(foe))
