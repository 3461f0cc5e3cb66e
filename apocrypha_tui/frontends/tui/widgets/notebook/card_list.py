"""A card on one line, and the lists that are made of those."""

from collections.abc import Sequence
from dataclasses import dataclass

from textual.message import Message

from apocrypha_tui.features.notebook.views.card_views import Listing, ToCard, ToNewCard
from apocrypha_tui.features.notebook.views.rows import CardRow
from apocrypha_tui.frontends.tui.drawing.figures import heading, tab, window
from apocrypha_tui.frontends.tui.drawing.rows import (
    SPACE,
    Row,
    Run,
    spread,
    text,
    width_of,
    wrap,
)
from apocrypha_tui.frontends.tui.widgets.pane import selectable
from apocrypha_tui.frontends.tui.widgets.reading import BindingTarget
from apocrypha_tui.frontends.tui.widgets.rows_widget import ViewWidget
from apocrypha_tui.frontends.tui.widgets.table.side_panes import card_name

_ROOM_FOR_KINDS, _ROOM_FOR_SUMMARIES = 36, 56
_SHORTEST_SUMMARY = 10
_MARKS_WIDTH = 6
"""With the spaces around them and the kind."""
_PINNED, _REVEALED = Run("▪", "title"), Run("●", "good")
_CHANGED = Run("≠", "mixed")
_LEGEND = (SPACE, _PINNED, Run(" in this scene  ", "dim"), _REVEALED, Run(" revealed", "dim"))
_LEGEND_OF_CHANGED = (SPACE, _CHANGED, Run(" Known has changed", "dim"))


@dataclass(frozen=True)
class ListedCard:
    """What a click on a row of a list carries."""

    leads_to: ToCard | ToNewCard


def _line(card: CardRow, width: int) -> Row:
    """Marks at the right edge say that it is in the scene, and that the players have it."""
    name = card_name(card)
    spare = width - width_of(name) - len(card.kind) - _MARKS_WIDTH
    if width >= _ROOM_FOR_SUMMARIES and spare >= _SHORTEST_SUMMARY:
        name += text(f"  {card.summary}", "dim", italic=True)
    kind = text(f" {card.kind}" if width >= _ROOM_FOR_KINDS and spare >= 0 else "", "dim")
    revealed = _CHANGED if card.changed else _REVEALED
    marks = _PINNED if card.pinned else SPACE, revealed if card.revealed else SPACE
    return spread(name, (*kind, SPACE, *marks, SPACE), width)


def _rows(listing: Listing, width: int, height: int) -> list[Row]:
    rows = []
    for place in window(listing.total, listing.selected or 0, height):
        if not 0 <= place - listing.first < len(listing.items):
            continue
        item = listing.items[place - listing.first]
        if isinstance(item, ToNewCard):
            line, target = (*text("+ New: ", "dim"), *text(item.name)), ListedCard(item)
        else:
            line, target = _line(item, width - 1), ListedCard(ToCard(item.id))
        rows.append(selectable(line, target, width, selected=place == listing.selected))
    return rows


class CardList(ViewWidget[Listing]):
    ALLOW_SELECT = False

    class Scrolled(Message):
        def __init__(self, step: int) -> None:
            super().__init__()
            self.step = step

    def draw(self, view: Listing, width: int, height: int) -> Sequence[Row]:
        place = f"{(view.selected or 0) + 1:,} of {view.total:,}" if view.total >= height else ""
        title = heading("Cards", width, place)
        if not view.total:
            return [title, *((SPACE, *row) for row in wrap(text(view.why_empty, "dim"), width - 2))]
        rows = [title, *_rows(view, width, height - 1)]
        changed = any(isinstance(item, CardRow) and item.changed for item in view.items)
        legend = [_LEGEND_OF_CHANGED, _LEGEND] if changed else [_LEGEND]
        if len(rows) < height - len(legend):
            rows += [*[()] * (height - len(legend) - len(rows)), *legend]
        return rows

    def on_mouse_scroll_down(self) -> None:
        self.post_message(self.Scrolled(1))

    def on_mouse_scroll_up(self) -> None:
        self.post_message(self.Scrolled(-1))


class FoundCards(ViewWidget[Listing]):
    """The cards that a search of the log has found too."""

    ALLOW_SELECT = False

    def draw(self, view: Listing, width: int, height: int) -> Sequence[Row]:
        place = "↓ reaches them" if view.selected is None else f"{view.selected + 1:,}"
        caption = place if view.selected is None else f"{place} of {view.total:,}"
        title = heading(f"Cards: {view.total:,}", width, caption)
        return [title, *_rows(view, width, height - 1)]


class FilterTabs(ViewWidget[tuple[tuple[str, ...], str]]):
    """The filters, and the one that is on. The one after it is always in view."""

    ALLOW_SELECT = False

    def draw(self, view: tuple[tuple[str, ...], str], width: int, height: int) -> Sequence[Row]:
        names, chosen = view
        tabs = [
            tab(name, BindingTarget(f"filter('{name}')"), chosen=name == chosen) for name in names
        ]
        at, first = names.index(chosen), 0
        while first < at and sum(map(width_of, tabs[first : at + 2])) + 2 > width:
            first += 1
        return [sum(tabs[first:], text("…" if first else " ", "dim"))]
