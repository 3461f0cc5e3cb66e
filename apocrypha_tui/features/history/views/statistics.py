"""The statistics of one session or of the whole campaign, counted when they are asked for."""

from apocrypha_tui.core.refusal import Refusal
from apocrypha_tui.features.history.views.charts import Counted, StatisticsView, statistics_view
from apocrypha_tui.features.history.views.gains import Gains
from apocrypha_tui.features.history.views.reader import SessionReader
from apocrypha_tui.features.history.views.totals import Statistics, course
from apocrypha_tui.features.table.state import Journal
from apocrypha_tui.features.table.views.campaign import GmCampaign
from apocrypha_tui.ui.phrases import Phrase, phrase

Scope = int | None
"""A session, or None for the campaign."""


class StatisticsReader(SessionReader):
    def __init__(self, campaign: GmCampaign) -> None:
        """It begins with the open session, unless nobody has rolled in that yet."""
        super().__init__(campaign)
        self._counted: dict[int, Counted] = {}
        self._views: dict[Scope, StatisticsView] = {}
        self.catch_up()
        now = self.bus.table.session
        alone = len(self.sessions) == 1
        self.scope: Scope = now if alone or self._counted[now].figures.rollers else None

    @property
    def _left(self) -> list[int]:
        wanted = (n for n in self.sessions if self.scope in (None, n))
        return [n for n in wanted if n not in self._counted and n not in self.skipped]

    @property
    def busy(self) -> bool:
        return bool(self._left)

    def step(self) -> None:
        session = self._left[-1]
        try:
            if journal := self.read_some_of(session):
                self._count(journal)
        except Refusal as refusal:
            self.skipped[session] = str(refusal)

    def catch_up(self) -> None:
        self._count(self.bus.journal)
        self.sessions = sorted({*self.sessions, *self._counted})
        self._views = {}

    def close(self) -> None:
        super().close()
        self.sessions, self._counted, self._views = [], {}, {}

    def _count(self, journal: Journal) -> None:
        figures = Statistics.of(self.bus.game, journal, self.folder.rules)
        gains = Gains.of(self.bus.game, journal, self.folder.rules)
        counted = Counted(figures, journal.table, *course(journal), gains)
        self._counted[journal.table.session] = counted

    def scope_beside(self, step: int) -> Scope:
        """Through the sessions and then the campaign, and round again."""
        scopes = [*self.sessions, None]
        return scopes[(scopes.index(self.scope) + step) % len(scopes)]

    @property
    def scope_title(self) -> str:
        return "The whole campaign" if self.scope is None else f"Session {self.scope}"

    def view(self) -> StatisticsView | None:
        """Nothing until all of it is counted: half a campaign's figures would mislead."""
        if self.busy or self.scope in self.skipped:
            return None
        if self.scope not in self._views:
            counted = self._campaign() if self.scope is None else self._counted[self.scope]
            self._views[self.scope] = statistics_view(counted, self.bus.rules)
        return self._views[self.scope]

    @property
    def why_no_view(self) -> Phrase:
        if self.scope is not None and self.scope in self.skipped:
            return phrase(self.skipped[self.scope], "bad")
        return phrase(f"Reading session {self._left[-1]}…", "dim") if self.busy else ()

    def _campaign(self) -> Counted:
        figures, gains = Statistics(self.bus.game), Gains()
        for session in sorted(self._counted):
            figures += self._counted[session].figures
            gains += self._counted[session].gains
        return Counted(figures, self.bus.table, "session", figures.sessions, gains)
