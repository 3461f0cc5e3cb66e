"""Rows of styled text, measured in terminal cells.

A span is `(text, role)`. Text is never parsed, so a name cannot be taken for markup. A role is
one or more style names from `look`, and may end in `@token`, which a click hands to the layer.
"""

import re
from collections.abc import Iterable, Sequence
from functools import lru_cache

from rich.cells import cell_len, chop_cells, set_cell_size

Span = tuple[str, str]
Row = tuple[Span, ...]
DOT = (" · ", "dim")
_PIECES = re.compile(r"\n| +|[^ \n]+")


def text(words: str, role: str = "") -> Row:
    return ((words.replace("\n", " "), role),)


def size(row: Row) -> int:
    return sum(cell_len(words) for words, _ in row)


def cut(row: Row, start: int, end: int) -> Row:
    """The cells from `start` up to `end`. Half of a wide character becomes a space."""
    spans, at = [], 0
    for words, role in row:
        length = cell_len(words)
        low, high = max(start - at, 0), min(end - at, length)
        at += length
        if low >= high:
            continue
        if high < length:
            words = set_cell_size(words, high)
        if low:
            head = set_cell_size(words, low)
            whole = words.startswith(head)
            words = words[len(head) :] if whole else " " + words[len(head) :]
            words = set_cell_size(words, high - low)
        spans.append((words, role))
    return tuple(spans)


@lru_cache(maxsize=4096)
def fit(row: Row, width: int, fill: str = "") -> Row:
    """Exactly `width` cells: padded, or ended with an ellipsis."""
    spare = width - size(row)
    if spare >= 0:
        return (*row, (" " * spare, fill)) if spare else row
    if width <= 0:
        return ()
    kept = cut(row, 0, width - 1)
    return (*kept, ("…", kept[-1][1] if kept else fill))


def spread(left: Row, right: Row, width: int, fill: str = "") -> Row:
    """`right` at the right edge. `left` gives way to it, but keeps a few cells."""
    room = max(width - size(right), min(8, width))
    return fit(left, room, fill) + fit(right, width - room, fill)


def tinted(row: Row, extra: str) -> Row:
    """The row with another style, or a click token, added to every span."""
    return tuple((words, f"{role} {extra}") for words, role in row)


def squeezed(row: Row, width: int) -> Row:
    """The row within `width` cells, its longest spans cut first."""
    lengths = [cell_len(words) for words, _ in row]
    most = min(max(lengths, default=0), width)
    while most > 8 and sum(min(length, most) for length in lengths) > width:
        most -= 1
    return tuple(
        s for span, n in zip(row, lengths, strict=True) for s in fit((span,), min(n, most))
    )


def joined(parts: Iterable[Row], between: Span = DOT) -> Row:
    return tuple(span for part in parts if part for span in (between, *part))[1:]


