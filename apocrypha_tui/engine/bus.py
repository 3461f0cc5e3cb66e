"""The one way through: command, rule, entry, disk, table, subscribers."""

from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime
from typing import TYPE_CHECKING, Any, Protocol

from pydantic import ValidationError

from apocrypha_tui.engine.args import Args, Join
from apocrypha_tui.engine.changes import diff
from apocrypha_tui.engine.words import Command, Word
from apocrypha_tui.engine.entry import Entry
from apocrypha_tui.engine.game import Game
from apocrypha_tui.engine.journal import Journal
from apocrypha_tui.engine.names import BadWords
from apocrypha_tui.engine.refusal import Refusal, explain
from apocrypha_tui.engine.rules import Rules, overlay
from apocrypha_tui.engine.table import Foe, Table
from apocrypha_tui.engine.context import RuleContext, NeedsConsent, Seat, Turn

if TYPE_CHECKING:
    from apocrypha_tui.engine.rulebook import Rule

Subscriber = Callable[[Entry | None], None]
"""Called with each new entry, or with None when the whole session was read again."""


class Store(Protocol):
    """Where entries are made durable. A write that fails raises `Refusal`."""

    def append(self, entry: Entry) -> None: ...

    def begin_session(self, opening: Table, first: Entry) -> None: ...


class Bestiary(Protocol):
    """Adversaries kept outside any campaign."""

    def entries(self) -> Sequence[Foe]: ...

    def save(self, foe: Foe) -> None: ...

    def remove(self, name: str) -> None: ...


@dataclass(frozen=True)
class World:
    """All that the rules need from outside."""

    store: Store
    die: Callable[[int], int]
    now: Callable[[], datetime]
    bestiary: Bestiary
    house_rules: Callable[[], Mapping[str, Any]]
    other_games: Callable[[], Sequence[Game]]


