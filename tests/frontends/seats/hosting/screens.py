"""The GM's app with browsers at its table, and a camera for its screen."""

import re
import sys
from contextlib import ExitStack, redirect_stderr, redirect_stdout

import zxingcpp
from PIL import Image, ImageDraw

from tests.frontends.seats.hosting.serving import Browsing, LoopThread
from tests.frontends.seats.ssh.hosts import hosting_app
from tests.frontends.tui.pilot import Screen
from tests.frontends.tui.terminal.playing import Console, app

_CELL = 6, 12
_NAMED = {"black": "#000000", "brightwhite": "#ffffff", "default": "#202020"}


def scan(rows):
    """The text of each QR code in rows of cells, each a character and its two colours."""
    width, height = _CELL
    picture = Image.new("RGB", (width * len(rows[0]), height * len(rows)))
    draw = ImageDraw.Draw(picture)
    for y, row in enumerate(rows):
        for x, (character, ink, paper) in enumerate(row):
            left, top, right, bottom = x * width, y * height, (x + 1) * width, (y + 1) * height
            draw.rectangle((left, top, right, bottom), paper)
            if character == "▄":
                draw.rectangle((left, top + height // 2, right, bottom), ink)
    # Many a phone's camera reads only dark on light.
    return [code.text for code in zxingcpp.read_barcodes(picture, try_invert=False)]


class GmScreen(Browsing, Screen):
    """The app under Pilot. `how` is as for `hosting_app`."""

    def __init__(self, launcher, size=(80, 24), **how):
        self._streams = ExitStack()
        self._streams.enter_context(redirect_stdout(sys.stdout))
        self._streams.enter_context(redirect_stderr(sys.stderr))
        super().__init__(hosting_app(launcher, **how), size)

    def __exit__(self, *how):
        with self._streams:
            self.close_browsers()
            super().__exit__(*how)

    def scan(self):
        def cells(text, style, _):
            colours = (style.color, style.bgcolor) if style else (None, None)
            shades = [each.get_truecolor().hex if each else _NAMED["default"] for each in colours]
            return [(character, *shades) for character in text]

        return scan([[c for segment in strip for c in cells(*segment)] for strip in self.strips])


class GmProcess(Browsing, LoopThread, Console):
    """`play` on a real terminal. All that is known of it is read from its screen."""

    hosting = url = None

    def __init__(self, command, size=(80, 24), env=None):
        Console.__init__(self, command, size, env)
        self.start_loop()

    @classmethod
    def playing(cls, library, name, *flags, **how):
        return cls(app(library, "play", name, *flags), **how)

    def __exit__(self, *how):
        Console.__exit__(self, *how)
        self.close_browsers()
        self.stop_loop()

    def wait_until(self, holds, *rest):
        Console.wait_until(self, holds, *rest)

    def at_seats(self):
        self.showing("○ free").settle(0.1)
        self.url = re.search(r"http://[0-9.:]+", self.text)[0]
        return self

    def code(self, name):
        return re.search(rf"{name or 'Spectators'}.*? (\w{{4}}-\w{{4}}) ", self.text)[1]

    def scan(self):
        def shade(colour):
            return _NAMED.get(
                colour, f"#{colour}" if re.fullmatch("[0-9a-f]{6}", colour) else "gray"
            )

        screen = self.screen
        rows = ([screen.buffer[y][x] for x in range(screen.columns)] for y in range(screen.lines))
        return scan([[(c.data, shade(c.fg), shade(c.bg)) for c in row] for row in rows])