@lru_cache(maxsize=1024)
def wrap(row: Row, width: int, indent: int = 0) -> tuple[Row, ...]:
    """Break at spaces and line breaks, and between a list's items. Later rows are indented."""
    width = max(width, 2)
    indent = min(indent, width // 2)
    rows: list[list[Span]] = [[]]
    used = 0
    for words, role in row:
        length = cell_len(words)
        listed = rows[-1][-1:] == [DOT] and length <= (width - indent) * 2 // 3
        if (listed or (words, role) == DOT) and used + length > width:
            rows[-1] = rows[-1][:-1] if listed else rows[-1]
            rows.append([(" " * indent, "")] if indent else [])
            used = indent
            if not listed:
                continue
        whole = used + length <= width and "\n" not in words
        for piece in [words] if whole else _PIECES.findall(words):
            long = not whole and cell_len(piece) > width - indent
            for part in chop_cells(piece, max(width - indent, 2)) if long else [piece]:
                if part == "\n" or used + cell_len(part) > width:
                    rows.append([(" " * indent, "")] if indent else [])
                    used = indent
                    if part.isspace():
                        continue
                line = rows[-1]
                merge = line.pop()[0] if line and line[-1][1] == role and not whole else ""
                line.append((merge + part, role))
                used += cell_len(part)
    return tuple(map(tuple, rows))


def paragraphs(words: str, width: int, role: str = "") -> list[Row]:
    """Prose, with a hanging indent for `- ` bullets."""
    lines = words.split("\n")
    return [row for line in lines for row in wrap(((line, role),), width, 2 * (line[:2] == "- "))]


def block(rows: Sequence[Row], width: int, height: int) -> list[Row]:
    height = max(height, 0)
    return [fit(row, width) for row in [*rows[:height], *[()] * (height - len(rows))]]


def window(count: int, focus: int, height: int) -> range:
    """Which of `count` rows to show so that row `focus` is in view."""
    top = max(0, min(focus - height // 2, count - height))
    return range(top, min(top + max(height, 0), count))


def rule(title: Row, caption: Row, width: int) -> Row:
    """The line that heads a pane."""
    right = ((" ", ""), *caption, (" ", "")) if caption and size(caption) + 12 < width else ()
    room = width - size(right)
    left = (("─ ", "line"), *fit(title, min(size(title), room - 3)), (" ", ""))
    return fit((*left, ("─" * (room - size(left)), "line"), *right), width)


def pane(title: str, rows: Sequence[Row], width: int, height: int, caption: Row = ()) -> list[Row]:
    return block([rule(text(title, "title"), caption, width), *rows], width, height)


def beside(left: Sequence[Row], right: Sequence[Row]) -> list[Row]:
    def joint(a: Row, b: Row) -> Span:
        opens = b[:1] == (("─ ", "line"),)
        return ("├" if opens else "│", "line")

    return [(*a, joint(a, b), *b) for a, b in zip(left, right, strict=True)]


def boxed(title: str, rows: Sequence[Row], width: int, caption: str = "") -> list[Row]:
    top = rule(text(title, "title"), text(caption, "dim") if caption else (), width - 2)
    edge = tuple((words, "edge" if role == "line" else role) for words, role in top)
    return [
        (("╭", "edge"), *edge, ("╮", "edge")),
        *((("│ ", "edge"), *fit(row, width - 4), (" │", "edge")) for row in rows),
        (("╰" + "─" * (width - 2) + "╯", "edge"),),
    ]


def over(below: Sequence[Row], box: Sequence[Row], x: int, y: int) -> list[Row]:
    rows = [*below]
    for line, row in enumerate(box, y):
        if 0 <= line < len(rows):
            width = size(rows[line])
            rest = cut(rows[line], x + size(row), width)
            rows[line] = cut(rows[line], 0, x) + cut(row, 0, width - x) + rest
    return rows


def centred(below: Sequence[Row], box: Sequence[Row], width: int, top: int = 0) -> list[Row]:
    """A dialog over what is beneath, which fades."""
    faded = [text("".join(words for words, _ in row), "faded") for row in below]
    spare = max(len(below) - len(box), 0)
    if size(box[0]) + 2 <= width:
        # On a terminal that cannot fade text, a margin still parts it from the table.
        box = [((" ", ""), *row, (" ", "")) for row in box]
    return over(faded, box, max(width - size(box[0]), 0) // 2, min(top or spare // 2, spare))


def hints(*pairs: tuple[str, str]) -> Row:
    """`key label` pairs, as in the footer."""
    return tuple(
        s for key, label in pairs if key for s in ((f" {key}", "key"), (f" {label} ", "dim"))
    )


def pips(filled: int, total: int, role: str, marks: str = "●○", most: int = 12) -> Row:
    """A small meter. One that is too long to draw is scaled down to `most` marks."""
    filled = min(filled, total)
    if total > most:
        filled, total = -(-filled * most // total), most
    return ((marks[0] * filled, role), (marks[1] * (total - filled), "dim"))
