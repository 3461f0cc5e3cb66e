"""One card: its text, the cards that link to it, and the moments of the log that name it."""

from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

from textual import events

from apocrypha_tui.features.history.views.search import Place
from apocrypha_tui.features.notebook.files.text.matching import best_match
from apocrypha_tui.features.notebook.views.card_views import (
    CardView,
    Destination,
    Moment,
    Moments,
    ToCard,
    ToLog,
    ToNewCard,
    destination_of,
)
from apocrypha_tui.frontends.tui.drawing.figures import at_most, heading, phrase_row
from apocrypha_tui.frontends.tui.drawing.markdown_rows import markdown_rows
from apocrypha_tui.frontends.tui.drawing.matches import with_matches
from apocrypha_tui.frontends.tui.drawing.rows import (
    DOT,
    SPACE,
    Colour,
    Row,
    Run,
    badge,
    clickable,
    fit,
    plain,
    text,
    wrap,
)
from apocrypha_tui.frontends.tui.widgets.rows_widget import ViewWidget

_MEASURE = 100
"""Longer lines than this are tiring to read."""
_ROWS_A_MOMENT = 3
_ROWS_ABOVE_A_MATCH = 2
_SHOWN, _NOT_YET = Run("the players have a copy", "good"), Run("not revealed yet", "dim")
_CHANGED = Run("changed since it was revealed", "mixed")


class Stop(NamedTuple):
    """Something on the card that can be followed, and the rows that it is on."""

    leads_to: Destination
    rows: range


class Position(NamedTuple):
    """How far a card is scrolled, and which of its stops is chosen."""

    top: int | None = None
    """None until it is scrolled: it is then at what a search found, or at its start."""
    stop: int | None = None


def _text_rows(view: CardView, width: int) -> Iterator[Row]:
    def linked(run: Run) -> Run:
        if run.target is None:
            return run
        if (leads_to := destination_of(str(run.target))) is None:
            return run._replace(target=None)
        tone: Colour = "miss" if isinstance(leads_to, ToCard) else "mixed"
        return run._replace(tone=tone, target=leads_to, underlined=True)

    for row in markdown_rows(view.markdown, width):
        if row and row[0].tone == "title" and plain(row).strip().lower() == "known":
            shown = _CHANGED if view.row.changed else _SHOWN
            yield (Run("Known", "title"), DOT, shown if view.row.revealed else _NOT_YET)
        else:
            yield tuple(map(linked, row))


def _moment_rows(moment: Moment, width: int) -> Sequence[Row]:
    receipt = moment.receipt
    address = Run(f"{moment.place.session}.{moment.place.n} ".ljust(5), "miss")
    words = text(f" — {receipt.text}" if receipt.text else "", italic=True)
    line = (address, *phrase_row(receipt.headline), *words)
    rows = at_most(wrap(line, width, len(address.text)), _ROWS_A_MOMENT, width)
    return [clickable(row, moment.place) for row in rows]


def _log_rows(moments: Moments, width: int) -> Iterator[Row]:
    count = "reading…" if moments.reading else f"{moments.total:,}"
    yield heading("In the log", width, count)
    for moment in moments.latest:
        yield from _moment_rows(moment, width)
    if earlier := moments.total - len(moments.latest):
        yield clickable(text(f"{earlier:,} earlier, in the full log", "miss"), moments.search)
    elif not (moments.total or moments.reading):
        yield text("Nothing names it yet.", "dim")


def card_rows(view: CardView, width: int) -> tuple[list[Row], int]:
    """With the number of the row that a search found, or else 0."""
    rows = [*wrap(phrase_row(view.about), width)]
    rows += wrap(phrase_row(view.properties), width) if view.properties else ()
    for problem in view.problems:
        rows += wrap(text(f"! {problem}", "mixed"), width, 2)
    prose = [*_text_rows(view, width)] or [text("Nothing is written yet.", "dim")]
    match = best_match("\n".join(map(plain, prose)), view.terms) if view.terms else None
    found = len(rows) + 1 + match.line if match else 0
    rows += [(), *prose, ()]
    if view.backlinks:
        rows.append(heading("Linked from", width))
        names: Row = ()
        for card in view.backlinks:
            names += (DOT, Run(card.name, "miss", underlined=True, target=ToCard(card.id)))
        rows += [*wrap(names[1:], width), ()]
    return [*rows, *_log_rows(view.moments, width)], found


