"""The small figures that screens are drawn with: phrases, key hints, tabs, rules and meters."""

from collections.abc import Hashable, Sequence

from apocrypha_tui.core.text import clean, one_line
from apocrypha_tui.frontends.tui.drawing.rows import (
    SPACE,
    Colour,
    Row,
    Run,
    badge,
    clickable,
    fit,
    joined,
    shortened,
    text,
    width_of,
    wrap,
)
from apocrypha_tui.frontends.tui.keymap import Keymap
from apocrypha_tui.ui.action_names import ActionName
from apocrypha_tui.ui.phrases import Hint, Phrase
from apocrypha_tui.ui.views import LastRoll, Meter

MARKS = {"dots": "●○", "boxes": "■□", "gems": "◆◇", "bar": "█░"}
POINTER = Run("▸", "title")
_NO_KEYS = Keymap()


def key_hints(*pairs: tuple[str, str]) -> Row:
    """`key label` pairs, as in the footer. A pair without a key is left out."""
    return tuple(
        run
        for key, label in pairs
        if key
        for run in (Run(f" {key}", "title"), Run(f" {label} ", "dim"))
    )


def action_hint(keymap: Keymap, name: ActionName, label: str = "") -> Row:
    """A clickable `key label`, or nothing if the action has no key here."""
    key = keymap.key(name)
    if not key:
        return ()
    return clickable(key_hints((key, label or keymap.actions[name].label)), name)


def phrase_row(phrase: Phrase, keymap: Keymap = _NO_KEYS, *, line_breaks: bool = False) -> Row:
    """A phrase as a row. Line breaks become spaces, unless they are kept for `wrap`."""
    runs: list[Run] = []
    for piece in phrase:
        if isinstance(piece, Hint):
            runs += action_hint(keymap, piece.action, piece.label)
        elif piece.text:
            words = piece.text if line_breaks else piece.text.replace("\n", " ")
            target = piece.action if piece.action in keymap.actions else None
            runs.append(Run(words, piece.tone, piece.bold, piece.italic, target=target))
    return tuple(runs)


def indented(row: Row) -> Row:
    """The row one cell in from the edge, where a key hint already is."""
    if not row or row[0].text.startswith(" "):
        return row
    return (SPACE, *row)


def rule(title: Row, caption: Row, width: int) -> Row:
    """A pane's top line. The caption is left out if it would crowd the title."""
    right: Row = ()
    if caption and width_of(caption) + 12 < width:
        right = (SPACE, *caption, SPACE)
    room = width - width_of(right)
    left = (Run("─ ", "line"), *shortened(title, room - 3), SPACE)
    return fit((*left, Run("─" * (room - width_of(left)), "line"), *right), width)


def heading(title: str, width: int, caption: str = "") -> Row:
    """A `rule` in the usual tones."""
    return rule(text(title, "title"), text(caption, "dim"), width)


def tab(label: str, target: Hashable, *, chosen: bool) -> Row:
    """One of several options in a row."""
    row = text(f" {label} ", "dim")
    return clickable(badge(row, "title") if chosen else row, target)


def pips(filled: int, total: int, tone: Colour, marks: str = MARKS["dots"], most: int = 12) -> Row:
    """Marks that fill from the left. More than `most` become a bar of that length.

    A bar, because marks that can be counted would be read as the number. It looks empty or full
    only when it is.
    """
    filled = max(min(filled, total), 0)
    if total > most:
        scaled = round(filled * most / total)
        if 0 < filled < total:
            scaled = max(min(scaled, most - 1), 1)
        filled, total, marks = scaled, most, MARKS["bar"]
    runs = (Run(marks[0] * filled, tone), Run(marks[1] * (total - filled), "dim"))
    return tuple(run for run in runs if run.text)


def _signed_marks(meter: Meter, top: int, most: int) -> Row:
    """They fill outwards from a line at 0. Too many become a bar from the lowest value up."""
    span, marks = top - meter.least, MARKS[meter.marks]
    if span >= most:
        return pips(meter.value - meter.least, span, meter.tone, MARKS["bar"], most)
    below = pips(-meter.value, -meter.least, meter.tone, marks, most)
    return (*below[::-1], Run("┊", bold=True), *pips(meter.value, top, meter.tone, marks, most))


def meter_marks(meter: Meter, most: int = 12) -> Row:
    """A meter's marks in at most `most` cells, and one more for a line after the last safe box."""
    if meter.most is None:
        return ()
    marks = MARKS[meter.marks]
    if meter.least < 0:
        return _signed_marks(meter, meter.most, most)
    if meter.marks == "bar":
        scale = max(most // max(meter.most, 1), 1)
        return pips(meter.value * scale, meter.most * scale, meter.tone, marks, most)
    if meter.safe is None or not meter.safe < meter.most <= most:
        return pips(meter.value, meter.most, meter.tone, marks, most)
    return (
        *pips(meter.value, meter.safe, meter.tone, marks, most),
        Run("┊", bold=True),
        *pips(meter.value - meter.safe, meter.most - meter.safe, meter.tone, marks, most),
    )


def at_most(rows: Sequence[Row], most: int, width: int) -> Sequence[Row]:
    """The first rows. If some are left out, the last that is kept ends with an ellipsis."""
    if len(rows) <= most:
        return rows
    if most <= 0:
        return ()
    return (*rows[: most - 1], shortened((*rows[most - 1], Run(" …", "dim")), width))


def result_words(roll: LastRoll) -> Row:
    """The text of a move's result, then its options or the one that was chosen."""
    # In brackets, since a bare number would look like a key, and those choose a character.
    options = (text(f"({n}) ", "dim") + text(words) for n, words in enumerate(roll.choices, 1))
    chosen = text(roll.chosen and f"→ {roll.chosen}", bold=True)
    return joined([text(one_line(roll.text), italic=True), *options, chosen], Run("  "))


def window(count: int, focus: int, height: int) -> range:
    """Which of `count` rows to show in `height`, so that the one at `focus` is among them."""
    height = max(height, 0)
    start = max(min(focus - height // 2, count - height), 0)
    return range(start, min(start + height, count))


def paragraphs(
    words: str, width: int, tone: Colour = "plain", *, italic: bool = False
) -> list[Row]:
    """Prose that keeps its lines, with a hanging indent for `- ` bullets."""
    return [
        row
        for line in clean(words).split("\n")
        for row in wrap((Run(line, tone, italic=italic),), width, 2 if line[:2] == "- " else 0)
    ]


def to_height(rows: Sequence[Row], height: int, width: int) -> list[Row]:
    """Exactly `height` rows: cut as by `at_most`, or with blank ones added."""
    blank: Row = ()
    return [*at_most(rows, height, width), *[blank] * (height - len(rows))]


def divider(width: int) -> Row:
    return (Run("─" * width, "line"),)
