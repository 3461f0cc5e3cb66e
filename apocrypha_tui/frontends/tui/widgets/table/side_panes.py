"""What a large screen shows in the room that is left under the adversaries."""

from collections.abc import Sequence
from dataclasses import dataclass

from apocrypha_tui.core.model import CardId
from apocrypha_tui.features.notebook.views.rows import CardRow
from apocrypha_tui.frontends.tui.drawing.figures import at_most
from apocrypha_tui.frontends.tui.drawing.rows import Row, clickable, fit, text, wrap
from apocrypha_tui.frontends.tui.keymap import Keymap, ScreenAction
from apocrypha_tui.frontends.tui.widgets.pane import Pane, scrolled, titled
from apocrypha_tui.ui.action_names import Common
from apocrypha_tui.ui.views import Header

# Panes point at these themselves, or the arrow keys make them plain.
_OBVIOUS = {
    Common.NEXT_ROW,
    Common.PREVIOUS_ROW,
    Common.MOVES,
    Common.NEXT_CHARACTER,
    Common.PREVIOUS_CHARACTER,
    Common.MORE,
    Common.LESS,
    Common.FOLLOW_CUE,
    ScreenAction.SCROLL_BACK,
    ScreenAction.SCROLL_ON,
    ScreenAction.NEXT_PANE,
}

MOST_ROWS_A_CARD = 3


class StoryQuestions(Pane[Header]):
    """The questions that the act and the scene ask, which the header must cut short."""

    def wanted_height(self, width: int) -> int:
        rows = self._questions(self.view, width) if self.view else []
        return len(rows) + 1 if rows else 0

    def draw(self, view: Header, width: int, height: int) -> Sequence[Row]:
        return titled("Story", self._questions(view, width), width)

    @staticmethod
    def _questions(view: Header, width: int) -> list[Row]:
        scene = f"Scene {view.scene}" if view.scene else "Continued"
        rows: list[Row] = []
        for label, question in (f"Act {view.act}", view.act_question), (scene, view.scene_question):
            if question:
                line = (*text(f" {label}: ", "dim"), *text(question, italic=True))
                rows += wrap(clickable(line, Common.STORY), width - 1, 3)
        return rows


class MoreKeys(Pane[Keymap]):
    """The keys that the footer never shows, in two columns."""

    def draw(self, view: Keymap, width: int, height: int) -> Sequence[Row]:
        hints = [
            fit(self.hint(name, action.label), width // 2)
            for name, action in view.actions.items()
            if action.footer == "never" and view.key(name) and name not in _OBVIOUS
        ]
        rows = [sum(hints[i : i + 2], ()) for i in range(0, len(hints), 2)]
        caption = self.hint(ScreenAction.SHOW_HELP, "all") if len(rows) >= height else ()
        return titled("More keys", rows, width, caption)


@dataclass(frozen=True)
class CardTarget:
    """A card that can be clicked."""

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
