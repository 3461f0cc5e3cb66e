"""Charts drawn in cells. Every one gives its numbers too, so none depends on colour."""

from collections.abc import Sequence
from math import ceil

from apocrypha_tui.frontends.tui.rows import Colour, Row, Run, fit, text

_EIGHTHS = " ▁▂▃▄▅▆▇█"
_IN_ASCII = str.maketrans("◆·", "X.")


def in_ascii(row: Row) -> Row:
    """The app's own stand-ins would make a mark look like its bar, and a dotted line a fence."""
    return tuple(
        run.with_text(run.text.translate(_IN_ASCII)) if set(run.text) <= {"◆", "·"} else run
        for run in row
    )


def bar(value: float, most: float, width: int, tone: Colour, mark: float | None = None) -> Row:
    """A bar in which anything above nothing shows, with a diamond at `mark`."""
    if width <= 0:
        return ()
    scale = width / most if most else 0
    filled = max(round(value * scale), 1) if value else 0
    cells = [Run("■", tone)] * filled + [Run("·", "line")] * (width - filled)
    if mark is not None:
        cells[max(min(round(mark * scale), width) - 1, 0)] = Run("◆", bold=True)
    return tuple(cells)


def columns(values: Sequence[int], most: int, slot: int, height: int, tone: Colour) -> list[Row]:
    """A column for each value in a slot of its own, with its number where there is room."""
    digits = len(str(most)) + 1
    numbered = slot >= digits + 2
    thick = min(slot - digits - 1, slot * 3 // 4) if numbered else max(slot - 1, 1)
    rows: list[Row] = []
    for level in reversed(range(height)):
        row: list[Run] = []
        for value in values:
            eighths = max(round(value * 8 * height / most), 1) if value else 0
            glyph = _EIGHTHS[max(min(eighths - 8 * level, 8), 0)]
            row.append(Run(glyph * thick, tone) if value or level else Run("·" * thick, "line"))
            number = f" {value}" if numbered and level == max(eighths - 1, 0) // 8 else ""
            row.append(Run(number.ljust(slot - thick), "plain" if value else "dim"))
        rows.append(tuple(row))
    return rows


def axis(labels: Sequence[str], slot: int, width: int) -> Row:
    """Labels under their slots, skipping some evenly when they would touch."""
    every = ceil((max(map(len, labels), default=0) + 1) / slot)
    line = "".join(label.ljust(slot * every) for label in labels[::every]).rstrip()
    return fit(text(line if len(line) <= width else line.rpartition(" ")[0], "dim"), width)
