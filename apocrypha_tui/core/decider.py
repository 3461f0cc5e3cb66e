"""Deciding commands at one table: reading them, running their rules, and writing them up."""

from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from functools import partial
from typing import Generic, cast

from pydantic import ValidationError
from typing_extensions import TypeVar

from apocrypha_tui.core.changes import Change, diff
from apocrypha_tui.core.command import Command, SavedCommand
from apocrypha_tui.core.context import BaseContext, R_co, Seat, Seen, T_co
from apocrypha_tui.core.entry import Entry
from apocrypha_tui.core.game import BaseGame
from apocrypha_tui.core.grammar.args import Args, Join
from apocrypha_tui.core.grammar.names import BadWords
from apocrypha_tui.core.grammar.words import TypedLine, Word
from apocrypha_tui.core.journal import BaseJournal
from apocrypha_tui.core.kinds import Trait
from apocrypha_tui.core.model import Json, replace
from apocrypha_tui.core.refusal import Refusal, does_not_fit
from apocrypha_tui.core.rulebook import Rule
from apocrypha_tui.core.rules import overlay
from apocrypha_tui.core.services import BaseServices
from apocrypha_tui.core.table import BaseTable

X_co = TypeVar("X_co", bound=BaseContext, covariant=True, default=BaseContext)


def always_one(_sides: int) -> int:
    return 1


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


