"""The table and its sheets, as text."""

from collections.abc import Iterator

from apocrypha_tui.core.grammar.names import find
from apocrypha_tui.core.model import replace
from apocrypha_tui.core.table import Character
from apocrypha_tui.core.text import one_line, some
from apocrypha_tui.features.adversaries.rules.describing import foe_lines
from apocrypha_tui.features.adversaries.state import Foe
from apocrypha_tui.features.party.views import section_blocks, sheet_of
from apocrypha_tui.features.rolls.state import still_to_roll
from apocrypha_tui.features.rolls.views.call_status import progress
from apocrypha_tui.features.table.rules.json_and_text import state_lines
from apocrypha_tui.frontends.programs.mcp.replies import block_lines, bounded, short_lines
from apocrypha_tui.frontends.programs.mcp.table import AssistantTable
from apocrypha_tui.frontends.programs.mcp.waiting import with_reminders

_ROOM = 3_500
"""The rest of a reply is for what waits, and for what others have done."""
_SHEET_LINE = 1_500
_AWAY = {
    "benched": "Benched",
    "dead": "Dead",
    "waiting": 'Out of sight, until "foe enter"',
    "defeated": "Defeated",
}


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
    in_play = tuple(foe for foe in whole.foes if foe.status == "in_play")
    present = replace(whole, characters=tuple(state.party), foes=in_play)
    yield from state_lines(table.game, present, state.rules)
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


def sheet(table: AssistantTable, name: str) -> str:
    state, game, found = table.state, table.game, sheet_called(table, name)
    if isinstance(found, Character):
        lines = game.character_lines(found, state.table, state.rules)[:1]
        lines += block_lines(section_blocks(sheet_of(state, found)))
        prose = {"Concept": found.concept, "Secret": state.table.gm_notes_on(found.id)}
    else:
        lines = foe_lines(found, state.rules)
        prose = {"Description": found.description}
    prose = {"Status": found.status.replace("_", " "), **prose, "Notes": found.notes}
    lines += (f"{label}: {one_line(text)}" for label, text in prose.items() if text)
    return bounded(short_lines(lines, _SHEET_LINE), "The rest of this sheet is left out.")
