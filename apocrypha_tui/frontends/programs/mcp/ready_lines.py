"""Finding the lines of one command that would work now, by trying what completion expects."""

from collections import deque
from collections.abc import Iterable, Iterator
from itertools import islice
from typing import NamedTuple

from apocrypha_tui.core.grammar.words import TypedLine, Word, quote, quoted
from apocrypha_tui.core.refusal import Refusal
from apocrypha_tui.core.rulebook import Rule
from apocrypha_tui.features.table.rules.bus import Bus
from apocrypha_tui.features.table.rules.context import RuleContext

_TRIES = 250
_TRIES_TO_GO_ON = 6
_SOME_TEXT = "TEXT"


class ReadyLine(NamedTuple):
    line: TypedLine
    result: RuleContext
    """Of its rehearsal."""

    @property
    def typed(self) -> str:
        words = " ".join(quote(w.text) if w.quoted else w.text for w in self.line.words)
        return f"{words} -- {self.line.text}" if self.line.text else words


_Tries = Iterator[ReadyLine | None]
"""One item for each rehearsal: None if it was of no use."""


def ready_lines(bus: Bus, rule: Rule, about: str = "") -> Iterator[ReadyLine]:
    """Each character's first line comes before anyone's second. `about` is a name in each."""
    words, name = tuple(map(Word, rule.verb)), quoted(about)
    if name in bus.expected_after(TypedLine(words)):
        words += (name,)
    for found in islice(_tries(bus, rule, words), _TRIES):
        if found and (not about or name in found.line.words):
            yield found


def _tries(bus: Bus, rule: Rule, words: tuple[Word, ...]) -> _Tries:
    def going_on(choices: Iterable[Word]) -> _Tries:
        return _in_turn(_tries(bus, rule, (*words, word)) for word in choices)

    found, expected = _rehearsed(bus, rule, words), bus.expected_after(TypedLine(words))
    if found is None or _omits_who(rule, found):
        yield None
        yield from going_on(expected)
    else:
        # A last word, such as "raise", may make the line do more.
        longer = going_on(word for word in expected if not word.quoted)
        yield next(filter(None, islice(longer, _TRIES_TO_GO_ON)), found)


def _rehearsed(bus: Bus, rule: Rule, words: tuple[Word, ...]) -> ReadyLine | None:
    told = " -- " in rule.usage or " -- " in rule.example.splitlines()[-1]
    line = TypedLine(words, _SOME_TEXT if told else "")
    try:
        return ReadyLine(line, bus.rehearse(bus.parse(line)))
    except Refusal:
        return None


def _omits_who(rule: Rule, found: ReadyLine) -> bool:
    """Such a line is about the last roll, which a player may change before it is sent."""
    names = [quoted(found.result.sheet(who).name) for who in found.result.who]
    return "WHO" in rule.usage and len(names) == 1 and names[0] not in found.line.words


def _in_turn(branches: Iterable[_Tries]) -> _Tries:
    """One try from each, round and round, so that an endless branch hides no other."""
    waiting = deque(branches)
    while waiting:
        branch = waiting.popleft()
        for tried in islice(branch, 1):
            yield tried
            waiting.append(branch)
