"""The single rows around the log and the statistics: filters, sessions and keys."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from apocrypha_tui.features.history.views.statistics import Scope
from apocrypha_tui.frontends.tui.drawing import key_hints, rule, window
from apocrypha_tui.frontends.tui.rows import (
    Row,
    Run,
    badge,
    clickable,
    shortened,
    text,
    width_of,
)
from apocrypha_tui.frontends.tui.widgets.rows_widget import ViewWidget


@dataclass(frozen=True)
class BindingTarget:
    """A click on it runs an action of the screen, as a binding's key would."""

    action: str


@dataclass(frozen=True)
class ScopeTarget:
    scope: Scope


class KeyHint(NamedTuple):
    key: str
    label: str
    action: str = ""
    """What a click on it runs."""

    @property
    def row(self) -> Row:
        row = key_hints((self.key, self.label))
        return clickable(row, BindingTarget(self.action)) if self.action else row


class PaneTitle(ViewWidget[str]):
    """The title line of a pane whose body scrolls."""

    def draw(self, view: str, width: int, height: int) -> Sequence[Row]:
        return [rule(text(view, "title"), (), width)]


class ActionFooter(ViewWidget[Sequence[KeyHint]]):
    """As many hints as fit, and always the way out."""

    ALLOW_SELECT = False

    def draw(self, view: Sequence[KeyHint], width: int, height: int) -> Sequence[Row]:
        shown = [hint.row for hint in (*view, KeyHint("esc", "back", "cancel"))]
        while len(shown) > 1 and sum(map(width_of, shown)) > width:
            del shown[-2]
        return [tuple(run for row in shown for run in row)]


class SkippedWarning(ViewWidget[str]):
    """Takes a row only while there is a warning."""

    def show(self, view: str | None) -> None:
        super().show(view)
        self.display = bool(view)

    def draw(self, view: str, width: int, height: int) -> Sequence[Row]:
        return [text(f" {view}", "bad") + KeyHint("!", "says why", "why_skipped").row]


class Filters(NamedTuple):
    values: tuple[tuple[KeyHint, str], ...]
    """Each filter, and what it is set to."""
    keys_work: bool


class FilterBar(ViewWidget[Filters]):
    """Each filter with its key. One that is set shows its value in place of its name."""

    ALLOW_SELECT = False

    def draw(self, view: Filters, width: int, height: int) -> Sequence[Row]:
        row: Row = ()
        for hint, value in view.values:
            label = text(f"{hint.label} ", "dim")
            if value:
                label = shortened(badge(text(f" {value} "), "title"), max(width // 4, 15))
            key = Run(f" {hint.key} ", "title" if view.keys_work else "dim")
            row += clickable((key, *label), BindingTarget(hint.action))
        return [row]


class ScopeTabs(ViewWidget[tuple[tuple[int, ...], Scope]]):
    """The sessions and the campaign. Its view is the sessions, and the scope that is chosen."""

    ALLOW_SELECT = False

    def draw(self, view: tuple[tuple[int, ...], Scope], width: int, height: int) -> Sequence[Row]:
        sessions, chosen = view

        def tab(label: str, scope: Scope) -> Row:
            row = text(f" {label} ", "dim")
            return clickable(badge(row, "title") if scope == chosen else row, ScopeTarget(scope))

        focus = len(sessions) - 1 if chosen is None else sessions.index(chosen)
        shown = window(len(sessions), focus, max((width - 24) // (len(str(sessions[-1])) + 2), 1))
        row = text(" Session…" if shown.start else " Session", "dim")
        for place in shown:
            row += tab(str(sessions[place]), sessions[place])
        row += text("… " if shown.stop < len(sessions) else " ", "dim")
        return [row + tab("Campaign", None)]
