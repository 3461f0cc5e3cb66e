"""The interface through which a game says what there is to see at its table."""

from abc import ABC, abstractmethod
from typing import Generic

from apocrypha_tui.core.rolls import Roll
from apocrypha_tui.features.rolls.state import Call
from apocrypha_tui.features.table.rules.descriptions import C, F, R, T
from apocrypha_tui.features.table.views.view_state import ViewState
from apocrypha_tui.ui.phrases import Hint, Phrase
from apocrypha_tui.ui.views import Cue, Grid, Meter, NextRoll
from apocrypha_tui.ui.views import DieKind as DieKind


class GameViews(ABC, Generic[T, R, C, F]):
    """Each method gives part of a view, for the GM or a player as `state` says."""

    foes_title = "Adversaries"
    digest_legend = ""

    # Characters

    def nudge(self, state: ViewState[T, R, C, F]) -> tuple[Phrase, Phrase] | None:
        """A line under the meters and a caption over them, while the GM should spend something."""
        return None

    @abstractmethod
    def grid(self, state: ViewState[T, R, C, F], who: C) -> Grid:
        """One row for each thing that the selected character can roll with."""

    def row_count(self, state: ViewState[T, R, C, F], who: C) -> int:
        return len(state.game.roll_options(who, state.table))

    # Rolls

    @abstractmethod
    def dice(self, rules: R) -> tuple[DieKind, ...]: ...

    @abstractmethod
    def next_roll(self, state: ViewState[T, R, C, F], who: C) -> NextRoll: ...

    @abstractmethod
    def arithmetic(self, roll: Roll) -> str:
        """The sum, as the outcome's banner gives it."""

    def verdict(self, roll: Roll) -> str:
        """What follows the total on the big screen."""
        return ""

    def amendments(self, state: ViewState[T, R, C, F], roll: Roll) -> Phrase:
        """What can still be done about `state.open_roll`, which others may have acted after."""
        return ()

    def still_open(self, state: ViewState[T, R, C, F]) -> Phrase:
        """What `state.who` can amend while they have no open roll."""
        return ()

    def owed(self, state: ViewState[T, R, C, F]) -> Hint | None:
        """A choice that the open roll of `state.who` has earned. It is asked for each in turn."""
        return None

    def call_terms(self, state: ViewState[T, R, C, F], call: Call) -> str:
        """What a call asks for, but for its stakes: "against 14, at the Wolf"."""
        return ""

    # Adversaries, for the GM

    def foe_meter(self, foe: F) -> Meter | None:
        """How hurt it is."""
        return None

    def foe_figures(self, foe: F) -> str:
        """What follows its meter, such as "vs 14"."""
        return ""

    # For the players

    def advice(self, state: ViewState[T, R, C, F], who: C) -> Cue:
        """What this player can do now."""
        return Cue("", keys_advice="↑↓ chooses what to roll with, and r rolls.")

    def call(self, state: ViewState[T, R, C, F]) -> str:
        """What the table waits on, for all to read, besides the GM's call for rolls."""
        return ""
