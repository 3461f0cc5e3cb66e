"""The format of a session file: the opening table, then one appended `[[entry]]` per command."""

import re
from bisect import bisect_left
from collections.abc import Generator, Iterable, Iterator
from contextlib import suppress
from itertools import islice
from pathlib import Path
from typing import NamedTuple, TypeVar

import tomli_w
from pydantic import ValidationError

from apocrypha_tui.core.entry import Entry
from apocrypha_tui.core.journal import BrokenEntry
from apocrypha_tui.core.refusal import Refusal, explain
from apocrypha_tui.core.rolls import Roll
from apocrypha_tui.core.table import BaseTable
from apocrypha_tui.core.text import listing
from apocrypha_tui.features.table.rules.game import Game
from apocrypha_tui.features.table.state import Journal, Table
from apocrypha_tui.files import MB, Toml, decode, gc_paused, parse_toml, read_bytes
from apocrypha_tui.storage.sessions.endings import Ending
from apocrypha_tui.storage.sessions.git_markers import marker_line
from apocrypha_tui.storage.upgrade.formats import FORMAT, upgrade

SESSION_LIMIT = 100 * MB
HEADER = re.compile(rb"^[ \t]*\[\[[ \t]*entry[ \t]*\]\]", re.MULTILINE)
# Every part of the file closes with a quoted string, so a cut part cannot pass for a whole one.
# Texts are written on one line, so none of them can pass for this mark or for a header.
END = re.compile(
    rb"""^[ \t]*\[(?:entry|opening)\.end\]\s*of\s*=\s*(?:"[^"\n]*"|'[^'\n]*')[ \t]*\r?\n?""",
    re.MULTILINE,
)
_PIECE = 50_000
"""Bytes of a session that are parsed in one step: a millisecond or two."""
_ENTRIES_A_STEP = 100
_ENTRY_ID = re.compile(rb'\[\[entry\]\]\r?\nn = [0-9]+\r?\nat = [^\n]+\nid = "([-0-9a-f]+)"')
_FIRST_WORDS = re.compile(rb"^[ \t]*([^#\s][^\r\n]{0,20})", re.MULTILINE)


_Result = TypeVar("_Result")
Steps = Generator[None, None, _Result]
"""Work that pauses every few milliseconds, so that the caller can attend to keys."""


def at_once(steps: Steps[_Result]) -> _Result:
    with gc_paused():
        try:
            while True:
                next(steps)
        except StopIteration as end:
            result: _Result = end.value
            return result


class Damaged(Refusal):
    """A save that cannot be read as it is. It has been left untouched."""

    def __init__(self, cause: str) -> None:
        self.cause = cause.removesuffix(" Correct it in an editor.").rstrip(".")
        super().__init__(f'{self.cause}. It is untouched: repair it, or run "apocrypha-tui check".')


def cause_of(refusal: Refusal) -> str:
    """Without the advice to run `check`."""
    return refusal.cause if isinstance(refusal, Damaged) else str(refusal)


class GitConflict(Damaged):
    def __init__(self, path: Path, line: int) -> None:
        super().__init__(f"{path}, line {line}: git has left conflict markers, around two sides")


class NewerFormat(Refusal):
    """A save that a later release wrote."""


class SessionFile(NamedTuple):
    journal: Journal
    format: int
    """As it is on disk. The journal is always up to date."""
    whole: bytes
    cut: bytes
    """A last entry that was never finished."""


def require_format(stored: Toml, path: Path) -> int:
    version = stored.get("format")
    if type(version) is not int or version < 1:
        raise Damaged(f"{path}: format: this should be a version number, such as {FORMAT}")
    if version > FORMAT:
        raise NewerFormat(
            f"{path} has format {version} and this release reads up to {FORMAT}: "
            "upgrade apocrypha-tui. The file is untouched."
        )
    return version


def opening_text(table: BaseTable, follows: Ending | None = None) -> str:
    head = {"session": table.session} | ({"follows": str(follows)} if follows else {})
    opening = {**head, **table.plain(), "end": {"of": "the opening table"}}
    return tomli_w.dumps({"format": FORMAT, "opening": opening})


def entry_text(entry: Entry) -> str:
    # Dumped as a plain table, since tomli-w would write a short array of tables inline.
    text = tomli_w.dumps({"entry": {**entry.stored(), "end": {"of": f"entry {entry.n}"}}})
    return "\n" + text.replace("[entry]", "[[entry]]", 1)


def session_text(
    opening: BaseTable, entries: Iterable[Entry], follows: Ending | None = None
) -> str:
    return opening_text(opening, follows) + "".join(map(entry_text, entries))


def split_cut(data: bytes) -> tuple[bytes, bytes]:
    """Split the whole entries from an unfinished last one."""
    last = _last_end(data)
    tail = data[last:] if last else b""
    # What a crash leaves is the start of one entry, perhaps padded with zeros.
    begun = _FIRST_WORDS.search(tail)
    started = begun and b"[[entry]]".startswith(begun[1].split(b"\0")[0].strip())
    if started and not any(islice(HEADER.finditer(tail), 1, None)):
        return data[:last], tail
    return data, b""


def _last_end(data: bytes) -> int:
    """Where the last end mark stops. It is nearly always within the last few bytes."""
    for start in (max(len(data) - 4096, 0), 0):
        if last := max((mark.end() for mark in END.finditer(data, start)), default=0):
            return last
    return 0


