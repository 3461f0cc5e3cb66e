"""What the whole room may see: the scene, the latest roll, the party, the clocks and the log."""

from collections.abc import Sequence

from rich.cells import cell_len
from textual.app import ComposeResult
from textual.containers import Horizontal, Vertical
from textual.widget import Widget

from apocrypha_tui.features.table.views.table_view import BigScreenView
from apocrypha_tui.frontends.tui.drawing.figures import MARKS, at_most, pips
from apocrypha_tui.frontends.tui.drawing.rows import Row, centred, text, wrap
from apocrypha_tui.frontends.tui.widgets.big_screen.character_cards import (
    CharacterCards,
    cards_fit,
    cards_height,
)
from apocrypha_tui.frontends.tui.widgets.big_screen.handout import HandoutPane, text_rows
from apocrypha_tui.frontends.tui.widgets.big_screen.large_roll import LargeRoll, Latest
from apocrypha_tui.frontends.tui.widgets.big_screen.shared_tracks import SharedTracks
from apocrypha_tui.frontends.tui.widgets.pane import Divider, set_height
from apocrypha_tui.frontends.tui.widgets.picture_pane import PicturePane
from apocrypha_tui.frontends.tui.widgets.rows_widget import ViewWidget
from apocrypha_tui.frontends.tui.widgets.table.adversaries import Adversaries
from apocrypha_tui.frontends.tui.widgets.table.banners import TableHeader
from apocrypha_tui.frontends.tui.widgets.table.party import PartyRoster
from apocrypha_tui.frontends.tui.widgets.table.roll_log import RollLog
from apocrypha_tui.frontends.tui.widgets.table.tracks import Clocks
from apocrypha_tui.ui.views import Meter, Receipt

_ROWS_FOR_A_PICTURE = 18
"""With fewer, the log gives way to it."""


class SceneQuestion(ViewWidget[tuple[str, str, str]]):
    """Its view is the scene's question, what the table is asked for, and who is still to roll."""

    def lines(self, width: int) -> list[Row]:
        question, call, progress = self.view or ("", "", "")
        asked = at_most(wrap(text(question, bold=True), width - 4), 2, width)
        return [*asked, *filter(None, (text(call, "mixed"), text(progress, "mixed", bold=True)))]

    def draw(self, view: tuple[str, str, str], width: int, height: int) -> Sequence[Row]:
        lines = self.lines(width)
        return [()] * (height - len(lines)) + [centred(row, width) for row in lines]


class PoolMeters(ViewWidget[tuple[Meter, ...]]):
    """Meters across the whole screen, in blocks that can be counted from afar."""

    def draw(self, view: tuple[Meter, ...], width: int, height: int) -> Sequence[Row]:
        return [self._row(pool, width) for pool in view]

    def _row(self, pool: Meter, width: int) -> Row:
        most = pool.most or 0
        room = max(width - cell_len(pool.label) - len(f"{most}/{most}") - 5, 1)
        marks = pips(pool.value, most, pool.tone, MARKS["bar"], room)
        each = room // max(most, 1)
        if each > 1:
            marks = tuple(
                run.with_text("".join(mark * (each - 1) + " " for mark in run.text))
                for run in marks
            )
        label = text(f" {pool.label} ", pool.tone, bold=True)
        return label + marks + text(f" {pool.figure}", pool.tone, bold=True)


