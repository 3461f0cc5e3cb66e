"""What a person's selection means in Apocrypha: the keyword, the difficulty and the aim."""

from apocrypha_tui.application.actor import Actor
from apocrypha_tui.application.view_state import ViewState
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


def difficulty(state: State) -> int:
    """The one that the GM has set up, or for a player the one that was declared."""
    usual, call = state.rules.difficulty.usual, state.table.call
    if not state.is_gm:
        return (call.difficulty if call else None) or usual
    return state.selection.difficulty or (state.target.difficulty if state.target else usual)


def aimed_at(state: State) -> FoeKeyword | None:
    """The target's keyword that the next roll is aimed at, if it still has it."""
    keywords = state.target.keywords if state.target else ()
    return next((k for k in keywords if k.id == state.selection.aim), None)
