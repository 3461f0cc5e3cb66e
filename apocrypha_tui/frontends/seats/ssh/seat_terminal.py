"""One player's terminal: an SSH channel, and the seat's app that runs on it."""

import asyncio
from collections import deque
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from contextvars import Context
from typing import NamedTuple

import asyncssh
from textual.events import Resize
from textual.message import Message

from apocrypha_tui.application.seats.controller import SeatController
from apocrypha_tui.core.refusal import Refusal
from apocrypha_tui.frontends.seats.admission.places import CLOSED, STOPPED, TV, Ending, Place
from apocrypha_tui.frontends.seats.admission.rate_limit import RateLimit
from apocrypha_tui.frontends.seats.admission.seating import Seating
from apocrypha_tui.frontends.seats.ssh.ssh_driver import ENTER, LEAVE, ssh_driver
from apocrypha_tui.frontends.tui.apps.seat import SeatApp
from apocrypha_tui.frontends.tui.terminal.backpressure import LAG_LIMIT
from apocrypha_tui.frontends.tui.terminal.capabilities import colours_of
from apocrypha_tui.frontends.tui.terminal.input_reader import InputReader
from apocrypha_tui.frontends.tui.terminal.textual_adapter import divert_crashes
from apocrypha_tui.ui.events import Changed, Event, Listeners

LARGEST_SCREEN = (300, 100)
INPUT_BURST, _INPUT_PER_SECOND = 100_000, 1_000
# Seconds of processor time that a seat's input may take at once, and in each second after that.
_WORK_BURST, _WORK_PER_SECOND = 1.0, 0.25
_BYTES_READ_AT_ONCE = 64
_BACKLOG_LIMIT = 2_000_000
_SECONDS_BETWEEN_LAG_CHECKS = 0.2
_LEFT = "You have left the table."


class Admission(NamedTuple):
    """A connection that has given a right code."""

    place: Place
    code: str
    peer: str
    count_unsent: Callable[[], int]
    """The bytes that wait for room in its socket."""
    abort: Callable[[], None]
    claim: "Callable[[SeatTerminal], bool]"
    """Become the connection's one terminal, unless it has another."""


class _HeldEvents(Listeners):
    """A controller's events, with each change to the table kept back until `release`."""

    def __init__(self, on_change: Callable[[], None]) -> None:
        super().__init__()
        self.held: Changed | None = None
        self._on_change = on_change

    def publish(self, event: Event) -> None:
        if isinstance(event, Changed):
            self.held = self.held if self.held and self.held.log_to_end else event
            self._on_change()
        else:
            super().publish(event)

    def release(self) -> None:
        event, self.held = self.held, None
        if event:
            super().publish(event)


