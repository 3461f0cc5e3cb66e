"""The app's end of the channel. It runs on the app's own loop, and never waits for a caller."""

import asyncio
import time
from collections.abc import Callable
from concurrent.futures import Future
from contextlib import suppress
from secrets import compare_digest

from pydantic import ValidationError

from apocrypha_tui.application.gm_controller import GmController
from apocrypha_tui.core.entry import Entry
from apocrypha_tui.core.model import CharacterId, Json
from apocrypha_tui.core.refusal import Refusal, explain
from apocrypha_tui.features.pictures.rules.interface import Converting
from apocrypha_tui.features.table.rules.json_and_text import state_json
from apocrypha_tui.frontends.programs.channel import answers
from apocrypha_tui.frontends.programs.channel.address import Listener
from apocrypha_tui.frontends.programs.channel.messages import (
    REQUEST_LIMIT,
    Call,
    EditCard,
    GetNews,
    GetSeated,
    GetState,
    Position,
    Reply,
    Request,
    Seated,
    Send,
    Wait,
    Whisper,
)

CALLER_LIMIT = 64
_SECONDS_TO_GREET = 5
_SECONDS_TO_READ = 30
_LEAST_REST = 0.004
_REST_PER_WORK = 3
"""After a request, programs rest so many times as long as it took. That time is the GM's."""

LogCrash = Callable[[BaseException], str]


def open_to_programs(gm: GmController, log_crash: LogCrash) -> None:
    """Let this user's programs reach the table until it closes. Call it in the running loop."""
    try:
        server = ProgramServer(gm, log_crash)
    except OSError as error:
        cause = (error.strerror or str(error)).lower()
        gm.notify(f"Scripts cannot reach this table ({cause}). All else works.", "mixed")
    else:
        gm.closers.append(server.close)


class ProgramServer:
    def __init__(self, gm: GmController, log_crash: LogCrash) -> None:
        self._gm, self._log_crash = gm, log_crash
        self._listener = Listener()
        self._callers: set[asyncio.StreamWriter] = set()
        self._waiting: set[asyncio.StreamWriter] = set()
        """Those who are to be told of the next entry."""
        self._turn = asyncio.Lock()
        self._closed = False
        self._unsubscribe = gm.bus.subscribe(self._heard)
        self._serving = asyncio.get_running_loop().create_task(self._serve())
        self._serving.add_done_callback(self._stopped)
        gm.campaign.lock.announce(str(self._listener.folder))

    def close(self) -> None:
        self._closed = True
        self._unsubscribe()
        self._listener.remove()
        self._serving.cancel()

    async def _serve(self) -> None:
        listening = self._listener.socket
        server = await asyncio.start_server(self._attend, sock=listening, limit=REQUEST_LIMIT)
        try:
            await asyncio.Future()
        finally:
            server.close()

    def _stopped(self, _: object) -> None:
        self._listener.socket.close()
        for writer in self._callers:
            writer.transport.abort()

    async def _attend(self, reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        self._callers.add(writer)
        try:
            # A line over the limit is a ValueError. Python 3.11 reports a cancelled caller.
            with suppress(OSError, ValueError, asyncio.CancelledError):
                if len(self._callers) <= CALLER_LIMIT and await self._admits(reader, writer):
                    await self._converse(reader, writer)
        except Exception as error:
            # With no answer, the caller looks in the saves for what became of its command.
            self._gm.notify(f"A program's command failed. {self._log_crash(error)}", "bad")
        finally:
            self._callers.discard(writer)
            self._waiting.discard(writer)
            writer.transport.abort()

    async def _admits(self, reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> bool:
        address = self._listener.address
        key = f"{address.key}\n".encode()
        with suppress(asyncio.IncompleteReadError):
            async with asyncio.timeout(_SECONDS_TO_GREET):
                said = await reader.readexactly(len(key))
            if compare_digest(said, key) and not self._closed:
                writer.write(f"{address.proof}\n".encode())
                return True
        return False

    async def _converse(self, reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        while (line := await reader.readline()).endswith(b"\n"):
            while converting := await self._take_turn(line, writer):
                await _until_done(converting)
            if self._closed:
                return
            async with asyncio.timeout(_SECONDS_TO_READ):
                await writer.drain()

    async def _take_turn(self, line: bytes, writer: asyncio.StreamWriter) -> Converting | None:
        """Answer a request, unless it has to wait for a picture."""
        async with self._turn:
            if self._closed:
                return None
            began = time.perf_counter()
            try:
                with self._gm.bus.converting("in the background"):
                    reply = self._reply(line, writer)
            except Converting as converting:
                return converting
            if reply:
                _write(writer, reply)
            took = time.perf_counter() - began
            await asyncio.sleep(min(1, max(_LEAST_REST, _REST_PER_WORK * took)))
        return None

    def _reply(self, line: bytes, writer: asyncio.StreamWriter) -> Reply | None:
        try:
            request = Call.model_validate_json(line).request
        except ValidationError as error:
            return Reply(refusal=f"The app cannot read that request ({explain(error)}).")
        notices = self._gm.campaign.notices
        earlier = len(notices)
        try:
            result = self._result(request, writer)
        except Refusal as refusal:
            reply = Reply(refusal=str(refusal), notices=tuple(notices[earlier:]))
        else:
            if result is None:
                return None
            reply = Reply(result=result, notices=tuple(notices[earlier:]))
        self._gm.show_notices()
        return reply

    def _result(self, request: Request, writer: asyncio.StreamWriter) -> Json | None:
        """None if the answer is to come later."""
        gm, bus = self._gm, self._gm.bus
        match request:
            case Send() | EditCard():
                return answers.send(gm.campaign, request, self._seated()).model_dump(mode="json")
            case Whisper():
                answers.whisper(gm.campaign, gm.whispers, request)
                return {}
            case GetSeated():
                seated = Seated(characters=tuple(self._seated()), is_hosted=bool(gm.hosting))
                return seated.model_dump(mode="json")
            case GetState():
                return state_json(bus.game, bus.table, bus.rules)
            case GetNews():
                return answers.news(bus.journal, request).model_dump(mode="json")
            case Wait():
                return self._wait(request.after, writer)

    def _seated(self) -> set[CharacterId]:
        """A player whose phone is asleep still has their seat."""
        gm = self._gm
        return {*+gm.seated, *(gm.hosting.claimed() if gm.hosting else ())}

    def _wait(self, after: Position, writer: asyncio.StreamWriter) -> Json | None:
        if after != answers.end_of(self._gm.bus.journal):
            return {}
        self._waiting.add(writer)
        return None

    def _heard(self, _: Entry | None) -> None:
        while self._waiting:
            _write(self._waiting.pop(), Reply())


async def _until_done(converting: Converting) -> None:
    done = Future[None]()
    done.set_running_or_notify_cancel()
    converting.when_done(lambda: done.set_result(None))
    await asyncio.wrap_future(done)


def _write(writer: asyncio.StreamWriter, reply: Reply) -> None:
    if not writer.is_closing():
        writer.write(reply.model_dump_json().encode() + b"\n")
