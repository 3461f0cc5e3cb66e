"""Turning a plan's lines of adversaries into the commands that put them on the table."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from apocrypha_tui.core.command import Command, SavedCommand
from apocrypha_tui.core.grammar.names import kind_of, searchable, starts_a_word
from apocrypha_tui.core.grammar.words import TypedLine, Word, quoted, split_line
from apocrypha_tui.core.model import FoeId
from apocrypha_tui.core.refusal import Refusal
from apocrypha_tui.core.text import some
from apocrypha_tui.features.adversaries.rules.bestiary import SummonFoe
from apocrypha_tui.features.adversaries.rules.entering import CopyFoe, EnterFoes
from apocrypha_tui.features.adversaries.state import FOE_LIMIT, Foe
from apocrypha_tui.features.table.rules.context import RuleContext
from apocrypha_tui.markdown.blocks import plain

_COUNT = re.compile(r"(?i)^([0-9]+)\s*[x×]?\s+|\s(?:\(?[x×]\s?|count\s|\()([0-9]+)\)?(?=[\s:,.]|$)")
_WAITING = re.compile(r"(?i)[\s,]+\(?(?:waiting|hidden|later|in reserve)\)?(?=\s*:|[\s,.]*$)")
_COMMAND = re.compile(r"(?i)^foe\s+(?:add|summon|enter)\s+")
_LONGEST_NAME = 8
"""In words, for one that neither quotes nor a colon set apart from its numbers."""


class _Wanted(NamedTuple):
    words: str
    copies: int | None
    waiting: bool


def _wanted(line: str) -> _Wanted:
    words, copies = _COMMAND.sub("", re.split(r"\s(?:--|–|—)\s(?!.*\d)", plain(line))[0]), None
    if count := _COUNT.search(words):
        copies, words = int((count[1] or count[2])[:9]), _COUNT.sub("", words, 1)
        if not 1 <= copies <= FOE_LIMIT:
            raise Refusal(f"The count is from 1 to {FOE_LIMIT}.")
    words, waits = _WAITING.subn("", words, 1)
    return _Wanted(words.strip(" ,."), copies, bool(waits))


def _spellings(name: str) -> list[str]:
    """As it is written, and then as the singular that it may be the plural of."""
    name = searchable(name.strip('"“”„'))
    endings = (("s", ""), ("es", ""), ("ies", "y"), ("ves", "f"), ("men", "man"))
    return [name, *(name.removesuffix(many) + one for many, one in endings if name.endswith(many))]


class PlannedFoes:
    def __init__(self, context: RuleContext) -> None:
        self._context = context
        self._taken: set[FoeId] = set()
        self.placings: list[SavedCommand] = []
        self.reserves: list[FoeId] = []

    def take(self, line: str) -> None:
        """A name is looked for on the table, then in the bestiary. Numbers make someone new."""
        wanted = _wanted(line)
        name, _, rest = wanted.words.partition(":")
        if re.search("[0-9]", rest):
            self._add(wanted, [(name.strip(' "“”„'), rest)])
        elif not (self.take_encounter(name, waiting=wanted.waiting) or self._known(name, wanted)):
            words = split_line(wanted.words).words
            if not (words[2:] and re.search("[0-9]", wanted.words)):
                raise Refusal("It is neither on the table nor in the bestiary.")
            self._add(wanted, _ways_to_split(wanted.words, words))

    def take_encounter(self, name: str, *, waiting: bool = False) -> bool:
        table = self._context.table
        for encounter in table.ready_encounters:
            if searchable(encounter.name) == searchable(name):
                self._prepared(self._free(table.waiting_in(encounter)), waiting=waiting)
                return True
        return False

    def _free(self, foes: Sequence[Foe]) -> list[Foe]:
        return [foe for foe in foes if foe.id not in self._taken and not foe.beaten]

    def _place(self, command: Command) -> None:
        self.placings.append(self._context.engine.saved(command))

    def _prepared(self, foes: Sequence[Foe], *, waiting: bool) -> None:
        ids = tuple(foe.id for foe in foes)
        self._taken.update(ids)
        if waiting:
            self.reserves += ids
        elif ids:
            self._place(EnterFoes(foes=ids))

    def _known(self, name: str, wanted: _Wanted) -> bool:
        entries = self._context.services.bestiary.entries()
        spellings = _spellings(name)
        for spelling in spellings:
            entry = next((each for each in entries if searchable(each.name) == spelling), None)
            alike = [f for f in self._context.foes if spelling in _names_of(f)]
            if entry or alike:
                self._bring(alike, entry, wanted, plural=spelling != spellings[0])
                return True
        partly = [each for each in entries if any(starts_a_word(s, each.name) for s in spellings)]
        if partly[1:]:
            raise Refusal(f"It could be {some([each.name for each in partly], 'or')}.")
        if partly:
            self._bring([], partly[0], wanted, plural=False)
        return bool(partly)

    def _bring(self, alike: list[Foe], entry: Foe | None, wanted: _Wanted, *, plural: bool) -> None:
        """Those prepared come first. Another encounter's are taken only as a last resort."""
        grouped = {foe for each in self._context.table.encounters for foe in each.foes}
        waiting = self._free([foe for foe in alike if foe.status == "waiting"])
        ready = [foe for foe in waiting if foe.id not in grouped] or ([] if entry else waiting)
        copies = wanted.copies or max(len(ready) if plural else 1, 1)
        met = self._free([foe for foe in alike if foe.status != "waiting"])
        if not (ready or entry or wanted.copies or plural or wanted.waiting) and len(met) == 1:
            # Someone whom the party has met is here again, not a double of them.
            self._prepared([foe for foe in met if foe.status == "defeated"], waiting=False)
            return
        self._prepared(ready[:copies], waiting=wanted.waiting)
        if (more := copies - len(ready)) > 0:
            if entry:
                self._place(SummonFoe(entry=entry.name, count=more, waiting=wanted.waiting))
            else:
                self._place(CopyFoe(foe=(ready or alike)[0].id, count=more, waiting=wanted.waiting))

    def _add(self, wanted: _Wanted, readings: Sequence[tuple[str, str]]) -> None:
        """Each reading is a name and what `foe add` takes after it."""
        refusals = []
        for name, rest in readings:
            words = [w if w.quoted else Word(w.text.strip(",;")) for w in split_line(rest).words]
            placing = f"count {wanted.copies or 1}{' waiting' if wanted.waiting else ''}"
            line = (Word("foe"), Word("add"), quoted(name), *(w for w in words if w.text))
            try:
                read = self._context.engine.read(TypedLine((*line, *split_line(placing).words)))
            except Refusal as refusal:
                refusals.append(refusal)
            else:
                self.placings.append(read)
                return
        if refusals[1:]:
            raise Refusal(
                'Write a new adversary as "NAME: " and what "foe add" takes after a name.'
            )
        raise refusals[0]


def _names_of(foe: Foe) -> tuple[str, str]:
    return searchable(foe.name), searchable(kind_of(foe.name))


def _ways_to_split(line: str, words: Sequence[Word]) -> list[tuple[str, str]]:
    if words[0].quoted:
        return [(words[0].text, re.split('["“”„]', line, maxsplit=2)[2])]
    parts = line.split()
    sizes = range(1, min(len(parts), _LONGEST_NAME + 1))
    return [(" ".join(parts[:size]).rstrip(" ,-–—"), " ".join(parts[size:])) for size in sizes]
