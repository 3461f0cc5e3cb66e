"""What the table is waiting for the GM to do, most pressing first."""

from enum import Enum, auto
from itertools import takewhile
from typing import NamedTuple

from apocrypha_tui.application.game_views import GameViews
from apocrypha_tui.application.view_state import ViewState
from apocrypha_tui.engine.table import Foe
from apocrypha_tui.engine.text import listing


class Task(Enum):
    RESUME = auto()
    ANSWER_REQUEST = auto()
    LEVEL_UP = auto()
    MAKE_CHARACTER = auto()
    START_SESSION = auto()
    MAKE_OWED_CHOICE = auto()
    NAME_DEFEAT = auto()


class Waiting(NamedTuple):
    task: Task
    words: str


def waiting_for(state: ViewState, views: GameViews, *, long_break: bool) -> Waiting | None:
    table = state.table
    if table.paused:
        return Waiting(Task.RESUME, "Someone asks for a pause. Resume when everyone is ready")
    if table.requests:
        request = table.requests[0]
        told = f": {request.command.text}" if request.command.text else ""
        return Waiting(Task.ANSWER_REQUEST, f"{request.name} asks to {request.asks}{told}")
    if growing := views.must_level_up(state):
        names = listing(who.name for who in growing)
        return Waiting(Task.LEVEL_UP, f"Play waits for a level-up: {names}")
    if not table.characters:
        return Waiting(Task.MAKE_CHARACTER, "Make your first character")
    if table.story.ended or long_break:
        why = "This session has ended" if table.story.ended else "It has been a while"
        return Waiting(
            Task.START_SESSION, f"{why}: start session {table.session + 1}, with a recap"
        )
    if owed := views.owed(state):
        return Waiting(Task.MAKE_OWED_CHOICE, owed.label)
    if foe := just_defeated(state):
        return Waiting(Task.NAME_DEFEAT, f"Say how {foe.name} is defeated")
    return None


def just_defeated(state: ViewState) -> Foe | None:
    """An adversary that the open roll or the last action defeated, in a manner not yet said."""
    fallen = [foe for foe in state.foes if foe.status == "defeated" and not foe.manner]
    last = next(iter(state.latest_entries()), None)
    if not fallen or last is None:
        return None
    since = state.table.open_since or last.n
    recent = takewhile(lambda entry: entry.n >= since, state.latest_entries())
    defeated = {foe for entry in recent for foe in entry.defeated}
    return next((foe for foe in fallen if foe.id in defeated), None)
