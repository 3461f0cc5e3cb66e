"""Finding numbers that were edited past their caps. A campaign opens with them all the same."""

import re
from collections.abc import Iterator, Sequence
from pathlib import Path

from apocrypha_tui.engine.changes import patched
from apocrypha_tui.engine.game import Cap
from apocrypha_tui.engine.journal import Journal
from apocrypha_tui.engine.refusal import Refusal
from apocrypha_tui.engine.rules import Rules
from apocrypha_tui.engine.table import Table
from apocrypha_tui.storage.folder import Folder
from apocrypha_tui.storage.session_file import SessionFile, line_of


class CapCheck:
    """Give it a campaign's sessions in order. A number is reported where it first goes too far."""

    def __init__(self, folder: Folder) -> None:
        self._folder = folder
        self._rules: dict[str, Rules] = {}
        """All that have been in force."""
        self._past: set[str] = set()
        self._standing: dict[str, Refusal] = {}

    def read(self, session: SessionFile, path: Path) -> None:
        for n, table in _tables(session.journal):
            past = {cap.what: cap for cap in self._past_caps(table)}
            for cap in past.values():
                if cap.what not in self._past:
                    self._standing[cap.what] = Refusal(
                        f"{path}, line {_line(session.whole, n, cap)}: {cap.what} is "
                        f"{cap.held}/{cap.most}, which is past its cap. Correct it in the app."
                    )
            self._past = set(past)

    @property
    def faults(self) -> list[Refusal]:
        """Those that play has not put right since."""
        return [fault for what, fault in self._standing.items() if what in self._past]

    def _past_caps(self, table: Table) -> Iterator[Cap]:
        if (house := repr(table.house)) not in self._rules:
            self._rules[house] = self._folder.rules(table)
        game = self._folder.game
        for place, cap in enumerate(game.caps(table, self._rules[house])):
            if cap.held > cap.most:
                earlier = ([*game.caps(table, rules)][place] for rules in self._rules.values())
                if not (cap.outlasts_rules and any(was.held <= was.most for was in earlier)):
                    yield cap


def _tables(journal: Journal) -> Iterator[tuple[int, Table]]:
    """The opening table, and that after each entry that changed it."""
    table = journal.opening
    yield 0, table
    for entry in journal.entries:
        if entry.changes:
            try:
                table = patched(table, entry.changes)
            except Refusal:
                yield len(journal.entries), journal.table
                return
            yield entry.n, table


def _line(data: bytes, n: int, cap: Cap) -> int:
    """The line of entry `n`, or of the opening, that gives the number."""
    first = line_of(data, n) if n else 1
    lines: Sequence[bytes] = data.split(b"\n")[first - 1 :]
    field = re.escape(cap.field.encode())
    gives = re.compile(rb"\b%s(?: *= *|\".*after *= *)%d\b" % (field, cap.held))
    names = re.compile(rb"\b%s(?: *=|[\".])" % field)
    length = next(
        (at for at, line in enumerate(lines) if at and line.startswith(b"[[entry]]")), None
    )
    for pattern in (gives, names):
        for at, line in enumerate(lines[:length]):
            if pattern.search(line):
                return first + at
    return first
