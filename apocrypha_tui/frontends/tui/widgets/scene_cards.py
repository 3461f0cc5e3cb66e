"""The cards that are pinned to the scene, beside the table."""

from collections.abc import Sequence
from dataclasses import dataclass

from apocrypha_tui.core.ids import CardId
from apocrypha_tui.features.notebook.views.rows import CardRow
from apocrypha_tui.frontends.tui.action_names import ScreenAction
from apocrypha_tui.frontends.tui.drawing import at_most
from apocrypha_tui.frontends.tui.rows import Row, clickable, text, wrap
from apocrypha_tui.frontends.tui.widgets.pane import Pane, scrolled

MOST_ROWS_A_CARD = 3


@dataclass(frozen=True)
class CardTarget:
    id: CardId


def card_name(card: CardRow) -> Row:
    """A thread or a clue has a box, which is ticked once it is settled or found."""
    box = {None: (), False: text("□ ", "mixed"), True: text("✓ ", "good")}[card.done]
    return (*box, *text(card.name, "dim" if card.done else "plain"))


class SceneCards(Pane[tuple[CardRow, ...]]):
    def draw(self, view: tuple[CardRow, ...], width: int, height: int) -> Sequence[Row]:
        each = max(min((height - 1) // max(len(view), 1), MOST_ROWS_A_CARD), 1)
        rows: list[Row] = []
        for card in view:
            shown = text(" ●", "good") if card.revealed else ()
            line = (*text(" "), *card_name(card), *shown, *text(f" {card.summary}", "dim"))
            rows += at_most(wrap(clickable(line, CardTarget(card.id)), width, 3), each, width)
        caption = self.hint(ScreenAction.NOTEBOOK, "opens")
        return scrolled("In this scene", rows, 0, width, height, caption)
