"""What the table waits for, in words that name the command to send."""

from collections.abc import Iterator
from contextlib import suppress
from itertools import islice, takewhile

from apocrypha_tui.core.decider import always_one
from apocrypha_tui.core.entry import Entry
from apocrypha_tui.core.grammar.words import quote, split_line
from apocrypha_tui.core.refusal import Refusal
from apocrypha_tui.core.text import one_line, shorten, some
from apocrypha_tui.features.advancement.views import due_to_level_up
from apocrypha_tui.features.requests.rules.pausing import HOW_A_PAUSE_ENDS
from apocrypha_tui.features.requests.rules.requests import how_to_withdraw, typed_as
from apocrypha_tui.features.rolls.rules.commands import CallForRolls
from apocrypha_tui.features.rolls.state import still_to_roll
from apocrypha_tui.features.rolls.views.call_status import call_terms, progress
from apocrypha_tui.features.story.rules.plan_contents import aloud_of
from apocrypha_tui.features.story.rules.scenes import EndSession, StartScene
from apocrypha_tui.features.table.state import Table
from apocrypha_tui.features.table.views.view_state import ViewState
from apocrypha_tui.features.table.views.waiting import just_defeated, owed_choices
from apocrypha_tui.frontends.programs.channel.messages import Position
from apocrypha_tui.frontends.programs.mcp.replies import REPLY_LIMIT, bounded, short_lines
from apocrypha_tui.frontends.programs.mcp.table import AssistantTable

TASK_LIMIT = 700
"""Characters, for one thing that waits."""
_REQUESTS_SHOWN = 5
_ALOUD_LIMIT = 1_500
_ENTRIES_FOR_SPEAKERS = 50
_A_PERSON_ENDS_IT = f'Use the tool "wait" until a person ends it. {HOW_A_PAUSE_ENDS}'


def with_reminders(table: AssistantTable, reply: str, since: Position | None = None) -> str:
    """A reply, then what waits for the GM, and what others have done since the last one."""
    notices, table.link.notices = table.link.notices, []
    lines, room = (
        [*short_lines(notices), *short_lines(waiting(table), TASK_LIMIT)],
        REPLY_LIMIT - len(reply),
    )
    tasks = bounded(lines, '"options" has more.', room // 2)
    news = table.news(since or table.told, room - len(tasks) - 4)
    rest = "\n".join([*filter(None, [tasks]), *news])
    return f"{reply}\n\n{rest}" if rest else reply


def words_to_read_aloud(table: AssistantTable, n: int) -> str:
    """If that entry began a planned scene. It stands in for the page that the app opens."""
    entry = next((each for each in table.bus.journal.entries[n - 1 : n]), None)
    command = table.bus.command_of(entry) if entry and entry.is_a(StartScene) else None
    if not (isinstance(command, StartScene) and command.plan):
        return ""
    with suppress(Refusal):
        words = aloud_of(table.bus.context(always_one), command.plan).markdown
        if len(words) > _ALOUD_LIMIT:
            return '\nThe players have not had its words to read aloud: "read_card" has them.'
        if words:
            return f"\nThe players have not had its words to read aloud. Send: say -- {words}"
    return ""


def call_replaced(table: AssistantTable, before: Table, n: int) -> str:
    """A warning, if that entry's call took the place of one that others had still to roll on."""
    now = table.bus.table
    entry = next(iter(table.bus.journal.entries[n - 1 : n]), None)
    if not (entry and entry.is_a(CallForRolls) and now.call and before.call and before.call.who):
        return ""
    dropped = [who.name for who in still_to_roll(before) if not now.call.awaits(who.id)]
    if not dropped:
        return ""
    return (
        f"\nOnly one call is open at a time, so this withdrew the call on {some(dropped)}. "
        "If you still want that roll, call for it again once this call is answered."
    )


def waiting(table: AssistantTable) -> Iterator[str]:
    return (f"Waiting: {words}" for words in _tasks(table, table.state))


def _tasks(table: AssistantTable, state: ViewState) -> Iterator[str]:
    now, views = state.table, table.plugin.views
    if now.paused:
        ends = 'Send "resume" only when all are ready' if table.trust else _A_PERSON_ENDS_IT
        yield f"someone asks for a pause. Stop the story. {ends}."
    yield from _requests(table)
    unread = table.whispers.unread()
    if names := [who.name for who in state.characters if who.id in unread]:
        yield f'whispers from {some(names)}: the tool "whisper" reads them.'
    if said := _unanswered(table):
        who = some([*dict.fromkeys(entry.by for entry in said)])
        yield (
            f"an answer to what {who} said (entry {some([str(entry.n) for entry in said])}). "
            'Seats read only what you send with "say".'
        )
    if growing := due_to_level_up(state):
        yield f'a level-up for {some([who.name for who in growing])}: see "options".'
    if not (now.characters or any(request.newcomer for request in now.requests)):
        if table.is_hosted:
            yield 'characters, which newcomers make at their seats for you to approve: use "wait".'
        else:
            yield 'the party is empty: "help" with "pc add" says how to make a character.'
    if now.story.ended:
        yield 'this session has ended: "session start" begins the next.'
    for _, hint in owed_choices(state, views):
        yield f'{hint.label}. "options" lists the choices.'
    if foe := just_defeated(state):
        yield f"say how {foe.name} is defeated: foe defeat {quote(foe.name)} dead (or fled, ...)"
    if now.call and (called := still_to_roll(now)):
        seated = table.program().seated
        how = 'Use the tool "wait"'
        if unseated := [who.name for who in called if who.id not in seated]:
            how = f"Without a seat, so send their roll: {some(unseated)}"
        yield f"{progress(state, call_terms(state, now.call))}. {how}."


def _unanswered(table: AssistantTable) -> list[Entry]:
    """What players have said since the GM last said anything, or called for a roll."""
    latest = islice(table.bus.journal.latest_first(), _ENTRIES_FOR_SPEAKERS)
    since = takewhile(lambda e: e.by or not (e.speaker or e.is_a(CallForRolls, EndSession)), latest)
    return [entry for entry in since if entry.speaker][::-1]


def _if_approved(table: AssistantTable, which: str) -> str:
    """What a newcomer's character is like, since "show" has no sheet for them yet."""
    with suppress(Refusal):
        trial = table.bus.rehearse(table.bus.parse(split_line(f"approve {which}")))
        return f" ({shorten(' · '.join(trial.lines[1:-1]), 250)})"
    return ""


def _requests(table: AssistantTable) -> Iterator[str]:
    now = table.bus.table
    requests = [*now.requests_to_answer(), *now.requests_made()]
    for request in requests[:_REQUESTS_SHOWN]:
        which, text = typed_as(request), shorten(one_line(request.command.text), 250)
        asks = shorten(request.asks, 200) + (f' ("{text}")' if text else "")
        if request.for_player:
            yield (
                f"you have asked {request.name}'s player to {asks}. It has not happened: use the "
                f'tool "wait" for their answer. {how_to_withdraw(request)}'
            )
        else:
            sheet = _if_approved(table, which) if request.newcomer else ""
            yield (
                f"{request.name} asks you to {asks}{sheet}. "
                f"Send: approve {which}, or: deny {which} -- WHY"
            )
    if rest := requests[_REQUESTS_SHOWN:]:
        yield f"{len(rest)} more requests come after those."
