"""A campaign served on loopback with no screen, and clients for its WebSocket.

The server has a thread of its own, so a test may block, as Playwright does:

    with Served(library, "apocrypha", APOCRYPHA_PARTY) as table:
        page.goto(table.link("Mira"))
        table.do("call vs 14")
"""

import asyncio
import json
import socket
import threading
import time
from typing import NamedTuple

import aiohttp

from apocrypha_tui.core.context import Seat
from apocrypha_tui.frontends.seats.admission.places import NEWCOMER, TV
from apocrypha_tui.frontends.seats.admission.scheduler import until_idle
from apocrypha_tui.frontends.seats.hosting.hosting import start_hosting
from tests.frontends.tui.pilot import launcher_on, table_with

PATIENCE = 60


class Arrival(NamedTuple):
    at: float
    size: int


class Client:
    """What a page's script does with its socket, and every byte that it was sent."""

    def __init__(self, table, ws):
        self.table, self.ws = table, ws
        self.frames, self.messages, self.arrivals = [], [], []
        self.reading = asyncio.create_task(self._read())

    async def _read(self):
        async for frame in self.ws:
            if frame.type is aiohttp.WSMsgType.TEXT:
                self.arrivals.append(Arrival(time.perf_counter(), len(frame.data.encode())))
                self.frames.append(frame.data)
                self.messages.append(json.loads(frame.data))

    @property
    def text(self):
        return "\n".join(self.frames)

    @property
    def parts(self):
        """The latest of each part of the page, but for those that are sent item by item."""
        return {k: v for message in self.messages for k, v in message.get("parts", {}).items()}

    @property
    def token(self):
        return self.first("joined")["token"]

    @property
    def tokens(self):
        """What it would come back with."""
        return {self.first("joined")["campaign"]: self.token}

    @property
    def ending(self):
        """Why the server hung up, once it has. None if it did not say."""
        self.table.wait_until(self.reading.done)
        return next((each for each in self.messages if each["type"] == "ended"), None)

    def of_type(self, kind):
        return [message for message in self.messages if message["type"] == kind]

    def first(self, kind):
        self.table.wait_until(lambda: self.of_type(kind) or self.reading.done())
        assert self.of_type(kind), self.messages
        return self.of_type(kind)[0]

    def send(self, message):
        text = message if isinstance(message, str) else json.dumps(message)
        self.table.run(self.ws.send_str(text))
        return self

    def catch_up(self):
        """Wait until all that was sent has been answered, and every change has arrived."""
        self.table.run(self.table.delivered())
        pongs = len(self.of_type("pong"))
        self.send({"type": "ping"})
        self.table.wait_until(lambda: len(self.of_type("pong")) > pongs or self.reading.done())
        return self

    def tap(self, do, **fields):
        seen = self.of_type("update")[-1]["number"]
        return self.send(
            {"do": do, "ticket": self.parts["ticket"], "seen": seen, **fields}
        ).catch_up()

    def roll(self):
        return self.tap("act", action="roll")

    def stop_reading(self):
        """As a phone on a dead line. Call it in the table's loop."""
        self.ws.get_extra_info("socket").setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 1 << 16)
        self.reading.cancel()

    def read_on(self):
        self.reading = asyncio.create_task(self._read())

    def wait_for(self, words):
        self.table.wait_until(lambda: words in self.text)
        return self

    def close(self):
        self.table.run(self.ws.close())


