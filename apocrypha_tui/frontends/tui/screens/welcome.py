"""What is on screen when no campaign is open."""

from collections.abc import Sequence
from functools import partial

from textual import getters
from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Center
from textual.screen import Screen

from apocrypha_tui.application.launcher import Launcher
from apocrypha_tui.application.menus.campaigns import campaign_choices, take_over_question
from apocrypha_tui.frontends.tui.base_app import BaseApp
from apocrypha_tui.frontends.tui.dialogs.menu import MenuBox
from apocrypha_tui.frontends.tui.drawing.figures import paragraphs
from apocrypha_tui.frontends.tui.drawing.rows import Row, Run, centred, text
from apocrypha_tui.frontends.tui.widgets.bars import HintFooter
from apocrypha_tui.frontends.tui.widgets.rows_widget import Lines
from apocrypha_tui.ui.dialogs import Choice, Menu

_WIDTH = 64
_TITLE: Sequence[Row] = (
    (Run("◆", "resource"), Run("  A P O C R Y P H A  ", "title"), Run("◆", "threat")),
    text("a table companion for the game master", italic=True),
    (),
)
_PROMISE = text("Every action is saved as it happens, and u undoes it.", "dim")


class WelcomeScreen(Screen[None], inherit_bindings=False):
    app = getters.app(BaseApp)
    AUTO_FOCUS = ""
    BINDINGS = [Binding("ctrl+c", "app.quit")]

    def __init__(self, launcher: Launcher) -> None:
        super().__init__()
        self._launcher = launcher
        self._head = Lines()
        self._promise = Lines()
        other_rows = len(self._head_rows()) + 3
        self._box = MenuBox(self._menu(), width=_WIDTH, other_rows=other_rows)

    def _menu(self) -> Menu:
        choices = [*campaign_choices(self._launcher), Choice("Quit", self.app.exit, "q")]
        return Menu("Welcome", choices, refresh=self._menu)

    def _head_rows(self) -> list[Row]:
        """The title, and why the last campaign did not open."""
        width, height = self.app.size
        rows = [*_TITLE] if height >= 14 else []
        if trouble := self._launcher.trouble:
            rows += [*paragraphs(str(trouble), min(width, _WIDTH), "bad"), ()]
        return [centred(row, width) for row in rows]

    def compose(self) -> ComposeResult:
        yield self._head
        yield Center(self._box)
        yield self._promise
        yield HintFooter([("↑↓", "move"), ("⏎", "choose"), ("q", "quit")])

    def on_mount(self) -> None:
        self._draw()
        self._box.take_focus()
        if held := self._launcher.held:
            self.app.call_later(self.app.perform, partial(take_over_question, self._launcher, held))

    def on_resize(self) -> None:
        self._draw()
        self._box.fit_to_screen()

    def _draw(self) -> None:
        self._head.show(self._head_rows())
        self._promise.show([(), centred(_PROMISE, self.app.size.width)])

    def on_screen_suspend(self) -> None:
        """A dialog over the welcome stands alone."""
        self.set_class(not self.is_active, "-covered")

    def on_screen_resume(self) -> None:
        self.remove_class("-covered")
        self._box.refresh_menu()
        if self.focused is None:
            self._box.take_focus()

    def on_descendant_focus(self) -> None:
        """The focus comes back from a question, whose answer may have renamed a campaign."""
        if self.focused is self._box:
            self._box.refresh_menu()