class BigScreen(Widget):
    """The roll, or a handout in its place, takes the rows that the other panes leave.

    While someone speaks, the log has them, so that their words can be read in full.
    """

    DEFAULT_CSS = """
    BigScreen {
        width: 1fr;
        height: 1fr;
        overflow: hidden;
        LargeRoll, Adversaries, RollLog { width: 1fr; height: 1fr; }
        Divider { width: 1; height: 1fr; }
        PicturePane { height: 1fr; display: none; }
    }
    """

    def __init__(self) -> None:
        super().__init__()
        self._view: BigScreenView | None = None
        self._talking = False
        """The latest entry is a line of the conversation."""
        self._header = TableHeader()
        self._question = SceneQuestion()
        self._roll = LargeRoll()
        self.handout = HandoutPane()
        self._pictures = PicturePane()
        self._stage = Horizontal(self._roll, self.handout, self._pictures)
        self._pool = PoolMeters()
        self._shared = SharedTracks()
        self._cards = CharacterCards()
        self._roster = PartyRoster()
        self._clocks = Clocks()
        self._foes = Adversaries()
        self._divider = Divider()
        self.roll_log = RollLog()
        self._threats = Vertical(self._clocks, self._foes)
        self._lower = Horizontal(self._threats, self._divider, self.roll_log)

    def compose(self) -> ComposeResult:
        yield from (self._header, self._question, self._stage, self._pool)
        yield from (self._shared, self._cards, self._roster, self._lower)

    def show(self, view: BigScreenView, receipts: Sequence[Receipt]) -> None:
        self._view = view
        self._talking = bool(receipts and receipts[-1].speech) and not view.paused
        self._question.show((view.header.scene_question, view.call, view.call_progress))
        self._roll.show(Latest(view.last_roll, view.paused))
        self._pool.show(tuple(pool for pool in view.pools if not pool.added))
        self._shared.show(view.roster.groups)
        self._cards.show(view.cards)
        self._roster.show(view.roster._replace(selected=None, groups=()))
        self._clocks.show(view.clocks)
        self._foes.show(view.foes._replace(target=None))
        if len(receipts) != len(self.roll_log.receipts):
            self.roll_log.follow_newest()
        self.roll_log.show(receipts)
        self._share_rows()

    def on_resize(self) -> None:
        self._share_rows()

    def _share_rows(self) -> None:
        if self._view is None or not self.is_attached:
            return
        view = self._view
        # Before the first layout, count on all of the screen but its footer.
        width, height = self.size or self.app.size - (0, 1)
        act = view.header.act_question if width >= 110 else ""
        self._header.show(view.header._replace(scene_question="", act_question=act))

        question = len(self._question.lines(width)) + (1 if height >= 31 else 0)
        pool = sum(not each.added for each in view.pools)
        shared = min(self._shared.wanted_height(), max(height // 8, 2))
        side_by_side = cards_fit(view.cards, width)
        party = cards_height(view.cards) if side_by_side else max(len(view.roster.rows), 1) + 1
        added = max((sum(each.added for each in card.meters) for card in view.cards), default=0)
        party = min(party, max(height // 5 + 1, 5) + min(added, 2))
        set_height(self._question, question)
        set_height(self._pool, pool)
        set_height(self._shared, shared)
        set_height(self._cards, party if side_by_side else 0)
        set_height(self._roster, 0 if side_by_side else party)
        room = height - 1 - question - pool - shared - party
        handout = None if view.paused else view.handout
        pictures = () if view.paused else view.pictures
        shows_roll = handout is None and not self._talking and (view.rolled_since or not pictures)
        for_words = width - (width * 2 // 5 if pictures else 0) if handout or shows_roll else 0
        needed = text_rows(handout, for_words) + 3 if handout else 0
        needed = max(needed, min(_ROWS_FOR_A_PICTURE, room)) if pictures else needed
        lower = self._share_lower_rows(view, width, room, needed)
        if self._talking:
            lower = max(room - needed, room // 2) if handout or pictures else room
            set_height(self._lower, lower)
        self._roll.display, self._stage.display = shows_roll, bool(for_words or pictures)
        self.handout.show(handout, for_words, room - lower)
        self._pictures.show(pictures)
        self._pictures.display, self._pictures.styles.width = bool(pictures), width - for_words

    def _share_lower_rows(self, view: BigScreenView, width: int, room: int, needed: int) -> int:
        """The log, and beside it whichever of clocks and adversaries there are. Returns their rows.

        They give way to a handout, if it has `needed` more than they would leave.
        """
        clocks = len(view.clocks) + 1
        foes = 2 if view.foes.rows else 0
        lower = min(max(room * 3 // 10, clocks + foes, 4), room - 5) if room >= 9 else 0
        lower = lower if room - lower >= needed else 0
        set_height(self._lower, lower)
        self._threats.display = self._divider.display = bool(view.clocks or foes)
        self._threats.styles.width = min(max(width // 3, 30), width // 2, 50)
        self._foes.display = bool(foes)
        if view.clocks:
            set_height(self._clocks, min(clocks, lower - 2) if foes else lower)
        else:
            set_height(self._clocks, 0)
        return lower
