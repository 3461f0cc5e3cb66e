"""Commands are registered here, each with its usage, its help, an example and who may send it."""

import re
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property, partial
from itertools import takewhile
from typing import Literal, NamedTuple, TypeVar, cast

from apocrypha_tui.core.command import Command
from apocrypha_tui.core.context import BaseContext
from apocrypha_tui.core.grammar.args import Args
from apocrypha_tui.core.grammar.names import BadWords
from apocrypha_tui.core.grammar.numerals import plain_number
from apocrypha_tui.core.grammar.words import Word
from apocrypha_tui.core.kinds import Trait, declare
from apocrypha_tui.core.reading import read_fields
from apocrypha_tui.core.refusal import nearest
from apocrypha_tui.core.text import listing, shorten


class Right(NamedTuple):
    """What an assistant may do with a command. `assistant_rights.py` holds it to that."""

    level: Literal["free", "final", "corrects", "trust", "never"]
    instead: str = ""
    """For a rule that is refused, what to do in its place."""
    if_seated: Literal["same", "refused", "asks", "asks_giver"] = "same"
    """What becomes of it when the character that it concerns has a player with a seat."""


def needs_trust(instead: str) -> Right:
    """Only an assistant that was started with --trust may send it."""
    return Right("trust", instead)


FREE = Right("free")
FINAL = Right("final")
"""It throws dice, or settles what they did, so it can be sent but never taken back."""
OWN_ROLL = Right("final", 'send "call" with their name, and use "wait" until they roll', "refused")
"""It is a character's roll, which their player makes if they have a seat."""
OWN_MOVE = Right(
    "final",
    'if the move is rolled, send "call WHO move MOVE". If not, tell them that they can make it. '
    'Then use "wait"',
    "refused",
)
"""It is a character's move, which can be called for only if it is rolled."""
SPENDS = Right("final", "tell them that they can do it, and wait for their choice", "refused")
"""It amends a character's roll or wound, or costs their own points."""
ASKS = Right("free", if_seated="asks")
"""It changes who a character is, or whether they are in play."""
TAKES = Right("free", if_seated="asks_giver")
"""It may take money or gear from a character: one in `context.givers`. Gaining needs no consent."""
CORRECTS = Right("corrects")
"""It changes an earlier entry, which must be the assistant's own and come after all dice."""
ROLL_STANDS = needs_trust("the roll stands. Tell what comes of it")
NUMBERS_STAND = needs_trust("numbers change only by the rules. Send what happens in the story")
UNDECLARED = needs_trust("ask the person who runs this table to send it")


_Context = TypeVar("_Context", bound=BaseContext)
_Command = TypeVar("_Command", bound=Command)
Read = Callable[[BaseContext, Args], Command]
Decide = Callable[[BaseContext, Command], None]


@dataclass(frozen=True, eq=False, repr=False)
class Rule:
    """One command of a rulebook: its help, and the function that applies it."""

    topic: str
    usage: str
    summary: str
    example: str
    """Table commands, one a line, that work in the game's example campaign."""
    command_type: type[Command]
    read: Read
    decide: Decide
    aside: bool
    """It leaves the open roll open."""
    seats: bool
    """A player may send it, for their own character."""
    assistant: Right
    """What an assistant may do with it."""
    timely: bool
    """It is open only at some moments, which an assistant is told of."""
    in_a_pause: bool
    """It moves nothing on, so an assistant may send it while the table is paused."""
    gives_way: bool
    """A campaign may have its verb as a word of its own, and then that meaning comes first."""
    traits: Trait
    """What is true of its entries in the log."""
    telltale: str
    """A pattern for words, beyond its usage, that another game's command would not have."""
    second_form: type[Command] | None = None
    """Another command that is typed with the same verb, and saved under the same kind."""

    @property
    def command_types(self) -> tuple[type[Command], ...]:
        return (self.command_type, self.second_form) if self.second_form else (self.command_type,)

    @cached_property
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
            or (self.telltale and re.fullmatch(self.telltale, plain_number(word.text.casefold())))
            for word in words[len(self.verb) :]
        )

    @property
    def kind(self) -> str:
        """The stable name of its log entries."""
        return "_".join(self.verb)


class UnknownCommand(BadWords):
    pass


class Rulebook:
    def __init__(
        self, topic: str = "", *, traits: Trait = Trait.NONE, gives_way: bool = False
    ) -> None:
        """`traits` and `gives_way` hold for each of its rules."""
        self.topic, self._traits, self._gives_way = topic, traits, gives_way
        self.rules: dict[tuple[str, ...], Rule] = {}
        self.by_type: dict[type[Command], Rule] = {}

    @classmethod
    def joined(cls, books: Iterable["Rulebook"]) -> "Rulebook":
        """All their rules. Of two with the same verb, the later is kept."""
        whole = cls()
        for book in books:
            whole.rules |= book.rules
        whole.by_type = {each: rule for rule in whole.rules.values() for each in rule.command_types}
        return whole

    def rule(
        self,
        command_type: type[_Command],
        usage: str,
        example: str,
        *,
        summary: str = "",
        read: Callable[[_Context, Args], _Command] | None = None,
        aside: bool = False,
        seats: bool = False,
        assistant: Right = UNDECLARED,
        timely: bool = False,
        in_a_pause: bool = False,
        traits: Trait = Trait.NONE,
        telltale: str = "",
    ) -> Callable[[Callable[[_Context, _Command], None]], Callable[[_Context, _Command], None]]:
        """Register the rule for a command. Its help is `summary`, or how its docstring begins.

        `read` turns typed words into the command, where reading its fields in order will not do.
        The other options are the properties that `Rule` describes.
        """

        def register(
            decide: Callable[[_Context, _Command], None],
        ) -> Callable[[_Context, _Command], None]:
            told = summary or " ".join((decide.__doc__ or "").split("\n\n")[0].split())
            # A rule is only ever given its own command, at a table of its own game.
            reader = cast("Read", read or partial(read_fields, command_type))
            decider = cast("Decide", decide)
            rule = Rule(
                self.topic, usage, told, example, command_type, reader, decider,
                aside=aside, seats=seats, assistant=assistant, timely=timely,
                in_a_pause=in_a_pause, gives_way=self._gives_way, traits=traits | self._traits,
                telltale=telltale,
            )  # fmt: skip
            declare(rule.kind, command_type, rule.traits)
            self.rules[rule.verb] = rule
            return decide

        return register

    def type_of(self, base: type[_Command]) -> type[_Command]:
        """This game's own version of a shared command."""
        return next(each for each in self.by_type if issubclass(each, base))

    def of_kind(self, kind: str) -> Rule | None:
        return self.rules.get((*kind.split("_"),))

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
