"""The rows and columns of a table written in HTML that are for the GM."""

import re
from collections.abc import Iterator

from apocrypha_tui.markdown.labels import (
    TAG,
    is_secret_label,
    is_secret_row,
    is_title_row,
    secret_columns,
)

_TABLE_TAG = re.compile(r"(?i)<(?P<closes>/?)table\b")
_ROW = re.compile(r"(?is)<tr\b.*?(?=<tr\b|</table\b|\Z)")
_CELL = re.compile(r"(?is)<(?P<tag>t[dh]|caption)\b.*?(?=<t[dhr]\b|</table\b|\Z)")
_IRREGULAR = re.compile(r"(?i)(?:col|row)span|<caption\b|<table\b")


def secret_cells(text: str) -> Iterator[tuple[int, int]]:
    """Where each such row or cell starts and ends."""
    depth = start = 0
    for tag in _TABLE_TAG.finditer(text):
        start = start if depth else tag.start()
        if depth == 1 and tag["closes"]:
            yield from _in_table(text, start, tag.start())
        depth = max(depth + (-1 if tag["closes"] else 1), 0)
    if depth:
        yield from _in_table(text, start, len(text))


def _words(cell: re.Match[str]) -> str:
    return " ".join(TAG.sub(" ", cell[0]).split())


def _in_table(text: str, start: int, end: int) -> Iterator[tuple[int, int]]:
    rows = [[*_CELL.finditer(text, *row.span())] for row in _ROW.finditer(text, start, end)]
    rows = [row for row in rows if row]
    if not rows or _IRREGULAR.search(text, start + 1, end):
        # There is no telling which cells a label is meant for.
        if any(map(_is_a_label, _CELL.finditer(text, start, end))):
            yield start, end
        return
    columns: set[int] = set()
    for row in rows:
        texts = [*map(_words, row)]
        is_header = all(cell["tag"].lower() == "th" for cell in row)
        if is_title_row(texts):
            yield row[0].start(), end
            return
        if is_header or row is rows[0]:
            # Without `<th>`, a first row of `Secret` and `x` may head columns or be a fact.
            labelled = {place for place, is_secret in enumerate(secret_columns(texts)) if is_secret}
            columns |= labelled if is_header else {n for n in labelled if _is_a_label(row[n])}
        if not is_header and is_secret_row(texts):
            yield row[0].start(), row[-1].end()
        else:
            yield from (cell.span() for place, cell in enumerate(row) if place in columns)


def _is_a_label(cell: re.Match[str]) -> bool:
    words = _words(cell)
    return is_secret_row([words]) if cell["tag"].lower() == "td" else is_secret_label(words)
