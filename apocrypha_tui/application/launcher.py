"""Opens campaigns, one at a time, and remembers the last."""

from collections.abc import Callable
from dataclasses import replace
from datetime import datetime

from apocrypha_tui.application.gm_controller import GmController
from apocrypha_tui.application.plugin import Games
from apocrypha_tui.core.refusal import Refusal
from apocrypha_tui.storage.campaign import Campaign, local_time
from apocrypha_tui.storage.campaign_library import CampaignLibrary
from apocrypha_tui.storage.folder import Folder
from apocrypha_tui.storage.lock import InUse
from apocrypha_tui.ui.events import Changed, Listeners


class Launcher:
    def __init__(
        self,
        library: CampaignLibrary,
        games: Games,
        *,
        seed: int | None = None,
        now: Callable[[], datetime] = local_time,
    ) -> None:
        self.library, self.games = library, games
        self._seed, self._now = seed, now
        self.events = Listeners()
        """`Changed` says that `current` is another table now, or none."""
        self.current: GmController | None = None
        self.trouble: Refusal | None = None
        """Why the campaign that was to be resumed did not open."""
        self.held: Folder | None = None
        """That campaign, if the trouble is that another process has it open."""

    def open(self, folder: Folder, *, take_over: bool = False) -> GmController:
        """The next table opens first, so that a refusal leaves this one as it is."""
        campaign = Campaign(
            folder, self.library, seed=self._seed, now=self._now, take_over=take_over, role="app"
        )
        self.library.remember(folder)
        self._replace(gm := GmController(self.games[folder.system], campaign))
        return gm

    def demo(self, system: str) -> GmController:
        """Open a copy of an example, in a folder that goes when its table closes."""
        import tempfile

        scratch = tempfile.TemporaryDirectory(prefix="apocrypha-demo-", ignore_cleanup_errors=True)
        library = CampaignLibrary(self.games, scratch.name)
        folder = replace(library.install_example(system), recorded=False)
        campaign = Campaign(folder, library, seed=self._seed, now=self._now)
        gm = GmController(self.games[folder.system], campaign, demo=True)
        gm.closers.insert(0, scratch.cleanup)
        self._replace(gm)
        return gm

    def resume(self) -> None:
        """Open the last campaign, if there is one, or keep the reason that it would not open."""
        folder = None
        try:
            gone = [*map(str, self.library.vanished())]
            if folder := self.library.last_played():
                self.open(folder).campaign.notices += gone
            elif gone:
                raise Refusal(gone[0])
        except Refusal as refusal:
            self.trouble, self.held = refusal, folder if isinstance(refusal, InUse) else None

    def close(self) -> None:
        self._replace(None)

    def _replace(self, gm: GmController | None) -> None:
        last, self.current = self.current, gm
        self.trouble = self.held = None
        if last:
            last.close()
        self.events.publish(Changed())
