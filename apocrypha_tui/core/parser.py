"""Turning a typed line into a command, and saying what could be typed next."""

from collections.abc import Callable
from contextlib import suppress

from pydantic import ValidationError

from apocrypha_tui.core.command import Command
from apocrypha_tui.core.context import BaseContext
from apocrypha_tui.core.grammar.args import Args, Join
from apocrypha_tui.core.grammar.names import BadWords
from apocrypha_tui.core.grammar.words import TypedLine, Word
from apocrypha_tui.core.model import replace
from apocrypha_tui.core.refusal import Refusal, does_not_fit
from apocrypha_tui.core.rulebook import Rule


class Parser:
    """Reads one line as the command of one rule, trying each way to group its words into names."""

    def __init__(self, rule: Rule, line: TypedLine, new_context: Callable[[], BaseContext]) -> None:
        self._rule, self._line, self._new_context = rule, line, new_context
        self._tried: list[Args] = []

    def command(self) -> Command:
        try:
            return self._read_plainly()
        except Refusal as strict:
            # `Salt Marsh` is forgiven its missing quotes, but only when no other reading fits.
            # Half a name may have been refused: `Ghoul` is defeated, and `Ghoul 2` was meant.
            misread = isinstance(strict, BadWords)
            if not misread and not (self._tried and self._tried[-1].more):
                raise
            try:
                return self._read("parts")
            except BadWords as lenient:
                raise (lenient if misread and self._tried[-1].joined else strict) from None

    def expected(self) -> list[Word]:
        """The words that could follow the line."""
        with suppress(Refusal):
            self.command()
        return [word for args in self._tried for word in args.expected]

    def _read_plainly(self) -> Command:
        """`Wolf Pack` is that adversary, unless it can only be the Wolf and something else."""
        try:
            return self._read("whole")
        except BadWords as whole:
            if not self._tried[-1].joined:
                raise
            with suppress(BadWords):
                return self._read("never")
            raise whole

    def _read(self, join: Join) -> Command:
        rule, context = self._rule, self._new_context()
        words = self._line.words[len(rule.verb) :]
        args = Args(words, rule.usage, join=join, synonyms=context.rules.synonyms())
        self._tried.append(args)
        try:
            command = rule.read(context, args)
            args.end(takes_text=" -- " in rule.usage and not self._line.text)
            return replace(command, text=self._line.text)
        except ValidationError as error:
            raise does_not_fit(error) from None
