"""Titled panes, the line between them, and what a click on one of their rows can choose."""

from collections.abc import Hashable, Sequence
from dataclasses import dataclass

from textual.widget import Widget

from apocrypha_tui.core.model import CharacterId, FoeId
from apocrypha_tui.frontends.tui.drawing.figures import (
    POINTER,
    action_hint,
    phrase_row,
    rule,
    window,
)
from apocrypha_tui.frontends.tui.drawing.rows import SPACE, Row, banded, clickable, fit, text
from apocrypha_tui.frontends.tui.widgets.rows_widget import View, ViewWidget
from apocrypha_tui.ui.action_names import ActionName
from apocrypha_tui.ui.phrases import Phrase


@dataclass(frozen=True)
class CharacterTarget:
    """A character that can be clicked."""

    id: CharacterId


@dataclass(frozen=True)
class RowTarget:
    """A keyword or skill that can be clicked."""

    index: int


@dataclass(frozen=True)
class FoeTarget:
    """An adversary that can be clicked."""

    id: FoeId


class Pane(ViewWidget[View]):
    """A view under a title line."""

    def hint(self, name: ActionName, label: str) -> Row:
        return action_hint(self.app.keymap, name, label)

    def phrase(self, phrase: Phrase) -> Row:
        return phrase_row(phrase, self.app.keymap)


def titled(title: str, rows: Sequence[Row], width: int, caption: Row = ()) -> list[Row]:
    return [rule(text(title, "title"), caption, width), *rows]


def scrolled(
    title: str, rows: Sequence[Row], focus: int, width: int, height: int, caption: Row = ()
) -> list[Row]:
    """A pane that keeps one row in view. Its title says how many are above and below."""
    shown = window(len(rows), focus, height - 1)
    if shown.start:
        title += f" ↑{shown.start}"
    if shown.stop < len(rows):
        title += f" ↓{len(rows) - shown.stop}"
    return titled(title, rows[shown.start : shown.stop], width, caption)


def selectable(row: Row, target: Hashable, width: int, *, selected: bool) -> Row:
    """One of a list, of which one is selected. A mark says which, as well as the colour."""
    if selected:
        return clickable(banded(fit((POINTER, *row), width), "selection"), target)
    return clickable(fit((SPACE, *row), width), target)


def set_height(widget: Widget, height: int) -> None:
    """A widget with no rows is hidden. Nothing is laid out again unless something changes."""
    widget.display = height > 0
    now = widget.styles.height
    if height > 0 and (now is None or now.cells != height):
        widget.styles.height = height


class Divider(ViewWidget[frozenset[int]]):
    """Its view is the rows at which a title line on its right joins it."""

    ALLOW_SELECT = False

    def __init__(self) -> None:
        super().__init__(frozenset({0}))

    def draw(self, view: frozenset[int], width: int, height: int) -> Sequence[Row]:
        return [text("├" if y in view else "│", "line") for y in range(height)]
