"""A card that has just been revealed, for the whole room to read."""

from rich.cells import cell_len
from textual import getters
from textual.app import ComposeResult
from textual.widget import Widget

from apocrypha_tui.features.notebook.rules.players_copies import RevealedCard
from apocrypha_tui.frontends.tui.base_app import BaseApp
from apocrypha_tui.frontends.tui.drawing.large_letters import can_enlarge, enlarged
from apocrypha_tui.frontends.tui.drawing.rows import Row, centred, text
from apocrypha_tui.frontends.tui.widgets.page_body import PageBody
from apocrypha_tui.frontends.tui.widgets.rows_widget import Lines
from apocrypha_tui.ui.dialogs import MarkdownText

_WIDEST_TEXT = 76
_NARROWEST_TEXT = 20


def _text_width(card: RevealedCard, width: int) -> int:
    """Short lines get a narrow column, so that they stand under the name."""
    longest = max(map(cell_len, card.known.split("\n"))) + 4
    return max(min(max(longest, _NARROWEST_TEXT), _WIDEST_TEXT, width), 1)


def text_rows(card: RevealedCard, width: int) -> int:
    """About how many rows its text takes on a screen of that width."""
    column = max(_text_width(card, width) - 4, 1)
    return sum(cell_len(line) // (column + 1) + 1 for line in card.known.splitlines()) + 1


def _title_rows(card: RevealedCard, width: int, spare: int, *, ascii: bool) -> tuple[Row, ...]:
    """The name is as large as the width, and the rows that the text does not need, allow."""
    scales = () if not can_enlarge(card.name) else (2,) if ascii else (2, 1)
    for letters in (enlarged(card.name, scale) for scale in scales):
        if len(letters[0]) <= width and len(letters) + 3 <= spare:
            return (), *(text(line, "title") for line in letters), text(card.kind, "dim"), ()
    name = text(card.name, "title") + text(f" · {card.kind}", "dim")
    return ((), name, ()) if spare >= 3 else (name,)


class HandoutPane(Widget):
    """A text that is too long for it scrolls."""

    app = getters.app(BaseApp)
    DEFAULT_CSS = """
    HandoutPane { width: 1fr; height: 1fr; display: none; }
    """

    def __init__(self) -> None:
        super().__init__()
        self._title, self.text = Lines(), PageBody()
        self._card: RevealedCard | None = None

    def compose(self) -> ComposeResult:
        yield from (self._title, self.text)

    def show(self, card: RevealedCard | None, width: int, height: int) -> None:
        self.display = card is not None
        if card is None:
            return
        spare = height - text_rows(card, width)
        title = _title_rows(card, width, spare, ascii=self.app.ascii)
        above: tuple[Row, ...] = ((),) * max((spare - len(title)) // 2, 0)
        self._title.show([centred(row, width) for row in above + title])
        self.text.styles.margin = (0, (width - _text_width(card, width)) // 2)
        if card != self._card:
            self._card = card
            self.call_later(self._show_text, card)

    def on_mount(self) -> None:
        self.watch(self.text, "scroll_y", self.text.render_near_view, init=False)

    async def _show_text(self, card: RevealedCard) -> None:
        await self.text.clear()
        await self.text.show([MarkdownText(card.known)] if card.known else [], "")
