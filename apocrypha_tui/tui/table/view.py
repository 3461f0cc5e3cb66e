"""Where the panes go: one at a time on a phone, stacked at 80x24, in columns when there is room."""

from abc import ABC, abstractmethod
from typing import NamedTuple

from apocrypha_tui.tui.cells import Row, beside, fit, pane, size, text, tinted
from apocrypha_tui.tui.desk import Layer
from apocrypha_tui.tui.table import panes
from apocrypha_tui.tui.table.presenter import AnyPresenter
from apocrypha_tui.tui.table.sight import AnySight


class Cue(NamedTuple):
    """Something that the table is waiting for."""

    words: str
    action: str = ""


class TableView(Layer, ABC):
    """The table as the GM or a player sees it, with the selection that sets up the next roll."""

    covers = True
    PANES = ("party", "sheet", "adversaries and clocks", "log")

    def __init__(self, presenter: AnyPresenter) -> None:
        self.presenter = presenter
        self.pane = 1
        self.log_anchor: int | None = None
        """While the log is scrolled back, the newest entry that is shown."""
        self._small = False

    @property
    @abstractmethod
    def sight(self) -> AnySight: ...

    def status(self) -> str:
        return ""

    def cue(self) -> Cue | None:
        return None

    def move_row(self, step: int) -> None:
        sight = self.sight
        if sight.who:
            count = self.presenter.row_count(sight)
            sight.cursor.rows[sight.who.id] = (sight.row(count) + step) % count

    def scroll_log(self, step: int) -> None:
        """Once scrolled back, the pane stays put as entries arrive."""
        numbers = [entry.n for entry, _ in self.sight.log()]
        newer = max(0, min(self._newer(self.sight) - step, len(numbers) - 1))
        self.log_anchor = numbers[newer] if newer else None

    def wheel(self, step: int) -> None:
        self.scroll_log(step)

    def _newer(self, sight: AnySight) -> int:
        anchor = self.log_anchor
        if anchor is None:
            return 0
        return next((i for i, (entry, _) in enumerate(sight.log()) if entry.n <= anchor), 0)

    def paint(self, below: list[Row], width: int, height: int) -> list[Row]:
        sight = self.sight
        self._small = width < 80 or height < 23
        layout = self._single if self._small else self._stacked
        if width >= 110 and height >= 31:
            layout = self._columns
        head = [panes.header(sight, self.status(), width)]
        if cue := self.cue():
            key = sight.keys.key("follow_cue") if cue.action else ""
            words = text(f" {key} {cue.words}" if key else f" {cue.words}")
            head.append(tinted(fit(words, width), "title badge @do:follow_cue"))
        foot = panes.outcome(sight, self.presenter, width)
        return head + layout(sight, width, height - len(head) - len(foot)) + foot

    def _roster(self, sight: AnySight, width: int, height: int) -> list[Row]:
        meters = min(len(self.presenter.meters(sight, width).rows) + 1, height - 2)
        party = panes.party(sight, self.presenter, width, height - meters)
        return party + panes.meters(sight, self.presenter, width, meters)

    def _roster_height(self, sight: AnySight, width: int) -> int:
        return max(len(sight.party), 1) + len(self.presenter.meters(sight, width).rows) + 2

    def _single(self, sight: AnySight, width: int, height: int) -> list[Row]:
        roll = panes.next_roll(sight, self.presenter, width)[: 3 if height >= 14 else 2]
        game, height = self.presenter, max(height - len(roll), 2)
        if self.pane == 0:
            return self._roster(sight, width, height) + roll
        if self.pane == 1:
            return panes.grid(sight, game, width, height) + roll
        if self.pane == 2:
            foes = panes.foes(sight, game, width, height - height // 3)
            return foes + panes.clocks(sight, width, height // 3) + roll
        return panes.log(sight, width, height, self._newer(sight)) + roll

    def _stacked(self, sight: AnySight, width: int, height: int) -> list[Row]:
        game, left = self.presenter, self.presenter.roster_width if width < 100 else 40
        right = width - left - 1
        roll = panes.next_roll(sight, self.presenter, width)
        threats = max(len(panes.foe_rows(sight, game, right)), len(sight.table.clocks))
        band = min(threats, 2 + (height - 18) // 2) + 1 if threats else 0
        wanted = max(
            self._roster_height(sight, left), game.row_count(sight) + 3 if sight.who else 0, 7
        )
        top = max(min(wanted, height - len(roll) - band - (3 if band else 4), height * 3 // 5), 6)
        rows = beside(self._roster(sight, left, top), panes.grid(sight, game, right, top))
        rows += beside(panes.clocks(sight, left, band), panes.foes(sight, game, right, band))
        return (
            rows
            + roll
            + panes.log(sight, width, height - len(rows) - len(roll), self._newer(sight))
        )

    def _columns(self, sight: AnySight, width: int, height: int) -> list[Row]:
        game, left = self.presenter, 40
        apart = width >= 170
        right = min(width - left - 1, 78) if apart else width - left - 1
        side = self._roster(sight, left, min(self._roster_height(sight, left) + 1, height * 3 // 5))
        clocks = min(max(len(sight.table.clocks), 1) + 2, (height - len(side)) // 2)
        side += panes.clocks(sight, left, clocks)
        side += panes.foes(sight, game, left, height - len(side))
        rows = game.row_count(sight) if sight.who else 0
        most = height * 2 // 3 if apart else max(height * 2 // 5, min(rows + 3, height * 3 // 5))
        main = panes.grid(sight, game, right, min(max(rows + 6, 11), most))
        roll = panes.next_roll(sight, game, right, tall=True)
        spare = height - len(main) - len(roll)
        spare = spare if apart else min(spare // 2, 9)
        if 1 < len(sight.party) < spare:
            main += panes.whole_party(sight, game, right, spare)
        main += roll
        if apart:
            main += pane("", [], right, height - len(main) + 1)[1:]
            log = panes.log(sight, width - left - right - 2, height, self._newer(sight))
            return beside(beside(side, main), log)
        return beside(side, main + panes.log(sight, right, height - len(main), self._newer(sight)))

    def footer(self, width: int) -> Row:
        """The main actions. If they do not all fit, the last two, which lead to the rest, stay."""
        keys = self.sight.keys
        shown = [keys.hint(name) for name, action in keys.actions.items() if action.footer]
        if self._small:
            shown.insert(1, keys.hint("next_pane"))
        while len(shown) > 3 and sum(map(size, shown)) > width:
            del shown[-4 if len(shown) > 5 else -3]
        for hint in (keys.hint(name) for name, action in keys.actions.items() if action.spare):
            if sum(map(size, shown)) + size(hint) <= width:
                shown.insert(-2, hint)
        return tuple(span for hint in shown for span in hint)
