"""The latest roll as a banner, and under it what can still be done about it."""

from collections.abc import Sequence
from typing import NamedTuple

from apocrypha_tui.frontends.tui.drawing import indented, phrase_row
from apocrypha_tui.frontends.tui.rows import Row, Run, badge, spread, text
from apocrypha_tui.frontends.tui.widgets.rows_widget import ViewWidget
from apocrypha_tui.ui.phrases import Phrase
from apocrypha_tui.ui.views import LastRoll


class BannerView(NamedTuple):
    roll: LastRoll | None
    amendments: Phrase


def _banner(roll: LastRoll, width: int) -> Row:
    outcome = roll.outcome
    if not roll.open:
        return (
            Run(" Last roll: ", "dim"),
            Run(outcome.label, outcome.tone),
            Run(f"  {roll.name} · {roll.arithmetic}", "dim"),
        )
    mark = "✓" if outcome.success else "×"
    words = text(f" {mark} {outcome.label}   {roll.arithmetic}   {roll.name}")
    story = text(f" {outcome.story} " if width >= 100 else " ")
    return badge(spread(words, story, width), outcome.tone)


class OutcomeBanner(ViewWidget[BannerView]):
    def draw(self, view: BannerView, width: int, height: int) -> Sequence[Row]:
        amendments = indented(phrase_row(view.amendments, self.app.keymap))
        return [_banner(view.roll, width) if view.roll else (), amendments]
