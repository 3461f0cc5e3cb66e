"""Log entries as rows."""

import re
from functools import lru_cache

from apocrypha_tui.engine.entry import Entry
from apocrypha_tui.engine.game import AnyGame
from apocrypha_tui.tui.cells import DOT, Row, joined, size, text, wrap

GUTTER = 7
_STORY = ("scene", "act", "session")


def receipt(game: AnyGame, entry: Entry, width: int, *, undone: bool, gm: bool) -> tuple[Row, ...]:
    outcome = game.outcomes.get(entry.roll.outcome) if entry.roll else None
    secret = gm and not entry.public_lines and entry.kind not in ("undo", "redo", "secret")
    lines = (*entry.lines, f"by {entry.by}") if entry.by else entry.lines
    label, tone = (outcome.label, outcome.tone) if outcome else ("", "")
    stamp = f" {entry.at.hour:02}:{entry.at.minute:02} "
    return receipt_rows(stamp, entry.kind, lines, entry.text, label, tone, secret, undone, width)


def _role_of(line: str) -> str:
    """A receipt puts in capitals what the table must not miss."""
    return "bad bold" if re.search(r" (is|is in|has a) [A-Z]{5}", line) else "dim"


@lru_cache(maxsize=512)
def receipt_rows(
    stamp: str,
    kind: str,
    lines: tuple[str, ...],
    told: str,
    label: str,
    tone: str,
    secret: bool,
    undone: bool,
    width: int,
) -> tuple[Row, ...]:
    role = "title" if kind.partition("_")[0] in _STORY else ""
    role = {"undo": "dim", "redo": "dim", "secret": "fear"}.get(kind, role)
    headline = lines[0].removesuffix(label)
    body: Row = ((headline, role),)
    if headline != lines[0]:
        body += ((label, f"{tone} bold"),)
    if lines[1:]:
        changes = joined(text(line, _role_of(line)) for line in lines[1:])
        beside = GUTTER + size(body) + size(changes) + 4 < width
        body += (DOT if beside else ("\n", ""), *changes)
    if told:
        body += ((f" — {told}", "told"),)
    if secret:
        body += ((" (secret)", "fear"),)
    if undone:
        body = (("undone ", "bad"), ("".join(words for words, _ in body), "dim struck"))
    return wrap(((stamp, "dim"), *body), width - 1, GUTTER)