class Decider(Generic[T_co, R_co, X_co]):
    """Decides commands without saving them. The bus is one, and each replay makes another."""

    def __init__(
        self,
        game: BaseGame,
        pack: Mapping[str, object],
        journal: BaseJournal[T_co],
        services: BaseServices,
        other_games: Callable[[], Sequence[BaseGame]] = tuple,
    ) -> None:
        """`other_games` is asked only to explain a command that was meant for one of them."""
        self._game = game
        self.pack = pack
        self.journal = journal
        self.services = services
        self._other_games = other_games
        self._rules: tuple[Mapping[str, object], R_co] | None = None

    @property
    def game(self) -> BaseGame:
        """Under the rules in force."""
        return self._game.under(self.rules)

    @property
    def table(self) -> T_co:
        return self.journal.table

    @property
    def rules(self) -> R_co:
        """The rules in force: the pack, with the house rules that the log has taken up."""
        return self.rules_at(self.table)

    def rules_at(self, table: BaseTable) -> R_co:
        """Cached, and safe to call from any thread."""
        known = self._rules
        if known is None or known[0] != table.house:
            known = self._rules = table.house, self._rules_with(table.house)
        return known[1]

    def _rules_with(self, house: Mapping[str, object]) -> R_co:
        return cast("R_co", self._game.rules_type.model_validate(overlay(self.pack, house)))

    def at(self, journal: BaseJournal) -> "Decider":
        """A decider for the same game at that journal's table."""
        other: Decider = Decider(self._game, self.pack, journal, self.services, self._other_games)
        other._rules = self._rules
        return other

    # Commands

    def rule_for(self, command: Command) -> Rule:
        if (rule := self.game.rulebook.by_type.get(type(command))) is None:
            raise Refusal("The rules have changed, and no longer have that command.")
        return rule

    def command_of(self, entry: Entry) -> Command | None:
        """The command that an entry records, if it records one."""
        if entry.command is None:
            return None
        return self._restore(entry.kind, {"text": entry.text, **entry.command})

    # Typed lines

    def parse(self, line: TypedLine, seat: Seat | None = None) -> Command:
        usual = self._with_usual_verb(line)
        try:
            return self._parser(usual, seat).command()
        except BadWords as misread:
            if usual is not line and self.game.rulebook.get(line.words):
                with suppress(Refusal):
                    return self._parser(line, seat).command()
            raise misread from None

    def _with_usual_verb(self, line: TypedLine) -> TypedLine:
        """A verb may be typed in the campaign's own words, unless those are a command already."""
        book, synonyms = self.game.rulebook, self.rules.synonyms()
        rule = book.get(line.words)
        if not synonyms or (rule and not rule.gives_way):
            return line
        for place, word in enumerate(line.words[:2]):
            usual = Word(synonyms.get(word.text.casefold(), word.text))
            words = (*line.words[:place], usual, *line.words[place + 1 :])
            if book.get(words):
                return TypedLine(words, line.text)
        return line

    def expected_after(self, line: TypedLine, seat: Seat | None = None) -> list[Word]:
        """The words that could come next."""
        book = self.game.rulebook.for_seats() if seat else self.game.rulebook
        line, verbs = self._with_usual_verb(line), book.following(line.words)
        verbs += (own for own, usual in self.rules.synonyms().items() if usual in verbs)
        expected = [*map(Word, verbs)]
        if book.get(line.words):
            with suppress(Refusal):
                expected += self._parser(line, seat).expected()
        return [*dict.fromkeys(expected)]

    def _parser(self, line: TypedLine, seat: Seat | None) -> Parser:
        book = self.game.rulebook
        if book.get(line.words) is None:
            for other in self._other_games():
                if rule := other.rulebook.get(line.words):
                    raise Refusal(
                        f'"{" ".join(rule.verb)}" is a command of {other.title}, '
                        f"and this campaign plays {self.game.title}."
                    )
        rule = permitted(book.find(line.words), seat)
        return Parser(rule, line, partial(self.context, always_one, seat))

    def meant_for_another_game(self, words: Sequence[Word]) -> bool:
        """Whether a verb that the games share came with another game's words."""
        own = self.game.rulebook.get(words)
        rules = (other.rulebook.get(words) for other in self._other_games())
        return any(own and r and r is not own and r.was_meant(words, own) for r in rules)

    # For the rules that need more than the table: see `context.Engine`

    def take_up_house_rules(self, context: BaseContext) -> None:
        context.rules = self._rules_with(context.table.house)
        self._game.under(context.rules).take_up_rules(context, self.rules)

    def read(self, line: TypedLine) -> SavedCommand:
        return self.saved(self.parse(line))

    def carry_out(self, context: BaseContext, saved: SavedCommand) -> SavedCommand:
        outer, context.command = context.command, self.restore(saved)
        try:
            self.rule_for(context.command).decide(context, context.command)
            return self.saved(context.command)
        finally:
            context.command = outer

    # Commands as they are saved

    def saved(self, command: Command) -> SavedCommand:
        kind, text = self.rule_for(command).kind, command.text
        return SavedCommand(kind=kind, values=_stored(command, text), text=text)

    def restore(self, saved: SavedCommand) -> Command:
        return self._restore(saved.kind, {**saved.values, "text": saved.text})

    def _restore(self, kind: str, values: Json) -> Command:
        rule = self.game.rulebook.of_kind(kind)
        for command_type in rule.command_types if rule else ():
            with suppress(ValidationError):
                return command_type.model_validate(values)
        raise Refusal("That command was edited in the save, and can no longer be read.")

    # From a command to an entry

    def context(
        self, die: Callable[[int], int], seat: Seat | None = None, seen: Seen = None
    ) -> X_co:
        journal = cast("BaseJournal", self.journal)
        return cast("X_co", self.game.context_type(self, journal, self.rules, die, seat, seen))

    def run(self, command: Command, context: BaseContext) -> None:
        """Run a command's rule, which changes nothing but the context."""
        rule = self.rule_for(command)
        context.command, context.text = command, command.text
        if rule.aside:
            context.flow = "aside"
        try:
            rule.decide(context, command)
        except ValidationError as error:
            raise does_not_fit(error) from None
        context.finish()

    def changes_to(self, table: BaseTable) -> tuple[Change, ...]:
        return tuple(diff(self.table, table))

    def entry_of(self, kind: str, context: BaseContext) -> Entry:
        """One that stands in for an earlier entry keeps its time and its sender."""
        new_session, old = context.table.session != self.table.session, context.replay.old
        return Entry(
            n=1 if new_session else context.n,
            at=old.at if old else self.services.now(),
            kind=kind,
            by=context.by,
            seat=context.seat.character if context.seat and context.by else None,
            sender=old.sender if old else "",
            ticket=old.ticket if old else "",
            lines=tuple(context.lines),
            text=context.text,
            players="same" if context.public == context.lines else tuple(context.public),
            who=tuple(context.who),
            clock=context.clock,
            card=context.card,
            pictures=tuple(context.pictures),
            mentions=context.mentions,
            drawn=context.drawn,
            speaker=context.speaker,
            flow=context.flow,
            amends=context.amends,
            undoes=context.undoes,
            redoes=context.redoes,
            marked=tuple(context.marked),
            highlights=tuple(context.highlights),
            quotes=tuple(context.quotes),
            strained=tuple(context.strained),
            defeated=tuple(context.defeated),
            changes=() if new_session else self.changes_to(context.table),
            command=None if context.command is None else _stored(context.command, context.text),
            tally=dict(+context.tally) or None,
            roll=context.roll,
            opens=tuple(context.opens),
            revision=context.revision,
            waived="part" if context.replay.waived else "",
        )


def permitted(rule: Rule, seat: Seat | None) -> Rule:
    if seat and not rule.seats and not (seat.newcomer and Trait.MAKES_CHARACTER in rule.traits):
        raise Refusal(f'Only the GM can use "{" ".join(rule.verb)}".')
    return rule


def _stored(command: Command, text: str) -> Json:
    """A command's fields, with its text only if that is not the one that is kept beside them."""
    values = {**command.plain(), "text": command.text}
    if command.text == text:
        del values["text"]
    return values
