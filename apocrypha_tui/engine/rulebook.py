"""Commands are registered here, each with its usage, its help and an example."""

import re
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from itertools import takewhile
from typing import TYPE_CHECKING, Any, TypeVar

from apocrypha_tui.engine.args import Args
from apocrypha_tui.engine.words import Word
from apocrypha_tui.engine.names import BadWords
from apocrypha_tui.engine.refusal import nearest
from apocrypha_tui.engine.text import listing, shorten

if TYPE_CHECKING:
    from apocrypha_tui.engine.context import RuleContext

Decide = Callable[["RuleContext", Args], None]
D = TypeVar("D", bound=Callable[[Any, Args], None])


@dataclass(frozen=True)
class Rule:
    topic: str
    usage: str
    summary: str
    example: str
    """Table commands, one a line, that work in the game's example campaign."""
    decide: Decide
    aside: bool
    """It leaves the open roll open."""
    seats: bool
    """A player may send it, for their own character."""
    telltale: str = ""
    """A pattern for words, beyond its usage, that another game's command would not have."""

    @property
    def verb(self) -> tuple[str, ...]:
        return tuple(takewhile(lambda w: w.isalpha() and w.islower(), self.usage.split()))

    @property
    def words(self) -> set[str]:
        """The grammar's own words in its usage."""
        return set(re.findall(r"\b[a-z]+\b", self.usage))

    def was_meant(self, words: Sequence[Word], instead_of: "Rule") -> bool:
        """Whether words that another game's rule refused look like this one's."""
        own = self.words - instead_of.words
        return any(
            (not word.quoted and word.text.casefold() in own)
            or (self.telltale and re.fullmatch(self.telltale, word.text.casefold()))
            for word in words[len(self.verb) :]
        )

    @property
    def kind(self) -> str:
        """The stable name of its log entries."""
        return "_".join(self.verb)


class UnknownCommand(BadWords):
    pass


class Rulebook:
    def __init__(self, topic: str = "") -> None:
        self.topic = topic
        self.rules: dict[tuple[str, ...], Rule] = {}

    @classmethod
    def joined(cls, books: Iterable["Rulebook"]) -> "Rulebook":
        whole = cls()
        for book in books:
            whole.rules |= book.rules
        return whole

    def rule(
        self,
        usage: str,
        example: str,
        *,
        aside: bool = False,
        seats: bool = False,
        telltale: str = "",
    ) -> Callable[[D], D]:
        """Register a command. The first paragraph of its docstring is its help."""

        def register(decide: D) -> D:
            summary = " ".join((decide.__doc__ or "").split("\n\n")[0].split())
            rule = Rule(self.topic, usage, summary, example, decide, aside, seats, telltale)
            self.rules[rule.verb] = rule
            return decide

        return register

    def for_seats(self) -> "Rulebook":
        book = Rulebook()
        book.rules = {verb: rule for verb, rule in self.rules.items() if rule.seats}
        return book

    def get(self, words: Sequence[Word]) -> Rule | None:
        typed = tuple(word.text.casefold() for word in words[:2])
        return self.rules.get(typed) or self.rules.get(typed[:1])

    def following(self, words: Sequence[Word]) -> list[str]:
        """The words that carry an unfinished verb on."""
        typed = tuple(word.text.casefold() for word in words)
        size = len(typed)
        return [*dict.fromkeys(v[size] for v in self.rules if v[:size] == typed and v[size:])]

    def find(self, words: Sequence[Word]) -> Rule:
        if rule := self.get(words):
            return rule
        if not words:
            raise UnknownCommand("Begin with a command, such as: note -- TEXT")
        first = shorten(words[0].text)
        if options := self.following(words[:1]):
            raise UnknownCommand(f'After "{first}" comes {listing(options, "or")}.')
        guess = nearest(first.casefold(), self.following(()))
        raise UnknownCommand(f'There is no command "{first}": the nearest is "{guess}".')
