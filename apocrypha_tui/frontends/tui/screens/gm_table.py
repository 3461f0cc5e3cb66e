"""The GM's table, and the actions that the terminal adds to the application's."""

import asyncio
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import TYPE_CHECKING, NamedTuple

from textual import events, on
from textual.binding import Binding

from apocrypha_tui.application.action_lists import APP, LOG, NOTEBOOK, gm_actions
from apocrypha_tui.application.gm_controller import GmController
from apocrypha_tui.application.menus.quitting import quit_or_ask
from apocrypha_tui.application.plugin import GamePlugin
from apocrypha_tui.core.model import CardId
from apocrypha_tui.features.notebook.menus.pinned import PinnedCards
from apocrypha_tui.features.table.views.table_view import TableView
from apocrypha_tui.frontends.crash_log import log_crash
from apocrypha_tui.frontends.tui.dialogs.steps import warm_up_dialogs
from apocrypha_tui.frontends.tui.keymap import PLACE_KEYS, Keymap, Rebound, ScreenAction
from apocrypha_tui.frontends.tui.screens.table import TableScreen, merged
from apocrypha_tui.frontends.tui.widgets.rows_widget import RowsWidget
from apocrypha_tui.frontends.tui.widgets.table.side_panes import CardTarget
from apocrypha_tui.storage.settings.config import remember_theme
from apocrypha_tui.ui.actions import Action
from apocrypha_tui.ui.dialogs import Step
from apocrypha_tui.ui.events import Changed
from apocrypha_tui.ui.on_first_use import load_menus

if TYPE_CHECKING:
    from apocrypha_tui.features.history.views.search import Place

_IDLE_AFTER = 0.05
"""Seconds after the first frame, by when the GM is looking at the table."""
_SECONDS_BETWEEN_LOOKS = 2.0
"""At the campaign's folder, into which a sync tool may bring other play."""


class AppSteps(NamedTuple):
    """What the table's keys do that reaches beyond one campaign."""

    campaigns: Callable[[], Step]
    open_seats: Callable[[], Step]


class GmTableScreen(TableScreen[GmController]):
    BINDINGS = [Binding(key, f"select_place({key})") for key in PLACE_KEYS]

    def __init__(self, controller: GmController, app_steps: AppSteps) -> None:
        handlers: dict[str, Callable[[], Step]] = {
            **{each.name: partial(each.run, controller) for each in gm_actions(controller.plugin)},
            **{each.name: partial(each.run, self) for each in SCREEN_ACTIONS},
        }
        super().__init__(controller, handlers)
        self.app_steps = app_steps
        self.warmed_up = False
        self._pinned = PinnedCards(controller)

    def on_mount(self) -> None:
        self.controller.show_notices()
        # Not `set_timer`, which drops a callback whose moment passes while the process is paused.
        later = asyncio.get_running_loop().call_later
        self.call_after_refresh(later, _IDLE_AFTER, self.call_later, self._warm_up)

    def _warm_up(self) -> None:
        self.warmed_up = True
        if self.app.is_running and self.following:
            load_menus()
            self.controller.warm_up()
            self.set_interval(_SECONDS_BETWEEN_LOOKS, self.controller.look_for_forks)
            self.set_interval(_SECONDS_BETWEEN_LOOKS, self.controller.look_for_lost_files)
            self._follow_cards()
            self._open_to_programs()
            if not self.covered:
                warm_up_dialogs(self.app)

    def _open_to_programs(self) -> None:
        from apocrypha_tui.frontends.programs.channel.server import open_to_programs

        # No program could find a demo, whose folder is a temporary one.
        if not self.controller.demo:
            open_to_programs(self.controller, log_crash)

    def _follow_cards(self) -> None:
        loop = asyncio.get_running_loop()

        def from_any_thread() -> None:
            with suppress(RuntimeError):  # The loop has closed.
                loop.call_soon_threadsafe(self.controller.events.publish, Changed())

        self._pinned.follow(from_any_thread)
        self.app.at_each_key = self._pinned.stand_back

    def table_view(self) -> TableView:
        return self.controller.view()._replace(scene_cards=self._pinned.rows())

    @on(RowsWidget.Clicked)
    def _open_clicked_card(self, event: RowsWidget.Clicked) -> None:
        if isinstance(event.target, CardTarget) and not self.covered:
            self.perform(partial(self.open_notebook, event.target.id))

    def on_key(self, event: events.Key) -> None:
        key, keymap = event.character, self.app.keymap
        if not event.is_printable or self.covered or key == " ":
            return
        if keymap.by_key.get(key or "") not in keymap.actions and key not in PLACE_KEYS:
            help_key = keymap.key(ScreenAction.SHOW_HELP)
            self.app.say(f'"{key}" does nothing here: {help_key} lists the keys.', "bad")

    def action_select_place(self, place: int) -> None:
        self.perform(lambda: self.controller.select_place(place))

    # The other screens are loaded on first use, to keep the launch quick.

    def open_log(self, *, typing: bool = False, words: str = "", at: "Place | None" = None) -> None:
        from apocrypha_tui.frontends.tui.screens.log import LogScreen

        self.app.push_screen(
            LogScreen(self.controller, self.open_notebook, typing=typing, words=words, at=at)
        )

    def open_notebook(
        self, card: CardId | None = None, words: str = "", *, to_reveal: bool = False
    ) -> None:
        from apocrypha_tui.frontends.tui.screens.notebook import NotebookScreen

        self.app.push_screen(
            NotebookScreen(
                self.controller, self.open_log, card=card, words=words, to_reveal=to_reveal
            )
        )

    def open_statistics(self) -> None:
        from apocrypha_tui.frontends.tui.screens.statistics import StatisticsScreen

        self.app.push_screen(StatisticsScreen(self.controller))

    def open_palette(self) -> None:
        from apocrypha_tui.frontends.tui.dialogs.palette import open_palette

        open_palette(self.app, self.controller.bus.game.rulebook, self.handlers)

    def help_page(self) -> Step:
        from apocrypha_tui.frontends.tui.help import gm_help

        return gm_help(self.app.keymap, self.controller.bus.game.rulebook)

    def next_theme(self) -> None:
        self.app.next_theme()
        remember_theme(self.app.theme)
        self.app.say(f"The {self.app.theme} theme.")