class Browsing:
    """Browsers for a table that has `controller`, `run` and `wait_until`."""

    _session = None

    @property
    def hosting(self):
        return self.controller.hosting

    @property
    def seating(self):
        return self.hosting.seating

    @property
    def url(self):
        return f"http://{self.hosting.web.address}"

    def place(self, name):
        """A character by the start of their name, "newcomer", "tv", or None for a spectator."""
        if name in (NEWCOMER, TV):
            return name
        named = (who.id for who in self.controller.table.characters if who.name.startswith(name))
        return Seat(next(named) if name else None)

    def code(self, name):
        return self.seating.codes[self.place(name)]

    def link(self, name):
        return next(
            each.link for each in self.hosting.invitations() if each.place == self.place(name)
        )

    async def delivered(self):
        await until_idle()
        if self.hosting:
            await self.seating.scheduler.finished()

    def session(self):
        """Call it in the table's loop."""
        self._session = self._session or aiohttp.ClientSession(
            connector=aiohttp.TCPConnector(limit=0, force_close=True)
        )
        return self._session

    def get(self, path, method="GET", **how):
        """The response, with its body as `content_bytes`."""

        async def get():
            async with self.session().request(method, self.url + path, **how) as response:
                response.content_bytes = await response.read()
                return response

        return self.run(get())

    def open_socket(self, url=None, **how):
        async def connect():
            at = url or self.url
            ws = await self.session().ws_connect(f"{at}/socket", **{"origin": at} | how)
            return Client(self, ws)

        return self.run(connect())

    def ask(self, **join):
        """Ask for a seat with a `code` or `tokens`."""
        return self.open_socket().send({"type": "join", **join})

    def browse(self, name=None, **join):
        """Sit down, by default with that place's code, and wait for the first view."""
        client = self.ask(
            **join or {"code": self.code(name), "page": "tv" if name == TV else "phone"}
        )
        client.first("update")
        return client

    def close_browsers(self):
        if self._session:
            self.run(self._session.close())


class LoopThread:
    """An event loop beside the test."""

    def start_loop(self):
        self.loop_errors = []
        self._loop = asyncio.new_event_loop()
        self._loop.set_exception_handler(lambda _, context: self.loop_errors.append(context))
        self._thread = threading.Thread(target=self._loop.run_forever, daemon=True)
        self._thread.start()

    def stop_loop(self):
        async def end_tasks():
            tasks = asyncio.all_tasks() - {asyncio.current_task()}
            for task in tasks:
                task.cancel()
            await asyncio.gather(*tasks, return_exceptions=True)

        self.run(end_tasks())
        self._loop.call_soon_threadsafe(self._loop.stop)
        self._thread.join()
        self._loop.close()
        # Each would have been a traceback on the GM's terminal.
        assert self.loop_errors == [], self.loop_errors

    def run(self, coroutine):
        return asyncio.run_coroutine_threadsafe(coroutine, self._loop).result(2 * PATIENCE)


class Served(Browsing, LoopThread):
    def __init__(self, library, system=None, script=(), *, launcher=None):
        """A new campaign after some commands, or the one that `launcher` has open."""
        self.library, self.notices = library, []
        self.launcher = launcher or table_with(library, system, script)
        self.start_loop()
        self.call(self._serve, "127.0.0.1:0")

    def _serve(self, address):
        self.controller = self.launcher.current
        self.controller.events.subscribe(
            lambda event: hasattr(event, "text") and self.notices.append(event.text)
        )
        start_hosting(self.controller, self.library.data_dir, web=address)

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.quit()
        self.close_browsers()
        self.stop_loop()

    def call(self, function, *args):
        """Whatever changes the table must run in its loop."""

        async def call():
            return function(*args)

        return self.run(call())

    def wait_until(self, holds):
        async def poll():
            async with asyncio.timeout(PATIENCE):
                while not holds():
                    await asyncio.sleep(0.002)

        self.run(poll())

    def do(self, *lines):
        """The GM types table commands."""
        for line in lines:
            self.call(self.controller.campaign.send, line)
        return self

    @property
    def entries(self):
        return self.controller.bus.journal.entries

    def remove(self, name):
        self.call(self.seating.remove, self.place(name))

    def quit(self):
        self.call(self.launcher.close)

    def restart(self, address="", folder=None):
        """The GM quits, if they have not, and runs `play --web`, by default on this campaign."""
        folder = folder or self.controller.campaign.folder
        self.quit()
        self.launcher = launcher_on(self.library)
        self.call(self.launcher.open, folder)
        self.call(self._serve, address)
