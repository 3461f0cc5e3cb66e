"""The fewest bytes that turn the rows a terminal shows into the rows it should show."""

from collections.abc import Iterator, Sequence
from functools import lru_cache

from rich.cells import cell_len
from rich.style import Style

from apocrypha_tui.tui.cells import Row
from apocrypha_tui.tui.look import Look

Placed = tuple[int, str, str]
"""A span, with the column at which it starts."""

_RESET = "\x1b[0m"


def strokes(old: Sequence[Row], new: Sequence[Row], look: Look) -> str:
    """`old` is rows of the same size, drawn in the same look, or none to draw every cell."""
    sent: list[str] = []
    pen: Style | None = None
    for y, (was, now) in enumerate(zip(old or [()] * len(new), new, strict=True)):
        cursor = -1
        for x, words, role in _changed(was, now) if was != now else ():
            if x != cursor:
                sent.append(f"\x1b[{y + 1};{x + 1}H")
            style = look.style(role)
            # A space shows no ink, so any pen on the same paper will do.
            if pen is not style and not (pen and words.isspace() and _same_paper(pen, style)):
                sent.append(_switch(pen, style))
                pen = style
            sent.append(look.glyphs(words))
            cursor = x + cell_len(words)
    return "".join(sent) + _RESET * bool(sent)


def _placed(row: Row) -> Iterator[Placed]:
    x = 0
    for words, role in row:
        if words:
            yield x, words, role
            x += cell_len(words)


def _changed(old: Row, new: Row) -> Iterator[Placed]:
    there = {*_placed(old)}
    blank_from = {(x + len(w), role): x for x, w, role in there if not w.strip(" ")}
    for x, words, role in _placed(new):
        if (x, words, role) in there:
            continue
        if not words.strip(" ") and (x + len(words), role) in blank_from:
            # Padding has only to cover what was not padding before.
            words = " " * (blank_from[x + len(words), role] - x)
        if words:
            yield x, words, role


def _same_paper(a: Style, b: Style) -> bool:
    return a.bgcolor == b.bgcolor and not (a.reverse or b.reverse or a.strike or b.strike)


def _codes(style: Style) -> list[str]:
    """One code for each of a style's parts, on or off. The look has chosen colours that exist."""
    marks = (
        (style.bold, 1, 22),
        (style.italic, 3, 23),
        (style.reverse, 7, 27),
        (style.strike, 9, 29),
    )
    ink = style.color.get_ansi_codes() if style.color else ("39",)
    paper = style.bgcolor.get_ansi_codes(foreground=False) if style.bgcolor else ("49",)
    return [*(str(on if used else off) for used, on, off in marks), ";".join(ink), ";".join(paper)]


@lru_cache(maxsize=4096)
def _switch(old: Style | None, new: Style) -> str:
    if old and old.dim:
        old = None  # Faint has no code of its own to end it.
    pairs = zip(_codes(old or Style()), _codes(new), strict=True)
    codes = (
        ["0"] * (old is None) + [now for was, now in pairs if was != now] + ["2"] * bool(new.dim)
    )
    return f"\x1b[{';'.join(codes)}m" if codes else ""
