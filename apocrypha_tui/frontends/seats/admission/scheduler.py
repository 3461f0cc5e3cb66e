"""Seats share the GM's event loop, so they work one at a time, and only when it is idle."""

import asyncio
import time
from collections import deque
from collections.abc import Callable
from contextvars import Context
from typing import NamedTuple

# The loop is idle if it uses less than half of a short sleep.
_SLEEP = 0.001
_LONGEST_WAIT = 0.5


class _Job(NamedTuple):
    start: Callable[[], None]
    ended: Callable[[float], None]


class Scheduler:
    """A job only wakes a browser's task, or a seat's app, which then works in many tasks.

    So a job has ended when the loop is idle again. The GM's own keys and frames are never
    scheduled, which puts them before every job that has not begun.
    """

    def __init__(self) -> None:
        self._jobs: deque[_Job] = deque()
        self._worker: asyncio.Task[None] | None = None

    @property
    def is_idle(self) -> bool:
        return self._worker is None or self._worker.done()

    def add(self, start: Callable[[], None], ended: Callable[[float], None]) -> None:
        """`ended` is told how many seconds of processor time the job took."""
        self._jobs.append(_Job(start, ended))
        if self.is_idle:
            self._worker = asyncio.create_task(self._work(), context=Context())

    async def finished(self) -> None:
        """Wait until the jobs that are queued now have ended."""
        done = asyncio.Event()
        self.add(done.set, lambda _: None)
        await done.wait()

    async def _work(self) -> None:
        await until_idle()
        while self._jobs:
            job, began = self._jobs.popleft(), time.thread_time()
            job.start()
            await until_idle()
            job.ended(time.thread_time() - began)


async def until_idle() -> None:
    """Wait until the loop has nothing to do, or for half a second."""
    deadline = time.monotonic() + _LONGEST_WAIT
    while time.monotonic() < deadline:
        before = time.thread_time()
        await asyncio.sleep(_SLEEP)
        if time.thread_time() - before < _SLEEP / 2:
            return
