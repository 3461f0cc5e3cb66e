"""The characters in play: one row each, or all their sheets at once."""

from collections.abc import Sequence
from functools import lru_cache

from rich.cells import cell_len

from apocrypha_tui.core.model import CharacterId
from apocrypha_tui.frontends.tui.drawing.figures import at_most, meter_marks, phrase_row
from apocrypha_tui.frontends.tui.drawing.meter_rows import state_badge, states_and_figures
from apocrypha_tui.frontends.tui.drawing.rows import (
    SPACE,
    Row,
    Run,
    badge,
    clickable,
    fit,
    joined,
    shortened,
    spread,
    text,
    width_of,
    wrap,
)
from apocrypha_tui.frontends.tui.widgets.pane import (
    CharacterTarget,
    Pane,
    scrolled,
    selectable,
)
from apocrypha_tui.frontends.tui.widgets.table.groups import group_rows
from apocrypha_tui.ui.action_names import Common
from apocrypha_tui.ui.phrases import Phrase
from apocrypha_tui.ui.views import AllyRow, Meter, Roster, RosterRow

_LONGEST_NAME = 14
_SHORTEST_NAME = 4
_ROOM_FOR_NAMES = 16
_AROUND_A_NAME = 7
"""The cells for the pointer, the digit and the marks of `play_marks`."""
_MILLION = 1_000_000
_NARROW = 60
"""Below this width, a sheet goes under its character's name and not beside it."""


def _number(meter: Meter | None) -> str:
    """A large one is cut to its thousands or millions. The sheet has the exact figure."""
    if meter is None:
        return "-"
    size = abs(meter.value)
    if size >= _MILLION:
        return f"{int(meter.value / _MILLION)}M"
    return str(meter.value) if size < _MILLION // 10 else f"{int(meter.value / 1000)}k"


def _columns(view: Roster, width: int) -> list[int]:
    """The width of each track's numbers, for as many tracks as leave room for the names."""
    columns = zip(*(who.meters for who in view.rows), strict=True)
    headings = view.headings if view.headings[1:] else ("",)
    widths: list[int] = []
    for heading, column in zip(headings, columns, strict=False):
        wanted = max(2, cell_len(heading), *(len(_number(meter)) for meter in column))
        if widths and sum(widths) + len(widths) + wanted + 1 > width - _ROOM_FOR_NAMES:
            break
        widths.append(wanted)
    return widths


def _spelled_out(view: Roster, width: int) -> Roster:
    """With whole names for headings, shortest first, from the room that no character needs."""
    columns = _columns(view, width) or [*map(cell_len, view.headings)]
    if view.headings == view.whole_headings or len(columns) < len(view.headings):
        return view
    needed = (cell_len(" ".join((who.name, *who.states))) + _AROUND_A_NAME for who in view.rows)
    spare = width - max((_ROOM_FOR_NAMES, *needed)) - sum(columns) - len(columns)
    headings = [*view.headings]
    for place, whole in sorted(enumerate(view.whole_headings), key=lambda each: len(each[1])):
        if (more := max(cell_len(whole) - columns[place], 0)) <= max(spare, 0):
            headings[place], spare = whole, spare - more
    return view._replace(headings=tuple(headings))


def _figures(meters: Sequence[Meter | None], columns: Sequence[int]) -> Row:
    if len(meters) == 1 and (only := meters[0]):
        return (*meter_marks(only, 8), Run(_number(only).rjust(columns[0]), only.tone))
    return tuple(
        Run(
            _number(meter).rjust(column + bool(place)),
            meter.tone if meter and meter.value else "dim",
        )
        for place, (meter, column) in enumerate(zip(meters, columns, strict=False))
    )


def _caption(view: Roster, columns: Sequence[int]) -> Row:
    """The headings over their columns. A plus before them says that some did not fit."""
    headings = [*map(str.rjust, view.headings, columns)] or view.headings
    left_out = len(view.headings) - len(headings)
    return text(f"+{left_out} " if left_out else "", "title") + text(" ".join(headings), "dim")


def play_marks(who: RosterRow) -> Row:
    """Where they stand with the call, and whether they can amend: see `_legend`."""
    call = text("?", "title") if who.called else ()
    if outcome := who.answered:
        call = text("✓" if outcome.success else "×", outcome.tone, bold=True)
    return call + (text("*", "resource", bold=True) if who.amendable else ())


