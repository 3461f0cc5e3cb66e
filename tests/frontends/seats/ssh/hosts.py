"""The GM's app, hosting in this process or in its own, and real ssh clients that join it."""

import asyncio
import re
import sys
from contextlib import ExitStack, redirect_stderr, redirect_stdout

from apocrypha_tui.core.context import Seat
from apocrypha_tui.frontends.seats.hosting.open_seats import host_seats
from apocrypha_tui.frontends.seats.ssh.seat_terminal import SeatTerminal
from apocrypha_tui.frontends.tui.apps.gm import GmApp, HostOn
from apocrypha_tui.frontends.tui.terminal.capabilities import ALL_COLOURS
from apocrypha_tui.storage.settings.config import Config
from tests import openssh
from tests.frontends.seats.hosting.serving import Browsing
from tests.frontends.tui.pilot import Screen, table_with
from tests.frontends.tui.terminal.playing import Console, app


class Client(Console):
    """The GM's app runs while a client is waited for."""

    def __init__(self, gm, command, size, env):
        self._gm = gm
        super().__init__(command, size, env)

    def read(self, timeout=0.0):
        self._gm.go_on(min(timeout, 0.01))
        return super().read(0)


class _Joinable:
    def start(self, command, size=(100, 30), env=None):
        """Any program that is to run beside the GM's app, and end before it."""
        self._started.append(self._clients.enter_context(Client(self, command, size, env)))
        return self._started[-1]

    def dial(self, code, *flags, run=(), program="ssh", size=(100, 30), env=None):
        options = openssh.options(self.folder, self.port)
        env = (openssh.answering(self.folder, code) if code else {}) | (env or {})
        return self.start([program, *flags, *options, "player@127.0.0.1", *run], size, env)

    def join(self, name, *flags, **how):
        """Sit down as that character, or with None as a spectator."""
        return self.dial(self.code(name), *flags, **how).showing("q leave")


def hosting_app(launcher, ssh=None, web=None, config=None, colours=ALL_COLOURS):
    on = HostOn(ssh, web)
    return GmApp(launcher, config or Config(), colours=colours, host_seats=host_seats, host_on=on)


class Host(_Joinable, Browsing, Screen):
    def __init__(self, library, folder, system, script, size=(100, 30), web=None):
        self._streams = ExitStack()
        self._streams.enter_context(redirect_stdout(sys.stdout))
        self._streams.enter_context(redirect_stderr(sys.stderr))
        launcher = table_with(library, system, script)
        self.folder = folder
        self._clients, self._started = ExitStack(), []
        super().__init__(hosting_app(launcher, "127.0.0.1:0", web), size)
        self.wait_for("Spectators")
        self.press("<escape>")

    def __exit__(self, *how):
        with self._streams:
            self._clients.close()
            self.close_browsers()
            self.wait_until(lambda: not (self.server and self.server.connections))
            super().__exit__(*how)

    def wait_until(self, holds):
        """A client whose screen is not read sends no more keys."""

        def read_and_check():
            for client in self._started:
                Console.read(client)
            return holds()

        super().wait_until(read_and_check)

    @property
    def entries(self):
        return self.controller.bus.journal.entries

    @property
    def server(self):
        return self.controller.hosting and self.controller.hosting.ssh

    @property
    def terminals(self):
        return [each for each in self.seating.occupants if isinstance(each, SeatTerminal)]

    @property
    def port(self):
        return self.server.address.port

    def seat(self, name):
        return Seat(self.pc(name).id if name else None)

    def go_on(self, seconds):
        self.run(asyncio.sleep(seconds))


class HostProcess(_Joinable, Console):
    """`play --host`, left on the Seats screen. All that is known of it is read from there."""

    def __init__(self, library, folder, name, *flags, env=None):
        super().__init__(app(library, "play", name, "--host", "127.0.0.1:0", *flags), env=env)
        self.folder = folder
        self._clients, self._started = ExitStack(), []
        self._seats = self.showing("to the table").text
        self.port = int(re.search(r"ssh -p (\d+)", self._seats)[1])

    def __exit__(self, *how):
        self._clients.close()
        super().__exit__(*how)

    def code(self, name):
        return re.search(rf"{name or 'Spectators'}.*? (\w{{4}}-\w{{4}}) ", self._seats)[1]

    def go_on(self, seconds):
        self.read(seconds)
