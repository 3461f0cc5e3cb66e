"""A bus that follows the saves, for a process that looks and rehearses but does not hold them."""

from apocrypha_tui.core.changes import patched
from apocrypha_tui.core.entry import Entry
from apocrypha_tui.core.refusal import Refusal
from apocrypha_tui.core.services import rules_in_force
from apocrypha_tui.core.table import BaseTable
from apocrypha_tui.features.notebook.files.reader import NotebookReader
from apocrypha_tui.features.notebook.rules.interface import NoNotebook
from apocrypha_tui.features.pictures.files.publisher import CampaignPictures
from apocrypha_tui.features.pictures.rules.interface import PictureAccess
from apocrypha_tui.features.table.rules.bus import Bus
from apocrypha_tui.features.table.rules.context import Services
from apocrypha_tui.features.table.state import Journal
from apocrypha_tui.frontends.programs.channel.saves import Saves
from apocrypha_tui.storage.bestiary import BestiaryFile
from apocrypha_tui.storage.campaign import local_time, make_die
from apocrypha_tui.storage.game_files import load_pack

_MOST_TOLD = 50
"""After more new entries than this, subscribers are told only that the session was read again."""


class _NoStore:
    def append(self, entry: Entry) -> None:
        raise Refusal("This copy of the table is only for looking at.")

    def begin_session(self, opening: BaseTable, first: Entry) -> None:
        self.append(first)


class _ReadOnlyCards(NotebookReader, NoNotebook):
    """It reads the campaign's cards, and leaves every file alone."""


class TableCopy(Bus):
    def __init__(self, saves: Saves) -> None:
        folder = saves.folder
        self.notebook = _ReadOnlyCards(folder.path)
        services = Services(
            store=_NoStore(),
            die=make_die(None),
            now=local_time,
            bestiary=BestiaryFile(None, folder),
            house_rules=rules_in_force,
            earlier_session=folder.journal,
            notebook=self.notebook,
            pictures=CampaignPictures(folder.path, lambda: self.notebook),
            picture_access=PictureAccess(converts="never", anywhere=False),
        )
        self._saves, self._read = saves, saves.journal()
        super().__init__(
            folder.game, load_pack(folder.files), self._read, services, folder.other_games
        )

    def catch_up(self) -> None:
        """Subscribers hear each entry that has been saved since, as they would from a real bus."""
        if (saved := self._saves.journal()) is self._read:
            return
        self._read = saved
        if saved.opening.session == self.table.session + 1:
            self.journal = Journal(saved.opening)
        ours = self.journal
        known, new = saved.entries[: len(ours.entries)], saved.entries[len(ours.entries) :]
        if (saved.opening, known) != (ours.opening, ours.entries) or len(new) > _MOST_TOLD:
            self.restart(saved)
            return
        for entry in new:
            ours.add(entry, saved.table if entry is new[-1] else patched(ours.table, entry.changes))
            self._publish(entry)
