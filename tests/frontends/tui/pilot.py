"""The real app under Textual's Pilot, driven from plain test functions.

def test_r_rolls(gm):
    gm.press("r")
    assert "rolls Smuggler" in gm.screen
"""

import asyncio
from dataclasses import replace
from unittest.mock import patch

from rich.cells import cell_len
from textual import events
from textual.keys import _character_to_key
from textual.strip import Strip

from apocrypha_tui.application.launcher import Launcher
from apocrypha_tui.features.table.rules.json_and_text import state_json
from apocrypha_tui.frontends.tui.apps.gm import GmApp
from apocrypha_tui.frontends.tui.screens import gm_table
from apocrypha_tui.frontends.tui.screens.gm_table import GmTableScreen
from apocrypha_tui.frontends.tui.terminal.capabilities import ALL_COLOURS
from apocrypha_tui.storage.settings.config import Config
from tests.holdings import PARTY, set_sail
from tests.support import EVENING, Game
from tests.textual_shortcuts import draw, drawn_on_demand


def launcher_on(library):
    """A launcher with the seed and the clock fixed, and no campaign open."""
    return Launcher(library, library.games, seed=1, now=lambda: EVENING)


def table_with(library, system, script=(), name="Salt"):
    """A launcher that has a new campaign open, after some commands."""
    with Game(library, system, name, script) as game:
        folder = game.folder
    launcher = launcher_on(library)
    launcher.open(folder)
    return launcher


def starship(library, system):
    """A launcher on a table at which every kind of holder has tracks and gear."""
    with Game(library, system, "Far Reach", PARTY[system]) as game:
        folder = set_sail(game).folder
    launcher = launcher_on(library)
    launcher.open(folder)
    return launcher


def demo_of(library, system):
    launcher = launcher_on(library)
    launcher.demo(system)
    return launcher


def resumed(library):
    """A launcher as the app starts: on the last campaign, or on none."""
    launcher = launcher_on(library)
    launcher.resume()
    return launcher


def keys_of(script):
    """`ab<enter>c` as key names: a, b, enter, c."""
    first, *rest = script.split("<")
    keys = [*first]
    for part in rest:
        name, _, text = part.partition(">")
        keys += [name, *text]
    return keys


def key_events(script):
    return [
        events.Key(_character_to_key(key), key) if len(key) == 1 else events.Key(key, None)
        for key in keys_of(script)
    ]


def mouse(kind, x, y, button=1):
    return kind(None, x, y, 0, 0, button, False, False, False, screen_x=x, screen_y=y)


async def settled(pilot):
    """Wait until the app has handled all that was sent, and has drawn the result."""
    app = pilot.app
    async with asyncio.timeout(60):
        quiet = 0
        while quiet < 2 and app.is_running and app.return_code is None and not app._exception:
            await asyncio.sleep(0)
            if app.input_pending:
                quiet = 0
                continue
            await pilot.pause(0)
            nodes = [app, *app.screen.walk_children(with_self=True)]
            busy = app.input_pending or any(node.message_queue_size for node in nodes)
            quiet = 0 if busy else quiet + 1


async def cards_read(pilot):
    """Wait until the GM's table has warmed up, and shows what its notebook holds."""
    app = pilot.app
    if not isinstance(table := app.screen_stack[0], GmTableScreen):
        return
    async with asyncio.timeout(60):
        while not (table.warmed_up or app._exception):
            await pilot.pause(0.001)
    table.controller.campaign.notebook.cards()
    table.update_soon()
    await settled(pilot)


