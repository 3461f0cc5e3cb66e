"""Which campaign is on the desk."""

from collections.abc import Callable
from dataclasses import dataclass, field
from datetime import datetime
from importlib import import_module

from apocrypha_tui.engine.refusal import Refusal
from apocrypha_tui.storage.campaign import Campaign, local_time
from apocrypha_tui.storage.config import Config
from apocrypha_tui.storage.folder import Folder
from apocrypha_tui.storage.shelf import Shelf
from apocrypha_tui.tui.desk import Layer
from apocrypha_tui.tui.table.gm import GmTable


@dataclass
class Lobby:
    shelf: Shelf
    config: Config = field(default_factory=Config)
    seed: int | None = None
    now: Callable[[], datetime] = local_time
    host: str | None = None
    """Where the first table that opens is to seat players, if it is to."""

    def table(self, folder: Folder, *, take_over: bool = False) -> GmTable:
        data_dir = self.shelf.data_dir
        campaign = Campaign(folder, data_dir, seed=self.seed, now=self.now, take_over=take_over)
        self.shelf.remember(folder)
        table = GmTable(campaign, self)
        address, self.host = self.host, None
        if address is not None:
            seats = import_module("apocrypha_tui.seats.screen")
            table.openers.append(lambda: seats.start_hosting(table, address))
        return table

    def demo(self, system: str) -> GmTable:
        """A copy of an example, in a folder that goes when its table closes."""
        import tempfile

        scratch = tempfile.TemporaryDirectory(prefix="apocrypha-demo-", ignore_cleanup_errors=True)
        shelf = Shelf(scratch.name)
        folder = shelf.install_example(system)
        campaign = Campaign(folder, shelf.data_dir, seed=self.seed, now=self.now)
        table = GmTable(campaign, self, demo=True)
        table.closers += [scratch.cleanup, campaign.close]
        return table

    def resume(self) -> Layer:
        """The last campaign, or the welcome screen with the reason that it would not open."""
        folder, trouble = None, None
        try:
            if folder := self.shelf.last_played():
                return self.table(folder)
        except Refusal as refusal:
            trouble = refusal
        return self.welcome(folder, trouble)

    def welcome(self, folder: Folder | None = None, trouble: Refusal | None = None) -> Layer:
        from apocrypha_tui.tui.screens.welcome import Welcome

        return Welcome(self, folder, trouble)
