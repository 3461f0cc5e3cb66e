"""The format of a session file: the opening table, then one appended `[[entry]]` per command."""

import re
from collections.abc import Iterable
from itertools import islice
from pathlib import Path
from typing import Any, NamedTuple

import tomli_w
from pydantic import ValidationError

from apocrypha_tui.engine.entry import Entry
from apocrypha_tui.engine.game import AnyGame
from apocrypha_tui.engine.journal import BrokenEntry, Journal
from apocrypha_tui.engine.refusal import Refusal, explain
from apocrypha_tui.engine.table import Table
from apocrypha_tui.storage.files import MB, decode, gc_paused, parse_toml, read_bytes

FORMAT = 1
SESSION_LIMIT = 100 * MB
HEADER = re.compile(rb"^[ \t]*\[\[[ \t]*entry[ \t]*\]\]", re.MULTILINE)
# Every part of the file closes with a quoted string, so a cut part cannot pass for a whole one.
_END = re.compile(rb"""\[(?:entry|opening)\.end\]\s*of\s*=\s*(?:"[^"\n]*"|'[^'\n]*')[ \t]*\r?\n?""")


class Damaged(Refusal):
    """A save that cannot be read as it is. It has been left untouched."""

    def __init__(self, cause: str) -> None:
        self.cause = cause.removesuffix(" Correct it in an editor.").rstrip(".")
        super().__init__(f'{self.cause}. It is untouched: mend it, or run "apocrypha-tui check".')


class Session(NamedTuple):
    journal: Journal
    whole: bytes
    cut: bytes
    """A last entry that was never finished."""


def require_format(stored: dict[str, Any], path: Path) -> None:
    version = stored.get("format")
    if not isinstance(version, int) or version < 1:
        raise Damaged(f"{path}: format: this should be a version number, such as {FORMAT}")
    if version > FORMAT:
        raise Refusal(
            f"{path} has format {version} and this release reads up to {FORMAT}: "
            "upgrade apocrypha-tui. The file is untouched."
        )


def opening_text(table: Table) -> str:
    opening = {"session": table.session, **table.plain(), "end": {"of": "the opening table"}}
    return tomli_w.dumps({"format": FORMAT, "opening": opening})


def entry_text(entry: Entry) -> str:
    # Dumped as a plain table, since tomli-w would write a short array of tables inline.
    text = tomli_w.dumps({"entry": {**entry.stored(), "end": {"of": f"entry {entry.n}"}}})
    return "\n" + text.replace("[entry]", "[[entry]]", 1)


def session_text(opening: Table, entries: Iterable[Entry]) -> str:
    return opening_text(opening) + "".join(map(entry_text, entries))


def split_cut(data: bytes) -> tuple[bytes, bytes]:
    """Part the whole entries from an unfinished last one."""
    at = len(data)
    while (at := data.rfind(b".end]", 0, at)) >= 0:
        if end := _END.match(data, max(data.rfind(b"[", 0, at), 0)):
            tail = data[end.end() :]
            lines = [line.strip() for line in tail.splitlines()]
            begun = next((line for line in lines if line and not line.startswith(b"#")), None)
            # What a crash leaves is the start of one entry, perhaps padded with zeros.
            started = begun is not None and b"[[entry]]".startswith(begun.split(b"\0")[0])
            if started and len(HEADER.findall(tail)) <= 1:
                return data[: end.end()], tail
            break
    return data, b""


def line_of(data: bytes, place: int) -> int:
    """The line on which the entry at `place`, counted from 1, begins."""
    header = next(islice(HEADER.finditer(data), place - 1, None), None)
    return data.count(b"\n", 0, header.start()) + 1 if header else 1


def parse_stored(data: bytes, path: Path) -> dict[str, Any]:
    try:
        stored = parse_toml(decode(data, path), path)
    except Refusal as refusal:
        raise Damaged(str(refusal)) from None
    require_format(stored, path)
    return stored


def _part(fields: object) -> dict[str, Any]:
    """The fields of the opening or of an entry, which must be closed by its end mark."""
    end = fields.pop("end", None) if isinstance(fields, dict) else None
    if not isinstance(fields, dict) or not isinstance(end, dict) or "of" not in end:
        raise ValueError("it is missing, or lacks its closing end table")
    return fields


def parse_session(data: bytes, path: Path, game: AnyGame) -> Journal:
    entries: list[Entry] = []
    with gc_paused():
        stored = parse_stored(data, path)
        where = "the opening table"
        try:
            opening = game.table_type.model_validate(_part(stored.get("opening")))
            where = ""
            listed = stored.get("entry", [])
            for fields in listed if isinstance(listed, list) else [None]:
                entries.append(Entry.model_validate(_part(fields)))
            where = "the table after its last entry"
            return Journal(opening, entries)
        except ValueError as error:
            if isinstance(error, BrokenEntry) or not where:
                place = error.place if isinstance(error, BrokenEntry) else len(entries) + 1
                where = f"the entry at line {line_of(data, place)}"
            cause = explain(error) if isinstance(error, ValidationError) else str(error)
            raise Damaged(f"{path}, in {where}: {cause}") from None


def read_session(path: Path, game: AnyGame) -> Session:
    whole, cut = split_cut(read_bytes(path, SESSION_LIMIT))
    return Session(parse_session(whole, path, game), whole, cut)
