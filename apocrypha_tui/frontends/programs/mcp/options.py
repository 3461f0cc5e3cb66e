"""What can be done now. Every line that is offered has been rehearsed on the bus."""

from collections.abc import Iterator
from itertools import chain, islice

from apocrypha_tui.core.refusal import Refusal
from apocrypha_tui.core.rulebook import Rule
from apocrypha_tui.core.table import Character
from apocrypha_tui.core.text import shorten
from apocrypha_tui.features.requests.rules.assistant_rights import (
    Program,
    has_faces,
    may_send,
    seated_player,
    waits_for_pause,
)
from apocrypha_tui.features.requests.rules.requests import Approve, typed_as
from apocrypha_tui.features.table.rules.bus import Bus
from apocrypha_tui.frontends.programs.mcp.looking import sheet_called
from apocrypha_tui.frontends.programs.mcp.ready_lines import ReadyLine, ready_lines
from apocrypha_tui.frontends.programs.mcp.replies import bounded
from apocrypha_tui.frontends.programs.mcp.setting import moves_for, options_for_all
from apocrypha_tui.frontends.programs.mcp.table import AssistantTable
from apocrypha_tui.frontends.programs.mcp.waiting import waiting

_LINES_A_RULE = 8
_LINES_A_RULE_FOR_ONE = 20
_REQUESTS_PREVIEWED = 3


def options(table: AssistantTable, name: str) -> str:
    if not name.strip():
        return bounded(_all_options(table), 'More is left out: "options" takes a name.')
    found, bus, program = sheet_called(table, name), table.bus, table.program()
    about, lines = found.name, _timely_options(bus, program, found.name)
    if isinstance(found, Character):
        lines = chain(lines, moves_for(bus, program, found))
    listed = bounded(lines, '"help" with a command\'s name says how to send it.')
    return listed or f'The rules offer {about} nothing just now. "options" with no name lists all.'


def _all_options(table: AssistantTable) -> Iterator[str]:
    bus, program = table.bus, table.program()
    yield from (shorten(line, 700) for line in waiting(table))
    yield from _what_approving_does(bus)
    usual = (r.verb[0] for r in _allowed(bus, program) if not r.timely)
    yield 'At any time ("help" with a name says how):'
    yield "  " + ", ".join(dict.fromkeys(usual))
    yield from _timely_options(bus, program)
    yield from options_for_all(bus)


def _allowed(bus: Bus, program: Program) -> Iterator[Rule]:
    rules = bus.game.rulebook.rules.values()
    allowed = (rule for rule in rules if may_send(program, rule.assistant))
    return (rule for rule in allowed if not waits_for_pause(program, rule, bus.table))


def _timely_options(bus: Bus, program: Program, about: str = "") -> Iterator[str]:
    most = _LINES_A_RULE_FOR_ONE if about else _LINES_A_RULE
    for rule in _allowed(bus, program):
        if rule.timely:
            found = [*islice(_open_lines(bus, program, rule, about), most + 1)]
            if found:
                yield f"Now: {bus.rules.worded(rule.summary)}"
                yield from sorted(f"  {_offer(bus, program, rule, each)}" for each in found[:most])
            if found[most:]:
                yield f"  and more, as {rule.usage}"


def _open_lines(bus: Bus, program: Program, rule: Rule, about: str) -> Iterator[ReadyLine]:
    """Leaves out what neither the assistant nor the player could send."""
    right = rule.assistant
    for ready in ready_lines(bus, rule, about):
        if rule.seats or not seated_player(program, right, ready.result):
            yield ready


def _what_approving_does(bus: Bus) -> Iterator[str]:
    for request in bus.table.requests_to_answer()[:_REQUESTS_PREVIEWED]:
        try:
            effect = " · ".join(bus.rehearse(Approve.to(request)).lines)
        except Refusal as refusal:
            effect = f"it would be refused. {refusal.brief}"
        values = request.command.values
        sheet = f" The sheet: {values}" if request.newcomer else ""
        which = f"{request.name}'s request is approved (approve {typed_as(request)})"
        yield shorten(f"If {which}: {effect}{sheet}", 900)


def _offer(bus: Bus, program: Program, rule: Rule, ready: ReadyLine) -> str:
    result, right = ready.result, rule.assistant
    if seated_player(program, right, result):
        if right.if_seated != "refused":
            return f"{ready.typed} (its player would be asked)"
        return f"{ready.typed} (only its player can, from their seat)"
    # A rehearsal's dice all show 1, so what it says of a throw would mislead.
    effect = (
        "" if has_faces(result.command) else " · ".join(result.lines[0 if result.roll else 1 :])
    )
    return f"{ready.typed} ({shorten(effect, 140)})" if effect else ready.typed