def stops_in(rows: Sequence[Row]) -> list[Stop]:
    """A link that wraps onto the next row is one stop."""
    runs = ((y, run.target) for y, row in enumerate(rows) for run in row if run.text.strip())
    stops = []
    for target, group in groupby(runs, key=lambda found: found[1]):
        if isinstance(target, ToCard | ToNewCard | ToLog | Place):
            ys = [y for y, _ in group]
            stops.append(Stop(target, range(ys[0], ys[-1] + 1)))
    return stops


class CardPane(ViewWidget[CardView]):
    """It scrolls itself, so that another card never has the screen laid out again."""

    def __init__(self) -> None:
        super().__init__()
        self.position = Position()
        self._laid_out: tuple[CardView, int] | None = None
        self._all: list[Row] = []
        self._stops: list[Stop] = []
        self._room = 1
        self._found = 0

    def _lay_out(self, view: CardView, width: int, height: int) -> None:
        self._room = max(height - 1, 1)
        if self._laid_out != (view, width):
            self._laid_out = view, width
            self._all, self._found = card_rows(view, max(min(width - 2, _MEASURE), 1))
            self._stops = stops_in(self._all)

    def show(self, view: CardView | None) -> None:
        """A key may come before this has been drawn, and must find the card's stops."""
        super().show(view)
        if view:
            self._lay_out(view, *(self._built_for or self.app.size))

    @property
    def _top(self) -> int:
        if (top := self.position.top) is None:
            in_sight = self._found + _ROWS_ABOVE_A_MATCH < self._room
            top = 0 if in_sight else self._found - _ROWS_ABOVE_A_MATCH
        if chosen := self.chosen:
            top = min(max(top, chosen.rows[-1] + 1 - self._room), chosen.rows[0])
        return max(min(top, len(self._all) - self._room), 0)

    @property
    def chosen(self) -> Stop | None:
        at = self.position.stop
        return self._stops[at] if self.view and at is not None and at < len(self._stops) else None

    def draw(self, view: CardView, width: int, height: int) -> Sequence[Row]:
        self._lay_out(view, width, height)
        top, chosen = self._top, self.chosen
        below = len(self._all) - top - self._room
        more = (f" ↑{top}" if top else "") + (f" ↓{below}" if below > 0 else "")
        rows = [heading(view.row.name, width, more.strip())]
        for y, row in enumerate(self._all[top : top + self._room], top):
            row = with_matches(row, view.terms)
            if chosen and y in chosen.rows:
                row = tuple(
                    badge((run,), "miss")[0] if run.target == chosen.leads_to else run
                    for run in row
                )
            rows.append(fit((SPACE, *row), width))
        return rows

    def move_to(self, position: Position) -> None:
        self.position = position
        self.redraw()

    def scroll_rows(self, rows: int) -> None:
        """A stop that goes out of sight is no longer chosen, so enter never acts unseen."""
        top, chosen = max(min(self._top + rows, len(self._all) - self._room), 0), self.chosen
        in_view = chosen and top <= chosen.rows[0] < top + self._room
        self.move_to(Position(top, self.position.stop if in_view else None))

    def next_stop(self, step: int) -> None:
        if not self._stops:
            return
        top, at = self._top, self.position.stop
        if at is not None:
            at = (at + step) % len(self._stops)
        else:
            above = sum(stop.rows[0] < top for stop in self._stops)
            at = (above + min(step, 0)) % len(self._stops)
        self.move_to(Position(top, at))

    def on_mouse_scroll_down(self, event: events.MouseScrollDown) -> None:
        event.stop()
        self.scroll_rows(1)

    def on_mouse_scroll_up(self, event: events.MouseScrollUp) -> None:
        event.stop()
        self.scroll_rows(-1)
