"""What all dialogs share, and what the app can ask about those that are open.

A dialog is either a screen of its own, or a bar that is typed in at the foot of another screen.
"""

from collections.abc import Callable, Iterator
from contextlib import ExitStack
from typing import ClassVar

from textual import getters, on
from textual.binding import Binding, BindingType
from textual.events import ScreenResume, ScreenSuspend
from textual.reactive import Reactive
from textual.screen import ModalScreen
from textual.widget import Widget

from apocrypha_tui.core.refusal import Refusal
from apocrypha_tui.frontends.tui.base_app import BaseApp
from apocrypha_tui.frontends.tui.dialogs.bar import DialogBar, open_bar
from apocrypha_tui.frontends.tui.keymap import ESCAPE
from apocrypha_tui.ui.dialogs import Step
from apocrypha_tui.ui.events import Changed, Event, Listeners


class DialogScreen(ModalScreen[None], inherit_bindings=False):
    """A dialog that lies over the screen beneath it, or covers it."""

    app = getters.app(BaseApp)
    focused: Reactive[Widget | None] = Reactive(None, repaint=False)
    """Textual's own repaints the whole screen whenever the focus moves."""
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding(ESCAPE, "cancel"),
        Binding("ctrl+z", "app.suspend_to_shell"),
    ]

    def __init__(self, table_events: Listeners | None = None) -> None:
        super().__init__()
        self.is_open = True
        """False once it is on its way out, though it may still be on the stack."""
        self._table_events = table_events
        self._subscriptions = ExitStack()
        self._paused = ExitStack()

    @property
    def holds_draft(self) -> bool:
        """Whether closing it would lose something that was typed."""
        return False

    def follow_table(self, update: Callable[[], object]) -> None:
        """Have `update` called whenever the table changes, until this screen is removed."""

        def heard(event: Event) -> None:
            # The change may be another person's, and so be made in the task of another app.
            if isinstance(event, Changed):
                self.call_later(update)

        if self._table_events:
            self._subscriptions.callback(self._table_events.subscribe(heard))

    def close(self) -> None:
        self.is_open = False
        if self.is_active:
            self.dismiss()

    def close_if_accepted(self, run: Callable[[], Step]) -> None:
        """Run something as if this were closed already. If it is refused, this stays open."""
        self.is_open = False
        try:
            step = run()
        except Refusal as refusal:
            self.is_open = True
            self.app.say_refusal(refusal)
        else:
            self.close()
            self.app.perform(lambda: step)

    @on(ScreenResume)
    def _came_to_top(self, event: ScreenResume) -> None:
        if not self.is_open:
            self.close()
        elif not self.outer_size:
            # Textual would style a new screen twice, and fade what is beneath it three times.
            # One with a stylesheet of its own needs the second time, as that is read late.
            event.refresh_styles = bool(self.CSS_PATH)
            self._paused.enter_context(self.app.batch_update())
            self.call_later(self._paused.close)

    @on(ScreenSuspend)
    def _drop_painted_lines(self) -> None:
        """Textual keeps the lines of the last thousand widgets that it drew, even removed ones."""
        if self not in self.app.screen_stack:
            for widget in self.walk_children(Widget, with_self=True):
                widget.refresh()

    def on_unmount(self) -> None:
        self._subscriptions.close()
        self._paused.close()
        self.app.garbage.dialog_closed()

    def action_cancel(self) -> None:
        self.close()


def open_dialogs(app: BaseApp) -> Iterator[DialogScreen | DialogBar]:
    for screen in app.screen_stack:
        if isinstance(screen, DialogScreen) and screen.is_open:
            yield screen
        if bar := open_bar(screen):
            yield bar


def dialog_is_open(app: BaseApp) -> bool:
    # The palette is Textual's own kind of modal screen.
    in_palette = app.screen.is_modal and not isinstance(app.screen, DialogScreen)
    return in_palette or any(open_dialogs(app))


def holds_draft(app: BaseApp) -> bool:
    """Whether quitting would lose something that was typed."""
    return any(dialog.holds_draft for dialog in open_dialogs(app))


def close_dialogs(app: BaseApp) -> None:
    for dialog in reversed([*open_dialogs(app)]):
        dialog.close()
    while isinstance(app.screen, DialogScreen):
        app.screen.close()
