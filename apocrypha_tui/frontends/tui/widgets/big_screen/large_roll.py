"""The latest roll, as large as there is room for."""

from collections.abc import Sequence
from typing import NamedTuple

from rich.cells import cell_len
from textual.geometry import Region
from textual.strip import Strip

from apocrypha_tui.core.text import capital
from apocrypha_tui.core.tones import Tone
from apocrypha_tui.frontends.tui.drawing.figures import at_most, result_words
from apocrypha_tui.frontends.tui.drawing.large_letters import can_enlarge, enlarged
from apocrypha_tui.frontends.tui.drawing.rows import (
    Row,
    Run,
    badge,
    centred,
    fit,
    text,
    width_of,
    wrap,
)
from apocrypha_tui.frontends.tui.widgets.rows_widget import ViewWidget
from apocrypha_tui.ui.views import DieFace, LastRoll

# The scales of the dice and of the outcome, largest first.
_SCALES = ((4, 2), (3, 2), (2, 2), (3, 1), (2, 1), (1, 1), (2, 0), (1, 0), (0, 0))
_SIGN_SCALES = {4: 2, 3: 1, 2: 2, 1: 1, 0: 0}
"""The scale of the modifier and the equals sign, for each scale of the dice."""
_BLANK: Row = ()
_WIDEST_TEXT = 100


class Latest(NamedTuple):
    roll: LastRoll | None
    paused: str
    """While the table is paused, the words to show in place of the roll."""


def _figure(words: str, tone: Tone, scale: int, *, bold: bool = False) -> list[Row]:
    return [text(line, tone, bold=bold) for line in enlarged(words, scale)]


def _die(die: DieFace, scale: int) -> list[Row]:
    """One that does not count has no frame."""
    name = f" {die.name} " if die.name else ""
    face = enlarged(str(die.face), scale)
    widest = max(len(enlarged(str(die.sides), scale)[0]), len(face[0]))
    inner = max(widest + 4 * max(scale - 1, 1), cell_len(name))
    if scale > 2:
        face = ("", *face, "")
    if not die.counts:
        return [text(line.center(inner + 2), "dim") for line in ("", *face, "")]
    lines = (
        f"╭{name.center(inner, '─')}╮",
        *(f"│{line.center(inner)}│" for line in face),
        f"╰{'─' * inner}╯",
    )
    return [text(line, die.tone) for line in lines]


def _side_by_side(parts: Sequence[Sequence[Row]], gap: int) -> list[Row]:
    """Each part is centred on the tallest."""
    height = max(map(len, parts))
    rows: list[Row] = [(Run(" " * gap),)] * height
    for part in parts:
        top, width = (height - len(part)) // 2, width_of(part[0]) + gap
        for y in range(height):
            rows[y] += fit(part[y - top] if 0 <= y - top < len(part) else (), width)
    return rows


def _sum(roll: LastRoll, scale: int) -> list[Row]:
    parts = [_die(die, scale) for die in roll.dice]
    if roll.modifier:
        parts.append(_figure(f"{roll.modifier:+d}", "dim", _SIGN_SCALES[scale]))
    parts.append(
        [text(f"{roll.method}:", "dim")]
        if roll.method
        else _figure("=", "dim", _SIGN_SCALES[scale])
    )
    parts.append(_figure(str(roll.total), roll.outcome.tone, scale, bold=True))
    if roll.verdict:
        parts.append([text(roll.verdict, bold=True)])
    return _side_by_side(parts, scale + 1)


def _result(roll: LastRoll, width: int, height: int, *, ascii: bool) -> list[Row]:
    """The sum and its outcome, in the largest size that fits."""
    outcome = roll.outcome
    label = badge(text(f" {'✓' if outcome.success else '×'} {outcome.label} "), outcome.tone)
    for dice, letters in _SCALES:
        if (ascii and (dice % 2 or letters % 2)) or (letters and not can_enlarge(outcome.label)):
            continue
        rows = _sum(roll, dice)
        story = label + text(f" {outcome.story}", italic=True)
        if letters:
            if letters > 1:
                rows.append(_BLANK)
            rows += _figure(outcome.label, outcome.tone, letters)
            story = text(capital(outcome.story), outcome.tone, italic=True)
        # The largest sizes are only worth having with some air around them.
        spare = height - len(rows) - (3 if dice > 1 else 1)
        if spare >= 0 and max(map(width_of, rows)) <= width:
            return [*rows, _BLANK, story] if spare or dice > 1 else [*rows, story]
    whole_sum = label + text(f" {roll.arithmetic}", bold=True)
    if len(wrapped := wrap(whole_sum, width)) <= max(height, 1):
        return [*wrapped]
    return [label + text(f" {roll.total}", bold=True)]


def _roller(roll: LastRoll) -> Row:
    verb = " rolls " if roll.open else " rolled "
    row = text(roll.name, "title") + text(verb, "dim") + text(roll.move, bold=True)
    row += text(" with " if roll.move and roll.using else "", "dim") + text(roll.using, bold=True)
    return row + text(" at ", "dim") + text(roll.target, "bad") if roll.target else row


def _paused(words: str, width: int, height: int, *, ascii: bool) -> list[Row]:
    sizes = (_figure("PAUSED", "title", scale) for scale in ((2, 0) if ascii else (2, 1, 0)))
    fitting = (rows for rows in sizes if width_of(rows[0]) <= width and len(rows) + 2 <= height)
    return [*next(fitting, []), _BLANK, *wrap(text(words, bold=True), width)]


class LargeRoll(ViewWidget[Latest]):
    _drawn_in_ascii = False

    def draw(self, view: Latest, width: int, height: int) -> Sequence[Row]:
        self._drawn_in_ascii = ascii = self.app.ascii
        rows = [text("The next roll will be shown here.", "dim")]
        if view.paused:
            rows = _paused(view.paused, width, height, ascii=ascii)
        elif view.roll:
            words = result_words(view.roll)
            wrapped = wrap(words, min(width - 2, _WIDEST_TEXT)) if words else ()
            told = at_most(wrapped, max((height - 2) // 2, 1), width - 2) if height > 2 else []
            rows = [*_result(view.roll, width, height - 1 - len(told), ascii=ascii), *told]
            if len(rows) + 3 <= height:
                rows.insert(0, _BLANK)
            rows.insert(0, _roller(view.roll))
        above = [_BLANK] * ((height - len(rows)) // 2)
        return [*above, *(centred(row, width) for row in rows)]

    def render_lines(self, crop: Region) -> list[Strip]:
        # ASCII has no half blocks, so switching to it changes the sizes that can be drawn.
        if self._drawn_in_ascii != self.app.ascii:
            self.redraw()
        return super().render_lines(crop)
