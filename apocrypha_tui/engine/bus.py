"""The one way through: command, rule, entry, disk, table, subscribers."""

from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from functools import partial
from typing import Generic, cast

from pydantic import ValidationError

from apocrypha_tui.engine.changes import diff
from apocrypha_tui.engine.command import Command, SavedCommand
from apocrypha_tui.engine.commands.seating import file_request
from apocrypha_tui.engine.context import C_co, F_co, NeedsConsent, R_co, RuleContext, Seat, T_co
from apocrypha_tui.engine.entry import Entry
from apocrypha_tui.engine.game import Game
from apocrypha_tui.engine.ids import CharacterId
from apocrypha_tui.engine.journal import Journal
from apocrypha_tui.engine.model import Json
from apocrypha_tui.engine.parser import Parser
from apocrypha_tui.engine.refusal import Refusal, does_not_fit
from apocrypha_tui.engine.rulebook import Rule
from apocrypha_tui.engine.rules import overlay
from apocrypha_tui.engine.services import Services
from apocrypha_tui.engine.words import TypedLine, Word

Subscriber = Callable[[Entry | None], None]
"""Called with each new entry, or with None when the whole session was read again."""


def _always_one(_sides: int) -> int:
    return 1


class Bus(Generic[T_co, R_co, C_co, F_co]):
    def __init__(
        self,
        game: Game[T_co, R_co, C_co, F_co],
        pack: Mapping[str, object],
        journal: Journal[T_co],
        services: Services,
        other_games: Callable[[], Sequence[Game]] = tuple,
    ) -> None:
        """`other_games` is asked only to explain a command that was meant for one of them."""
        self.game = game
        self.pack = pack
        self.journal = journal
        self.services = services
        self._other_games = other_games
        self._subscribers: list[Subscriber] = []
        self._rules: tuple[Mapping[str, object], R_co] | None = None

    @property
    def table(self) -> T_co:
        return self.journal.table

    @property
    def rules(self) -> R_co:
        """The rules in force: the pack, with the house rules that the log has taken up."""
        if self._rules is None or self._rules[0] != self.table.house:
            self._rules = self.table.house, self._rules_with(self.table.house)
        return self._rules[1]

    def _rules_with(self, house: Mapping[str, object]) -> R_co:
        return self.game.rules_type.model_validate(overlay(self.pack, house))

    def subscribe(self, subscriber: Subscriber) -> Callable[[], None]:
        """Returns the function that ends the subscription."""
        self._subscribers.append(subscriber)
        return lambda: self._subscribers.remove(subscriber)

    def restart(self, journal: Journal[T_co]) -> None:
        """Go on from a session that was read again."""
        self.journal = journal
        self._publish(None)

    # Commands

    def send(self, command: Command, seat: Seat | None = None, seen: int | None = None) -> Entry:
        """Carry a command out, or raise `Refusal`.

        `seen` is the last entry that the sender has had in front of them. Undo and amendments
        refuse to touch anything later.
        """
        return self._keep(*self._decide(command, self.services.die, seat, seen))

    def perform(
        self, kind: str, decide: Callable[[RuleContext[T_co, R_co, C_co, F_co]], None]
    ) -> Entry:
        """Carry out, as one step, something that is no command: an import, say."""
        context = self._context(self.services.die)
        try:
            decide(context)
        except ValidationError as error:
            raise does_not_fit(error) from None
        return self._keep(kind, context)

    def rehearse(
        self, command: Command, seat: Seat | None = None
    ) -> RuleContext[T_co, R_co, C_co, F_co]:
        """Weigh a command without carrying it out. Every die shows 1."""
        return self._decide(command, _always_one, seat, None)[1]

    def why_not(self, command: Command, seat: Seat | None = None) -> str:
        """The reason that this command would be refused now, if any."""
        try:
            self.rehearse(command, seat)
        except Refusal as refusal:
            return refusal.brief
        return ""

    def rule_for(self, command: Command) -> Rule:
        return self.game.rulebook.by_type[type(command)]

    def command_of(self, entry: Entry) -> Command | None:
        """The command that an entry records, if it records one."""
        if entry.command is None:
            return None
        return self._restore(entry.kind, {"text": entry.text, **entry.command})

    # Typed lines

    def parse(self, line: TypedLine, seat: Seat | None = None) -> Command:
        return self._parser(line, seat).command()

    def send_line(
        self, line: TypedLine, seat: Seat | None = None, seen: int | None = None
    ) -> Entry:
        """`send`, for a command as it was typed."""
        try:
            decided = self._decide(self.parse(line, seat), self.services.die, seat, seen)
        except Refusal as refusal:
            if self._meant_for_another_game(line.words):
                raise Refusal(f"This campaign plays {self.game.title}. {refusal}") from None
            raise
        return self._keep(*decided)

    def expected_after(self, line: TypedLine, seat: Seat | None = None) -> list[Word]:
        """The words that could come next."""
        book = self.game.rulebook.for_seats() if seat else self.game.rulebook
        expected = [*map(Word, book.following(line.words))]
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
        rule = _permitted(book.find(line.words), seat)
        return Parser(rule, line, partial(self._context, _always_one, seat))

    def _meant_for_another_game(self, words: Sequence[Word]) -> bool:
        """Whether a verb that the games share came with another game's words."""
        own = self.game.rulebook.get(words)
        rules = (other.rulebook.get(words) for other in self._other_games())
        return any(own and r and r is not own and r.was_meant(words, own) for r in rules)

    # For the rules that need more than the table: see `context.Engine`

    def take_up_house_rules(self, context: RuleContext) -> None:
        own = cast("RuleContext[T_co, R_co, C_co, F_co]", context)
        own.rules = self._rules_with(own.table.house)
        self.game.fit_to_rules(own, self.rules)

    def carry_out(self, context: RuleContext, saved: SavedCommand, who: CharacterId) -> None:
        if saved.words:
            command = self.parse(TypedLine(saved.words, saved.text), Seat(who))
        else:
            command = self._restore(saved.kind, {**saved.values, "text": saved.text})
        self.rule_for(command).decide(context, command)

    def _restore(self, kind: str, values: Json) -> Command:
        rule = self.game.rulebook.of_kind(kind)
        with suppress(ValidationError):
            if rule:
                return rule.command_type.model_validate(values)
        raise Refusal("That command was edited in the save, and can no longer be read.")

    # From a command to an entry

    def _context(
        self, die: Callable[[int], int], seat: Seat | None = None, seen: int | None = None
    ) -> RuleContext[T_co, R_co, C_co, F_co]:
        return RuleContext(self, self.journal, self.rules, die, seat, seen)

    def _decide(
        self, command: Command, die: Callable[[int], int], seat: Seat | None, seen: int | None
    ) -> tuple[str, RuleContext[T_co, R_co, C_co, F_co]]:
        rule, context = _permitted(self.rule_for(command), seat), self._context(die, seat, seen)
        context.command, context.text = command, command.text
        if rule.aside:
            context.flow = "aside"
        try:
            rule.decide(context, command)
        except ValidationError as error:
            raise does_not_fit(error) from None
        except NeedsConsent as asks:
            context = self._context(die, seat, seen)
            values = _stored(command, command.text)
            saved = SavedCommand(kind=rule.kind, values=values, text=command.text)
            file_request(context, str(asks), saved)
            return "request", context
        return rule.kind, context

    def _keep(self, kind: str, context: RuleContext[T_co, R_co, C_co, F_co]) -> Entry:
        before, table = self.table, context.table
        new_session = table.session != before.session
        entry = Entry(
            n=1 if new_session else context.n,
            at=self.services.now(),
            kind=kind,
            by=context.by,
            seat=context.seat.character if context.seat and context.by else None,
            lines=tuple(context.lines),
            text=context.text,
            players="same" if context.public == context.lines else tuple(context.public),
            who=tuple(context.who),
            flow=context.flow,
            amends=context.amends,
            undoes=context.undoes,
            redoes=context.redoes,
            marked=tuple(context.marked),
            highlights=tuple(context.highlights),
            strained=tuple(context.strained),
            defeated=tuple(context.defeated),
            changes=() if new_session else tuple(diff(before, table)),
            command=None if context.command is None else _stored(context.command, context.text),
            tally=dict(+context.tally) or None,
            roll=context.roll,
        )
        for effect in context.effects:
            effect()
        if new_session:
            self.services.store.begin_session(table, entry)
            self.journal = Journal(table)
        else:
            self.services.store.append(entry)
        self.journal.add(entry, table)
        self._publish(entry)
        return entry

    def _publish(self, entry: Entry | None) -> None:
        for subscriber in [*self._subscribers]:
            subscriber(entry)


def _permitted(rule: Rule, seat: Seat | None) -> Rule:
    if seat and not rule.seats:
        raise Refusal(f'Only the GM can use "{" ".join(rule.verb)}".')
    return rule


def _stored(command: Command, text: str) -> Json:
    """A command's fields, with its text only if that is not the one that is kept beside them."""
    values = {**command.plain(), "text": command.text}
    if command.text == text:
        del values["text"]
    return values
