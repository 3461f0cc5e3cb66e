"""Who is due a level-up, and what the table is told of it."""

from collections.abc import Sequence
from typing import cast

from apocrypha_tui.core.table import Character
from apocrypha_tui.core.text import listing
from apocrypha_tui.features.advancement.rules import level_ups_due
from apocrypha_tui.features.advancement.state import Levelled, LevelUpDue
from apocrypha_tui.features.table.rules.game import Game
from apocrypha_tui.features.table.views.view_state import ViewState
from apocrypha_tui.ui.action_names import Common
from apocrypha_tui.ui.views import Cue


def _due(state: ViewState, party: Sequence[Character]) -> list[tuple[Character, LevelUpDue]]:
    return level_ups_due(state.game.tracks(state.rules, state.table), party)


def due_to_level_up(state: ViewState) -> list[Character]:
    return [who for who, _ in _due(state, state.party)]


def is_behind_the_party(state: ViewState, who: Character) -> bool:
    return is_behind(state.game, state.party, who)


def is_behind(game: Game, party: Sequence[Character], who: Character) -> bool:
    """In a game that levels up at the GM's word: whether someone else has had theirs."""
    if game.advancement is None or game.advancement.track:
        return False
    return cast("Levelled", who).level < max(cast("Levelled", other).level for other in party)


def waits_for_level_up(state: ViewState) -> str:
    """What everyone reads while a level-up stops play. Otherwise it is empty."""
    names = [who.name for who, due in _due(state, state.party) if due.stops_play]
    return f"Play waits for a level-up: {listing(names)}" if names else ""


def level_up_reminder(state: ViewState) -> str:
    """For the GM, of the level-ups that are due while play goes on."""
    names = [who.name for who in due_to_level_up(state)]
    return f"A level-up is still to be chosen: {listing(names)}" if names else ""


def level_up_cue(state: ViewState, who: Character) -> Cue | None:
    """For a player: their own level-up, or else one that play waits for."""
    if _due(state, [who]):
        keys = "g chooses what you gain."
        return Cue("You have levelled up!", keys_advice=keys, action=Common.LEVEL_UP)
    return Cue(waiting) if (waiting := waits_for_level_up(state)) else None
