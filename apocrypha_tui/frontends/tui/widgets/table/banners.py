"""The rows above and below the table's panes: the story, the cue and the latest roll."""

from collections.abc import Sequence
from typing import NamedTuple

from textual.geometry import Size

from apocrypha_tui.core.text import one_line
from apocrypha_tui.frontends.tui.drawing.figures import at_most, indented, phrase_row, result_words
from apocrypha_tui.frontends.tui.drawing.rows import (
    Row,
    Run,
    badge,
    banded,
    clickable,
    fit,
    joined,
    shortened,
    spread,
    text,
    width_of,
    wrap,
)
from apocrypha_tui.frontends.tui.widgets.rows_widget import ViewWidget
from apocrypha_tui.ui.action_names import Common
from apocrypha_tui.ui.phrases import Phrase
from apocrypha_tui.ui.views import Cue, Header, LastRoll, MoveMade

_ROWS_FOR_A_LINE = 12
"""A screen spares one row in so many for the text of a move's result."""


def header_row(header: Header, width: int) -> Row:
    """The wider the screen, the more it says."""
    session = f"Session {header.session} ended" if header.ended else f"Session {header.session}"
    scene = header.scene_question
    if scene and width >= 110:
        scene = f"Scene {header.scene}: {scene}" if header.scene else f"Continued: {scene}"
    act = ""
    if header.act_question and (width >= 150 or not scene):
        act = f"Act {header.act}: {header.act_question}"
    elif header.act_question and width >= 100:
        act = f"Act {header.act}"
    parts = (
        shortened(text(f" {header.campaign}", "title"), width // 4),
        text(act, "dim"),
        text(session, "dim"),
        text(scene, bold=True),
    )
    return banded(spread(joined(parts), text(f" {header.status} ", "dim"), width), "bar")


class TableHeader(ViewWidget[Header]):
    DEFAULT_CSS = "TableHeader { height: 1; }"

    def draw(self, view: Header, width: int, height: int) -> Sequence[Row]:
        return [header_row(view, width)]


class CueBar(ViewWidget[Cue]):
    """Takes a row only while there is a cue, unless it is told to keep its row."""

    def show(self, view: Cue | None, *, keep_row: bool = False) -> None:
        super().show(view)
        self.display = keep_row or view is not None

    def draw(self, view: Cue, width: int, height: int) -> Sequence[Row]:
        action = view.action or Common.FOLLOW_CUE
        key = self.app.keymap.key(action) if view.followed else ""
        words = " ".join(filter(None, (key, view.words, view.keys_advice.strip())))
        return [clickable(badge(fit(text(f" {words}"), width), "title"), action)]


class BannerView(NamedTuple):
    news: LastRoll | MoveMade | None
    amendments: Phrase


def _arithmetic(roll: LastRoll, room: int) -> str:
    """A large pool gives up its faces, so that its total is not cut off."""
    if len(roll.arithmetic) <= room or not roll.dice[2:]:
        return roll.arithmetic
    modifier = f" {roll.modifier:+d}" if roll.modifier else ""
    return f"{roll.method or 'sum'} of {len(roll.dice)} dice{modifier} = {roll.total}"


def _banner(roll: LastRoll | MoveMade, width: int) -> Row:
    if isinstance(roll, MoveMade):
        return badge(fit(text(f" • {roll.headline}"), width), "resource")
    outcome = roll.outcome
    if not roll.open:
        lead: Row = (
            Run(" Last roll: ", "dim"),
            Run(outcome.label, outcome.tone),
            Run(f"  {roll.name} · ", "dim"),
        )
        return lead + text(_arithmetic(roll, width - width_of(lead)), "dim")
    mark = "✓" if outcome.success else "×"
    lead, name = text(f" {mark} {outcome.label}   "), text(f"   {roll.name}")
    story = text(f" {outcome.story} " if width >= 100 else " ")
    words = lead + text(_arithmetic(roll, width - width_of(lead + name + story))) + name
    return badge(spread(words, story, width), outcome.tone)


def _result_rows(roll: LastRoll | MoveMade | None, width: int) -> Sequence[Row]:
    """What a move's result says, while its roll is open or its choice waits."""
    if isinstance(roll, MoveMade):
        words = joined(text(one_line(line)) for line in roll.lines)
        return wrap(indented(words), width - 1, 1) if words else ()
    if roll is None or not (roll.open or roll.choices) or not result_words(roll):
        return ()
    return wrap(indented(text(f"{roll.move}: ", "title") + result_words(roll)), width - 1, 1)


class OutcomeBanner(ViewWidget[BannerView]):
    @staticmethod
    def extra_rows(roll: LastRoll | MoveMade | None, screen: Size) -> int:
        """Those that it needs for a move's result, besides its usual two."""
        return min(len(_result_rows(roll, screen.width)), screen.height // _ROWS_FOR_A_LINE)

    def draw(self, view: BannerView, width: int, height: int) -> Sequence[Row]:
        amendments = indented(phrase_row(view.amendments, self.app.keymap))
        result = at_most(_result_rows(view.news, width), height - 2, width) if height > 2 else ()
        return [_banner(view.news, width) if view.news else (), *result, amendments]
