"""What the table is waiting for the GM to do, most pressing first."""

from enum import Enum, auto
from itertools import takewhile
from typing import NamedTuple

from apocrypha_tui.core.table import Character, Request
from apocrypha_tui.core.text import listing, one_line
from apocrypha_tui.features.advancement.views import level_up_reminder, waits_for_level_up
from apocrypha_tui.features.adversaries.state import Foe
from apocrypha_tui.features.moves.views.choices import owed_for_move
from apocrypha_tui.features.rolls.state import still_to_roll
from apocrypha_tui.features.rolls.views.call_status import call_terms, progress
from apocrypha_tui.features.table.state import Table
from apocrypha_tui.features.table.views.game_views import GameViews
from apocrypha_tui.features.table.views.view_state import ViewState
from apocrypha_tui.ui.phrases import Hint


class Task(Enum):
    RESUME = auto()
    CHOOSE_SIDE = auto()
    RESTORE_FILES = auto()
    ANSWER_REQUEST = auto()
    READ_WHISPER = auto()
    LEVEL_UP = auto()
    MAKE_CHARACTER = auto()
    START_SESSION = auto()
    MAKE_OWED_CHOICE = auto()
    NAME_DEFEAT = auto()
    ANSWER_CALL = auto()
    WITHDRAW_CALL = auto()
    SETTLE_SCENE = auto()


class Waiting(NamedTuple):
    task: Task
    words: str


def first_request(table: Table) -> Request:
    """Of those that wait for the GM, one about play comes first."""
    return min(table.requests_to_answer(), key=lambda request: request.sheet)


def request_words(request: Request, waiting: int) -> str:
    """For a cue to whoever answers it, for whom that many are `waiting`."""
    asker = "The GM" if request.for_player else request.name
    place = f"1 of {waiting}: " if waiting > 1 else ""
    told = f": {one_line(request.command.text)}" if request.command.text else ""
    return f"{place}{asker} asks you to {request.asks}{told}"


def interrupts(table: Table) -> bool:
    """Whether there is a pause, or a request about play. One about a sheet can wait."""
    return table.paused or any(not request.sheet for request in table.requests)


def waiting_for(
    state: ViewState, views: GameViews, *, long_break: bool, leftovers: bool
) -> Waiting | None:
    table = state.table
    if table.paused:
        return Waiting(Task.RESUME, "Someone asks for a pause. Resume when everyone is ready")
    growing = waits_for_level_up(state)
    busy = growing or (table.call and table.call.who and still_to_roll(table))
    requests = table.requests_to_answer()
    if interrupts(table) or (requests and not busy):
        return Waiting(Task.ANSWER_REQUEST, request_words(first_request(table), len(requests)))
    if growing:
        return Waiting(Task.LEVEL_UP, growing)
    if not table.characters:
        return Waiting(Task.MAKE_CHARACTER, "Make your first character")
    if table.story.ended or long_break:
        why = "This session has ended" if table.story.ended else "It has been a while"
        return Waiting(
            Task.START_SESSION, f"{why}: start session {table.session + 1}, with a recap"
        )
    if leftovers:
        return Waiting(Task.SETTLE_SCENE, "The scene is over: say what became of the rest")
    if waiting := _after_rolls(state, views):
        return waiting
    return Waiting(Task.LEVEL_UP, words) if (words := level_up_reminder(state)) else None


def _after_rolls(state: ViewState, views: GameViews) -> Waiting | None:
    """An owed choice keeps until its character's next roll, so it comes first only while new."""
    owed, call, roll = owed_choices(state, views), state.table.call, state.table.open_roll
    choice = defeat = rolls = None
    if owed:
        later = dict.fromkeys(who.name for who, _ in owed if who is not owed[0][0])
        others = f" · then {listing(later)}" if later else ""
        choice = Waiting(Task.MAKE_OWED_CHOICE, owed[0][1].label + others)
    if foe := just_defeated(state):
        defeat = Waiting(Task.NAME_DEFEAT, f"Say how {foe.name} is defeated")
    if call and still_to_roll(state.table):
        rolls = Waiting(Task.ANSWER_CALL, progress(state, call_terms(state, call)))
        if call.target is not None and not state.foes_in_play:
            rolls = Waiting(Task.WITHDRAW_CALL, "Nobody is left to attack: withdraw the call")
        elif call.who:
            return defeat or rolls
    if roll and any(who.id == roll.who for who, _ in owed):
        return choice
    return defeat or choice or rolls


def owed_choices(state: ViewState, views: GameViews) -> list[tuple[Character, Hint]]:
    """The selected character's first."""
    selected = state.who.id if state.who else None
    rollers = (who for who in state.party if state.table.roll_of(who.id))
    asked = ((who, views.owed(state.selecting(who.id))) for who in rollers)
    moves = ((who, owed_for_move(state, who)) for who in state.party if state.table.amendable)
    owed = [(who, hint) for who, hint in (*moves, *asked) if hint]
    return sorted(owed, key=lambda found: found[0].id != selected)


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
