"""The players' view in a process of its own, which follows a campaign's files."""

from collections.abc import Sequence

from apocrypha_tui.application.plugin import GamePlugin
from apocrypha_tui.application.public_view import PublicView
from apocrypha_tui.core.refusal import Refusal
from apocrypha_tui.features.table.state import Journal
from apocrypha_tui.features.table.views.table_view import BigScreenView
from apocrypha_tui.features.table.views.view_state import Selection
from apocrypha_tui.files import Stamp, stamp
from apocrypha_tui.storage.folder import MANIFEST, Folder
from apocrypha_tui.storage.sync.hiding_forks import require_no_hiding_fork
from apocrypha_tui.ui.views import Receipt


def _goes_on_from(seen: Journal, now: Journal) -> bool:
    """Whether it has all the play that was seen. If not, a sync tool may have replaced it."""
    if now.opening.session != seen.opening.session:
        return now.opening.session > seen.opening.session
    return [e.id for e in now.entries[: len(seen.entries)]] == [e.id for e in seen.entries]


class Watcher:
    def __init__(self, folder: Folder, plugin: GamePlugin) -> None:
        self._folder, self._plugin = folder, plugin
        self.trouble = ""
        """Why the view is no longer up to date, if it is not."""
        self._seen: list[Stamp | None] = []
        self._folder, self._journal = self._read()
        self._view = PublicView(self._folder, self._journal)

    def poll(self) -> bool:
        """Read the campaign again if its files have changed, and say whether they had."""
        if (stamps := self._stamps()) == self._seen:
            return False
        self._seen = stamps
        try:
            folder, journal = self._read()
            if not _goes_on_from(self._journal, journal):
                require_no_hiding_fork(folder)
            self._view, self._journal, self.trouble = PublicView(folder, journal), journal, ""
        except Refusal as refusal:
            self.trouble = f"{refusal} This is how it last stood."
        return True

    def big_screen(self) -> BigScreenView:
        status = "stopped" if self.trouble else "live"
        return self._view.big_screen(Selection(), self._plugin.views, status)

    def receipts(self) -> Sequence[Receipt]:
        return self._view.receipts()

    def _stamps(self) -> list[Stamp | None]:
        """A new session changes the folder itself."""
        folder = self._folder.path
        return [stamp(path) for path in (folder, folder / MANIFEST, self._session)]

    def _read(self) -> tuple[Folder, Journal]:
        try:
            self._session = self._folder.session_path(self._folder.latest())
            self._seen = self._stamps()
            folder = Folder.read(self._folder.path, {self._folder.system: self._plugin})
            return folder, folder.journal()
        except Refusal:
            # The cause may quote the save, secrets and all.
            raise Refusal(
                f'{self._folder.name} cannot be read: "apocrypha-tui check" says why.'
            ) from None
