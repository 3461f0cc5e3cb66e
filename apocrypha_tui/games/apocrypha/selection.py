"""What a person's selection means in Apocrypha: the keyword, the difficulty and the aim."""

from apocrypha_tui.core.model import given
from apocrypha_tui.features.rolls.state import Call
from apocrypha_tui.features.table.menus.actor import Actor
from apocrypha_tui.features.table.views.view_state import ViewState
from apocrypha_tui.games.apocrypha.rules.pack import ApocryphaRules
from apocrypha_tui.games.apocrypha.rules.state import (
    Adversary,
    ApocryphaTable,
    FoeKeyword,
    Hero,
    Keyword,
)

State = ViewState[ApocryphaTable, ApocryphaRules, Hero, Adversary]
ApocryphaActor = Actor[ApocryphaTable, ApocryphaRules, Hero, Adversary]


def selected_keyword(state: State, who: Hero) -> Keyword | None:
    """The last row of the grid is a roll with no keyword."""
    keywords = [*who.keywords, None]
    return keywords[state.row(who.id, len(keywords))]


def _binding_call(state: State) -> Call | None:
    """The call that gives the next roll its terms, unless the GM has set others for it."""
    who = state.who
    return None if who and state.selection.own_terms == who.id else state.call


def target(state: State) -> Adversary | None:
    """The next roll's target. Only the GM has its sheet."""
    if call := _binding_call(state):
        return next((f for f in state.foes if f.id == call.target and f.status == "in_play"), None)
    return state.target


def difficulty(state: State) -> int:
    """The one that was called for, or else the one that the GM has set up."""
    usual = state.rules.difficulty.usual
    if call := _binding_call(state):
        return given(call.difficulty, usual)
    return given(state.selection.difficulty, state.target.difficulty if state.target else usual)


def aimed_at(state: State) -> FoeKeyword | None:
    """The target's keyword that the next roll is aimed at, if it still has it."""
    foe = target(state)
    keywords = foe.keywords if foe and foe.id == state.selection.target else ()
    return next((k for k in keywords if k.id == state.selection.aim), None)
