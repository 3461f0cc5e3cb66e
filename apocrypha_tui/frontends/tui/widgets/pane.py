"""A titled part of the table, and what a click on one of its rows can choose."""

from collections.abc import Hashable, Sequence
from dataclasses import dataclass

from apocrypha_tui.core.ids import CharacterId, FoeId
from apocrypha_tui.frontends.tui.drawing import action_hint, phrase_row, rule, window
from apocrypha_tui.frontends.tui.rows import SPACE, Row, Run, banded, clickable, fit, text
from apocrypha_tui.frontends.tui.widgets.rows_widget import View, ViewWidget
from apocrypha_tui.ui.action_names import ActionName
from apocrypha_tui.ui.phrases import Phrase


@dataclass(frozen=True)
class CharacterTarget:
    id: CharacterId


@dataclass(frozen=True)
class RowTarget:
    index: int


@dataclass(frozen=True)
class FoeTarget:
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
        return clickable(banded(fit((Run("▸", "title"), *row), width), "selection"), target)
    return clickable(fit((SPACE, *row), width), target)
