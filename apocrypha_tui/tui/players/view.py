"""The public view of a campaign, worked out once for all the screens that show it."""

from collections.abc import Iterator
from typing import Any

from apocrypha_tui.engine.entry import Entry
from apocrypha_tui.engine.journal import Journal
from apocrypha_tui.engine.public import SeenFoe, public_entry, public_foes, public_table
from apocrypha_tui.storage.folder import Folder
from apocrypha_tui.tui.keymap import Keymap
from apocrypha_tui.tui.table.sight import AnySight, Cursor, Sight


class PublicView:
    def __init__(self, folder: Folder, journal: Journal) -> None:
        self.folder, self.game = folder, folder.game
        self._journal = journal
        self._rules = journal.table.house, folder.rules(journal.table)
        self._entries: dict[int, Entry | None] = {}
        self._public: tuple[Any, list[SeenFoe]] | None = None

    def follow(self, folder: Folder, journal: Journal) -> None:
        """Note that the journal has grown, or been replaced. The work waits for a screen."""
        self.folder = folder
        if journal.table.house != self._rules[0]:
            self._rules = journal.table.house, self.folder.rules(journal.table)
        if journal is not self._journal:
            self._entries.clear()
        self._journal, self._public = journal, None

    @property
    def position(self) -> tuple[int, int]:
        """The session, and how many entries it has."""
        return self._journal.table.session, len(self._journal.entries)

    def sight(self, keys: Keymap, cursor: Cursor) -> AnySight:
        if self._public is None:
            table = self._journal.table
            self._public = public_table(self.game, table), public_foes(self.game, table)
        table, foes = self._public
        name, rules = self.folder.name, self._rules[1]
        return Sight(self.game, name, table, rules, self._log, keys, cursor, foes)

    def _log(self) -> Iterator[tuple[Entry, bool]]:
        """Undone entries are left out, so undo takes back a note that was meant to be secret."""
        for step in reversed(self._journal.done):
            if step.entry.n not in self._entries:
                self._entries[step.entry.n] = public_entry(step.entry)
            if entry := self._entries[step.entry.n]:
                yield entry, False
