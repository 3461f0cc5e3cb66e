"""The interface through which a game says what there is to see at its table."""

from apocrypha_tui.features.rolls.views.roll_views import RollViews
from apocrypha_tui.features.table.rules.descriptions import C, F, R, T
from apocrypha_tui.features.table.views.view_state import ViewState
from apocrypha_tui.ui.phrases import Phrase


class GameViews(RollViews[T, R, C, F]):
    """It serves any game as it is. A subclass adds what is one game's own."""

    digest_legend = ""
    """Explains the marks in the roster's one-line sheets."""

    def nudge(self, state: ViewState[T, R, C, F]) -> tuple[Phrase, Phrase] | None:
        """A line under the meters and a caption over them, while the GM should spend something."""
        return None

    def call(self, state: ViewState[T, R, C, F]) -> str:
        """What the table waits on, for all to read, besides the GM's call for rolls."""
        return ""