class Screen:
    """`first` is a launcher, for the GM's app, or any app that is ready to run.

    `settings` are those of `Config`: theme, ascii and keys.
    """

    def __init__(self, first, size=(80, 24), *, colours=ALL_COLOURS, **settings):
        if isinstance(first, Launcher):
            first = GmApp(first, replace(Config(), **settings), colours=colours)
        self.app = first
        drawn_on_demand.add(first)
        self._runner = asyncio.Runner()
        self._running = self.app.run_test(size=size)
        with patch.object(gm_table, "_IDLE_AFTER", 0):
            self.pilot = self.run(self._running.__aenter__())
            self.run(cards_read(self.pilot))
        self.settle()

    def __enter__(self):
        return self

    def __exit__(self, *_):
        with self._runner:
            # The palette's search fails if it goes on while the app takes its widgets apart.
            self.app.workers.cancel_all()
            self._runner.run(self._running.__aexit__(None, None, None))

    def run(self, coroutine):
        return self._runner.run(coroutine)

    def call(self, function, *args):
        """Call something on the app's event loop, as a seat or a timer would, and settle."""

        async def call():
            return function(*args)

        result = self.run(call())
        self.settle()
        return result

    def settle(self):
        """Let the app handle what was sent, and redraw."""

        async def settle():
            await settled(self.pilot)
            if self.app.is_running and self.app.screen_stack and not self.app._exception:
                draw(self.app)

        self.run(settle())
        if self.app._exception:
            raise self.app._exception
        return self

    def wait_until(self, holds):
        async def poll():
            async with asyncio.timeout(60):
                pause = 0.002
                while not holds():
                    await self.pilot.pause(pause := min(pause * 2, 0.05))

        self.run(poll())

    def wait_for(self, words):
        self.wait_until(lambda: words in self.screen)

    def post(self, *posted):
        self.call(lambda: [self.app.post_message(event) for event in posted])
        return self

    def press(self, script):
        """Send keys in one burst. Named keys are written as `<enter>`."""
        return self.post(*key_events(script))

    def do(self, *lines):
        """Type table commands at the prompt."""
        for line in lines:
            self.post(*key_events(":"), events.Paste(line), *key_events("<enter>"))
        return self

    def find(self, words):
        """The cell at which these words first appear."""
        y, line = next((y, line) for y, line in enumerate(self.lines) if words in line)
        return cell_len(line[: line.index(words)]), y

    def click(self, words):
        x, y = self.find(words)
        return self.post(mouse(events.MouseDown, x, y), mouse(events.MouseUp, x, y))

    def drag(self, start, end):
        """From one cell to another."""
        moves = (events.MouseDown, start), (events.MouseMove, end), (events.MouseUp, end)
        return self.post(*(mouse(kind, *cell) for kind, cell in moves))

    def resize(self, width, height):
        self.run(self.pilot.resize_terminal(width, height))
        self.wait_until(lambda: self.app.screen.outer_size == (width, height))
        return self.laid_out()

    def laid_out(self):
        """Textual lays out on a timer, and one layout may ask for another: wait for the last."""
        before = None
        while (now := self.settle().screen) != before:
            before, refreshed = now, asyncio.Event()
            self.call(self.app.screen.call_after_refresh, refreshed.set)
            self.wait_until(refreshed.is_set)
        return self

    @property
    def strips(self):
        """What the terminal shows, with its styles."""
        app = self.app
        with app._context():
            update = app.screen._compositor.render_update(
                full=True, screen_stack=app._background_screens
            )
        return [Strip.join(line) for line in update.strips]

    @property
    def lines(self):
        return [strip.text for strip in self.strips]

    @property
    def screen(self):
        return "\n".join(self.lines)

    @property
    def said(self):
        """The message that is showing."""
        return self.app.said.text if self.app.said else ""

    @property
    def controller(self):
        return self.app.controller

    @property
    def at_table(self):
        return len(self.app.screen_stack) == 1 and self.app.focused is None

    @property
    def last(self):
        """The newest log line."""
        return self.controller.bus.journal.entries[-1].line

    @property
    def state(self):
        bus = self.controller.bus
        return state_json(bus.game, bus.table, bus.rules)

    def pc(self, name):
        return next(c for c in self.controller.table.characters if c.name.startswith(name))

    def foe(self, name):
        return next(f for f in self.controller.table.foes if f.name == name)
