"""The base of the GM's app, a seat's and the big screen's."""

from textual.screen import Screen

from apocrypha_tui.features.table.menus.controller import Controller
from apocrypha_tui.frontends.tui.base_app import STYLES, BaseApp
from apocrypha_tui.frontends.tui.dialogs.bar import open_bar
from apocrypha_tui.frontends.tui.dialogs.base import holds_draft
from apocrypha_tui.frontends.tui.dialogs.steps import open_step
from apocrypha_tui.frontends.tui.widgets.bars import MessageBar
from apocrypha_tui.ui.dialogs import Step, confirm


class TableApp(BaseApp):
    """Adds the stylesheets, the message bar and the dialogs, which need `BaseApp` themselves."""

    CSS_PATH = [STYLES / name for name in ("app.tcss", "table.tcss", "dialogs.tcss")]

    controller: Controller | None = None
    _quit_question: Screen[object] | None = None

    def on_mount(self) -> None:
        self.screen_change_signal.subscribe(self, lambda _: self.show_said(), immediate=True)

    def on_resize(self) -> None:
        self.show_said()

    def follow(self, step: Step) -> None:
        open_step(self, step, self.controller)

    async def action_quit(self) -> None:
        """Asks first if something that was typed would be lost. The same key again says yes."""
        if self.screen is self._quit_question or not holds_draft(self):
            self.exit()
        else:
            about = "What you have typed here is not saved yet. Everything else is."
            self.follow(confirm("Quit and lose this draft?", "Quit", self.exit, about))
            self._quit_question = self.screen

    def show_said(self) -> None:
        self.call_later(self._update_message_bars)

    async def _update_message_bars(self) -> None:
        for screen in self.screen_stack:
            said = self.said if screen is self.screen else None
            bar = next((child for child in screen.children if isinstance(child, MessageBar)), None)
            if bar is None and said and screen.is_attached:
                bar = MessageBar()
                await screen.mount(bar)
            if bar is not None:
                typed_in = open_bar(screen)
                bar.styles.offset = (0, -typed_in.typing_rows if typed_in else 0)
                bar.show(said)
