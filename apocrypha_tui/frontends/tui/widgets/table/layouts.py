"""Where the panes go: one at a time on a phone, stacked at 80x24, in columns when there is room.

`styles/table.tcss` gives the widths, and says which panes take the rows that are left. The
heights that depend on what the panes hold are worked out here.
"""

from collections.abc import Sequence
from itertools import accumulate

from textual.app import ComposeResult
from textual.geometry import Size

from apocrypha_tui.features.table.views.table_view import TableView
from apocrypha_tui.frontends.tui.widgets.pane import Divider, set_height
from apocrypha_tui.frontends.tui.widgets.rows_widget import FittedWidget
from apocrypha_tui.frontends.tui.widgets.table.adversaries import Adversaries
from apocrypha_tui.frontends.tui.widgets.table.groups import wanted_rows
from apocrypha_tui.frontends.tui.widgets.table.keyword_grid import KeywordGrid
from apocrypha_tui.frontends.tui.widgets.table.next_roll import NextRoll
from apocrypha_tui.frontends.tui.widgets.table.party import PartyRoster, WholeParty
from apocrypha_tui.frontends.tui.widgets.table.roll_log import RollLog
from apocrypha_tui.frontends.tui.widgets.table.side_panes import (
    MOST_ROWS_A_CARD,
    MoreKeys,
    SceneCards,
    StoryQuestions,
)
from apocrypha_tui.frontends.tui.widgets.table.tracks import (
    Clocks,
    Meters,
    least_meters_height,
    meters_height,
)
from apocrypha_tui.ui.views import Receipt

_ROWS_KEPT_FOR_METERS = 5
_FEWEST_METER_ROWS = 3
_USUAL_LOG = 5
# As in table.tcss.
_SIDE_WIDTH = 40
_WIDEST_MAIN = 78


class PaneColumn(FittedWidget):
    """Panes one above another."""


class PaneRow(FittedWidget):
    """Panes side by side."""


class TableLayout(FittedWidget):
    """The panes that every layout has."""

    def __init__(self) -> None:
        super().__init__()
        self.roster = PartyRoster()
        self.meters = Meters()
        self.grid = KeywordGrid()
        self.next_roll = NextRoll()
        self.clocks = Clocks()
        self.foes = Adversaries()
        self.roll_log = RollLog()

    def show(self, view: TableView, receipts: Sequence[Receipt], size: Size) -> None:
        """`size` is the room that the layout is about to have."""
        self.roster.show(view.roster)
        self.meters.show(view.meters)
        self.grid.show(view.grid)
        self.next_roll.show(view.next_roll)
        self.clocks.show(view.clocks)
        self.foes.show(view.foes)
        self.roll_log.show(receipts)
        self.share_rows(view, *size)

    def share_rows(self, view: TableView, width: int, height: int) -> None:
        raise NotImplementedError

    def next_pane(self) -> None:
        """Only a layout that hides some panes has another to go to."""


def _roster_height(view: TableView) -> int:
    """With one row for each group."""
    roster = view.roster
    return 1 + max(len(roster.rows), 1) + len(roster.allies) + len(roster.groups)


def _party_height(view: TableView) -> int:
    """Of the roster and the meters together, with the added tracks sharing rows."""
    return _roster_height(view) + least_meters_height(view.meters)


def _whole_party_height(view: TableView) -> int:
    """The same, with a row for each added track."""
    groups = view.roster.groups
    return _roster_height(view) + wanted_rows(groups) - len(groups) + meters_height(view.meters)


def _needs_wider_side(view: TableView) -> bool:
    """A shared purse alone fits beside its name, so it takes no room from the grid."""
    groups = view.roster.groups
    return wanted_rows(groups) > len(groups) or any(each.added for each in view.meters.meters)


