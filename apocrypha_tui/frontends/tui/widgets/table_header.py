"""The top of the table: where the story stands, and what the table is waiting for."""

from collections.abc import Sequence

from apocrypha_tui.frontends.tui.rows import (
    Row,
    badge,
    banded,
    clickable,
    fit,
    joined,
    shortened,
    spread,
    text,
)
from apocrypha_tui.frontends.tui.widgets.rows_widget import ViewWidget
from apocrypha_tui.ui.action_names import Common
from apocrypha_tui.ui.views import Cue, Header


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
