"""The one way through: command, rule, entry, disk, table, subscribers."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import cast

from pydantic import ValidationError

from apocrypha_tui.engine import going_back
from apocrypha_tui.engine.args import Args
from apocrypha_tui.engine.assistant_rights import (
    minds_seats,
    player_to_ask,
    require_open,
    require_right,
    right_to,
)
from apocrypha_tui.engine.card_files import files_in_step
from apocrypha_tui.engine.command import Command, SavedCommand
from apocrypha_tui.engine.commands.seating import ask_player, file_application, file_request
from apocrypha_tui.engine.context import C_co, F_co, R_co, RuleContext, Seat, Seen, T_co
from apocrypha_tui.engine.decider import Decider, always_one, permitted
from apocrypha_tui.engine.entry import Entry, make_id
from apocrypha_tui.engine.game import Game
from apocrypha_tui.engine.interruptions import GoBack, NeedsConsent
from apocrypha_tui.engine.journal import Journal
from apocrypha_tui.engine.lapsing import lapse_requests
from apocrypha_tui.engine.late_amendment import amend_late, place_to_amend
from apocrypha_tui.engine.programs import Program
from apocrypha_tui.engine.refusal import Refusal, does_not_fit
from apocrypha_tui.engine.replay import Replay
from apocrypha_tui.engine.rulebook import MAKES_A_CHARACTER
from apocrypha_tui.engine.services import Services
from apocrypha_tui.engine.table import Amendable
from apocrypha_tui.engine.words import TypedLine

Subscriber = Callable[[Entry | None], None]
"""Called with each new entry, or with None when the whole session was read again."""


class Bus(Decider[T_co, R_co, C_co, F_co]):
    """A `Decider` for today's table, which can also go back, and which keeps what is decided."""

    def __init__(
        self,
        game: Game[T_co, R_co, C_co, F_co],
        pack: Mapping[str, object],
        journal: Journal[T_co],
        services: Services,
        other_games: Callable[[], Sequence[Game]] = tuple,
    ) -> None:
        super().__init__(game, pack, journal, services, other_games)
        self._subscribers: list[Subscriber] = []

    def subscribe(self, subscriber: Subscriber) -> Callable[[], None]:
        """Returns the function that ends the subscription."""
        self._subscribers.append(subscriber)
        return lambda: self._subscribers.remove(subscriber)

    def restart(self, journal: Journal[T_co]) -> None:
        """Go on from a session that was read again."""
        self.journal = journal
        self._publish(None)

    # Commands

    def send(self, command: Command, seat: Seat | None = None, seen: Seen = None) -> Entry:
        """Carry a command out, or raise `Refusal`.

        Undo and amendments refuse to touch an entry that the sender has not `seen`.
        """
        return self._keep(*self._decide(command, self.services.die, seat, seen))

    def send_line(self, line: TypedLine, seat: Seat | None = None, seen: Seen = None) -> Entry:
        """`send`, for a command as it was typed."""
        with self._naming_the_game(line):
            decided = self._decide(self.parse(line, seat), self.services.die, seat, seen)
        return self._keep(*decided)

    def send_for(self, program: Program, sent: TypedLine | Command) -> Entry:
        """Carry a command out with the powers that this program has."""
        rights, services, seat = self.game.assistant_rights, self.services, program.seat
        line = sent if isinstance(sent, TypedLine) else TypedLine(())
        if named := self.game.rulebook.get(line.words):
            require_open(program, named, rights)
        self.services = program.services(services)
        try:
            with self._naming_the_game(line):
                command = self.parse(sent, seat) if isinstance(sent, TypedLine) else sent
                kind, context = self._decide_for(program, command)
        finally:
            self.services = services
        return self._keep(kind, context, program)

    def _decide_for(
        self, program: Program, command: Command
    ) -> tuple[str, RuleContext[T_co, R_co, C_co, F_co]]:
        rule, rights = self.rule_for(command), self.game.assistant_rights
        require_right(program, rule, rights, command, self.context(always_one))
        if minds_seats(program, right := right_to(rule, rights)):
            trial = self.rehearse(command)
            if who := player_to_ask(program, right, trial):
                context = self.context(always_one)
                ask_player(context, who, trial.public, self.saved(command))
                return "request", context
        return self._decide(command, self.services.die, program.seat, program.seen)

    @contextmanager
    def _naming_the_game(self, line: TypedLine) -> Iterator[None]:
        try:
            yield
        except Refusal as refusal:
            if self.meant_for_another_game(line.words):
                raise Refusal(f"This campaign plays {self.game.title}. {refusal}") from None
            raise

    def perform(
        self, kind: str, decide: Callable[[RuleContext[T_co, R_co, C_co, F_co]], None]
    ) -> Entry:
        """Carry out, as one step, something that is no command: an import, say."""
        context = self.context(self.services.die)
        try:
            decide(context)
        except ValidationError as error:
            raise does_not_fit(error) from None
        return self._keep(kind, context)

    def rehearse(
        self, command: Command, seat: Seat | None = None
    ) -> RuleContext[T_co, R_co, C_co, F_co]:
        """Weigh a command without carrying it out. Every die shows 1."""
        return self._decide(command, always_one, seat, None)[1]

    def why_not(self, command: Command, seat: Seat | None = None) -> str:
        """The reason that this command would be refused now, if any."""
        try:
            self.rehearse(command, seat)
        except Refusal as refusal:
            return refusal.brief
        return ""

    # The table as it was

    def entry_to_mend(self, n: int) -> Entry:
        """An entry as the story has it. One that is no part of the story is refused."""
        return self.context(always_one).entry_to_mend(n)

    def table_before(self, n: int) -> T_co:
        """The table on which a command would run if it took the place of entry `n`."""
        return cast("T_co", going_back.before_entry(self._shared, n).table)

    def table_to_amend(self, item: Amendable) -> T_co:
        """The table on which an amendment would run: the last on which that was the open one."""
        if item.since == self.table.open_since:
            return self.table
        place = place_to_amend(self._shared.journal, item.since)
        return cast("T_co", Replay(self._shared, place).table)

    @property
    def _shared(self) -> Decider:
        return self

    # For the rules that go back: see `context.Engine`

    def rewrite(self, context: RuleContext, n: int, command: SavedCommand | None) -> None:
        going_back.rewrite(self._shared, context, n, command)

    def retell(self, context: RuleContext, entry: Entry, text: str) -> None:
        going_back.retell(self._shared, context, entry, text)

    def read_in_place_of(self, n: int, args: Args) -> SavedCommand:
        return going_back.read_in_place_of(self._shared, n, args)

    # From a command to an entry

    def _decide(
        self, command: Command, die: Callable[[int], int], seat: Seat | None, seen: Seen
    ) -> tuple[str, RuleContext[T_co, R_co, C_co, F_co]]:
        kind, context = permitted(self.rule_for(command), seat).kind, self.context(die, seat, seen)
        if seat and kind == MAKES_A_CHARACTER:
            trial = self.rehearse(command)
            file_application(context, trial.sheet(trial.who[0]).name, self.saved(command))
            return "request", context
        try:
            try:
                self.run(command, context)
            except GoBack as late:
                amend_late(self._shared, context, kind, late.since)
        except NeedsConsent as asks:
            context = self.context(die, seat, seen)
            file_request(context, asks, self.saved(command))
            return "request", context
        return kind, context

    def _keep(
        self,
        kind: str,
        context: RuleContext[T_co, R_co, C_co, F_co],
        program: Program | None = None,
    ) -> Entry:
        lapse_requests(self._shared, kind, cast("RuleContext", context))
        table = context.table
        with files_in_step(self.services.notebook, self.table, table, context):
            entry = self.entry_of(kind, context)
            if program:
                entry = program.signed(entry)
            entry = entry.model_copy(update={"id": self.id_for(entry)})
            for effect in context.effects:
                effect()
            if table.session != self.table.session:
                self.services.store.begin_session(table, entry)
                self.journal = Journal(table)
            else:
                self.services.store.append(entry)
        self.journal.add(entry, table)
        self._publish(entry)
        return entry

    def id_for(self, entry: Entry) -> str:
        """It depends on the action and on all before it, so seeded play repeats its ids."""
        last = (each.id for each in self.journal.entries[-1:])
        return make_id(self.services.id_salt, *last, entry.model_dump_json(exclude_defaults=True))

    def _publish(self, entry: Entry | None) -> None:
        for subscriber in [*self._subscribers]:
            subscriber(entry)