# fmt: off
SCREEN_ACTIONS: list[Action[GmTableScreen]] = [
    Action(ScreenAction.SCROLL_BACK, "pageup", "back", "Scroll the log pane back",
           GmTableScreen.scroll_back, LOG),
    Action(ScreenAction.SCROLL_ON, "pagedown", "on", "Scroll the log pane on",
           GmTableScreen.scroll_on, LOG),
    Action(ScreenAction.SEARCH, "/", "search", "Search the cards, and the log of every session",
           lambda screen: screen.open_log(typing=True), LOG),
    Action(ScreenAction.FULL_LOG, "L", "log", "Open the full log",
           GmTableScreen.open_log, LOG, "if_room"),
    Action(ScreenAction.STATISTICS, "T", "statistics", "Show statistics",
           GmTableScreen.open_statistics, LOG),
    Action(ScreenAction.NOTEBOOK, "G", "notebook", "The GM's notebook: find, read and edit cards",
           GmTableScreen.open_notebook, NOTEBOOK, "always"),
    Action(ScreenAction.REVEAL, "V", "reveal", "Reveal a card to the players, after a preview",
           lambda screen: screen.open_notebook(to_reveal=True), NOTEBOOK),
    Action(ScreenAction.PALETTE, "ctrl+p", "palette", "Search every action and command",
           GmTableScreen.open_palette, APP),
    Action(ScreenAction.SHOW_HELP, "? f1", "help", "List the keys and commands",
           GmTableScreen.help_page, APP, "always"),
    Action(ScreenAction.NEXT_PANE, "tab", "pane", "Next pane, on a screen below 80x24",
           GmTableScreen.next_pane, APP),
    Action(ScreenAction.NEXT_THEME, "ctrl+t", "theme",
           "Switch between the dark, light and terminal themes",
           GmTableScreen.next_theme, APP),
    Action(ScreenAction.LEAVE, "q ctrl+c", "quit", "Quit: everything is already saved",
           lambda screen: quit_or_ask(screen.controller, screen.app.exit), APP, "if_room"),
    Action(ScreenAction.OPEN_SEATS, "@", "seats", "Seats: let players join by phone or SSH",
           lambda screen: screen.app_steps.open_seats(), APP),
    Action(ScreenAction.CAMPAIGNS, "m", "campaigns", "Campaigns: switch, new, rename, delete",
           lambda screen: screen.app_steps.campaigns(), APP),
]
# fmt: on


def gm_keymap(plugin: GamePlugin, rebound: Rebound | None = None) -> Keymap:
    """All of the GM's actions in one game, with their keys."""
    return Keymap(merged(gm_actions(plugin), SCREEN_ACTIONS), rebound)


def gm_table_screen(controller: GmController, keymap: Keymap, app_steps: AppSteps) -> GmTableScreen:
    class BoundGmTableScreen(GmTableScreen):
        BINDINGS = keymap.bindings()

    return BoundGmTableScreen(controller, app_steps)
