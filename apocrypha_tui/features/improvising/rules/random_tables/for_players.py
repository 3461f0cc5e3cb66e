"""What the players get of a drawn row: only what `sift` passes of it, where it is in its card."""

from apocrypha_tui.features.improvising.rules.random_tables.dice_table import Cell
from apocrypha_tui.features.improvising.rules.random_tables.drawing import DrawnCell, DrawnRow, Slot
from apocrypha_tui.features.notebook.rules.players_words import PlayersWords
from apocrypha_tui.features.notebook.state import CardLike
from apocrypha_tui.features.table.rules.context import RuleContext
from apocrypha_tui.markdown import UNNAMED
from apocrypha_tui.markdown.labels import secret_columns
from apocrypha_tui.markdown.withholding import Sifted, sift


class PlayersDraw:
    def __init__(self, context: RuleContext) -> None:
        self._context = context
        self._cards: dict[str, Sifted] = {}
        self.withheld: list[str] = []
        """For the GM: why something was left out, each time that it was."""

    def of(self, row: DrawnRow) -> str:
        """It is empty if nothing passes."""
        if row.cells and not any(each.text for each in row.cells):
            is_shown = _shown(self._sifted(row.card), row.cells[0].cell.lines)
            return row.words if is_shown else ""
        secret = secret_columns([each.cell.column for each in row.cells])
        cells = (self._cell(row.card, *each) for each in zip(row.cells, secret, strict=True))
        return " · ".join(filter(None, cells))

    def _sifted(self, card: CardLike) -> Sifted:
        if card.id not in self._cards:
            self._cards[card.id] = sift(self._context.services.notebook.body(card.id))
        return self._cards[card.id]

    def _cell(self, card: CardLike, drawn: DrawnCell, in_secret_column: bool) -> str:
        if not drawn.text:
            return ""
        if in_secret_column:
            self.withheld.append(f'the column "{drawn.cell.column}"')
            return ""
        in_card, alone = self._sifted(card), sift(drawn.text)
        passed = _shown(alone, range(len(alone.shown)))
        as_written = drawn.filled(passed, [slot.source for slot in drawn.slots])
        if _bare(as_written) not in _bare(_shown(in_card, drawn.cell.lines)):
            self.withheld.append(_reason(in_card, drawn.cell))
            return ""
        self.withheld += (cut.reason for cut in alone.cuts)
        links = PlayersWords(self._context, card.id)
        words = links.of(passed)
        self.withheld += links.warnings
        slots = enumerate(drawn.slots)
        return drawn.filled(words, [self._slot(s) if drawn.has(n, words) else "" for n, s in slots])

    def _slot(self, slot: Slot) -> str:
        return slot.words or ", ".join(self.of(row) or UNNAMED for row in slot.rows)


def _shown(sifted: Sifted, lines: range) -> str:
    return "\n".join(line or "" for line in sifted.shown[lines.start : lines.stop])


def _bare(text: str) -> str:
    """Without what differs between a cell and the lines that hold it."""
    return "".join(text.replace("\\", "").replace(">", "").split())


def _reason(sifted: Sifted, cell: Cell) -> str:
    """That of the smallest cut that touches the cell."""
    lines = cell.lines
    cuts = (c for c in sifted.cuts if c.lines.start < lines.stop and lines.start < c.lines.stop)
    cut = min(cuts, key=lambda cut: len(cut.lines), default=None)
    return cut.reason if cut else "not plain prose"
