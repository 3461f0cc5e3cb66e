"""Rows of styled text, measured in terminal cells: what the Line API widgets draw.

A row names its colours by tone, so it is the same in every theme and is cheap to compare with the
row that it replaces. Its text is never parsed, so a name cannot be taken for markup.
"""

import re
from collections.abc import Hashable, Iterable
from functools import lru_cache
from typing import Literal, NamedTuple

from rich.cells import cell_len, chop_cells, set_cell_size

from apocrypha_tui.core.tones import Tone

Colour = Tone | Literal["line"]
"""A tone, or the faint colour of rules and dividers."""
Band = Literal["none", "bar", "selection", "badge"]
"""What is behind the text. A `badge` is a block of the text's own colour."""


class Run(NamedTuple):
    """A piece of a row in one style. The `title` tone is always bold."""

    text: str
    tone: Colour = "plain"
    bold: bool = False
    italic: bool = False
    struck: bool = False
    band: Band = "none"
    target: Hashable = None
    """What `RowsWidget.Clicked` carries when it is clicked, such as an action's name."""
    underlined: bool = False

    def with_text(self, words: str) -> "Run":
        return Run(words, *self[1:])


Row = tuple[Run, ...]
DOT = Run(" · ", "dim")
SPACE = Run(" ")
_PIECES = re.compile(r"\n| +|[^ \n]+")
_SHORTEST_CUT = 8


def text(words: str, tone: Colour = "plain", *, bold: bool = False, italic: bool = False) -> Row:
    """A row of one run, or an empty row if there are no words. Line breaks become spaces."""
    return (Run(words.replace("\n", " "), tone, bold, italic),) if words else ()


def plain(row: Row) -> str:
    return "".join(run.text for run in row)


def width_of(row: Row) -> int:
    return sum(cell_len(run.text) for run in row)


def cut(row: Row, width: int) -> Row:
    """The first `width` cells. Half of a wide character becomes a space."""
    runs = []
    for run in row:
        if width <= 0:
            break
        length = cell_len(run.text)
        runs.append(run if length <= width else run.with_text(set_cell_size(run.text, width)))
        width -= length
    return tuple(runs)


def shortened(row: Row, width: int) -> Row:
    """At most `width` cells, ended with an ellipsis if some are left out."""
    if width_of(row) <= width:
        return row
    if width <= 0:
        return ()
    kept = cut(row, width - 1)
    return (*kept, (kept or row)[-1].with_text("…"))


@lru_cache(maxsize=4096)
def fit(row: Row, width: int) -> Row:
    """Exactly `width` cells: padded, or ended with an ellipsis."""
    spare = width - width_of(row)
    return (*row, Run(" " * spare)) if spare > 0 else shortened(row, width)


def spread(left: Row, right: Row, width: int) -> Row:
    """`right` at the right edge. `left` gives way to it, but keeps a few cells."""
    room = max(width - width_of(right), min(_SHORTEST_CUT, width))
    return fit(left, room) + fit(right, width - room)


def centred(row: Row, width: int) -> Row:
    return (Run(" " * ((width - width_of(row)) // 2)), *row)


def squeezed(row: Row, width: int) -> Row:
    """The row within `width` cells, its longest runs cut first."""
    lengths = [cell_len(run.text) for run in row]
    most = min(max(lengths, default=0), width)
    while most > _SHORTEST_CUT and sum(min(length, most) for length in lengths) > width:
        most -= 1
    return tuple(piece for run in row for piece in shortened((run,), most))


def banded(row: Row, band: Band) -> Row:
    """The row on a band. Badges in it stay badges."""
    return tuple(run if run.band == "badge" else run._replace(band=band) for run in row)


def badge(row: Row, tone: Colour) -> Row:
    return tuple(run._replace(tone=tone, band="badge") for run in row)


def clickable(row: Row, target: Hashable) -> Row:
    return tuple(run._replace(target=target) for run in row)


def run_at(row: Row, x: int) -> Run | None:
    for run in row:
        x -= cell_len(run.text)
        if x < 0:
            return run
    return None


def joined(parts: Iterable[Row], between: Run = DOT) -> Row:
    """The parts that are not empty, as one row."""
    return tuple(run for part in parts if part for run in (between, *part))[1:]


@lru_cache(maxsize=1024)
def wrap(row: Row, width: int, indent: int = 0) -> tuple[Row, ...]:
    """Break at spaces and line breaks, and between a list's items. Later rows are indented."""
    width = max(width, 2)
    indent = min(indent, width // 2)
    margin = [Run(" " * indent)] if indent else []
    rows: list[list[Run]] = [[]]
    used = 0
    for run in row:
        length = cell_len(run.text)
        short_item = rows[-1][-1:] == [DOT] and length <= (width - indent) * 2 // 3
        if (short_item or run == DOT) and used + length > width:
            if short_item:
                rows[-1].pop()
            rows.append([*margin])
            used = indent
            if not short_item:
                continue
        if used + length <= width and "\n" not in run.text:
            rows[-1].append(run)
            used += length
            continue
        begun = False
        for word in _words(run.text, width - indent):
            if word == "\n" or used + cell_len(word) > width:
                rows.append([*margin])
                used, begun = indent, False
                if word.isspace():
                    continue
            before = rows[-1].pop().text if begun else ""
            rows[-1].append(run.with_text(before + word))
            used, begun = used + cell_len(word), True
    return tuple(map(tuple, rows))


def _words(words: str, longest: int) -> Iterable[str]:
    """Words, spaces and line breaks. A word that is longer than a row comes in parts."""
    for piece in _PIECES.findall(words):
        if cell_len(piece) > longest:
            yield from chop_cells(piece, max(longest, 2))
        else:
            yield piece
