"""A campaign on disk, and the app on a terminal whose modes can be read."""

import re

from tests.support import APOCRYPHA_PARTY, APP, APRPG_PARTY, Game
from tests.terminal import Terminal

PARTIES = {"apocrypha": APOCRYPHA_PARTY, "aprpg": APRPG_PARTY}
WITCH = "🧙\u200d♀\ufe0f"
SECOND_SCREEN, FIRST_SCREEN = b"\x1b[?1049h", b"\x1b[?1049l"


def campaign(library, system="apocrypha", script=()):
    with Game(library, system, "Salt", [*PARTIES[system], *script]) as game:
        return game.folder


def app(library, *words):
    return [*APP, "--data-dir", library.data_dir, *words]


class Console(Terminal):
    def fileno(self):
        return self._master

    def press(self, keys, until):
        self.send(keys)
        self.wait_for(until)
        return self

    def showing(self, words):
        self.wait_for(words)
        return self

    def parting(self):
        """The exit status, and all that was printed after the app's screen."""
        return self.wait(), self.output.rpartition(FIRST_SCREEN)[2].decode()

    @property
    def is_restored(self):
        """Typing is echoed by the line, and each mode that the app turned on is off again."""
        import termios

        cooked = termios.ECHO | termios.ICANON | termios.ISIG
        off = (b"1049", b"2004", b"1000", b"1002", b"1003", b"1004", b"1006")
        ours = dict.fromkeys(off, b"l") | {b"25": b"h", b"7": b"h"}
        return termios.tcgetattr(self._master)[3] & cooked == cooked and all(
            self.mode(mode) in (usual, None) for mode, usual in ours.items()
        )

    def mode(self, number):
        """b"h" if a mode was last turned on, b"l" if off, and None if it was never set."""
        settings = re.findall(rb"\x1b\[\?%b([hl])" % number, self.output)
        return bytes(settings[-1]) if settings else None

    def place(self, words):
        """The column and row at which the words first appear, counted from 1."""
        y, line = next((y, line) for y, line in enumerate(self.lines) if words in line)
        return line.index(words) + 1, y + 1

    def old_style_click(self, words):
        """What a terminal without SGR mouse reports sends for a click on the words."""
        x, y = self.place(words)
        return b"".join(b"\x1b[M" + bytes([32 + button, 32 + x, 32 + y]) for button in (0, 3))

    def drag_over(self, words):
        x, y = self.place(words)
        end = x + len(words) - 1
        return f"\x1b[<0;{x};{y}M\x1b[<32;{end};{y}M\x1b[<0;{end};{y}m"

    @property
    def colours(self):
        cells = (cell for row in self.screen.buffer.values() for cell in row.values())
        return {colour for cell in cells for colour in (cell.fg, cell.bg)}

    def stays_silent(self):
        """For longer than a cursor's blink, or a clock's tick."""
        self.settle()
        return self.read(1.1) == 0
