"""The GM's call for rolls, in words: who is still to roll, and how the others did."""

from apocrypha_tui.core.model import CharacterId
from apocrypha_tui.core.rolls import Outcome
from apocrypha_tui.core.table import Character
from apocrypha_tui.core.text import listing, one_line
from apocrypha_tui.features.advancement.views import level_up_cue, waits_for_level_up
from apocrypha_tui.features.moves.views.choices import choice_cue
from apocrypha_tui.features.rolls.state import Call, still_to_roll
from apocrypha_tui.features.table.views.game_views import GameViews
from apocrypha_tui.features.table.views.view_state import ViewState
from apocrypha_tui.ui.views import Cue

_MOST_NAMES = 5


def call_terms(state: ViewState, call: Call) -> str:
    """What a call asks for, but for its stakes: "against 14, at the Wolf"."""
    target = "" if call.target is None else state.foes_in_play.get(call.target, "")
    return state.game.rolls.call_terms(state.rules, state.table, call, target)


def call_results(state: ViewState) -> dict[CharacterId, Outcome]:
    """How each did who has answered the call."""
    call, rolls = state.table.call, state.game.rolls
    results = call.results if call else ()
    return {r.who: rolls.outcome(r.outcome) for r in results}


def _names(characters: list[Character]) -> str:
    names = [who.name for who in characters]
    if len(names) > _MOST_NAMES:
        names[_MOST_NAMES - 1 :] = [f"{len(names) - _MOST_NAMES + 1} more"]
    return listing(names)


def tally(state: ViewState) -> str:
    """Such as "3 succeeded, 1 failed". Empty until someone has rolled."""
    results = call_results(state).values()
    succeeded = sum(outcome.success for outcome in results)
    counts = ((succeeded, "succeeded"), (len(results) - succeeded, "failed"))
    return ", ".join(f"{count} {how}" for count, how in counts if count)


def progress(state: ViewState, terms: str = "") -> str:
    """Who is still to roll, or else the tally. Empty without a call."""
    counted = tally(state)
    if waiting := still_to_roll(state.table):
        words = f"{f'Still to roll {terms}'.strip()}: {_names(waiting)}"
        return f"{words} · {counted}" if counted else words
    if not counted:
        return ""
    results = call_results(state)
    failed = [c for c in state.characters if c.id in results and not results[c.id].success]
    named = f" ({_names(failed)})" if 0 < len(failed) < len(results) else ""
    return f"The call is answered: {counted}{named}"


def announcement(state: ViewState) -> str:
    """What the call asks for, for the whole room to read."""
    call = state.table.call
    if call is None or not progress(state) or waits_for_level_up(state):
        return ""
    asked = f"The GM calls for {'rolls' if call.who[1:] else 'a roll'}"
    words = f"{asked} {call_terms(state, call)}".strip()
    return f"{words} — {one_line(call.stakes)}" if call.stakes else words


def summons(state: ViewState) -> str:
    """What a player is told while the call names their character, who has yet to roll."""
    call = state.call
    if call is None or not call.who:
        return ""
    return f"You are called to roll {call_terms(state, call)}".strip() + "."


def seat_cue(state: ViewState, views: GameViews, who: Character) -> Cue:
    """The game's advice, unless the call has more to tell this player."""
    if level_up := level_up_cue(state, who):
        return level_up
    if choice := choice_cue(state, who):
        return choice
    advice, words = views.advice(state, who), progress(state)
    if not words:
        return advice
    if called := summons(state):
        return advice._replace(words=called)
    if state.call:
        return advice
    if outcome := call_results(state).get(who.id):
        return Cue(f"You have had your roll: {outcome.label.lower()}. {words}")
    return Cue(words)