def _meters_share(view: TableView, party: int) -> int:
    """The meters' part of the rows for both. Many of them do not crowd out the roster."""
    wanted, least = meters_height(view.meters), least_meters_height(view.meters)
    spare = party - _roster_height(view)
    if view.roster.groups and spare > least and party < _whole_party_height(view):
        # The groups need more rows too, but the first two go to the selected character.
        extra = spare - least
        spare = least + max(extra // 2, min(extra, 2))
    kept = max(min(least, _ROWS_KEPT_FOR_METERS) - len(view.roster.groups), _FEWEST_METER_ROWS)
    return min(wanted, max(spare, kept), party - 2)


class SinglePaneLayout(TableLayout):
    """One page at a time, over the next roll."""

    def __init__(self) -> None:
        super().__init__()
        self.page = 1

    def compose(self) -> ComposeResult:
        yield from (self.roster, self.meters, self.grid, self.foes, self.clocks, self.roll_log)
        yield self.next_roll

    def next_pane(self) -> None:
        self.page = (self.page + 1) % 4

    def share_rows(self, view: TableView, width: int, height: int) -> None:
        roll = min(self.next_roll.wanted_height(width), 3 if height >= 14 else 2)
        room = max(height - roll, 2)
        set_height(self.next_roll, roll)
        self.roster.display = self.page == 0
        set_height(self.meters, _meters_share(view, room) if self.page == 0 else 0)
        self.grid.display = self.page == 1
        self.foes.display = self.page == 2
        set_height(self.clocks, room // 3 if self.page == 2 else 0)
        self.roll_log.display = self.page == 3


class StackedLayout(TableLayout):
    """The party beside the grid, then clocks beside adversaries, the next roll and the log."""

    def __init__(self) -> None:
        super().__init__()
        self.clocks.add_class("side")
        party = PaneColumn(self.roster, self.meters, classes="side")
        self._upper = PaneRow(party, Divider(), self.grid)
        self._threats = PaneRow(self.clocks, Divider(), self.foes)

    def compose(self) -> ComposeResult:
        yield from (self._upper, self._threats, self.next_roll, self.roll_log)

    def share_rows(self, view: TableView, width: int, height: int) -> None:
        self.set_class(width >= 100, "-roomy")
        self.set_class(len(view.roster.headings) > 1, "-several-meters")
        self.set_class(_needs_wider_side(view), "-added-tracks")
        roll = self.next_roll.wanted_height(width)
        listed = max(len(view.foes.rows), len(view.clocks))
        threats = min(listed, 2 + (height - 18) // 2) + 1 if listed else 0
        wanted = max(_party_height(view) + bool(view.roster.groups), len(view.grid.rows) + 3, 7)
        least_log = 3 if threats else 4
        most = height * 2 // 3 if view.meters.may_share_rows else height * 3 // 5
        # Added tracks get a row each only from what the log can spare.
        wanted = max(wanted, min(_whole_party_height(view), height - roll - threats - _USUAL_LOG))
        upper = max(min(wanted, height - roll - threats - least_log, most), 6)
        set_height(self._upper, upper)
        set_height(self.meters, _meters_share(view, upper))
        set_height(self._threats, threats)
        set_height(self.next_roll, roll)


class ColumnsLayout(TableLayout):
    """Who and what is in play down the left, and the roll and the log beside them."""

    def __init__(self) -> None:
        super().__init__()
        self.party_at_side = WholeParty()
        self.party_in_main = WholeParty()
        self.scene_cards = SceneCards()
        self.story = StoryQuestions()
        self.more_keys = MoreKeys()
        self.divider = Divider()

    def compose(self) -> ComposeResult:
        with PaneColumn(classes="side"):
            yield from (self.roster, self.meters, self.clocks, self.foes)
            yield from (self.scene_cards, self.party_at_side, self.story, self.more_keys)
        yield self.divider
        yield from self.compose_main()

    def compose_main(self) -> ComposeResult:
        with PaneColumn(classes="main"):
            yield from (self.grid, self.next_roll, self.party_in_main, self.roll_log)

    def share_rows(self, view: TableView, width: int, height: int) -> None:
        spare = self._share_side(view, height)
        party = 0
        # In a fight the side is for the target's sheet. Otherwise the log gains the party's rows.
        if len(view.roster.rows) > 1 and not view.foes.rows:
            self.party_at_side.show((view.roster.rows, view.roster.digest_legend))
            if (wanted := self.party_at_side.wanted_height(_SIDE_WIDTH)) <= spare:
                party = min(wanted + 1, spare)
        set_height(self.party_at_side, party)
        self._fill_side(view, spare - party)
        rows = len(view.grid.rows)
        most = max(height * 2 // 5, min(rows + 3, height * 3 // 5))
        main = width - _SIDE_WIDTH - 1
        grid, roll = self._share_main(view, main, most)
        room = 0 if party else min((height - grid - roll) // 2, 9)
        digest = self._share_party(view, main, room)
        self.divider.show(frozenset(accumulate((0, grid, roll, digest))))

    def _share_side(self, view: TableView, height: int) -> int:
        """Returns the rows that are left under the adversaries and the scene's cards."""
        party = min(_whole_party_height(view) + 1, height * 3 // 5)
        if view.meters.may_share_rows:
            # Added tracks share rows before the clocks or the target's sheet lose any.
            below = max(len(view.clocks), 1) + 2 + self.foes.wanted_height(_SIDE_WIDTH) + 1
            most = min(_whole_party_height(view) + 1, height * 3 // 4, height - below)
            party = max(most, min(party, _party_height(view) + 1))
        meters = _meters_share(view, party)
        clocks = min(max(len(view.clocks), 1) + 2, (height - party) // 2)
        room, pinned = height - party - clocks, len(view.scene_cards)
        # A row for each card comes before the target's sheet, and more rows come after it.
        cards = min(pinned + 1, room - len(view.foes.rows) - 2, room // 2) if pinned else 0
        foes = min(self.foes.wanted_height(_SIDE_WIDTH) + 1, room - max(cards, 0))
        cards = min(pinned * MOST_ROWS_A_CARD + 1, room - foes) if cards > 1 else 0
        self.scene_cards.show(view.scene_cards)
        set_height(self.scene_cards, cards)
        set_height(self.roster, party - meters)
        set_height(self.meters, meters)
        set_height(self.clocks, clocks)
        set_height(self.foes, foes)
        return room - foes - cards

    def _fill_side(self, view: TableView, spare: int) -> None:
        self.story.show(view.header)
        self.more_keys.show(self.more_keys.app.keymap)
        wanted = self.story.wanted_height(_SIDE_WIDTH)
        story = min(wanted + 1, spare) if 0 < wanted <= spare else 0
        set_height(self.story, story)
        set_height(self.more_keys, spare - story if spare - story >= 4 else 0)

    def _share_main(self, view: TableView, width: int, tallest_grid: int) -> tuple[int, int]:
        """Returns the heights of the grid and the next roll."""
        grid = min(max(len(view.grid.rows) + 6, 11), tallest_grid)
        roll = self.next_roll.wanted_height(width, tall=True)
        set_height(self.grid, grid)
        set_height(self.next_roll, roll)
        return grid, roll

    def _share_party(self, view: TableView, width: int, room: int) -> int:
        height = 0
        if 1 < len(view.roster.rows) < room:
            self.party_in_main.show((view.roster.rows, view.roster.digest_legend))
            height = min(self.party_in_main.wanted_height(width), room)
        set_height(self.party_in_main, height)
        return height


class LogApartLayout(ColumnsLayout):
    """As in columns, with the log in a third."""

    def compose_main(self) -> ComposeResult:
        with PaneColumn(classes="main"):
            yield from (self.grid, self.next_roll, self.party_in_main)
        yield Divider()
        yield self.roll_log

    def share_rows(self, view: TableView, width: int, height: int) -> None:
        set_height(self.party_at_side, 0)
        self._fill_side(view, self._share_side(view, height))
        grid, roll = self._share_main(view, _WIDEST_MAIN, height * 2 // 3)
        digest = self._share_party(view, _WIDEST_MAIN, height - grid - roll)
        self.divider.show(frozenset({0, grid, grid + roll if digest else 0}))


def layout_for(terminal: Size) -> type[TableLayout]:
    width, height = terminal
    if width < 80 or height < 24:
        return SinglePaneLayout
    if width < 110 or height < 32:
        return StackedLayout
    return ColumnsLayout if width < 170 else LogApartLayout