def line_of(data: bytes, place: int) -> int:
    """The line on which the entry at `place`, counted from 1, begins."""
    header = next(islice(HEADER.finditer(data), place - 1, None), None)
    return data.count(b"\n", 0, header.start()) + 1 if header else 1


def parsed_pieces(data: bytes, path: Path) -> Iterator[Toml]:
    """A session in runs of whole entries, each of which is TOML by itself."""
    start = 0
    while (end := data.find(b"\n[[entry]]", start + _PIECE) + 1) > 0:
        yield parse_toml(decode(data[start:end], path), path)
        start = end
    yield parse_toml(decode(data[start:], path), path)


def _toml_steps(data: bytes, path: Path) -> Steps[Toml]:
    """Given a long session at once, the parser takes twice the time and 30 times its size."""
    with suppress(Refusal):
        parts = []
        for part in parsed_pieces(data, path):
            parts.append(part)
            yield
        stored, *rest = parts
        if not rest:
            return stored
        if isinstance(stored.get("entry"), list) and all([*part] == ["entry"] for part in rest):
            stored["entry"] += (fields for part in rest for fields in part["entry"])
            return stored
    # A fault is reported by its line in the whole file.
    return parse_toml(decode(data, path), path)


def _stored_steps(data: bytes, path: Path) -> Steps[Toml]:
    try:
        stored = yield from _toml_steps(data, path)
    except Refusal as refusal:
        if line := marker_line(data):
            raise GitConflict(path, line) from None
        raise Damaged(str(refusal)) from None
    require_format(stored, path)
    return stored


def parse_stored(data: bytes, path: Path) -> Toml:
    return at_once(_stored_steps(data, path))


def _closed_fields(fields: object) -> Toml:
    """The fields of the opening or of an entry, which must be closed by its end mark."""
    end = fields.pop("end", None) if isinstance(fields, dict) else None
    if not isinstance(fields, dict) or not isinstance(end, dict) or "of" not in end:
        raise ValueError("it is missing, or lacks its closing end table")
    return fields


def parse_opening(fields: object, game: Game) -> Table:
    stored = {name: value for name, value in _closed_fields(fields).items() if name != "follows"}
    table = game.table_type.model_validate(stored)
    _require_outcome(table.last_roll, game)
    return table


def parse_entry(fields: object, game: Game) -> Entry:
    entry = Entry.model_validate(_closed_fields(fields))
    for each in (entry, *(entry.revision.versions if entry.revision else ())):
        _require_outcome(each.roll, game)
    return entry


def _require_outcome(roll: Roll | None, game: Game) -> None:
    if roll and not game.rolls.outcomes_can_change and roll.outcome not in game.outcomes:
        raise ValueError(f"roll.outcome: this should be {listing(game.outcomes, 'or')}")


def parse_session(data: bytes, path: Path, game: Game) -> tuple[Journal, int]:
    """The session, and the format in which it is stored."""
    return at_once(_session_steps(data, path, game))


def _session_steps(data: bytes, path: Path, game: Game) -> Steps[tuple[Journal, int]]:
    def damaged(place: int, error: ValueError) -> Damaged:
        where = f"the entry at line {line_of(data, place)}" if place else "the opening table"
        cause = explain(error) if isinstance(error, ValidationError) else str(error)
        return Damaged(f"{path}, in {where}: {cause}")

    stored = yield from _stored_steps(data, path)
    listed = stored.get("entry", [])
    if stray := stored.keys() - {"format", "opening", "entry"}:
        raise Damaged(f"{path}: {min(stray)}: no such field exists")
    if isinstance(listed, list):
        upgrade(stored["format"], game, stored.get("opening"), listed)
    try:
        opening = parse_opening(stored.get("opening"), game)
    except ValueError as error:
        raise damaged(0, error) from None
    entries: list[Entry] = []
    try:
        for fields in listed if isinstance(listed, list) else [None]:
            if len(entries) % _ENTRIES_A_STEP == 0:
                yield
            entries.append(parse_entry(fields, game))
    except ValueError as error:
        raise damaged(len(entries) + 1, error) from None
    yield
    try:
        return Journal(opening, entries), stored["format"]
    except BrokenEntry as error:
        raise damaged(error.place, error) from None
    except ValidationError as error:
        raise damaged(_first_invalid(opening, entries), error) from None


def _first_invalid(opening: Table, entries: list[Entry]) -> int:
    """The place of an entry that takes a valid table and leaves an invalid one."""

    def invalid(place: int) -> bool:
        try:
            Journal(opening, entries[:place])
        except ValidationError:
            return True
        return False

    return bisect_left(range(len(entries)), True, key=invalid)


def read_session(path: Path, game: Game) -> Steps[SessionFile]:
    whole, cut = split_cut(read_bytes(path, SESSION_LIMIT))
    journal, version = yield from _session_steps(whole, path, game)
    return SessionFile(journal, version, whole, cut)


def ids_seen_in(data: bytes) -> list[str]:
    """The ids in a file, as far as they can be seen without parsing it.

    A file that is laid out in any other way shows none.
    """
    return [*map(bytes.decode, _ENTRY_ID.findall(data))]
