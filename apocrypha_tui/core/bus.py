"""The bus: it runs a command's rule, saves the entry, and then tells its subscribers."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import cast

from pydantic import ValidationError

from apocrypha_tui.core.command import Command
from apocrypha_tui.core.context import BaseContext, R_co, Seat, Seen, T_co
from apocrypha_tui.core.decider import Decider, X_co, always_one, permitted
from apocrypha_tui.core.entry import Entry, make_id
from apocrypha_tui.core.game import BaseGame
from apocrypha_tui.core.grammar.words import TypedLine
from apocrypha_tui.core.journal import BaseJournal
from apocrypha_tui.core.refusal import Refusal, does_not_fit
from apocrypha_tui.core.replay_state import LateAmendment
from apocrypha_tui.core.rolls import Amendable
from apocrypha_tui.core.services import BaseServices

Subscriber = Callable[[Entry | None], None]
"""Called with each new entry, or with None when the whole session was read again."""


class BaseBus(Decider[T_co, R_co, X_co]):
    """The `Decider` of the live table. It also handles late amendments, and saves entries."""

    def __init__(
        self,
        game: BaseGame,
        pack: Mapping[str, object],
        journal: BaseJournal[T_co],
        services: BaseServices,
        other_games: Callable[[], Sequence[BaseGame]] = tuple,
    ) -> None:
        super().__init__(game, pack, journal, services, other_games)
        self._subscribers: list[Subscriber] = []

    def subscribe(self, subscriber: Subscriber) -> Callable[[], None]:
        """Returns the function that ends the subscription."""
        self._subscribers.append(subscriber)
        return lambda: self._subscribers.remove(subscriber)

    def restart(self, journal: BaseJournal[T_co]) -> None:
        """Switch to a journal that was read from disk again."""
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

    @contextmanager
    def _naming_the_game(self, line: TypedLine) -> Iterator[None]:
        try:
            yield
        except Refusal as refusal:
            if self.meant_for_another_game(line.words):
                raise Refusal(f"This campaign plays {self.game.title}. {refusal}") from None
            raise

    def perform(self, kind: str, decide: Callable[[X_co], None]) -> Entry:
        """Carry out, as one step, something that is no command: an import, say."""
        context = self.context(self.services.die)
        try:
            decide(context)
        except ValidationError as error:
            raise does_not_fit(error) from None
        return self._keep(kind, context)

    def rehearse(self, command: Command, seat: Seat | None = None) -> X_co:
        """Run a command's rule without saving the result. Every die shows 1."""
        return self._decide(command, always_one, seat, None)[1]

    def why_not(self, command: Command, seat: Seat | None = None) -> str:
        """The reason that this command would be refused now, if any."""
        try:
            self.rehearse(command, seat)
        except Refusal as refusal:
            return refusal.brief
        return ""

    # The table as it was

    def before_entry(self, n: int) -> Decider:
        """Where a command would be read if it took the place of entry `n`."""
        from apocrypha_tui.core.replay import correcting

        return correcting.before_entry(self._shared, n).decider

    def table_to_amend(self, item: Amendable) -> T_co:
        """The last table at which that roll or wound was still the open one."""
        from apocrypha_tui.core.replay.amending import place_to_amend
        from apocrypha_tui.core.replay.playing_again import Replay

        if item.since == self.table.open_since:
            return self.table
        place = place_to_amend(self._shared.journal, item.since)
        return cast("T_co", Replay(self._shared, place).table)

    @property
    def _shared(self) -> Decider:
        return self

    # From a command to an entry

    def _decide(
        self, command: Command, die: Callable[[int], int], seat: Seat | None, seen: Seen
    ) -> tuple[str, X_co]:
        from apocrypha_tui.core.replay.amending import amend_late

        kind, context = permitted(self.rule_for(command), seat).kind, self.context(die, seat, seen)
        try:
            self.run(command, context)
        except LateAmendment as late:
            amend_late(self._shared, context, kind, late.since)
        return kind, context

    @contextmanager
    def _saving(self, kind: str, context: BaseContext) -> Iterator[None]:
        """Surrounds the saving of an entry, for whatever must be done together with it."""
        yield

    def _keep(
        self, kind: str, context: BaseContext, sign: Callable[[Entry], Entry] | None = None
    ) -> Entry:
        with self._saving(kind, context):
            entry, table = self.entry_of(kind, context), cast("T_co", context.table)
            if sign:
                entry = sign(entry)
            entry = entry.model_copy(update={"id": self.id_for(entry)})
            for effect in context.effects:
                effect()
            if table.session != self.table.session:
                self.services.store.begin_session(table, entry)
                self.journal = BaseJournal(table)
            else:
                self.services.store.append(entry)
        self.journal.add(entry, table)
        self._publish(entry)
        return entry

    def id_for(self, entry: Entry) -> str:
        """A hash of the entry and of the id before it, so seeded play repeats its ids."""
        last = (each.id for each in self.journal.entries[-1:])
        return make_id(self.services.id_salt, *last, entry.model_dump_json(exclude_defaults=True))

    def _publish(self, entry: Entry | None) -> None:
        for subscriber in [*self._subscribers]:
            subscriber(entry)
