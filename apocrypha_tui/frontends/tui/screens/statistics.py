"""The statistics screen, for one session or the whole campaign."""

from textual import on
from textual.app import ComposeResult
from textual.binding import Binding
from textual.widget import Widget

from apocrypha_tui.application.gm_controller import GmController
from apocrypha_tui.core.text import counted
from apocrypha_tui.features.history.views.charts import StatisticsView
from apocrypha_tui.features.history.views.statistics import Scope, StatisticsReader
from apocrypha_tui.frontends.tui.screens.history import HistoryScreen
from apocrypha_tui.frontends.tui.widgets.pane import Divider, set_height
from apocrypha_tui.frontends.tui.widgets.reading import KeyHint, Prose, ReadingScroll
from apocrypha_tui.frontends.tui.widgets.statistics import (
    GainedAndLost,
    MostUsed,
    NeverUsed,
    Outcomes,
    OverTime,
    ScopeTabs,
    Spotlight,
)

_SIDE_BY_SIDE = 78
_WITH_MOST_USED = 110
_HINTS = (
    KeyHint("←→", "session"),
    KeyHint("c", "campaign", "choose(None)"),
    KeyHint("s", "this session", "this_session"),
    KeyHint("↑↓", "scroll"),
)


class Charts(ReadingScroll):
    """The chart over time takes the rows that the others leave."""

    def __init__(self) -> None:
        super().__init__()
        self._spotlight, self._outcomes = Spotlight(), Outcomes()
        self._over_time = OverTime()
        self._never_used, self._most_used = NeverUsed(), MostUsed()
        self._gains = GainedAndLost()
        self._upper = Widget(self._spotlight, Divider(), self._outcomes, classes="pair")
        self._lower = Widget(self._never_used, Divider(), self._most_used, classes="pair")
        self.placeholder = Prose()

    def compose(self) -> ComposeResult:
        yield from (self.placeholder, self._upper, self._over_time, self._gains, self._lower)

    def show(self, view: StatisticsView | None, width: int, height: int) -> None:
        self.placeholder.display = view is None
        for part in (self._upper, self._over_time, self._gains, self._lower):
            part.display = view is not None
        if view:
            self._spotlight.show(view.spotlight)
            self._outcomes.show(view.outcomes)
            self._over_time.show(view.timeline if view.timeline.series else None)
            self._gains.show(view.gains or None)
            self._never_used.show(view.never_used)
            self._most_used.show(view.most_used)
            self._upper.set_class(width < _SIDE_BY_SIDE, "-stacked")
            self._lower.set_class(width < _WITH_MOST_USED, "-stacked")
            self._most_used.display = width >= _WITH_MOST_USED
            if self._share_rows(width, height) > height:
                self._share_rows(width - self.styles.scrollbar_size_vertical, height)

    def _share_rows(self, width: int, height: int) -> int:
        """Returns how many rows the charts take."""
        half = (width - 1) // 2
        if self._upper.has_class("-stacked"):
            first, second = (
                self._spotlight.wanted_height(width),
                self._outcomes.wanted_height(width),
            )
            upper = first + second
        else:
            tallest = max(self._spotlight.wanted_height(half), self._outcomes.wanted_height(half))
            upper = first = second = tallest
        if self._most_used.display:
            lower = max(self._never_used.wanted_height(half), self._most_used.wanted_height(half))
        else:
            lower = self._never_used.wanted_height(width)
        gains = self._gains.wanted_height(width)
        middle = self._over_time.wanted_height(width, height - upper - gains - lower)
        set_height(self._spotlight, first)
        set_height(self._outcomes, second)
        set_height(self._upper, upper)
        set_height(self._over_time, middle)
        set_height(self._gains, gains)
        set_height(self._lower, lower)
        return upper + middle + gains + lower


class StatisticsScreen(HistoryScreen[StatisticsReader]):
    BINDINGS = [
        Binding("left", "move_scope(-1)"),
        Binding("right", "move_scope(1)"),
        Binding("c", "choose(None)"),
        Binding("s", "this_session"),
    ]

    def __init__(self, gm: GmController) -> None:
        super().__init__(StatisticsReader(gm.campaign), gm.events)
        self._tabs = ScopeTabs()
        self._charts = Charts()

    def compose(self) -> ComposeResult:
        yield from (self.title_bar, self._tabs, self.warning, self._charts, self.footer)

    def on_mount(self) -> None:
        self.set_focus(self._charts)
        self.footer.show(_HINTS)
        self.update_views()

    def show_views(self) -> None:
        reader, (width, height) = self.reader, self.app.size
        bars = 4 if reader.warning else 3
        self._tabs.show((tuple(reader.sessions), reader.scope))
        self._charts.placeholder.show(reader.why_no_view)
        self._charts.show(reader.view(), width, height - bars)
        self._show_title()

    @on(ReadingScroll.Moved)
    def _show_title(self) -> None:
        if not self.is_open:
            return
        reader, view = self.reader, self.reader.view()
        status = counted(view.rolls, "roll") if view else ""
        if self._charts.scroll_y < self._charts.max_scroll_y:
            status += " · more ↓"
        self.title_bar.show((f"Statistics · {reader.folder.name} · {reader.scope_title}", status))

    def action_choose(self, scope: Scope) -> None:
        self.reader.scope = scope
        self._charts.back_to_top()
        self.after_input()

    def action_move_scope(self, step: int) -> None:
        self.action_choose(self.reader.scope_beside(step))

    def action_this_session(self) -> None:
        self.action_choose(self.reader.bus.table.session)
