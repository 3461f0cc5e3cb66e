"""The terminal that the program was started in, on Linux and macOS."""

import os
import select
import signal
import sys
import termios
import tty
from contextlib import suppress
from typing import Any

from textual import events
from textual.app import App
from textual.driver import Driver
from textual.geometry import Size
from textual.message import Message

from apocrypha_tui.tui.wire import ENTER, LEAVE, KeyReader

# On Windows `terminal.py` takes Textual's own driver. This tells the type checker so.
assert sys.platform != "win32"

_INPUT, _OUTPUT = 0, 1
_LINE_DROPPED = 128 + signal.SIGHUP


class PosixDriver(Driver):
    """Unlike Textual's own, it ends the app when the terminal has gone, and keeps early keys."""

    def __init__(self, app: App[Any], **options: Any) -> None:
        super().__init__(app, **options)
        self._keys = KeyReader(self.process_message)
        self._modes: list[Any] | None = None

    @property
    def can_suspend(self) -> bool:
        return True

    def start_application_mode(self) -> None:
        try:
            self._modes = termios.tcgetattr(_INPUT)
            raw = termios.tcgetattr(_INPUT)
            raw[tty.LFLAG] &= ~(termios.ECHO | termios.ICANON | termios.IEXTEN | termios.ISIG)
            raw[tty.IFLAG] &= ~(termios.IXON | termios.IXOFF | termios.ICRNL | termios.INLCR)
            raw[tty.CC][termios.VMIN], raw[tty.CC][termios.VTIME] = 1, 0
            termios.tcsetattr(_INPUT, termios.TCSANOW, raw)
        except termios.error:
            self._line_dropped()
            return
        self.write(ENTER)
        self._measure()
        self._loop.add_signal_handler(signal.SIGWINCH, self._measure)
        self._loop.add_signal_handler(signal.SIGTSTP, self._sleep)
        self._loop.add_reader(_INPUT, self._read)

    def stop_application_mode(self) -> None:
        self._loop.remove_reader(_INPUT)
        self._loop.remove_signal_handler(signal.SIGWINCH)
        self._loop.remove_signal_handler(signal.SIGTSTP)
        self.disable_input()
        if self._modes is not None:
            self.write(LEAVE)
            with suppress(termios.error):
                # Keys that were meant for the table must not reach the shell.
                termios.tcflush(_INPUT, termios.TCIFLUSH)
                termios.tcsetattr(_INPUT, termios.TCSANOW, self._modes)
            self._modes = None

    def disable_input(self) -> None:
        self._keys.stop_waiting()

    def send_message(self, message: Message) -> None:
        self._app.post_message(message)

    def write(self, data: str) -> None:
        rest = data.encode(errors="replace")
        while rest:
            try:
                rest = rest[os.write(_OUTPUT, rest) :]
            except BlockingIOError:
                select.select([], [_OUTPUT], [])
            except OSError:
                self._line_dropped()
                return

    def _read(self) -> None:
        try:
            data = os.read(_INPUT, 4096)
        except BlockingIOError:
            return
        except OSError:
            data = b""
        if data:
            self._keys.receive(data)
        else:
            self._line_dropped()

    def _measure(self) -> None:
        with suppress(OSError):
            width, height = os.get_terminal_size(_OUTPUT)
            self._size = size = Size(width or 80, height or 24)
            self.process_message(events.Resize(size, size))

    def _sleep(self) -> None:
        self.stop_application_mode()
        os.kill(os.getpid(), signal.SIGSTOP)
        self.start_application_mode()
        self._app.refresh(layout=True)

    def _line_dropped(self) -> None:
        self._loop.remove_reader(_INPUT)
        if self._app.return_code is None:
            self._app.exit(return_code=_LINE_DROPPED)
