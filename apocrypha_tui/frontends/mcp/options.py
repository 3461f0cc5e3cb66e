"""What can be done now. Every line that is offered has been rehearsed on the bus."""

from collections import deque
from collections.abc import Iterator
from itertools import islice

from apocrypha_tui.engine.assistant_rights import may_send, right_to
from apocrypha_tui.engine.bus import Bus
from apocrypha_tui.engine.commands.seating import Approve
from apocrypha_tui.engine.context import RuleContext
from apocrypha_tui.engine.programs import Program
from apocrypha_tui.engine.refusal import Refusal
from apocrypha_tui.engine.rulebook import Rule
from apocrypha_tui.engine.text import shorten
from apocrypha_tui.engine.words import TypedLine, Word, quote
from apocrypha_tui.frontends.mcp.replies import bounded
from apocrypha_tui.frontends.mcp.table import AssistantTable
from apocrypha_tui.frontends.mcp.waiting import waiting

_TRIES_A_RULE = 150
_LINES_A_RULE = 8
_REQUESTS_PREVIEWED = 3
_SOME_TEXT = "TEXT"


def options(table: AssistantTable) -> str:
    return bounded(_option_lines(table), '"help" with a command\'s name says how to send it.')


def _option_lines(table: AssistantTable) -> Iterator[str]:
    bus, program = table.bus, table.program()
    yield from (shorten(line, 700) for line in waiting(table))
    yield from _what_approving_does(bus)
    book, rights = bus.game.rulebook, bus.game.assistant_rights
    allowed = [rule for rule in book.rules.values() if may_send(program, right_to(rule, rights))]
    yield 'At any time ("help" with a name says how):'
    yield "  " + ", ".join(dict.fromkeys(rule.verb[0] for rule in allowed if _is_usual(bus, rule)))
    for rule in allowed:
        if not _is_usual(bus, rule):
            offers = [*islice(_offers(bus, program, rule), _LINES_A_RULE + 1)]
            if offers:
                yield f"Now: {bus.rules.worded(rule.summary)}"
                yield from (f"  {offer}" for offer in offers[:_LINES_A_RULE])
            if offers[_LINES_A_RULE:]:
                yield f"  and more, as {rule.usage}"


def _is_usual(bus: Bus, rule: Rule) -> bool:
    return rule.kind not in bus.game.timely_kinds


def _what_approving_does(bus: Bus) -> Iterator[str]:
    for request in bus.table.requests[:_REQUESTS_PREVIEWED]:
        try:
            effect = " · ".join(bus.rehearse(Approve.to(request)).lines)
        except Refusal as refusal:
            effect = f"it would be refused. {refusal.brief}"
        values = request.command.values
        sheet = f" The sheet: {values}" if request.newcomer else ""
        yield shorten(f"If {request.name}'s request is approved: {effect}{sheet}", 900)


def _offers(bus: Bus, program: Program, rule: Rule) -> Iterator[str]:
    """Carry the verb on with the words that completion expects, as far as a line that works."""
    text = _SOME_TEXT if " -- " in rule.usage else ""
    named = "WHO" in rule.usage
    begun, offered = deque([tuple(map(Word, rule.verb))]), set()
    for _ in range(_TRIES_A_RULE):
        if not begun:
            return
        words = begun.popleft()
        line = TypedLine(words, text)
        try:
            command = bus.parse(line)
            result = bus.rehearse(command)
        except Refusal:
            begun += ((*words, word) for word in bus.expected_after(TypedLine(words)))
            continue
        if named and len(result.who) == 1 and _omits_who(words, result):
            expected = bus.expected_after(TypedLine(words))
            begun += ((*words, word) for word in expected if word.quoted)
        elif command not in offered:
            offered.add(command)
            yield _offer(line, rule, result, program, bus)


def _omits_who(words: tuple[Word, ...], result: RuleContext) -> bool:
    """Such a line is about the last roll, which a player may change before it is sent."""
    return Word(result.sheet(result.who[0]).name, quoted=True) not in words


def _offer(line: TypedLine, rule: Rule, result: RuleContext, program: Program, bus: Bus) -> str:
    typed = " ".join(quote(word.text) if word.quoted else word.text for word in line.words)
    typed += f" -- {line.text}" if line.text else ""
    spends = right_to(rule, bus.game.assistant_rights).level == "spends"
    if spends and program.standing == "assistant" and any(w in program.seated for w in result.who):
        return f"{typed} (only its player can, from their seat)"
    # A rehearsal's dice all show 1, so what it says of a roll would mislead.
    effect = "" if result.roll else " · ".join(result.lines[1:])
    return shorten(f"{typed} ({effect})" if effect else typed, 200)
