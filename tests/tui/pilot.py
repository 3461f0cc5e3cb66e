"""The real app under Textual's Pilot, driven from plain test functions.

def test_r_rolls(gm):
    gm.press("r")
    assert "rolls Smuggler" in gm.screen
"""

import asyncio

from textual import events
from textual.keys import _character_to_key

from apocrypha_tui.engine.describe import state_json
from apocrypha_tui.storage.config import Config
from apocrypha_tui.tui.app import CanvasApp
from apocrypha_tui.tui.desk import Desk
from apocrypha_tui.tui.lobby import Lobby
from apocrypha_tui.tui.look import Look
from tests.support import EVENING, Game


def lobby_on(library, **config):
    return Lobby(library, Config(**config), seed=1, now=lambda: EVENING)


def table_with(library, system, script=(), name="Salt", **config):
    """The GM's table of a new campaign, after some commands."""
    with Game(library, system, name, script) as game:
        folder = game.folder
    return lobby_on(library, **config).table(folder)


def keys_of(script):
    """`ab<enter>c` as key names: a, b, enter, c."""
    first, *rest = script.split("<")
    keys = [*first]
    for part in rest:
        name, _, text = part.partition(">")
        keys += [name, *text]
    return keys


class Screen:
    def __init__(self, first, size=(80, 24), look=None):
        self.desk = Desk(first, look or Look())
        self.app = CanvasApp(self.desk)
        self._runner = asyncio.Runner()
        self._running = self.app.run_test(size=size)
        self.pilot = self._runner.run(self._running.__aenter__())
        self.settle()

    def __enter__(self):
        return self

    def __exit__(self, *_):
        with self._runner:
            self._runner.run(self._running.__aexit__(None, None, None))

    def run(self, coroutine):
        return self._runner.run(coroutine)

    def settle(self):
        """Let the app handle what was sent, and redraw."""
        self.run(self.pilot.pause(0))
        self.run(self.pilot.pause(0))
        if self.app._exception:
            raise self.app._exception

    def wait_until(self, holds):
        async def poll():
            async with asyncio.timeout(60):
                while not holds():
                    await self.pilot.pause(0.005)

        self.run(poll())

    def wait_for(self, words):
        self.wait_until(lambda: words in self.screen)

    def post(self, *posted):
        async def post():
            for event in posted:
                self.app.post_message(event)

        self.run(post())
        self.settle()
        return self

    def press(self, script):
        """Send keys in one burst. Named keys are written as `<enter>`."""
        return self.post(
            *(
                events.Key(_character_to_key(key), key) if len(key) == 1 else events.Key(key, None)
                for key in keys_of(script)
            )
        )

    def do(self, *lines):
        """Type table commands at the prompt."""
        for line in lines:
            self.press(":").post(events.Paste(line)).press("<enter>")
        return self

    def click(self, words):
        y, line = next((y, line) for y, line in enumerate(self.lines) if words in line)
        self.run(self.pilot.click(offset=(line.index(words), y)))
        self.settle()

    def resize(self, width, height):
        self.run(self.pilot.resize_terminal(width, height))
        self.wait_until(lambda: self.app.canvas.size == (width, height))
        self.settle()

    @property
    def lines(self):
        canvas = self.app.canvas
        return [canvas.render_line(y).text for y in range(canvas.size.height)]

    @property
    def screen(self):
        return "\n".join(self.lines)

    @property
    def said(self):
        """The message that is showing."""
        return "".join(words for words, _ in self.desk.message).strip()

    @property
    def table(self):
        return self.desk.layers[0]

    @property
    def at_table(self):
        return self.desk.top is self.table

    @property
    def last(self):
        """The newest log line."""
        return self.table.bus.journal.entries[-1].line

    @property
    def state(self):
        bus = self.table.bus
        return state_json(bus.game, bus.table, bus.rules)

    def pc(self, name):
        return next(c for c in self.table.table.characters if c.name.startswith(name))

    def foe(self, name):
        return next(f for f in self.table.table.foes if f.name == name)
