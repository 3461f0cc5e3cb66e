"""The table and its sheets, as text."""

from collections.abc import Callable, Iterable, Iterator
from functools import partial
from typing import NamedTuple

from apocrypha_tui.application.briefing import briefing_text
from apocrypha_tui.core.grammar.names import find
from apocrypha_tui.core.model import replace
from apocrypha_tui.core.table import Character
from apocrypha_tui.core.text import identity, one_line, some
from apocrypha_tui.features.adversaries.rules.describing import foe_lines
from apocrypha_tui.features.adversaries.state import Foe
from apocrypha_tui.features.moves.rules.catalog import moves_of
from apocrypha_tui.features.notebook.rules.players_copies import copies_in_sight
from apocrypha_tui.features.party.state import Ally, Group
from apocrypha_tui.features.party.views import holdings, party_page, section_blocks, sheet_of
from apocrypha_tui.features.rolls.state import still_to_roll
from apocrypha_tui.features.rolls.views.call_status import progress
from apocrypha_tui.features.story.rules.agreements import agreement_cards
from apocrypha_tui.features.table.rules.json_and_text import state_lines
from apocrypha_tui.features.table.views.view_state import ViewState
from apocrypha_tui.features.tracks.rules.owners import PARTY
from apocrypha_tui.frontends.programs.mcp import guide
from apocrypha_tui.frontends.programs.mcp.replies import block_lines, bounded, paged, short_lines
from apocrypha_tui.frontends.programs.mcp.setting import overview
from apocrypha_tui.frontends.programs.mcp.table import AssistantTable
from apocrypha_tui.frontends.programs.mcp.waiting import TASK_LIMIT, waiting, with_reminders

_ROOM = 3_500
"""The rest of a reply is for what waits, and for what others have done."""
_AWAY = {
    "benched": "Benched",
    "dead": "Dead",
    "waiting": 'Out of sight, until "foe enter"',
    "defeated": "Defeated",
}


def briefing(table: AssistantTable, page: int) -> str:
    """The GM's own, with what only someone who remembers nothing needs."""
    now, lines = table.bus.table, briefing_text(table.folder).splitlines()
    if not agreement_cards(table.notebook):
        lines[1:1] = ["", guide.NO_AGREEMENTS]
    known = [
        card.name + (f" (as {copy.name})" if copy.name != card.name else "")
        for copy in reversed(copies_in_sight(now).values())
        if (card := table.notebook.get(copy.id) or copy).kind != "thread"
    ]
    if known:
        lines += ["", f"Cards that the players have, the latest first: {some(known)}"]
    if tasks := [*short_lines(waiting(table), TASK_LIMIT)]:
        lines += ["", *tasks]
    return paged(lines, page)


def show(table: AssistantTable) -> str:
    lines = [*short_lines(_table_lines(table))]
    if sum(map(len, lines)) > _ROOM:
        lines = [line for line in lines if not line.startswith(" ")]
        lines.insert(1, 'The table is crowded: "show" with a name gives the rest of a sheet.')
    return with_reminders(table, bounded(lines, 'More is left out: "show" takes a name.', _ROOM))


def _table_lines(table: AssistantTable) -> Iterator[str]:
    state = table.state
    whole = state.table
    yield f"{table.folder.name} · {table.game.title}"
    if seated := table.program().seated:
        yield f"Players with seats: {some([c.name for c in state.characters if c.id in seated])}"
    elif table.is_hosted:
        yield 'Seats are open, so the players are at phones or terminals: talk to them with "say".'
    in_play = tuple(foe for foe in whole.foes if foe.status == "in_play")
    present = replace(whole, characters=tuple(state.party), foes=in_play)
    yield from state_lines(table.game, present, state.rules)
    yield from overview(table.bus)
    if not still_to_roll(whole) and (tally := progress(state)):
        yield tally
    sheets: tuple[Character | Foe, ...] = (*whole.characters, *whole.foes)
    for status, label in _AWAY.items():
        if names := [sheet.name for sheet in sheets if sheet.status == status]:
            yield f"{label}: {some(names)}"


def sheet_called(table: AssistantTable, name: str) -> Character | Foe:
    now = table.bus.table
    sheets: tuple[Character | Foe, ...] = (*now.characters, *now.foes)
    return find(name, "character or adversary", sheets)


class _Page(NamedTuple):
    name: str
    lines: Callable[[], Iterable[str]]


def sheet(table: AssistantTable, name: str, page: int) -> str:
    state = table.state
    now = state.table
    pages = [_Page(who.name, partial(_character_lines, state, who)) for who in now.characters]
    pages += (_Page(foe.name, partial(_foe_lines, state, foe)) for foe in now.foes)
    pages += (_Page(group.name, partial(_group_lines, state, group)) for group in now.groups)
    pages += (_Page(ally.name, partial(_ally_lines, state, ally)) for ally in now.allies)
    if identity(name) in (PARTY, f"the {PARTY}") and all(identity(p.name) != PARTY for p in pages):
        lines: Iterable[str] = block_lines(party_page(state))
    else:
        what = "character, group or adversary" if now.groups else "character or adversary"
        lines = find(name, what, pages).lines()
    return paged(lines, page)


def _character_lines(state: ViewState, who: Character) -> Iterator[str]:
    yield state.game.headline(who, state.table, state.rules, added_tracks=False)
    yield from block_lines(section_blocks(sheet_of(state, who)))
    secret = state.table.gm_notes_on(who.id)
    yield from _prose(Status=who.status, Concept=who.concept, Secret=secret, Notes=who.notes)
    if moves := [move.name for move in moves_of(state.rules, who)]:
        yield f"Moves: {some(moves)}"
    yield from block_lines(holdings(state, who))


def _foe_lines(state: ViewState, foe: Foe) -> Iterator[str]:
    yield from foe_lines(foe, state.rules)
    status = foe.status.replace("_", " ")
    yield from _prose(Status=status, Description=foe.description, Notes=foe.notes)
    yield from block_lines(holdings(state, foe))


def _group_lines(state: ViewState, group: Group) -> Iterator[str]:
    yield f"{group.name} · a group"
    yield from _prose(Notes=group.notes)
    yield from block_lines(holdings(state, group))


def _ally_lines(state: ViewState, ally: Ally) -> Iterator[str]:
    yield f"{ally.name} · {ally.role or 'an ally'} · {ally.harm}/{ally.boxes} marked"
    yield from block_lines(holdings(state, ally))


def _prose(**texts: str) -> Iterator[str]:
    return (f"{label}: {one_line(text)}" for label, text in texts.items() if text)
