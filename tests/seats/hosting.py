"""The GM's app, hosting in this process, and real ssh clients that join it."""

import asyncio
from contextlib import ExitStack

from apocrypha_tui.engine.turn import Seat
from apocrypha_tui.seats.screen import start_hosting
from tests import openssh
from tests.terminal import Terminal
from tests.tui.pilot import Screen, table_with


class Client(Terminal):
    """The GM's app runs while a client is waited for."""

    def __init__(self, gm, command, size, env):
        self._gm = gm
        super().__init__(command, size, env)

    def read(self, timeout=0.0):
        self._gm.run(asyncio.sleep(min(timeout, 0.01)))
        return super().read(0)

    def press(self, keys, until):
        self.send(keys)
        self.wait_for(until)
        return self

    def parting(self):
        """The exit status, and all that was printed outside the seat's screen."""
        return self.wait(), self.output.decode().rpartition("\x1b[?1049l")[2]


class Host(Screen):
    def __init__(self, shelf, folder, system, script, size=(100, 30)):
        table = table_with(shelf, system, script)
        table.openers.append(lambda: start_hosting(table, "127.0.0.1:0"))
        super().__init__(table, size)
        self.folder = folder
        self._clients = ExitStack()
        self.press("<escape>")

    def __exit__(self, *how):
        self._clients.close()
        self.wait_until(lambda: not (self.server and self.server.doors))
        super().__exit__(*how)

    @property
    def server(self):
        return self.table.hosting

    def seat(self, name):
        return Seat(self.pc(name).id if name else None)

    def code(self, name):
        return self.server.codes[self.seat(name)]

    def wait_until(self, holds):
        async def poll():
            async with asyncio.timeout(60):
                while not holds():
                    await asyncio.sleep(0.005)

        self.run(poll())

    def dial(self, code, *flags, run=(), program="ssh", size=(100, 30), env=None, port=None):
        options = openssh.options(self.folder, port or self.server.address.port)
        command = [program, *flags, *options, "player@127.0.0.1", *run]
        env = (openssh.answering(self.folder, code) if code else {}) | (env or {})
        return self._clients.enter_context(Client(self, command, size, env))

    def join(self, name, *flags, **how):
        """Sit down as that character, or with None as a spectator."""
        client = self.dial(self.code(name), *flags, **how)
        client.wait_for("q leave")
        return client
