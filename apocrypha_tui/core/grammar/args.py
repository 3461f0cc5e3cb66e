"""The words of a typed command, read one by one.

Whenever a reader looks past the last word, what would have fitted there is noted. That list is
the prompt's completion, so the grammar is written once.
"""

import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from itertools import takewhile
from typing import Literal, NoReturn, TypeVar

from apocrypha_tui.core.grammar.names import (
    BadWords,
    N,
    Named,
    find,
    has_other_name,
    other_name,
    searchable,
    starts_a_word,
)
from apocrypha_tui.core.grammar.numerals import plain_number
from apocrypha_tui.core.grammar.words import FOR_EVERYONE, Word
from apocrypha_tui.core.model import LARGEST, Json, Model
from apocrypha_tui.core.refusal import Refusal
from apocrypha_tui.core.text import as_name, listing, shorten

_NUMBER = re.compile(r"[-+]?[0-9]{1,30}")
_GROUPED = re.compile(r"[-+]?[0-9]{1,3}(,[0-9]{3}){1,9}")
"""Such as 1,000. It is understood where a number can be that large, as money can."""
_LONGEST_NAME = 20
"""In words, for one that is looked up."""
Join = Literal["never", "whole", "parts"]
"""When unquoted words are read as one: if they are a whole name, or stand together in one."""


_Word = TypeVar("_Word", bound=str)
_Value = TypeVar("_Value")


class Adjustment(Model):
    """A correction: `N` sets a value, and `+N` or `-N` moves it."""

    amount: int
    relative: bool = False

    def __str__(self) -> str:
        return f"{self.amount:+d}" if self.relative else str(self.amount)

    def applied(self, what: str, current: int, high: int, low: int = 0) -> int:
        value = self.amount + (current if self.relative else 0)
        if not low <= value <= high:
            raise Refusal(f"That would make {what} {value}: keep it from {low} to {high}.")
        return value

    def following(self, was: int, now: int) -> "Adjustment":
        """This correction, as a step if the number that it set has since been amended."""
        if self.relative or was == now:
            return self
        return Adjustment(amount=self.amount - was, relative=True)


