"""A command on a real pseudo-terminal, with the screen that a person would see.

with Terminal([*APP, "demo"]) as terminal:
    terminal.wait_for("Next roll")
    terminal.send("q")
    assert terminal.wait() == 0
"""

import os
import re
import select
import signal
import struct
import sys
import time
from functools import lru_cache

import pyte
import pytest

from tests.fork_server import start_on_terminal

if sys.platform != "win32":
    import fcntl
    import termios

PATIENCE = 60
"""Seconds. Only a failing test waits this long, so it can allow for a loaded machine."""


class _Screen(pyte.Screen):
    def report_device_status(self, *_, **__):
        """Pyte's own fails on the private forms of this query."""

    def draw(self, data):
        """A shorter way for narrow characters that fit in the row, as nearly all do."""
        x, y, style = self.cursor.x, self.cursor.y, self.cursor.attrs
        is_usual = pyte.modes.IRM not in self.mode and not self.charset
        if is_usual and x + len(data) <= self.columns and (cells := _narrow_cells(data, style)):
            self.buffer[y].update(enumerate(cells, x))
            self.cursor.x += len(data)
            self.dirty.add(y)
        else:
            super().draw(data)


@lru_cache(10_000)
def _narrow_cells(text, style):
    if all(pyte.screens.wcwidth(character) == 1 for character in text):
        cells = {character: style._replace(data=character) for character in set(text)}
        return [cells[character] for character in text]
    return None


class _Stream(pyte.ByteStream):
    """Most of what an app sends is changes of style. Pyte reads each kind once."""

    _STYLE = re.compile(rb"(\x1b\[[\d;]*m)")
    _styles = {}

    def feed(self, data):
        for part in filter(None, self._STYLE.split(data)):
            cursor = self.listener.cursor
            change = cursor.attrs, part, self.listener.default_char
            if change in self._styles:
                cursor.attrs = self._styles[change]
                continue
            super().feed(part)
            if self._STYLE.match(part):
                self._styles[change] = cursor.attrs


class Terminal:
    def __init__(self, command, size=(120, 40), env=None, cwd=None):
        """`size` is columns by rows. `env` adds to the environment; None as a value removes."""
        if sys.platform == "win32":
            pytest.skip("Windows has no pseudo-terminal")
        self.output = bytearray()
        """Every byte that the command has sent."""
        self.last_byte_at = self.started_at = time.perf_counter()
        self._screen = _Screen(*size)
        self._stream, self._drawn = _Stream(self._screen), 0
        self._lines = {}
        self._master, slave = os.openpty()
        os.set_blocking(self._master, False)
        self.resize(*size)
        usual = {"TERM": "xterm-256color", "COLORTERM": "truecolor", "COLUMNS": None, "LINES": None}
        variables = os.environ | usual | (env or {})
        variables = {name: str(value) for name, value in variables.items() if value is not None}
        self.process = start_on_terminal([*map(str, command)], variables, cwd, slave)
        self.started_at = time.perf_counter()
        os.close(slave)

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.kill()
        self.hang_up()

    @property
    def screen(self):
        """The pyte screen. It is drawn only when asked for, so that timings leave pyte out."""
        if self._drawn < len(self.output):
            self._stream.feed(bytes(self.output[self._drawn :]))
            self._drawn = len(self.output)
        return self._screen

    @property
    def lines(self):
        screen = self.screen
        while screen.dirty:
            row = screen.buffer[y := screen.dirty.pop()]
            self._lines[y] = "".join([row[x].data for x in range(screen.columns)])
        return [self._lines[y] for y in range(screen.lines)]

    @property
    def text(self):
        return "\n".join(self.lines)

    def read(self, timeout=0.0):
        """Take in what arrives first within `timeout` seconds, and return how many bytes."""
        if self._master is None or not select.select([self._master], [], [], timeout)[0]:
            return 0
        try:
            data = os.read(self._master, 1 << 16)
        except OSError:  # Linux's way to say that the other end has closed.
            data = b""
        if data:
            self.last_byte_at = time.perf_counter()
            self.output += data
        else:
            time.sleep(min(timeout, 0.01))
        return len(data)

    def send(self, keys):
        """Write text or bytes in one burst. Enter is "\\r"."""
        data = keys.encode() if isinstance(keys, str) else keys
        while data:
            if select.select([], [self._master], [], 0.05)[1]:
                data = data[os.write(self._master, data) :]
            if data:
                self.read()

    def wait_until(self, holds, what="the condition", timeout=PATIENCE):
        deadline = time.monotonic() + timeout
        while not holds():
            ended = self.process.poll() is not None
            if (not self.read(0.05) and ended) or time.monotonic() > deadline:
                status = self.process.returncode
                raise AssertionError(f"Waited in vain for {what} (status {status}):\n{self.text}")

    def wait_for(self, text, timeout=PATIENCE):
        self.wait_until(lambda: text in self.text, repr(text), timeout)

    def wait_for_gone(self, text, timeout=PATIENCE):
        self.wait_until(lambda: text not in self.text, f"{text!r} to go", timeout)

    def settle(self, quiet=0.3):
        """Read until nothing has come for `quiet` seconds, and return how many bytes did."""
        before, deadline = len(self.output), time.monotonic() + PATIENCE
        while self.read(quiet):
            assert time.monotonic() < deadline, f"The output never stops:\n{self.text}"
        return len(self.output) - before

    def resize(self, columns, rows):
        self.screen.resize(rows, columns)
        fcntl.ioctl(self._master, termios.TIOCSWINSZ, struct.pack("HHHH", rows, columns, 0, 0))

    def wait(self, timeout=PATIENCE):
        """Read to the end of the command, and return its exit status."""
        deadline = time.monotonic() + timeout
        while self.process.poll() is None:
            assert time.monotonic() < deadline, f"The command does not end:\n{self.text}"
            if not self.read(0.02):
                time.sleep(0.005)
        self.settle(0)
        return self.process.returncode

    def kill(self, how=None):
        """Send a signal, by default SIGKILL, and return the exit status."""
        self.process.send_signal(how or signal.SIGKILL)
        return self.wait()

    def hang_up(self):
        """Close our end, as a dropped connection does."""
        if self._master is not None:
            os.close(self._master)
            self._master = None