def _legend(party: Sequence[RosterRow]) -> Row:
    called = text(" ? to roll", "dim") if any(who.called for who in party) else ()
    amendable = text(" * can amend", "dim") if any(who.amendable for who in party) else ()
    return joined([called, amendable], SPACE)


def _roster_row(who: RosterRow, columns: Sequence[int], width: int, *, selected: bool) -> Row:
    figures = _figures(who.meters, columns)
    room = width - width_of(figures) - 5
    marked = state_badge(who.states, room - 8)
    if any(meter and meter.states for meter in who.meters):
        marked = shortened(marked, max(room - _SHORTEST_NAME, _SHORTEST_NAME))
    marks = (SPACE, *marks) if (marks := play_marks(who)) else ()
    room = max(room - width_of(marked), 3 + width_of(marks))
    name = fit(shortened(text(who.name, bold=selected), room - width_of(marks)) + marks, room)
    row = (Run(f"{who.digit} ", "dim"), *name, *marked, SPACE, *figures)
    return selectable(row, CharacterTarget(who.id), width, selected=selected)


def ally_row(ally: AllyRow, width: int) -> Row:
    down = (*badge(text("down"), "bad"), SPACE) if ally.down else ()
    name, harm = (
        (Run(" + ", "dim"), *text(ally.name)),
        (SPACE, *down, *meter_marks(ally.harm, 6), SPACE),
    )
    room = width - width_of(harm) - min(width_of(name), _LONGEST_NAME)
    tracks = states_and_figures(ally.meters, room)
    role = () if tracks else text(f" {ally.role or 'ally'}", "dim")
    return spread(name + role, tracks + harm, width)


class PartyRoster(Pane[Roster]):
    def draw(self, view: Roster, width: int, height: int) -> Sequence[Row]:
        view = _spelled_out(view, width)
        columns = _columns(view, width)
        rows = [
            _roster_row(who, columns, width, selected=who.id == view.selected) for who in view.rows
        ]
        focus = next((i for i, who in enumerate(view.rows) if who.id == view.selected), 0)
        if not rows:
            hint = self.hint(Common.NEW_CHARACTER, "makes a character")
            rows.append(hint or text(" Nobody yet.", "dim"))
        rows += (clickable(ally_row(ally, width), Common.PARTY) for ally in view.allies)
        rows += group_rows(view.groups, width, height - 1 - len(rows))
        if view.out_of_play and len(rows) < height - 1:
            rows.append(self.hint(Common.PARTY, f"{view.out_of_play} out of play"))
        if (legend := _legend(view.rows)) and len(rows) < height - 1:
            rows.append(legend)
        return scrolled("Party", rows, focus, width, height, _caption(view, columns))


class WholeParty(Pane[tuple[tuple[RosterRow, ...], str]]):
    """Everyone's sheet at once. Its view is the roster's rows and the legend of their marks."""

    def wanted_height(self, width: int) -> int:
        return 1 + sum(map(len, self._sheets(self.view[0], width))) if self.view else 0

    def draw(
        self, view: tuple[tuple[RosterRow, ...], str], width: int, height: int
    ) -> Sequence[Row]:
        party, legend = view
        sheets = self._sheets(party, width)
        each = height
        if sum(map(len, sheets)) >= height:
            each = max((height - 1) // max(len(sheets), 1), 1)
        rows = [row for sheet in sheets for row in at_most(sheet, each, width)]
        return scrolled("The whole party", rows, 0, width, height, text(legend, "dim"))

    def _sheets(self, party: Sequence[RosterRow], width: int) -> list[tuple[Row, ...]]:
        column = min(max((cell_len(who.name) for who in party), default=0), _LONGEST_NAME) + 3
        return [_sheet_rows(who.id, who.name, who.digest, column, width) for who in party]


@lru_cache(maxsize=64)
def _sheet_rows(
    who: CharacterId, name: str, digest: Phrase, column: int, width: int
) -> tuple[Row, ...]:
    """`column` is where the digest starts, if it is beside the name."""
    label, words = clickable(text(f" {name}", bold=True), CharacterTarget(who)), phrase_row(digest)
    if width < _NARROW:
        return (label, *wrap((Run("   "), *words), width - 1, 3))
    return wrap((*fit(label, column - 1), SPACE, *words), width, column)
