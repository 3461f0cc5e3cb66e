"""Charts drawn in cells. Every one gives its numbers too, so none depends on colour."""

from collections.abc import Sequence

from apocrypha_tui.tui.cells import Row, fit, text

_EIGHTHS = " ▁▂▃▄▅▆▇█"


def bar(value: float, most: float, width: int, role: str, mark: float | None = None) -> Row:
    """A bar in which anything above nothing shows, with a diamond at `mark`."""
    if width <= 0:
        return ()
    scale = width / most if most else 0
    filled = max(round(value * scale), value > 0)
    cells = [("■", role)] * filled + [("·", "line")] * (width - filled)
    if mark is not None:
        cells[max(min(round(mark * scale), width) - 1, 0)] = "◆", "bold"
    return tuple(cells)


def columns(values: Sequence[int], most: int, slot: int, height: int, role: str) -> list[Row]:
    """A column for each value in a slot of its own, with its number where there is room."""
    digits = len(str(most)) + 1
    numbered = slot >= digits + 2
    thick = min(slot - digits - 1, slot * 3 // 4) if numbered else max(slot - 1, 1)
    rows: list[Row] = []
    for level in reversed(range(height)):
        row: Row = ()
        for value in values:
            eighths = max(round(value * 8 * height / most), 1) if value else 0
            glyph = _EIGHTHS[max(min(eighths - 8 * level, 8), 0)]
            column = (glyph * thick, role) if value or level else ("·" * thick, "line")
            top = numbered and level == max(eighths - 1, 0) // 8
            row += (
                column,
                (f"{f' {value}' if top else '':{slot - thick}}", "" if value else "dim"),
            )
        rows.append(row)
    return rows


def axis(labels: Sequence[str], slot: int, width: int) -> Row:
    """Labels under their slots, skipping some evenly when they would touch."""
    every = -(-(max(map(len, labels), default=0) + 1) // slot)
    shown = [label for at, label in enumerate(labels) if at % every == 0]
    line = "".join(label.ljust(slot * every) for label in shown).rstrip()
    return fit(text(line if len(line) <= width else line.rpartition(" ")[0], "dim"), width)
