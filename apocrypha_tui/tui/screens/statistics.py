"""The statistics screen, for one session or the whole campaign."""

from collections.abc import Sequence
from typing import NamedTuple

from apocrypha_tui.engine.journal import Journal
from apocrypha_tui.engine.refusal import Refusal
from apocrypha_tui.engine.statistics import Period, Statistics, course
from apocrypha_tui.engine.table import Table
from apocrypha_tui.engine.text import counted
from apocrypha_tui.tui.cells import Row, beside, hints, pane, paragraphs, text, window
from apocrypha_tui.tui.dialogs.reader import scroll_step, title_bar
from apocrypha_tui.tui.screens import statistics_panes as panes
from apocrypha_tui.tui.screens.history import HistoryScreen, clickable, fitting
from apocrypha_tui.tui.table.gm import GmTable
from apocrypha_tui.tui.table.presenter import Filled


def statistics(table: GmTable) -> None:
    table.desk.open(StatisticsScreen(table))


class Counted(NamedTuple):
    figures: Statistics
    table: Table
    """As the sessions that were counted left it."""
    unit: str
    periods: Sequence[Period]


class StatisticsScreen(HistoryScreen):
    def __init__(self, table: GmTable) -> None:
        super().__init__(table)
        self.sessions = table.campaign.folder.sessions()
        self.counted: dict[int, Counted] = {}
        self.top = 0
        self._page = 1
        self._campaign: Counted | None = None
        self.table_changed()
        now = table.table.session
        self.scope = now if self.counted[now].figures.rollers or not self.sessions[1:] else None
        """A session, or None for the campaign."""

    def _count(self, journal: Journal) -> None:
        figures = Statistics.of(self.table.bus.game, journal, self.table.campaign.folder.rules)
        self.counted[journal.table.session] = Counted(figures, journal.table, *course(journal))

    def table_changed(self) -> None:
        self._count(self.table.bus.journal)
        self.sessions = sorted({*self.sessions, *self.counted})
        self._campaign = None

    @property
    def _left(self) -> list[int]:
        wanted = (n for n in self.sessions if self.scope in (None, n))
        return [n for n in wanted if n not in self.counted and n not in self.skipped]

    @property
    def busy(self) -> bool:
        return bool(self._left)

    def step(self) -> None:
        session = self._left[-1]
        try:
            self._count(self.table.campaign.folder.journal(session))
        except Refusal as refusal:
            self.skipped[session] = str(refusal)

    @property
    def shown(self) -> Counted | None:
        """Nothing until all of it is counted: half a campaign's figures would mislead."""
        if self.scope is not None or self.busy:
            return self.counted.get(self.scope or 0)
        if self._campaign is None:
            figures = Statistics(self.table.bus.game)
            for session in sorted(self.counted):
                figures += self.counted[session].figures
            self._campaign = Counted(figures, self.table.table, "session", figures.sessions)
        return self._campaign

    @property
    def _scopes(self) -> list[int | None]:
        return [*self.sessions, None]

    def _choose(self, scope: int | None) -> None:
        self.scope, self.top = scope, 0

    def key(self, key: str) -> None:
        scopes = self._scopes
        if step := {"left": -1, "right": 1}.get(key):
            self._choose(scopes[(scopes.index(self.scope) + step) % len(scopes)])
        elif key in ("c", "s"):
            self._choose(None if key == "c" else self.table.table.session)
        elif step := scroll_step({"j": "down", "k": "up"}.get(key, key), self._page):
            self.top += step
        else:
            self.common_key(key)

    def click(self, token: str) -> None:
        kind, _, value = token.partition(":")
        if kind == "scope":
            self._choose(int(value) or None)
        else:
            super().click(token)

    def _tabs(self, width: int) -> Row:
        def tab(label: str, scope: int | None) -> Row:
            role = "title badge" if scope == self.scope else "dim"
            return text(f" {label} ", f"{role} @scope:{scope or 0}")

        count = len(self.sessions)
        focus = min(self._scopes.index(self.scope), count - 1)
        shown = window(count, focus, max((width - 24) // (len(str(self.sessions[-1])) + 2), 1))
        row = text(" Session" + "…" * (shown.start > 0), "dim")
        row += tuple(span for i in shown for span in tab(str(self.sessions[i]), self.sessions[i]))
        return row + text("…" * (shown.stop < count) + " ", "dim") + tab("Campaign", None)

    def _body(self, shown: Counted, width: int, height: int) -> list[Row]:
        figures, table, unit, periods = shown
        left, right = (width // 2, (width - 1) // 2) if width >= 78 else (width, width)
        air = height >= 30

        def drawn(filled: Filled, wide: int, tall: int = 0) -> list[Row]:
            tall = max(tall, len(filled.rows)) + 1 + 2 * air
            return pane(filled.title, [()] * air + filled.rows, wide, tall, filled.caption)

        def pair(first: Filled, second: Filled) -> list[Row]:
            if left == width:
                return drawn(first, width) + drawn(second, width)
            tall = max(len(first.rows), len(second.rows))
            return beside(drawn(first, left, tall), drawn(second, right, tall))

        above = pair(panes.spotlight(figures, table, left), panes.outcomes(figures, right))
        if width >= 110:
            unused = panes.never_used(figures, table, left)
            below = pair(unused, panes.most_used(figures, right, max(len(unused.rows), 5)))
        else:
            below = drawn(panes.never_used(figures, table, width), width)
        tallies = zip(figures.game.ledger.items(), self.table.presenter.ledger_roles, strict=True)
        ledger = [panes.Tally(key, caption, role) for (key, caption), role in tallies]
        spare = height - len(above) - len(below) - 1 - 2 * air
        return above + drawn(panes.over_time(ledger, unit, periods, width, spare), width) + below

    def paint(self, below: list[Row], width: int, height: int) -> list[Row]:
        self.work_on()
        head = [self._tabs(width), *self.warning()]
        self._page = room = max(height - len(head) - 1, 1)
        if shown := self.shown:
            rows, status = (
                self._body(shown, width, room),
                counted(len(shown.figures.rollers), "roll"),
            )
        elif self.scope in self.skipped:
            why = paragraphs(self.skipped[self.scope], width - 2, "bad")
            rows, status = [(), *(text(" ") + row for row in why)], ""
        else:
            rows, status = [(), text(f" Reading session {self._left[-1]}…", "dim")], ""
        self.top = max(min(self.top, len(rows) - room), 0)
        if len(rows) > self.top + room and any(
            w.strip() for r in rows[self.top + room :] for w, _ in r
        ):
            status += " · more ↓"
        scope = f"Session {self.scope}" if self.scope else "The whole campaign"
        title = title_bar(
            f"Statistics · {self.table.campaign.folder.name} · {scope}", status, width
        )
        return [title, *head, *rows[self.top : self.top + room]]

    def footer(self, width: int) -> Row:
        wanted = (
            hints(("←→", "session")),
            clickable("c", "campaign"),
            clickable("s", "this session"),
        )
        return fitting(
            width, *wanted, hints(("↑↓", "scroll")), last=clickable("esc", "back", "escape")
        )
