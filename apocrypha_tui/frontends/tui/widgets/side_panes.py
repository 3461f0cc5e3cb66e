"""What a large screen shows in the room that is left under the adversaries."""

from collections.abc import Sequence

from apocrypha_tui.frontends.tui.action_names import ScreenAction
from apocrypha_tui.frontends.tui.keymap import Keymap
from apocrypha_tui.frontends.tui.rows import Row, clickable, fit, text, wrap
from apocrypha_tui.frontends.tui.widgets.pane import Pane, titled
from apocrypha_tui.ui.action_names import Common
from apocrypha_tui.ui.views import Header

# Panes point at these themselves, or the arrow keys make them plain.
_OBVIOUS = {
    Common.NEXT_ROW,
    Common.PREVIOUS_ROW,
    Common.NEXT_CHARACTER,
    Common.PREVIOUS_CHARACTER,
    Common.MORE,
    Common.LESS,
    Common.FOLLOW_CUE,
    ScreenAction.SCROLL_BACK,
    ScreenAction.SCROLL_ON,
    ScreenAction.NEXT_PANE,
}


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
