"""Finding values that were edited into a save, and that play could not have put there.

A campaign opens with a number that is past its cap, and with any value that a later entry covers.
No action in the app clears such a fault, since the log would still hold the value.
"""

import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path

from pydantic import ValidationError

from apocrypha_tui.core.changes import DERIVED, Change, inverse, patch, patched
from apocrypha_tui.core.entry import Entry
from apocrypha_tui.core.refusal import Refusal
from apocrypha_tui.features.setting.state import Rules
from apocrypha_tui.features.table.state import Table
from apocrypha_tui.features.tracks.rules.caps import Cap, track_caps
from apocrypha_tui.storage.folder import Folder
from apocrypha_tui.storage.sessions.file_format import Damaged, SessionFile, line_of


@dataclass
class _Fault:
    where: str
    what: str
    repeats: list[str] = field(default_factory=list)
    """The later lines that carry the value on."""

    def __str__(self) -> str:
        told = f"{self.where}: {self.what}. To clear this, correct that line in an editor"
        if self.repeats:
            return f"{told}, and these, which carry it on: {'; '.join(self.repeats)}."
        return f"{told}."


class ValueCheck:
    """Give it a campaign's sessions in order. A value is reported where it first goes wrong."""

    def __init__(self, folder: Folder) -> None:
        self._folder = folder
        self._rules: dict[str, Rules | None] = {}
        """All that have been in force. None stands for house rules that are not valid."""
        self._faults: list[_Fault] = []
        self._past: dict[str, _Fault] = {}
        """Those of the numbers that are now past their caps."""

    @property
    def faults(self) -> list[Refusal]:
        return [Refusal(str(fault)) for fault in self._faults]

    def read(self, session: SessionFile, path: Path) -> None:
        def at(n: int, *patterns: str) -> str:
            return f"{path}, line {_line(session.whole, n, patterns)}"

        for entry, table in self._tables(session, path):
            n = entry.n if entry else 0
            if not self._learn_rules(table):
                self._faults.append(_Fault(at(n, "house"), "these house rules are not valid"))
            past = self._past_caps(table)
            self._past = {what: fault for what, fault in self._past.items() if what in past}
            for what, cap in past.items():
                if what in self._past and entry and not _gives(entry, cap):
                    continue
                after = r'"[,\s]+(?:before *= *\S+\s+)?after'
                gives = rf"\b{cap.field}(?:{after})? *= *{cap.held}\b"
                where = at(n, gives, rf'\b{cap.field}(?: *=|[".])')
                if what in self._past:
                    self._past[what].repeats.append(where.replace(str(path), path.name))
                else:
                    fault = _Fault(where, f"{what} is {cap.held}/{cap.most}, which is past its cap")
                    self._past[what] = fault
                    self._faults.append(fault)

    def _tables(self, session: SessionFile, path: Path) -> Iterator[tuple[Entry | None, Table]]:
        """The opening table, and each valid one that an entry leaves. The others are reported."""
        table = session.journal.opening
        yield None, table
        invalid = None
        for entry in (entry for entry in session.journal.entries if entry.changes):
            if invalid is None:
                with suppress(Refusal):
                    table = patched(table, entry.changes)
                    yield entry, table
                    continue
                invalid = {k: value for k, value in table.plain().items() if k not in DERIVED}
            patch(invalid, entry.changes)
            try:
                table.model_validate(invalid)
            except ValidationError as error:
                for change, place in _bad_changes(entry, error):
                    dotted, within = ".".join(place), f'"{change["path"]}"'
                    key = "after" if change["path"].startswith(dotted) else re.escape(place[-1])
                    line = _line(session.whole, entry.n, (rf"\b{key} *=",), within)
                    where = f"{path}, line {line}"
                    self._faults.append(_Fault(where, f"{dotted} cannot have that value"))
                    if "before" in change and "after" in change:
                        # So that the rest of the table can be checked meanwhile.
                        patch(invalid, inverse([change]))
            with suppress(ValidationError):
                table, invalid = table.model_validate(invalid), None
                yield entry, table

    def _learn_rules(self, table: Table) -> bool:
        """False the first time that a table has house rules that are not valid."""
        if (house := repr(table.house)) not in self._rules:
            try:
                self._rules[house] = self._folder.rules(table)
            except Damaged:
                self._rules[house] = None
                return False
        return True

    def _past_caps(self, table: Table) -> dict[str, Cap]:
        rules = self._rules.get(repr(table.house))
        return {
            cap.what: cap
            for cap in self._caps(table, rules)
            if cap.held > cap.most and not (cap.outlasts_rules and self._once_allowed(table, cap))
        }

    def _once_allowed(self, table: Table, cap: Cap) -> bool:
        earlier = (was for rules in self._rules.values() for was in self._caps(table, rules))
        same = (was for was in earlier if (was.owner, was.field) == (cap.owner, cap.field))
        return any(was.held <= was.most for was in same)

    def _caps(self, table: Table, rules: Rules | None) -> Iterator[Cap]:
        if rules:
            yield from track_caps(self._folder.game.tracks(rules, table), table)
            yield from self._folder.game.own_caps(table, rules)


def _gives(entry: Entry, cap: Cap) -> bool:
    """Whether one of its changes writes that number, alone or as part of a sheet."""
    written = re.compile(rf"\b{re.escape(cap.field)}'?: {cap.held}\b")
    return any(written.search(f"{c['path']}: {c.get('after')}") for c in entry.changes)


def _bad_changes(entry: Entry, error: ValidationError) -> Iterator[tuple[Change, list[str]]]:
    """Each change of this entry that brought a fault into the table, with the fault's path."""
    places = [[*map(str, fault["loc"])] for fault in error.errors()]
    for change in entry.changes:
        changed = change["path"].split(".")
        for place in places:
            if changed[: len(place)] == place[: len(changed)]:
                yield change, place
                break


def _line(data: bytes, n: int, patterns: tuple[str, ...], after: str = "") -> int:
    """The line of entry `n`, or of the opening, that matches the first pattern which any does.

    Lines before the one that holds `after` are passed over.
    """
    first = line_of(data, n) if n else 1
    rest = data.split(b"\n", first - 1)[-1]
    text = rest.partition(b"\n[[entry]]")[0].decode(errors="replace")
    start = max(text.find(after), 0)
    matches = (re.compile(pattern).search(text, start) for pattern in patterns)
    return first + text.count("\n", 0, next((m.end() for m in matches if m), start))
