"""Decoding pictures in threads, so that no key waits for it."""

from collections.abc import Callable
from concurrent.futures import Future
from threading import Lock, Thread
from typing import TypeVar

_Result = TypeVar("_Result")
DECODING = Lock()
"""Held while this process decodes a picture, since the largest takes 800 MB."""


def in_a_thread(work: Callable[[], _Result]) -> Future[_Result]:
    """Unlike an executor's, the thread does not keep the program from ending."""
    job = Future[_Result]()
    job.set_running_or_notify_cancel()

    def run() -> None:
        try:
            job.set_result(work())
        except Exception as error:
            job.set_exception(error)

    Thread(target=run, daemon=True).start()
    return job
