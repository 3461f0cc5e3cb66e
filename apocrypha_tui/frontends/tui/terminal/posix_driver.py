"""Textual's own driver for Linux and macOS, with its reading and writing done in the event loop.

Textual's threads spin when the terminal has gone, and block the loop, and so every seat, when it
stops reading.
"""

import asyncio
import os
import select
import signal
import sys
import termios
from contextlib import suppress

from textual.app import App
from textual.drivers.linux_driver import LinuxDriver
from textual.message import Message

from apocrypha_tui.frontends.tui.terminal.backpressure import Backpressure
from apocrypha_tui.frontends.tui.terminal.input_reader import InputReader

# On Windows `running.py` takes Textual's driver as it is. This tells the type checker so.
assert sys.platform != "win32"

_INPUT, _OUTPUT = 0, 1
_LINE_DROPPED = 128 + signal.SIGHUP
# Less than Textual asks for, to keep a slow line quiet: the mouse's motion only during a drag, no
# reports of focus, and keys as plain bytes, since the kitty protocol reports even a lone shift.
_QUIETER_MODES = "\x1b[?1003l\x1b[?1015l\x1b[?1000h\x1b[?1002h\x1b[?1006h\x1b[?1004l\x1b[<u"
_NO_DRAGS = "\x1b[?1002l\x1b[0m"


class PosixDriver(LinuxDriver):
    def __init__(
        self,
        app: App[None],
        *,
        debug: bool = False,
        mouse: bool = True,
        size: tuple[int, int] | None = None,
    ) -> None:
        super().__init__(app, debug=debug, mouse=mouse, size=size)
        self.app = app
        self.loop = asyncio.get_running_loop()
        self._reader = InputReader(self.process_message)
        self._unsent = bytearray()
        self._backpressure = Backpressure(app, lambda: len(self._unsent))
        self._has_terminal = False
        # Textual's handlers take the terminal again at any SIGCONT, even while they have it.
        signal.signal(signal.SIGTSTP, signal.SIG_DFL)
        signal.signal(signal.SIGCONT, signal.SIG_DFL)

    def start_application_mode(self) -> None:
        _wait_for_foreground()
        self._has_terminal = True
        super().start_application_mode()  # type: ignore[no-untyped-call]
        self.write(_QUIETER_MODES)
        self.loop.add_signal_handler(signal.SIGTSTP, self._stop_process)
        self.loop.add_reader(_INPUT, self._read)

    def stop_application_mode(self) -> None:
        self.loop.remove_signal_handler(signal.SIGTSTP)
        self.write(_NO_DRAGS)
        super().stop_application_mode()
        self._has_terminal = False
        self._backpressure.release()
        # Whoever has the terminal next must find it restored.
        while self._unsent:
            select.select([], [_OUTPUT], [])
            self._write_unsent()

    def disable_input(self) -> None:
        self.loop.remove_reader(_INPUT)
        self._reader.stop_waiting()
        if self._has_terminal:
            super().disable_input()

    def run_input_thread(self) -> None:
        """The thread has nothing to do: `_read` is called by the event loop."""

    def send_message(self, message: Message) -> None:
        self.app.post_message(message)

    def write(self, data: str) -> None:
        """While an editor has the terminal the app runs on for the seats, and its frames go."""
        if self._has_terminal:
            self._unsent += self._backpressure.encoded(data)
            self._write_unsent()

    def flush(self) -> None:
        self._backpressure.frame_ended()

    def _write_unsent(self) -> None:
        try:
            del self._unsent[: _write_without_waiting(self._unsent)]
        except OSError:
            self._unsent.clear()
            self._line_dropped()
        if self._unsent:
            self.loop.add_writer(_OUTPUT, self._write_unsent)
        else:
            self.loop.remove_writer(_OUTPUT)

    def _read(self) -> None:
        try:
            data = os.read(_INPUT, 1 << 16)
        except BlockingIOError:
            return
        except OSError:
            data = b""
        if data:
            self._reader.receive(data)
        else:
            self._line_dropped()

    def _stop_process(self) -> None:
        with self.app.suspend():
            os.kill(os.getpid(), signal.SIGSTOP)

    def _line_dropped(self) -> None:
        self.loop.remove_reader(_INPUT)
        if self.app.return_code is None:
            self.app.exit(return_code=_LINE_DROPPED)


def _write_without_waiting(data: bytearray) -> int:
    """How many bytes the terminal took. The shell shares the blocking flag, so it is put back."""
    was_blocking = os.get_blocking(_OUTPUT)
    os.set_blocking(_OUTPUT, False)
    try:
        return os.write(_OUTPUT, data)
    except BlockingIOError:
        return 0
    finally:
        os.set_blocking(_OUTPUT, was_blocking)


def _wait_for_foreground() -> None:
    """After `bg`, or with `&`, the terminal is the shell's. Stay stopped until `fg`."""
    # The system stops a background job that controls the terminal, even in this harmless way.
    with suppress(termios.error):
        termios.tcflow(_OUTPUT, termios.TCOON)
