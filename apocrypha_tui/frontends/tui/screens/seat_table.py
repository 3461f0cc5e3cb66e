"""A player's table. It gives way to the big screen on request, and for those who only watch."""

from collections.abc import Callable
from functools import partial

from textual.app import ComposeResult

from apocrypha_tui.application.plugin import GamePlugin
from apocrypha_tui.application.seats import gallery
from apocrypha_tui.application.seats.actions import (
    AT_THE_TABLE,
    LOOKING,
    NEWCOMER_ACTIONS,
    actions_now,
    seat_actions,
)
from apocrypha_tui.application.seats.controller import SeatController
from apocrypha_tui.features.pictures.rules.players_pictures import SeenPicture
from apocrypha_tui.frontends.tui.dialogs.base import close_dialogs
from apocrypha_tui.frontends.tui.help import seat_help
from apocrypha_tui.frontends.tui.keymap import Keymap, ScreenAction
from apocrypha_tui.frontends.tui.screens.big_screen import BigScreen
from apocrypha_tui.frontends.tui.screens.table import TableScreen, merged
from apocrypha_tui.frontends.tui.widgets.bars import FooterKeys
from apocrypha_tui.frontends.tui.widgets.table.roll_log import RollLog
from apocrypha_tui.ui.action_names import Common
from apocrypha_tui.ui.actions import Action
from apocrypha_tui.ui.dialogs import Step, confirm


class SeatTableScreen(TableScreen[SeatController]):
    def __init__(self, controller: SeatController, keymap: Keymap) -> None:
        """`keymap` has a player's keys. Those of a spectator are some of them."""
        actions = (*seat_actions(controller.plugin), *NEWCOMER_ACTIONS)
        handlers: dict[str, Callable[[], Step]] = {
            **{a.name: partial(a.run, controller) for a in actions},
            **{a.name: partial(a.run, self) for a in (*_PLAYER_ACTIONS, *_EVERYONES_ACTIONS)},
        }
        super().__init__(controller, handlers)
        self.big_screen = BigScreen()
        self.wants_big_screen = False
        self._player_keys = keymap
        self._seat = controller.seat
        self._on_screens: SeenPicture | None = None

    def compose(self) -> ComposeResult:
        yield from super().compose()
        yield self.big_screen

    def on_mount(self) -> None:
        if missed := self.controller.news_since_leaving():
            told = " · ".join(news.text for news in missed)
            self.call_after_refresh(self.app.say, f"While you were away: {told}")

    def _keys_now(self) -> Keymap:
        if self.controller.playing:
            return self._player_keys
        actions = merged(actions_now(self.controller), _EVERYONES_ACTIONS)
        same = [*self.app.keymap.actions] == [action.name for action in actions]
        return self.app.keymap if same else Keymap(actions)

    def show_views(self) -> None:
        controller = self.controller
        self.app.keymap = self._keys_now()
        # Whoever sets out to make another character has just opened its questions.
        if self._seat.character != controller.seat.character and not controller.former_character:
            close_dialogs(self.app)
        self._seat = controller.seat
        big = self.wants_big_screen or not controller.playing
        self.big_screen.display = big
        self._announce_picture(in_view=big and not self.covered)
        for part in (self.header, self.panes, self.banner):
            part.display = not big
        if big:
            cue = controller.cue()
            self.cue.show(cue if cue and cue.action else None)
            self.panes.roll_log.follow_newest()
            self.big_screen.show(controller.big_screen(), controller.receipts())
            self.footer.show(FooterKeys(self.app.keymap))
        else:
            super().show_views()

    def _announce_picture(self, *, in_view: bool) -> None:
        before, now = self._on_screens, self.controller.service.view.pictures().on_screens
        self._on_screens = now
        if now and not in_view and (before is None or before.picture != now.picture):
            key = self.app.keymap.key(Common.PICTURES)
            self.call_later(self.app.say, f"The GM shows a picture: {key} opens it.", "title")

    def action_perform(self, name: str) -> None:
        # Enter is the key of both.
        if name == Common.REQUESTS and Common.NEW_CHARACTER in self._keys_now().actions:
            name = Common.NEW_CHARACTER
        if name in self._keys_now().actions:
            super().action_perform(name)
        elif self.controller.is_newcomer:
            self.app.say("That needs a character: ⏎ makes yours.", "bad")
        elif name != Common.REQUESTS:
            self.app.say(f"This seat only watches: {self.controller.status}.", "bad")

    @property
    def roll_log(self) -> RollLog:
        return self.big_screen.roll_log if self.big_screen.display else self.panes.roll_log

    def action_back(self) -> None:
        self.wants_big_screen = False
        super().action_back()

    def toggle_big_screen(self) -> None:
        self.wants_big_screen = not self.wants_big_screen

    def toggle_ascii(self) -> None:
        self.app.ascii = not self.app.ascii

    def ask_to_leave(self) -> Step:
        newcomer = self.controller.newcomer
        about = (newcomer and newcomer.way_back) or "Come back in the way that you came."
        return confirm("Leave the table?", "Leave", self.app.exit, about)


# fmt: off
_PLAYER_ACTIONS: list[Action[SeatTableScreen]] = [
    Action(ScreenAction.BIG_SCREEN, "v", "view", "Switch between your seat and the big screen",
           SeatTableScreen.toggle_big_screen, LOOKING, "always"),
    Action(ScreenAction.SCROLL_BACK, "pageup", "back", "Scroll the log back",
           SeatTableScreen.scroll_back, LOOKING),
    Action(ScreenAction.SCROLL_ON, "pagedown", "on", "Scroll the log on",
           SeatTableScreen.scroll_on, LOOKING),
    Action(ScreenAction.NEXT_PANE, "tab", "pane", "Next pane, below 80x24",
           SeatTableScreen.next_pane, LOOKING),
]
_EVERYONES_ACTIONS: list[Action[SeatTableScreen]] = [
    Action(Common.PICTURES, "#", "pictures", "Look at the pictures that the GM has shown",
           lambda screen: gallery.pictures(screen.controller), LOOKING),
    Action(ScreenAction.NEXT_THEME, "ctrl+t", "theme",
           "Switch between the dark, light and terminal themes",
           lambda screen: screen.app.next_theme(), AT_THE_TABLE),
    Action(ScreenAction.PLAIN_GLYPHS, "A", "ASCII", "Draw with ASCII only, for a poor font",
           SeatTableScreen.toggle_ascii, AT_THE_TABLE),
    Action(ScreenAction.SHOW_HELP, "? f1", "help", "List the keys",
           lambda screen: seat_help(screen.app.keymap), AT_THE_TABLE, "always"),
    Action(ScreenAction.LEAVE, "q ctrl+c", "leave", "Leave the table. You can come back",
           SeatTableScreen.ask_to_leave, AT_THE_TABLE, "always"),
]
# fmt: on


def seat_keymap(plugin: GamePlugin) -> Keymap:
    """All of a player's actions in one game, with their keys."""
    return Keymap(merged(seat_actions(plugin), [*_PLAYER_ACTIONS, *_EVERYONES_ACTIONS]))


def seat_table_screen(controller: SeatController) -> SeatTableScreen:
    keymap = seat_keymap(controller.plugin)

    class BoundSeatTableScreen(SeatTableScreen):
        BINDINGS = keymap.bindings()

    return BoundSeatTableScreen(controller, keymap)