class SeatTerminal(asyncssh.SSHServerSession[bytes]):
    """Takes a shell request and no other: asyncssh refuses exec and subsystems for it.

    Keys, new sizes and changes to the table reach the app only in the scheduler's jobs.
    """

    def __init__(self, seating: Seating, admission: Admission) -> None:
        self.admission = admission
        self.place, self.peer, self.device = admission.place, admission.peer, "ssh"
        self.digest: str | None = None
        self.app: SeatApp | None = None
        self._seating = seating
        self._loop = asyncio.get_running_loop()
        self._controller: SeatController | None = None
        self.events = _HeldEvents(self._table_changed)
        self._typed = bytearray()
        self._input: deque[Message] = deque()
        self._reader = InputReader(self._input_read)
        self._input_limit = RateLimit(INPUT_BURST, _INPUT_PER_SECOND)
        self._work_limit = RateLimit(_WORK_BURST, _WORK_PER_SECOND)
        self._claimed = self._resized = self._ended = False
        self._scheduled = self._on_input = self._resting = False
        self._lag_check: asyncio.TimerHandle | None = None

    @property
    def is_seated(self) -> bool:
        return self._controller is not None and not self._ended

    # What asyncssh calls

    def connection_made(self, chan: "asyncssh.SSHServerChannel[bytes]") -> None:
        self._channel = chan

    def shell_requested(self) -> bool:
        self._claimed = self.admission.claim(self)
        return self._claimed

    def session_started(self) -> None:
        with self._contained():
            if self._channel.get_terminal_type() is None:
                raise Refusal("A seat needs a terminal: add -t to the ssh command.")
            codes = self._seating.codes
            if self.place not in codes or codes[self.place] != self.admission.code:
                raise Refusal("That code has just been withdrawn: ask the GM for the new one.")
            if self.place == TV:
                raise Refusal("That is the TV page's code: ask the GM for the spectators'.")
            self._seating.make_room(self.place)
            self._controller = self._seating.join(self, self.events)
            self._send(ENTER.encode())
            self._schedule()

    def data_received(self, data: bytes, datatype: int | None) -> None:
        if self._input_limit.take(len(data)):
            self._reader.stop_waiting()
            self._typed += data
            self._schedule()
        else:
            self.end("That was more input than a seat takes: join again.")

    def terminal_size_changed(self, width: int, height: int, pixwidth: int, pixheight: int) -> None:
        self._resized = True
        self._schedule()

    def eof_received(self) -> bool:
        self.end(_LEFT, status=0)
        return True

    def connection_lost(self, exc: Exception | None) -> None:
        self.end("")

    # The scheduler's jobs

    def _table_changed(self) -> None:
        if self._on_input:
            self.events.release()
        else:
            self._schedule()

    def _input_read(self, message: Message) -> None:
        self._input.append(message)
        self._schedule()

    def _schedule(self) -> None:
        if self.is_seated and not self._scheduled:
            self._scheduled = True
            self._seating.scheduler.add(self._start_job, self._job_ended)

    @property
    def _has_input(self) -> bool:
        return not self._resting and bool(self._typed or self._input or self._resized)

    def _start_job(self) -> None:
        if self._ended or self._controller is None:
            return
        with self._contained():
            if self.app is None:
                # An empty context, or the seat's widgets would take the GM's app for their own.
                Context().run(self._start_app, self._controller)
                return
            if not self.is_lagging:
                self.events.release()
            if self._has_input:
                self._on_input = True
                self._post_next_input(self.app)

    def _post_next_input(self, app: SeatApp) -> None:
        if self._resized:
            self._resized = False
            app.post_message(Resize.from_dimensions(self._size, None))
            return
        while self._typed and not self._input:
            self._reader.receive(bytes(self._typed[:_BYTES_READ_AT_ONCE]))
            del self._typed[:_BYTES_READ_AT_ONCE]
        if self._typed:
            # The rest of any unfinished sequence is here already.
            self._reader.stop_waiting()
        if self._input:
            app.post_message(self._input.popleft().set_sender(app))

    def _job_ended(self, seconds: float) -> None:
        if self._on_input and (rest := self._work_limit.charge(seconds)):
            self._resting = True
            self._loop.call_later(rest, self._rested)
        self._scheduled = self._on_input = False
        self._seating.check_lag()
        if self._has_input or (self.events.held and not self.is_lagging):
            self._schedule()
        elif self.events.held and self.is_seated:
            if self._lag_check:
                self._lag_check.cancel()
            self._lag_check = self._loop.call_later(_SECONDS_BETWEEN_LAG_CHECKS, self._schedule)

    def _rested(self) -> None:
        self._resting = False
        self._schedule()

    # The app

    @property
    def _size(self) -> tuple[int, int]:
        width, height, *_ = self._channel.get_terminal_size()
        return min(width or 80, LARGEST_SCREEN[0]), min(height or 24, LARGEST_SCREEN[1])

    def _start_app(self, controller: SeatController) -> None:
        kind = self._channel.get_terminal_type() or ""
        colours = colours_of({**self._channel.get_environment(), "TERM": kind})
        driver = ssh_driver(self._send, lambda: self.backlog)
        self.app = SeatApp(controller, colours=colours, driver_class=driver)
        divert_crashes(self.app, self._failed)
        self._running = asyncio.create_task(self._run_app(self.app))

    async def _run_app(self, app: SeatApp) -> None:
        with self._contained():
            await app.run_async(size=self._size)
        self.end(_LEFT, status=0)

    @contextmanager
    def _contained(self) -> Iterator[None]:
        """Whatever goes wrong in a seat ends that seat alone."""
        try:
            yield
        except Refusal as refusal:
            self.end(str(refusal))
        except Exception as error:
            self._failed(error)

    def _failed(self, error: Exception) -> None:
        if not self._ended:
            self.end("This seat has crashed. The table is unharmed: join again.")
            self._seating.report_crash(error)

    # To the player

    @property
    def backlog(self) -> int:
        """Bytes that wait for the player: for room in the SSH window, or in the socket."""
        return self._channel.get_write_buffer_size() + self.admission.count_unsent()

    @property
    def is_lagging(self) -> bool:
        return self.backlog > LAG_LIMIT

    def _send(self, data: bytes) -> None:
        if self._ended:
            return
        with suppress(OSError):
            self._channel.write(data)
        # Frames stop long before this, but copying to the clipboard does not.
        if self.backlog > _BACKLOG_LIMIT:
            self.end("This terminal has stopped reading: join again.")

    def dismiss(self, ending: Ending) -> None:
        self.end(ending.text, status=0 if ending in (CLOSED, STOPPED) else 1)

    def end(self, reason: str, status: int = 1) -> None:
        """Restore the player's terminal, tell them why, and hang up. It never waits for them."""
        if self._ended:
            return
        self._ended = True
        self._reader.stop_waiting()
        if not self._claimed:
            # It asked for something else. The connection may yet want a terminal, or have one.
            self._channel.close()
            return
        with suppress(OSError):
            self._channel.write(f"{LEAVE if self._controller else ''}{reason}\r\n".encode())
        self._channel.exit(status)
        # A client that hangs up by itself prints no error of its own.
        self._loop.call_later(1, self.admission.abort)
        if self.app:
            self.app.exit()
        if self._controller:
            self._controller.close()
            self._seating.leave(self)
