"""The Python API: open a campaign, send a command, read the state, subscribe."""

import logging
from collections import deque
from collections.abc import Callable
from contextlib import suppress
from copy import deepcopy
from dataclasses import dataclass
from pathlib import Path
from threading import Lock, RLock, Thread
from typing import Any, Self

from apocrypha_tui.core.model import Json
from apocrypha_tui.core.refusal import Refusal
from apocrypha_tui.frontends.programs.channel.link import Link
from apocrypha_tui.frontends.programs.channel.messages import Position
from apocrypha_tui.frontends.programs.channel.reading import TableReader
from apocrypha_tui.storage.campaign_library import CampaignLibrary
from apocrypha_tui.wiring import GAMES

__all__ = ["OpenCampaign", "Refusal", "create_campaign", "open_campaign"]
_USUAL_GAME = next(iter(GAMES))


@dataclass(eq=False)
class _Subscription:
    listener: Callable[[str], object]
    after: Position
    """The last entry that has been queued for it."""


class OpenCampaign:
    """A campaign, reached through the app if that has it open. Close it, or use it in `with`.

    Any thread may use it. Commands are carried out one at a time.
    """

    def __init__(self, link: Link) -> None:
        self._link, self._reader = link, TableReader(link)
        self._sending = RLock()
        self._subscriptions: list[_Subscription] = []
        self._unheard: deque[tuple[_Subscription, str]] = deque()
        """Lines that are saved, each with the subscription that has yet to be given it."""
        self._telling = False
        self._following = Lock()
        """Taken for good by the first subscription, which starts the thread that follows."""
        self._last_state: Json | None = None

    def send(self, line: str) -> str:
        """Carry out a table command and return its log line, or raise `Refusal`."""
        with self._sending:
            try:
                return self._link.send(line).text
            finally:
                self._link.notices.clear()
                self._tell_listeners()

    @property
    def state(self) -> dict[str, Any]:
        """What `apocrypha-tui show --json` prints. It never waits for a command under way."""
        return deepcopy(self._last_state) or self._reader.state()

    def subscribe(self, listener: Callable[[str], object]) -> Callable[[], None]:
        """Call `listener` with each log line once it is saved. Returns a function that stops it.

        Lines come in the log's order, one at a time. This program's come in the thread that sent
        them, and other people's may come in a background thread. A listener may send, but must
        not wait for another thread to.
        """
        if self._link.closed.is_set():
            return lambda: None
        self._subscriptions.append(subscription := _Subscription(listener, self._reader.end()))
        if self._following.acquire(blocking=False):
            Thread(target=self._follow, name="apocrypha-tui listeners", daemon=True).start()

        def stop() -> None:
            with suppress(ValueError):
                self._subscriptions.remove(subscription)

        return stop

    def close(self) -> None:
        with self._sending:
            with suppress(Refusal):
                self._last_state = self.state
            self._link.close()
            self._reader.interrupt()

    def _follow(self) -> None:
        """Hear what other people do."""
        while not self._link.closed.is_set():
            if positions := [each.after for each in self._subscriptions.copy()]:
                self._reader.wait(min(positions))
            else:
                self._link.closed.wait(0.1)
            try:
                with self._sending:
                    self._tell_listeners()
            except Exception:
                logging.getLogger("apocrypha_tui").exception("A listener failed.")

    def _queue_news(self) -> None:
        subscriptions = self._subscriptions.copy()
        if not subscriptions or self._link.closed.is_set():
            return
        # Saves that cannot be read just now are read at the next look.
        with suppress(Refusal):
            for news in self._reader.news_after(min(each.after for each in subscriptions)):
                for at, line in news.lines:
                    self._unheard += ((each, line) for each in subscriptions if each.after < at)
                for each in subscriptions:
                    each.after = max(each.after, news.end)
            # The log is shorter than it was, if another side of the saves has been chosen.
            for each in subscriptions:
                each.after = news.end

    def _tell_listeners(self) -> None:
        """What a listener sends is told only once every listener has had the line before."""
        self._queue_news()
        if self._telling:
            return
        self._telling = True
        try:
            while self._unheard:
                subscription, line = self._unheard.popleft()
                if subscription in self._subscriptions:
                    subscription.listener(line)
        finally:
            self._telling = False

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()


def open_campaign(
    name: str,
    *,
    data_dir: Path | str | None = None,
    seed: int | None = None,
    by: str | None = None,
) -> OpenCampaign:
    """`by` is what the log calls this program."""
    library = CampaignLibrary(GAMES, data_dir)
    return OpenCampaign(Link(library.find(name), library, name=by, seed=seed).open())


def create_campaign(
    name: str,
    system: str | Path = _USUAL_GAME,
    *,
    data_dir: Path | str | None = None,
    seed: int | None = None,
    by: str | None = None,
) -> OpenCampaign:
    """`system` is the id of a game or a setting, or the path of its file."""
    library = CampaignLibrary(GAMES, data_dir)
    return OpenCampaign(Link(library.create(name, system), library, name=by, seed=seed).open())