class Args:
    def __init__(
        self,
        words: Sequence[Word] = (),
        usage: str = "",
        *,
        join: Join = "never",
        synonyms: Mapping[str, str] | None = None,
    ) -> None:
        """`synonyms` are other words for the grammar's own."""
        self._synonyms = synonyms or {}
        self._words = words
        self._at = 0
        self._usage = usage
        self._join = join
        self._clauses: set[str] = set()
        self._values: dict[str, object] = {}
        self._name_ends = 0
        self.joined = False
        self.fields: Json = {}
        """The command's fields that have been read so far, for a reader that depends on them."""
        self.expected: list[Word] = []

    @property
    def more(self) -> bool:
        return self._at < len(self._words)

    def read_longest_names(self) -> None:
        """From here on, join any words that stand together in a name."""
        self._join = "parts"

    def fail(self, cause: str) -> NoReturn:
        raise BadWords(f"{cause}.", self._usage)

    def end(self, *, takes_text: bool = False) -> None:
        if self.more:
            advice = ": text goes after ' -- ', with a space on each side" if takes_text else ""
            self.fail(f'"{shorten(self._words[self._at].text)}" does not fit here{advice}')

    def at(self, *literals: str) -> bool:
        """Whether one of the grammar's own words comes next."""
        if not self.more:
            self.expected += map(Word, literals)
            return False
        word = self._words[self._at]
        return not word.quoted and self._literal(word.text, literals) is not None

    def _literal(self, typed: str, literals: Sequence[_Word]) -> _Word | None:
        meanings = (typed.casefold(), self._synonyms.get(typed.casefold()))
        return next((word for meant in meanings for word in literals if word == meant), None)

    def at_name(self, items: Iterable[Named]) -> bool:
        """Whether the next word could be the name of one of these.

        One of the command's own words is not, unless it has quotes, the next word carries it on,
        or the line could not be read otherwise.
        """
        if not self.more:
            return False
        typed = self._words[self._at].text
        if self._is_own_word(self._words[self._at]):
            if len(words := self._bare_words()[:2]) < 2:
                return False
            typed = " ".join(words)
        return any(starts_a_word(typed, i.name) or has_other_name(i, typed) for i in items)

    def _is_own_word(self, word: Word) -> bool:
        own = [] if self._join == "parts" else re.findall(r"\b[a-z][a-z_]*\b", self._usage)
        return not word.quoted and self._literal(word.text, [*own, *FOR_EVERYONE]) is not None

    def at_whole_name(self, items: Iterable[Named]) -> bool:
        """Whether the name of one of these comes next in full."""
        return any(Args(self._words[self._at :], join="whole").whole_name(i.name) for i in items)

    def whole_name(self, name: str) -> bool:
        """Take that name if it comes next in full, with quotes or without."""
        most = 1 if self._join == "never" else len(name.split())
        for end in range(self._at + 1, min(self._at + most, len(self._words)) + 1):
            typed = " ".join(word.text for word in self._words[self._at : end])
            if searchable(typed) == searchable(name):
                self._at, self.joined = end, self.joined or end > self._at + 1
                return True
        return False

    def flag(self, *literals: _Word) -> _Word | None:
        """Take one of `literals` if it comes next."""
        return self.choice(*literals) if self.at(*literals) else None

    def clause(self, *literals: _Word) -> _Word | None:
        """`flag`, for a word that may come only once."""
        clause = self.flag(*literals)
        if clause in self._clauses:
            self.repeated(clause)
        if clause:
            self._clauses.add(clause)
        return clause

    def repeated(self, clause: str) -> NoReturn:
        self.fail(f'"{shorten(clause)}" is given twice, and only one would count')

    def once(self, clause: str, value: _Value) -> _Value:
        """The value just read for a clause, which may come again only with the same value."""
        if self._values.setdefault(clause, value) != value:
            self.repeated(clause)
        return value

    def fits(self, read: Callable[["Args"], object]) -> bool:
        """Whether `read` would make sense of all the words that are left. It takes none."""
        trial = Args(self._words[self._at :], join="parts", synonyms=self._synonyms)
        try:
            read(trial)
        except Refusal as refusal:
            return not isinstance(refusal, BadWords)
        return not trial.more

    def following(self) -> "Args":
        """The words after the next, to look ahead at."""
        return Args(self._words[self._at + 1 :], synonyms=self._synonyms)

    @property
    def within_name(self) -> bool:
        """Whether the next word could carry on the name just picked, as in `Eye for Detail`."""
        return self._at < self._name_ends

    def rest(self) -> tuple[Word, ...]:
        """Take all the words that are left."""
        rest, self._at = self._words[self._at :], len(self._words)
        return tuple(rest)

    @property
    def at_quotes(self) -> bool:
        return self.more and self._words[self._at].quoted

    def at_signed_number(self) -> bool:
        return self.at_number() and plain_number(self._words[self._at].text)[0] in "+-"

    def word(self, what: str) -> str:
        if not self.more:
            self.fail(f"Missing: {what}")
        self._at += 1
        return self._words[self._at - 1].text

    def _bare_words(self) -> list[str]:
        """The words that come next, up to the first in quotes."""
        bare = takewhile(lambda word: not word.quoted, self._words[self._at :])
        return [word.text for word in bare]

    def looked_up(self, look_up: Callable[[str], Sequence[_Value]]) -> Sequence[_Value]:
        """Look up the longest run of the next words that is a whole name, and take those words.

        It is for names that are too many to try one by one.
        """
        if not self.more or self._join == "parts":
            return ()
        words = self._bare_words()[:_LONGEST_NAME] if self._join == "whole" else []
        words = words or [self._words[self._at].text]
        for size in range(len(words), 0, -1):
            if found := look_up(" ".join(words[:size])):
                self._at, self.joined = self._at + size, self.joined or size > 1
                return found
        return ()

    def name(self, what: str, *, before: Sequence[str] = ()) -> str:
        """A name for something new. It needs no quotes if one of `before` follows it."""
        words = self._bare_words() if before else []
        size = max((n for n, word in enumerate(words) if word.casefold() in before), default=0)
        try:
            return str(as_name(" ".join(self.word(what) for _ in range(size or 1))))
        except ValueError as error:
            raise Refusal(f"{str(error).capitalize()}: type another for {what}.") from None

    def choice(self, *options: _Word) -> _Word:
        self.at(*options)
        wanted = listing(options, "or")
        word = self.word(wanted)
        if (option := self._literal(word, options)) is None:
            self.fail(f'Expected {wanted}, not "{shorten(word)}"')
        return option

    def at_number(self) -> bool:
        typed = plain_number(self._words[self._at].text) if self.more else ""
        return bool(_NUMBER.fullmatch(typed) or _GROUPED.fullmatch(typed))

    def number(self, what: str, low: int = 0, high: int = LARGEST) -> int:
        word = self.word(what)
        typed = plain_number(word)
        if high > LARGEST and _GROUPED.fullmatch(typed):
            typed = typed.replace(",", "")
        if not _NUMBER.fullmatch(typed):
            self.fail(f'Expected a whole number for {what}, not "{shorten(word)}"')
        value = int(typed)
        if not low <= value <= high:
            raise Refusal(f"{value} is out of range: {what} is from {low} to {high}.")
        return value

    def adjustment(self, what: str, most: int = LARGEST) -> Adjustment:
        relative = self.at_signed_number()
        return Adjustment(amount=self.number(what, -most, most), relative=relative)

    def offer(self, items: Iterable[Named]) -> None:
        if not self.more:
            self.expected += (Word(item.name, quoted=True) for item in items)

    def wants(self, items: Iterable[Named], *, before: Sequence[str] = ()) -> bool:
        """Whether an optional name comes next, rather than the end or one of `before`."""
        self.offer(items)
        return not self.at(*before) and self.more

    def pick(self, what: str, items: Sequence[N], others: Sequence[N] = ()) -> N:
        self.offer(items)
        typed = self.word(f"the {what}")
        if self._words[self._at - 1].quoted:
            return find(typed, what, items, others)
        spelt = (name for item in (*items, *others) for name in (item.name, other_name(item)))
        names = [f" {searchable(name)} " for name in spelt if name]
        longer, at = typed, self._at
        while at < len(self._words) and not self._words[at].quoted:
            longer, at = f"{longer} {self._words[at].text}", at + 1
            wanted = f" {searchable(longer)} "
            if not any(wanted in name for name in names):
                break
            self._name_ends = at
            if self._join == "parts" or (self._join == "whole" and wanted in names):
                typed, self._at, self.joined = longer, at, True
        found = find(typed, what, items, others)
        if typed.casefold() in FOR_EVERYONE and searchable(found.name) != typed.casefold():
            self.fail(
                f'"{typed}" does not fit here: for {shorten(found.name)}, type more of the name'
            )
        return found

    def texts(self, *labels: _Word) -> dict[_Word, str]:
        """Any `label "text"` pairs that come next."""
        found: dict[_Word, str] = {}
        while label := self.flag(*labels):
            text = self.word(f"the text after {label}")
            if found.setdefault(label, text) != text:
                self.repeated(label)
        return found
