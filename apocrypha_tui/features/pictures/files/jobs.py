"""Decoding pictures in threads, so that no key waits for it."""

from collections.abc import Callable, Hashable
from concurrent.futures import Future
from threading import Lock, Thread
from typing import Generic, TypeVar

_Result = TypeVar("_Result")


class Jobs(Generic[_Result]):
    """It does one at a time, since the largest picture takes 400 MB, and keeps the latest results.

    Unlike an executor's, its threads do not keep the program from ending.
    """

    def __init__(self, kept: int) -> None:
        self._kept, self._turn = kept, Lock()
        self._jobs: dict[Hashable, Future[_Result]] = {}

    def get(self, key: Hashable, work: Callable[[], _Result]) -> Future[_Result]:
        """The job with that key, which is started unless it has been already."""
        if (job := self._jobs.pop(key, None)) is None:
            job = Future()
            Thread(target=self._run, args=[job, work], daemon=True).start()
        self._jobs[key] = job
        for old in [*self._jobs][: -self._kept]:
            self._jobs.pop(old, None)
        return job

    def _run(self, job: Future[_Result], work: Callable[[], _Result]) -> None:
        try:
            with self._turn:
                result = work()
        except Exception as error:
            job.set_exception(error)
        else:
            job.set_result(result)
