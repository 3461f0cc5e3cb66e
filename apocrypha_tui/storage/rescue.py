"""Piecing a damaged session together from the parts of it that are whole."""

from itertools import pairwise
from typing import Any, NamedTuple

import rtoml

from apocrypha_tui.engine.changes import diff, inverse, patched
from apocrypha_tui.engine.entry import Entry
from apocrypha_tui.engine.game import Game
from apocrypha_tui.engine.journal import Journal
from apocrypha_tui.engine.refusal import Refusal
from apocrypha_tui.engine.table import Table
from apocrypha_tui.storage.files import read_bytes
from apocrypha_tui.storage.folder import Folder
from apocrypha_tui.storage.packs import load_pack
from apocrypha_tui.storage.session_file import (
    END,
    HEADER,
    SESSION_LIMIT,
    parse_entry,
    parse_opening,
)

_UNFIT = (Refusal, LookupError, ValueError, TypeError, AttributeError)
_WIDEST_GAP = 10_000
"""An entry numbered further than this beyond the last has a damaged number."""


class Salvage(NamedTuple):
    journal: Journal
    opening_lost: bool
    lost: list[int]
    """Entries that cannot be read. A line in the log marks the place of each."""
    told_only: list[int]
    """Entries that stay in the log, but whose changes no longer fit the table."""
    left_out: list[int]
    """The first line of each stretch of the file that was of no use."""

    @property
    def whole(self) -> int:
        return len(self.journal.entries) - len(self.lost) - len(self.told_only)


def salvage(folder: Folder, number: int, previous: Table | None) -> Salvage:
    """Read each part of a session alone. `previous` is the table that the last session left."""
    game, data = folder.game, read_bytes(folder.session_path(number), SESSION_LIMIT)
    cuts = {0, len(data), *(m.start() for m in HEADER.finditer(data))}
    cuts |= {m.end() for m in END.finditer(data)}
    opening, line = None, 1
    entries: list[Entry] = []
    left_out = []
    for start, stop in pairwise(sorted(cuts)):
        part, last = data[start:stop], entries[-1].n if entries else 0
        try:
            stored = rtoml.loads(part.decode("utf-8-sig"))
            if "opening" in stored and opening is None:
                table = parse_opening(stored["opening"], game).replace(session=number)
                folder.rules(table)
                opening = table
            elif stored:
                entries.append(_next_entry(stored["entry"][0], game, last))
        except _UNFIT:
            left_out.append(line + part[: len(part) - len(part.lstrip())].count(b"\n"))
        line += part.count(b"\n")
    journal = Journal(opening or _stand_in(game, number, previous))
    found = Salvage(journal, opening is None, [], [], left_out)
    for entry in entries:
        for n in range(len(journal.entries) + 1, entry.n):
            found.lost.append(n)
            mark = Entry(n=n, at=entry.at, kind="lost", lines=("An entry was lost here",))
            journal.add(mark, journal.table)
        if not _replay(folder, journal, entry):
            found.told_only.append(entry.n)
    return found


def _next_entry(fields: Any, game: Game, last: int) -> Entry:
    closes = fields["end"]["of"]
    entry = parse_entry(fields, game)
    if closes != f"entry {entry.n}" or not last < entry.n <= last + _WIDEST_GAP:
        raise ValueError("it is out of its place")
    return entry


def _stand_in(game: Game, number: int, previous: Table | None) -> Table:
    """A session opens with the table that the one before it left."""
    table: Table = previous or game.new_table(game.rules_type.model_validate(load_pack(game.id)))
    story = table.story.replace(scene=0, ended=False)
    return table.replace(session=number, story=story, open_since=None, requests=(), call=None)


def _replay(folder: Folder, journal: Journal, entry: Entry) -> bool:
    """Add an entry to the journal, and say whether its changes could be made."""
    if journal.done and entry.undoes == journal.done[-1].entry.n:
        changes = inverse(journal.done[-1].entry.changes)
    elif journal.redoable and entry.redoes == journal.redoable[-1].entry.n and not entry.undoes:
        changes = [*journal.redoable[-1].entry.changes]
    else:
        # An undo or a redo that has lost its place stands as a step of its own.
        changes, entry = [*entry.changes], entry.replace(undoes=None, redoes=None)
    before = journal.table
    try:
        after = patched(before, changes)
        if after.house != before.house:
            folder.rules(after)
        if after.session != before.session:
            raise ValueError("a session keeps its number")
    except _UNFIT:
        journal.add(entry.replace(changes=(), flow="closes"), before)
        return False
    # What it changes now, after the losses, so that undoing it is exact.
    journal.add(entry.replace(changes=tuple(diff(before, after))), after)
    return True