class Bus:
    def __init__(
        self, game: Game, pack: Mapping[str, Any], journal: Journal, world: World
    ) -> None:
        self.game = game
        self.pack = pack
        self.journal = journal
        self.world = world
        self._subscribers: list[Subscriber] = []
        self._rules: tuple[Mapping[str, Any], Rules] | None = None

    @property
    def table(self) -> Any:
        return self.journal.table

    @property
    def rules(self) -> Any:
        """The rules in force: the pack, with the house rules that the log has taken up."""
        if self._rules is None or self._rules[0] != self.table.house:
            self._rules = self.table.house, self.rules_with(self.table.house)
        return self._rules[1]

    def rules_with(self, house: Mapping[str, Any]) -> Any:
        return self.game.rules_type.model_validate(overlay(self.pack, house))

    def subscribe(self, subscriber: Subscriber) -> Callable[[], None]:
        """Returns the function that ends the subscription."""
        self._subscribers.append(subscriber)
        return lambda: self._subscribers.remove(subscriber)

    def send(self, command: Command, seat: Seat | None = None, seen: int | None = None) -> Entry:
        """Carry a command out, or raise `Refusal`.

        `seen` is the last entry that the sender has had in front of them. Undo and amendments
        refuse to touch anything later.
        """
        try:
            kind, turn = self._decide(command, self.world.die, seat, seen, [])
        except Refusal as refusal:
            if self._meant_for_another_game(command):
                raise Refusal(f"This campaign plays {self.game.title}. {refusal}") from None
            raise
        return self._keep(kind, turn)

    def perform(self, kind: str, decide: Callable[[RuleContext], None]) -> Entry:
        """Carry out, as one step, something that is not typed: an import, say."""
        context: RuleContext = Turn(self, self.world.die)
        try:
            decide(context)
        except ValidationError as error:
            raise Refusal(f"That does not fit: {explain(error)}.") from None
        return self._keep(kind, turn)

    def rehearse(self, command: Command, seat: Seat | None = None) -> RuleContext:
        """Weigh a command without carrying it out. Every die shows 1."""
        return self._decide(command, lambda _: 1, seat, None, [])[1]

    def why_not(self, command: Command, seat: Seat | None = None) -> str:
        """The reason that this command would be refused now, if any."""
        try:
            self.rehearse(command, seat)
        except Refusal as refusal:
            return str(refusal)
        return ""

    def expected_after(self, command: Command, seat: Seat | None = None) -> list[Word]:
        """The words that could come next."""
        book = self.game.rulebook.for_seats() if seat else self.game.rulebook
        readers: list[Args] = []
        with suppress(Refusal):
            self._decide(command, lambda _: 1, seat, None, readers)
        expected = [word for args in readers for word in args.expected]
        return [*dict.fromkeys([*map(Word, book.following(command.words)), *expected])]

    def restart(self, journal: Journal) -> None:
        """Go on from a session that was read again."""
        self.journal = journal
        self._publish(None)

    def _rule_for(self, command: Command, seat: Seat | None) -> "Rule":
        book = self.game.rulebook
        if book.get(command.words) is None:
            for other in self.world.other_games():
                if rule := other.rulebook.get(command.words):
                    raise Refusal(
                        f'"{" ".join(rule.verb)}" is a command of {other.title}, '
                        f"and this campaign plays {self.game.title}."
                    )
        rule = book.find(command.words)
        if seat and not rule.seats:
            raise Refusal(f'Only the GM can use "{" ".join(rule.verb)}".')
        return rule

    def _decide(
        self,
        command: Command,
        die: Callable[[int], int],
        seat: Seat | None,
        seen: int | None,
        readers: list[Args],
    ) -> tuple[str, RuleContext]:
        rule = self._rule_for(command, seat)

        def attempt(join: Join) -> tuple[str, RuleContext]:
            context: RuleContext = Turn(self, die, command.text, seat, seen)
            readers.append(args := Args(command.words[len(rule.verb) :], rule.usage, join=join))
            if rule.aside:
                context.flow = "aside"
            try:
                rule.decide(context, args)
                args.end()
            except ValidationError as error:
                raise Refusal(f"That does not fit: {explain(error)}.") from None
            except NeedsConsent as asks:
                from apocrypha_tui.engine.commands.seating import file_request

                args.end()
                turn = Turn(self, die, command.text, seat, seen)
                file_request(context, str(asks), command)
                return "request", turn
            return rule.kind, turn

        def plainly() -> tuple[str, RuleContext]:
            """`Wolf Pack` is that adversary, unless it can only be the Wolf and something else."""
            try:
                return attempt("whole")
            except BadWords as whole:
                if not readers[-1].joined:
                    raise
                with suppress(BadWords):
                    return attempt("never")
                raise whole

        try:
            return plainly()
        except Refusal as strict:
            # `Salt Marsh` is forgiven its missing quotes, but only when no other reading fits.
            # A rule may have refused half a name: `Ghoul` is defeated, and `Ghoul 2` was meant.
            misread = isinstance(strict, BadWords)
            if not misread and not (readers and readers[-1].more):
                raise
            try:
                return attempt("parts")
            except BadWords as lenient:
                raise (lenient if misread and readers[-1].joined else strict) from None

    def _meant_for_another_game(self, command: Command) -> bool:
        """Whether a verb that the games share came with the other game's words."""
        own = self.game.rulebook.get(command.words)
        rules = (other.rulebook.get(command.words) for other in self.world.other_games())
        return any(own and r and r is not own and r.was_meant(command.words, own) for r in rules)

    def _keep(self, kind: str, context: RuleContext) -> Entry:
        before, table = self.table, context.table
        new_session = table.session != before.session
        entry = Entry.model_validate(
            {
                "n": 1 if new_session else context.n,
                "at": self.world.now(),
                "kind": kind,
                "by": context.by,
                "lines": context.lines,
                "text": context.text,
                "players": "same" if context.public == context.lines else context.public,
                "who": context.who,
                "flow": context.flow,
                "highlights": context.highlights,
                "strained": context.strained,
                "changes": () if new_session else tuple(diff(before, table)),
                "tally": dict(+context.tally) or None,
                "roll": context.roll,
                **context.links,
            }
        )
        for effect in context.effects:
            effect()
        if new_session:
            self.world.store.begin_session(table, entry)
            self.journal = Journal(table)
        else:
            self.world.store.append(entry)
        self.journal.add(entry, table)
        self._publish(entry)
        return entry

    def _publish(self, entry: Entry | None) -> None:
        for subscriber in [*self._subscribers]:
            subscriber(entry)
