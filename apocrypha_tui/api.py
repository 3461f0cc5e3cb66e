"""The Python API: open a campaign, send a command, read the state, subscribe."""

from collections.abc import Callable
from pathlib import Path
from typing import Any, Self

from apocrypha_tui.engine.describe import state_json
from apocrypha_tui.engine.entry import Entry
from apocrypha_tui.engine.refusal import Refusal
from apocrypha_tui.storage.campaign import Campaign
from apocrypha_tui.storage.campaign_library import CampaignLibrary
from apocrypha_tui.wiring import GAMES

__all__ = ["OpenCampaign", "Refusal", "create_campaign", "open_campaign"]


class OpenCampaign:
    """A campaign that this process holds. Close it, or use it in a `with` block."""

    def __init__(self, campaign: Campaign) -> None:
        self._campaign = campaign

    def send(self, line: str) -> str:
        """Carry out a table command and return its log line, or raise `Refusal`."""
        return self._campaign.send(line).line

    @property
    def state(self) -> dict[str, Any]:
        """What `apocrypha-tui show --json` prints."""
        bus = self._campaign.bus
        return state_json(bus.game, bus.table, bus.rules)

    def subscribe(self, listener: Callable[[str], object]) -> Callable[[], None]:
        """Call `listener` with each log line once it is saved. Returns a function that stops it."""

        def relay(entry: Entry | None) -> None:
            if entry:
                listener(entry.line)

        return self._campaign.bus.subscribe(relay)

    def close(self) -> None:
        self._campaign.close()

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
