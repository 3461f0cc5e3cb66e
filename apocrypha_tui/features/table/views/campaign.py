"""An open campaign, as the GM's views and menus reach it. `storage.Campaign` provides this."""

from collections.abc import Generator
from typing import TYPE_CHECKING, Protocol

from apocrypha_tui.features.history.views.sessions import Sessions
from apocrypha_tui.features.table.rules.bus import Bus
from apocrypha_tui.features.table.state import Journal

if TYPE_CHECKING:
    from apocrypha_tui.features.history.views.summaries import Index
    from apocrypha_tui.features.notebook.files.earlier_versions import EarlierVersions
    from apocrypha_tui.features.notebook.files.notebook import CardNotebook
    from apocrypha_tui.features.pictures.files.publisher import CampaignPictures


class GmCampaign(Protocol):
    @property
    def bus(self) -> Bus: ...

    @property
    def folder(self) -> Sessions: ...

    @property
    def notebook(self) -> "CardNotebook": ...

    @property
    def pictures(self) -> "CampaignPictures": ...

    @property
    def lost_files(self) -> "EarlierVersions": ...

    def journal_steps(self, session: int) -> Generator[None, None, Journal]:
        """Read a session in steps, so that the caller can attend to keys."""

    def index_steps(self, session: int) -> "Generator[None, None, Index]":
        """The same, for only what a search needs."""
