"""Piecing a damaged session together from the parts of it that are whole."""

from contextlib import suppress
from itertools import pairwise
from typing import NamedTuple

import rtoml

from apocrypha_tui.core.changes import diff, inverse, patched
from apocrypha_tui.core.entry import Entry, make_id
from apocrypha_tui.core.model import replace
from apocrypha_tui.core.refusal import Refusal
from apocrypha_tui.features.table.rules.game import Game
from apocrypha_tui.features.table.state import Journal, Table
from apocrypha_tui.files import Toml
from apocrypha_tui.storage.folder import Folder
from apocrypha_tui.storage.game_files import FromFile
from apocrypha_tui.storage.sessions.endings import Ending, followed
from apocrypha_tui.storage.sessions.file_format import (
    END,
    HEADER,
    parse_entry,
    parse_opening,
    require_format,
)
from apocrypha_tui.storage.settings.house_rules import read_house_rules
from apocrypha_tui.storage.upgrade.formats import upgrade

_UNFIT = (Refusal, LookupError, ValueError, TypeError, AttributeError)
_WIDEST_GAP = 10_000
"""An entry numbered further than this beyond the last has a damaged number."""


class Salvage(NamedTuple):
    journal: Journal
    opening_lost: bool
    lost: list[int]
    """Entries that cannot be read. A line in the log marks the place of each."""
    without_changes: list[int]
    """Entries that stay in the log, but whose changes no longer fit the table."""
    left_out: list[int]
    """The first line of each stretch of the file that was of no use."""
    follows: Ending | None

    @property
    def whole(self) -> int:
        return len(self.journal.entries) - len(self.lost) - len(self.without_changes)


def salvage(folder: Folder, number: int, previous: Table | None, data: bytes) -> Salvage:
    """Read each part of a session alone. `previous` is the table that the last session left."""
    game = folder.game
    parts, left_out = _parts(data)
    _upgrade_parts([stored for _, stored in parts], folder, number, previous)
    opening = None
    entries: list[Entry] = []
    for line, stored in parts:
        try:
            if "opening" in stored and opening is None:
                table = replace(parse_opening(stored["opening"], game), session=number)
                folder.rules(table)
                opening = table
            else:
                last = entries[-1].n if entries else 0
                entries.append(_next_entry(stored["entry"][0], game, last))
        except _UNFIT:
            left_out.append(line)
    journal = Journal(opening or _substitute_opening(folder, number, previous))
    found = Salvage(journal, opening is None, [], [], sorted(left_out), followed(data))
    for entry in entries:
        for n in range(len(journal.entries) + 1, entry.n):
            found.lost.append(n)
            lines = ("An entry was lost here",)
            mark = Entry(n=n, at=entry.at, id=make_id(entry.id, n), kind="lost", lines=lines)
            journal.add(mark, journal.table)
        if not _replay(folder, journal, entry):
            found.without_changes.append(entry.n)
    return found


def _parts(data: bytes) -> tuple[list[tuple[int, Toml]], list[int]]:
    """The stretches that are TOML, each with its first line, and the first lines of the others."""
    cuts = {0, len(data), *(m.start() for m in HEADER.finditer(data))}
    cuts |= {m.end() for m in END.finditer(data)}
    parts, unreadable, line = [], [], 1
    for start, stop in pairwise(sorted(cuts)):
        part = data[start:stop]
        first_line = line + part[: len(part) - len(part.lstrip())].count(b"\n")
        try:
            if stored := rtoml.loads(part.decode("utf-8-sig")):
                parts.append((first_line, stored))
        except ValueError:
            unreadable.append(first_line)
        line += part.count(b"\n")
    return parts, unreadable


def _upgrade_parts(parts: list[Toml], folder: Folder, number: int, previous: Table | None) -> None:
    head = next((stored for stored in parts if "opening" in stored), {})
    # The format may be lost with the opening. An upgrade keeps the facts that a record has.
    version = 1
    with suppress(Refusal):
        version = require_format(head, folder.session_path(number))
    lists = (stored.get("entry") for stored in parts)
    entries = [listed[0] for listed in lists if isinstance(listed, list) and listed]
    opening = head.get("opening") or _substitute_opening(folder, number, previous).plain()
    upgrade(version, folder.game, opening, entries)


def _next_entry(fields: Toml, game: Game, last: int) -> Entry:
    closes = fields["end"]["of"]
    entry = parse_entry(fields, game)
    if closes != f"entry {entry.n}" or not last < entry.n <= last + _WIDEST_GAP:
        raise ValueError("it is out of its place")
    return entry


def _substitute_opening(folder: Folder, number: int, previous: Table | None) -> Table:
    """A session opens with the table that the one before it left."""
    table = previous or _first_table(folder)
    story = replace(table.story, scene=0, ended=False)
    requests = tuple(request for request in table.requests if request.sheet)
    return replace(
        table, session=number, story=story, open_since=None, requests=requests, call=None
    )


def _first_table(folder: Folder) -> Table:
    from apocrypha_tui.storage.settings.first_files import opening_table

    house = read_house_rules(folder) if isinstance(folder.system, FromFile) else {}
    return opening_table(folder.games[folder.system], house)


def _replay(folder: Folder, journal: Journal, entry: Entry) -> bool:
    """Add an entry to the journal, and say whether its changes could be made."""
    if journal.done and entry.undoes == journal.done[-1].entry.n:
        changes = inverse(change for each in journal.to_undo() for change in each.changes)
    elif journal.redoable and entry.redoes == journal.redoable[-1].entry.n and not entry.undoes:
        changes = [change for each in journal.to_redo() for change in each.changes]
    else:
        # An undo or a redo that has lost its place stands as a step of its own.
        changes, entry = [*entry.changes], replace(entry, undoes=None, redoes=None)
    if entry.revision and any(journal.place_of(n) is None for n in entry.revision.touches):
        # So does a correction of something that is no longer there.
        entry = replace(entry, revision=None)
    before = journal.table
    try:
        after = patched(before, changes)
        if after.house != before.house:
            folder.rules(after)
        if after.session != before.session:
            raise ValueError("a session keeps its number")
    except _UNFIT:
        journal.add(replace(entry, changes=(), flow="closes"), before)
        return False
    # What it changes now, after the losses, so that undoing it is exact.
    journal.add(replace(entry, changes=tuple(diff(before, after))), after)
    return True
