"""The interface through which a game says what there is to see at its table."""

from typing import Generic

from apocrypha_tui.features.rolls.views.roll_views import RollViews
from apocrypha_tui.features.table.rules.descriptions import C, F, R, T
from apocrypha_tui.features.table.views.view_state import ViewState
from apocrypha_tui.ui.phrases import Phrase


class GameViews(Generic[T, R, C, F]):
    """Each method gives part of a view, for the GM or a player as `state` says."""

    digest_legend = ""
    rolls: RollViews[T, R, C, F] = RollViews()

    # Characters

    def nudge(self, state: ViewState[T, R, C, F]) -> tuple[Phrase, Phrase] | None:
        """A line under the meters and a caption over them, while the GM should spend something."""
        return None

    # For the players

    def call(self, state: ViewState[T, R, C, F]) -> str:
        """What the table waits on, for all to read, besides the GM's call for rolls."""
        return ""
