"""One WebSocket, from its join request until it ends."""

import asyncio
import time
from collections.abc import Coroutine
from contextlib import suppress
from typing import cast

from aiohttp import WSMsgType, web
from pydantic import ValidationError
from pydantic_core import from_json

from apocrypha_tui.core.model import Json
from apocrypha_tui.frontends.seats.admission.places import Ending, TurnedAway
from apocrypha_tui.frontends.seats.admission.rate_limit import RateLimit
from apocrypha_tui.frontends.seats.admission.scheduler import until_idle
from apocrypha_tui.frontends.seats.web.messages.from_page import Join, Ping
from apocrypha_tui.frontends.seats.web.messages.sending import json_of
from apocrypha_tui.frontends.seats.web.messages.to_page import Ended, Joined, Pong, ToPage, Update
from apocrypha_tui.frontends.seats.web.server.browsers import Browser, Browsers, device_of
from apocrypha_tui.frontends.seats.web.server.connection import LAG_LIMIT, Connection

MESSAGE_LIMIT = 128_000
MESSAGE_BURST, _MESSAGES_PER_SECOND = 60, 10
# A phone that goes to sleep drops its connection without closing it. It has half as long to answer.
SECONDS_BETWEEN_HEARTBEATS = 20.0
SECONDS_TO_TAKE_A_MESSAGE = 30.0
_SECONDS_TO_SAY_GOODBYE = 1
_PING = dict(Ping(type="ping"))
_INVALID = Ending("invalid", "The table could not read what this page sent: reload it.", retry=True)
_FLOOD = Ending("flood", "That was more than a seat may send at once.", retry=True)
_CRASHED = Ending("crashed", "This seat has crashed. The table is unharmed.", retry=True)


class _Dropped(Exception):
    """The other end has gone, or has stopped reading."""


class BrowserSocket:
    """A browser's own taps are answered at once. Other changes wait until the GM has been shown.

    What to send is worked out only when the last of it has left, so a slow phone skips changes
    and nothing piles up for it.
    """

    def __init__(self, browsers: Browsers, connection: Connection, peer: str) -> None:
        """`peer` is the player's address, which behind a proxy is not the connection's."""
        self._peer = peer
        self._browsers, self._seating, self._connection = browsers, browsers.seating, connection
        self._ws = web.WebSocketResponse(
            heartbeat=SECONDS_BETWEEN_HEARTBEATS,
            max_msg_size=MESSAGE_LIMIT,
            # A few compressed bytes could stand for any amount of input.
            compress=False,
            # Answered here, so that they count towards the limit.
            autoping=False,
            # Left to itself, it writes far more before it waits for a slow phone.
            writer_limit=LAG_LIMIT,
        )
        self._browser: Browser | None = None
        self._message_limit = RateLimit(MESSAGE_BURST, _MESSAGES_PER_SECOND)
        self._ending: Ending | None = None
        self._ended, self._turn, self._sending = asyncio.Event(), asyncio.Event(), asyncio.Lock()
        self._stale = self._scheduled = False
        self._tasks: list[asyncio.Task[None]] = []

    async def serve(self, request: web.BaseRequest) -> web.WebSocketResponse:
        await self._ws.prepare(request)
        try:
            self._start(self._read(device_of(request.headers.get("User-Agent", ""))))
            await self._ended.wait()
            with suppress(_Dropped, TimeoutError):
                async with asyncio.timeout(_SECONDS_TO_SAY_GOODBYE):
                    if self._ending:
                        await self._send(Ended("ended", self._seating.campaign, *self._ending))
                    await self._ws.close()
        finally:
            self.end(None)
            self._connection.abort()
        return self._ws

    def end(self, ending: Ending | None) -> None:
        """Free the seat now, and hang up as soon as the browser has been told why."""
        if self._ended.is_set():
            return
        self._ending = ending
        self._ended.set()
        for task in self._tasks:
            task.cancel()
        if self._browser:
            self._browser.detach(self)

    def _start(self, work: Coroutine[None, None, None]) -> None:
        task = asyncio.create_task(work)
        task.add_done_callback(self._task_ended)
        self._tasks.append(task)

    def _task_ended(self, task: asyncio.Task[None]) -> None:
        """Whatever goes wrong in a page ends that page alone."""
        error = None if task.cancelled() else task.exception()
        if isinstance(error, TurnedAway):
            self.end(error.ending)
        elif isinstance(error, Exception) and not isinstance(error, _Dropped):
            self.end(_CRASHED)
            self._seating.report_crash(error)
            # Its page may be in any state, so the next connection gets a new one.
            if self._browser and self._browser in self._seating.occupants:
                self._browser.dismiss(_CRASHED)
        else:
            self.end(None)

    # From the browser

    async def _read(self, device: str) -> None:
        try:
            join = Join.model_validate(await self._receive())
        except ValidationError:
            raise TurnedAway(_INVALID) from None
        browser, token = self._browsers.admit(join, self._peer, device)
        self._browser = browser
        self._connection.sit(self._seating.check_lag)
        browser.attach(self, self._peer)
        await self._send(Joined("joined", self._seating.campaign, token, browser.epoch))
        self._start(self._follow_table(browser))
        self.changed()
        while True:
            message = await self._receive()
            if message == _PING:
                await self._send(Pong("pong"))
                continue
            rest = await self._answer(browser, message)
            # Messages that arrive together leave room between them for the GM's keys.
            await (asyncio.sleep(rest) if rest else until_idle())

    async def _receive(self) -> Json:
        try:
            data = await self._next_data()
        except ConnectionError:
            raise _Dropped from None
        with suppress(ValueError):
            if isinstance(message := from_json(data, allow_inf_nan=False), dict):
                return message
        raise TurnedAway(_INVALID)

    async def _next_data(self) -> str | bytes:
        async for frame in self._ws:
            if not self._message_limit.take():
                raise TurnedAway(_FLOOD)
            if frame.type is WSMsgType.TEXT or frame.type is WSMsgType.BINARY:
                return cast("str | bytes", frame.data)
            if frame.type is WSMsgType.PING:
                await self._ws.pong(frame.data)
            elif frame.type is not WSMsgType.PONG:
                break
        raise _Dropped

    async def _answer(self, browser: Browser, message: Json) -> float:
        """Returns the seconds for which this browser has used more than its share of time."""
        async with self._sending:
            began = time.thread_time()
            browser.page.receive(message)
            if self._ended.is_set():
                raise _Dropped
            update = self._update(browser)
            rest = browser.work_limit.charge(time.thread_time() - began)
            await self._send(update)
        return rest

    # To the browser

    @property
    def is_lagging(self) -> bool:
        return self._connection.is_lagging

    def changed(self) -> None:
        self._stale = True
        if not self._scheduled:
            self._scheduled = True
            self._seating.scheduler.add(self._turn.set, lambda _: None)

    async def _follow_table(self, browser: Browser) -> None:
        while True:
            await self._turn.wait()
            async with self._sending:
                self._turn.clear()
                self._scheduled = False
                if self._stale:
                    await self._send(self._update(browser))

    def _update(self, browser: Browser) -> Update | None:
        self._stale = False
        return browser.page.update()

    async def _send(self, message: ToPage | None) -> None:
        if message is None:
            return
        text = json_of(message)
        try:
            async with asyncio.timeout(SECONDS_TO_TAKE_A_MESSAGE):
                await self._ws.send_str(text)
        except (ConnectionError, TimeoutError):
            raise _Dropped from None
