"""The Python API: open a campaign, send a command, read the state, subscribe."""

from collections import deque
from collections.abc import Callable
from pathlib import Path
from threading import RLock
from typing import Any, Self

from apocrypha_tui.engine.describe import state_json
from apocrypha_tui.engine.entry import Entry
from apocrypha_tui.engine.refusal import Refusal
from apocrypha_tui.storage.campaign import Campaign
from apocrypha_tui.storage.campaign_library import CampaignLibrary
from apocrypha_tui.wiring import GAMES

__all__ = ["OpenCampaign", "Refusal", "create_campaign", "open_campaign"]


class OpenCampaign:
    """A campaign that this process holds. Close it, or use it in a `with` block.

    Any thread may use it. Commands are carried out one at a time.
    """

    def __init__(self, campaign: Campaign) -> None:
        self._campaign = campaign
        self._sending = RLock()
        self._listeners: dict[object, Callable[[str], object]] = {}
        self._unheard: deque[tuple[object, str]] = deque()
        """Lines that are saved, each with the subscription that has yet to be given it."""
        self._telling = False
        self._saved = campaign.bus.table, campaign.bus.rules
        campaign.bus.subscribe(self._note)

    def send(self, line: str) -> str:
        """Carry out a table command and return its log line, or raise `Refusal`."""
        with self._sending:
            try:
                return self._campaign.send(line).line
            finally:
                self._tell_listeners()

    @property
    def state(self) -> dict[str, Any]:
        """What `apocrypha-tui show --json` prints. It never waits for a command under way."""
        return state_json(self._campaign.game, *self._saved)

    def subscribe(self, listener: Callable[[str], object]) -> Callable[[], None]:
        """Call `listener` with each log line once it is saved. Returns a function that stops it.

        Lines come in the log's order, in the thread that sent the command. A listener may send,
        but must not wait for another thread to.
        """
        self._listeners[subscription := object()] = listener

        def stop() -> None:
            self._listeners.pop(subscription, None)

        return stop

    def close(self) -> None:
        with self._sending:
            self._campaign.close()

    def _note(self, entry: Entry | None) -> None:
        self._saved = self._campaign.bus.table, self._campaign.bus.rules
        if entry:
            self._unheard += ((each, entry.line) for each in self._listeners.copy())

    def _tell_listeners(self) -> None:
        """What a listener sends is told only once every listener has had the line before."""
        if self._telling:
            return
        self._telling = True
        try:
            while self._unheard:
                subscription, line = self._unheard.popleft()
                if listener := self._listeners.get(subscription):
                    listener(line)
        finally:
            self._telling = False

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()


def open_campaign(
    name: str, *, data_dir: Path | str | None = None, seed: int | None = None
) -> OpenCampaign:
    library = CampaignLibrary(GAMES, data_dir)
    return OpenCampaign(Campaign(library.find(name), library, seed=seed))


def create_campaign(
    name: str,
    system: str = next(iter(GAMES)),
    *,
    data_dir: Path | str | None = None,
    seed: int | None = None,
) -> OpenCampaign:
    library = CampaignLibrary(GAMES, data_dir)
    return OpenCampaign(Campaign(library.create(name, system), library, seed=seed))
