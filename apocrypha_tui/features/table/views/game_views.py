"""The interface through which a game says what there is to see at its table."""

from collections.abc import Iterable

from apocrypha_tui.features.rolls.views.roll_views import RollViews
from apocrypha_tui.features.table.rules.descriptions import C, F, R, T
from apocrypha_tui.features.table.views.view_state import ViewState
from apocrypha_tui.features.tracks.rules.all_tracks import Tracks
from apocrypha_tui.ui.phrases import Phrase


class GameViews(RollViews[T, R, C, F]):
    """It serves any game as it is. A subclass adds what is one game's own."""

    digest_legend = ""
    """Explains the marks in the roster's one-line sheets."""

    def nudge(self, state: ViewState[T, R, C, F]) -> tuple[Phrase, Phrase] | None:
        """A line under the meters and a caption over them, while the GM should spend something."""
        return None

    def pages(self, rules: R, tracks: Tracks) -> Iterable[tuple[str, str]]:
        """The titles and Markdown of those pages of the reference that are made from the rules.

        `tracks` are those that players may see.
        """
        return ()

    def call(self, state: ViewState[T, R, C, F]) -> str:
        """What the table waits on, for all to read, besides the GM's call for rolls."""
        return ""
