"""A campaign as its files have it, for a program that does not hold it."""

from contextlib import suppress

from apocrypha_tui.core.entry import Entry
from apocrypha_tui.core.model import Json
from apocrypha_tui.core.refusal import Refusal
from apocrypha_tui.features.table.rules.json_and_text import state_json
from apocrypha_tui.features.table.state import Journal
from apocrypha_tui.files import stamp
from apocrypha_tui.storage.folder import Folder


class Saves:
    """Whatever anyone has been shown is saved, so this is never behind the table."""

    def __init__(self, folder: Folder) -> None:
        self.folder = folder
        self._read: tuple[object, Journal] | None = None

    def journal(self) -> Journal:
        """The latest session, read again only if its file has changed."""
        number, read = self.folder.latest(), self._read
        seen = number, stamp(self.folder.session_path(number))
        if read is None or read[0] != seen:
            read = self._read = seen, self.folder.latest_journal()
        return read[1]

    def state(self) -> Json:
        table = self.journal().table
        return state_json(self.folder.game, table, self.folder.rules(table))

    def find(self, ticket: str) -> tuple[int, Entry] | None:
        """The entry that was sent a moment ago with that ticket, and its session."""
        journals = [self.journal()]
        with suppress(Refusal):
            journals.append(self.folder.journal(journals[0].opening.session - 1))
        for journal in journals:
            for entry in reversed(journal.entries):
                if entry.ticket == ticket:
                    return journal.opening.session, entry
        return None
