"""A campaign on disk, and the app on a terminal whose modes can be read."""

import termios

from tests.support import APOCRYPHA_PARTY, APP, APRPG_PARTY, Game
from tests.terminal import Terminal

PARTIES = {"apocrypha": APOCRYPHA_PARTY, "aprpg": APRPG_PARTY}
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
        cooked = termios.ECHO | termios.ICANON | termios.ISIG
        ours = {b"1049": b"l", b"2004": b"l", b"1000": b"l", b"1006": b"l", b"25": b"h", b"7": b"h"}
        return termios.tcgetattr(self._master)[3] & cooked == cooked and all(
            self.output.rpartition(b"\x1b[?" + mode)[2][:1] == usual for mode, usual in ours.items()
        )

    @property
    def colours(self):
        cells = (cell for row in self.screen.buffer.values() for cell in row.values())
        return {colour for cell in cells for colour in (cell.fg, cell.bg)}

    def stays_silent(self):
        """For longer than a cursor's blink, or a clock's tick."""
        self.settle()
        return self.read(1.1) == 0
