"""Playing entries that were made at one table on top of another, with the dice as they fell.

Nothing here is saved. The result is the sessions as they would then be.
"""

from collections.abc import Callable, Container, Mapping, Sequence
from datetime import datetime
from typing import TypeVar, get_args

from apocrypha_tui.core.changes import house_after, patched
from apocrypha_tui.core.command import Command, SavedCommand
from apocrypha_tui.core.context import BaseContext, Seat, Seen
from apocrypha_tui.core.entry import Entry
from apocrypha_tui.core.kinds import Trait, kind_is
from apocrypha_tui.core.model import CharacterId, FoeId, Model, replace
from apocrypha_tui.core.refusal import Refusal
from apocrypha_tui.core.replay.playing_again import Impossible, no_die
from apocrypha_tui.core.replay.three_way import merged_table
from apocrypha_tui.core.services import rules_in_force
from apocrypha_tui.core.table import BaseTable, Character, Request
from apocrypha_tui.features.adversaries.state import Foe
from apocrypha_tui.features.gear.rules.items import EditItem
from apocrypha_tui.features.history.rules.correcting import EntryCommand, Replace
from apocrypha_tui.features.history.rules.rewording import reworded_journal
from apocrypha_tui.features.requests.rules.requests import Approve, free_number
from apocrypha_tui.features.story.rules.scenes import EndSession, StartSession
from apocrypha_tui.features.table.rules.bus import Bus
from apocrypha_tui.features.table.rules.context import RuleContext, Services
from apocrypha_tui.features.table.rules.game import Game
from apocrypha_tui.features.table.rules.house_rules import ReloadRules
from apocrypha_tui.features.table.state import Journal, Table
from apocrypha_tui.storage.sync.done_on_both_sides import is_done_already
from apocrypha_tui.storage.sync.renamed_items import following_renames, item_edit

_M = TypeVar("_M", bound=Model)
_T = TypeVar("_T", bound=BaseTable)
_NOBODY = 0
"""No character, adversary or entry has this number."""


class _Nowhere:
    """Stands for the campaign's files and the bestiary, which a merge leaves alone."""

    def entries(self) -> Sequence[Foe]:
        return ()

    def save(self, foe: Foe) -> None:
        pass

    def remove(self, name: str) -> None:
        pass

    def append(self, entry: Entry) -> None:
        pass

    def begin_session(self, opening: BaseTable, first: Entry) -> None:
        pass


def _sheets(table: Table) -> list[Character | Foe]:
    return [*table.characters, *table.foes]


class Merge(Bus):
    def __init__(
        self,
        game: Game,
        pack: Mapping[str, object],
        base: Journal,
        first_own_id: int,
        saved_session: Callable[[int], Journal],
    ) -> None:
        """Ids below `first_own_id` were given out before the two sides parted."""
        journal, nowhere = Journal(base.opening, base.entries), _Nowhere()
        services = Services(
            store=nowhere,
            die=no_die,
            now=self._time,
            bestiary=nowhere,
            house_rules=rules_in_force,
            earlier_session=self._earlier_session,
        )
        super().__init__(game, pack, journal, services)
        self.sessions = [journal]
        self._saved_session = saved_session
        self._first_own_id = first_own_id
        self._ids: dict[int, int] = {}
        self._numbers: dict[tuple[int, int], tuple[int, int]] = {}
        """Where each entry, by session and number, has come to stand."""
        self._played: set[str] = set()
        """The ids of the other side's entries that have been played here."""
        self._source, self._shared_entries = 0, 0
        self._old: Entry | None = None
        self._their_requests: tuple[Sequence[Request], Sequence[Request]] = (), ()
        """Those that waited on the other side before and after that entry."""
        self._own_edits: list[EditItem] = []
        """This side's edits of items, which the other side has not seen."""
        self.left_out: set[str] = set()
        """The ids of the entries that were not needed, since both sides had done the same."""

    def play(
        self, source: Journal, entries: Sequence[Entry], shared: int, declined: Container[int] = ()
    ) -> None:
        """Play those entries of a session, whose first `shared` entries are here already.

        Its other entries count already, but for those whose numbers are `declined`.
        It raises `Impossible` for the first that cannot be.
        """
        self._source, self._shared_entries = source.opening.session, shared
        wanted, before = {entry.n for entry in entries}, source.opening
        here = {e.id: (j.opening.session, e.n) for j in self.sessions for e in j.entries}
        theirs = {entry.id for entry in source.entries} | self._played
        own = (e for j in self.sessions for e in j.standing() if e.id not in theirs)
        self._own_edits = [edit for e in own if (edit := item_edit(e))]
        for old in source.entries:
            after = patched(before, old.changes)
            if old.id in here and not old.has(Trait.STARTS_SESSION):
                self._numbers[self._source, old.n] = here[old.id]
            elif old.n in wanted:
                self._match_sheets(before)
                self._play_one(old, before, after)
            elif old.n > shared and old.n not in declined:
                # It stands in an earlier session, where no undo or amendment can reach it.
                self._numbers[self._source, old.n] = self._source, _NOBODY
            before = after

    def _play_one(self, old: Entry, before: Table, after: Table) -> None:
        if self._is_needless(old, before, after):
            self.left_out.add(old.id)
            return
        table, self._old = self.table, old
        self._played.add(old.id)
        self._their_requests = before.requests, after.requests
        self.services = self.game.services_as_found_by(self.services, old)
        try:
            new = self._entry_for(old, before, after)
            self._require_same_subject(old, new)
        except Refusal as refusal:
            raise Impossible(old, refusal.brief) from None
        except ValueError:
            raise Impossible(old, "What it changed does not fit this table.") from None
        self._numbers[self._source, old.n] = self.table.session, new.n
        if self.journal is not self.sessions[-1]:
            self.sessions.append(self.journal)
        self._match_newcomers(before, after, table, self.table)

    def _is_needless(self, old: Entry, before: Table, after: Table) -> bool:
        """What both sides do for themselves is done once."""
        if old.has(Trait.STARTS_SESSION):
            return self._source <= self.table.session
        if old.is_a(EndSession):
            if self._source == self.table.session:
                return self.table.story.ended
            return after.characters == before.characters
        if is_done_already(old, before, after, self.table):
            return True
        edit = item_edit(old) if old.is_a(EditItem) else None
        if edit and self._with_our_ids(edit) in self._own_edits:
            return True
        taken_back = old.undoes or old.redoes
        if taken_back and taken_back > self._shared_entries:
            return (self._source, taken_back) not in self._numbers
        house = self.table.house
        return old.is_a(ReloadRules) and house_after(old.changes, house) == house

    def _entry_for(self, old: Entry, before: Table, after: Table) -> Entry:
        if old.has(Trait.STARTS_SESSION):
            return self.send(StartSession())
        if old.is_a(EndSession) and self._source != self.table.session:
            # What it awarded counts, but it does not end a later session.
            after = replace(before, characters=after.characters)
            return self._copy(old, merged_table(before, after, self.table, self._id))
        if old.has(Trait.NO_EFFECT):
            return self._copy(old, self._with_their_requests(self.table))
        if old.undoes or old.redoes:
            return self.send(self.restore(SavedCommand(kind=old.kind)))
        if command := self.command_of(old):
            return self.send(self._with_our_numbers(command))
        table = merged_table(before, after, self.table, self._id)
        self._match_newcomers(before, after, self.table, table)
        return self._copy(old, table)

    def _require_same_subject(self, old: Entry, new: Entry) -> None:
        for was, now in (
            (old.amends, new.amends),
            (old.undoes, new.undoes),
            (old.redoes, new.redoes),
        ):
            if (was and self._number(was)) != now:
                raise Refusal("What it follows on from is no longer the last thing done.")

    def _copy(self, old: Entry, table: Table) -> Entry:
        """For an entry that has no rule to run."""
        n, roll = len(self.journal.entries) + 1, old.roll
        amends = old.amends and self._number(old.amends)
        if amends is not None and amends != self.table.open_since:
            raise Refusal("What it amends is no longer open.")
        new = replace(
            self._with_our_ids(old),
            n=n,
            amends=amends,
            roll=roll and replace(self._with_our_ids(roll), entry=amends or n),
            changes=self.changes_to(table),
        )
        self.journal.add(new, table)
        return new

    def _with_their_requests(self, table: _T) -> _T:
        """With the request that the entry made, and without one that it answered."""
        before, after = self._their_requests
        waiting = [*table.requests]
        for theirs in (r for r in before if not any(map(r.asks_the_same, after))):
            ours = self._as_ours(theirs)
            waiting = [r for r in waiting if r != theirs and not r.asks_the_same(ours)]
        for new in (self._as_ours(r) for r in after if not any(map(r.asks_the_same, before))):
            if not any(map(new.asks_the_same, waiting)):
                number = free_number(len(self.journal.entries) + 1, waiting)
                waiting.append(replace(new, number=number))
        return replace(table, requests=tuple(waiting))

    def _as_ours(self, request: Request) -> Request:
        return replace(
            self._with_our_ids(request), roll=request.roll and self._number(request.roll)
        )

    # The bus, as the entry that is being played had it

    def _time(self) -> datetime:
        assert self._old is not None
        return self._old.at

    def _earlier_session(self, session: int) -> Journal:
        for journal in self.sessions:
            if journal.opening.session == session:
                return reworded_journal(journal, self.table.rewordings)
        return self._saved_session(session)

    def context(
        self, die: Callable[[int], int], seat: Seat | None = None, seen: Seen = None
    ) -> RuleContext:
        context = super().context(die, seat, seen)
        if self._old:
            context.by = self._old.by
            context.replay.heard = self._old.roll
        return context

    def entry_of(self, kind: str, context: BaseContext) -> Entry:
        assert self._old is not None
        if self._old.seat:
            context.seat = Seat(CharacterId(self._id(self._old.seat)))
        if kind_is(kind, Approve):
            context.table = self._with_their_requests(context.table)
        entry = super().entry_of(kind, context)
        return replace(entry, sender=self._old.sender)

    def id_for(self, entry: Entry) -> str:
        assert self._old is not None
        return self._old.id

    # Both sides have gone on giving out the same ids and entry numbers

    def _match_sheets(self, theirs: Table) -> None:
        """One that was added by an entry that is not played here is known by its name."""
        for sheet in _sheets(theirs):
            if sheet.id >= self._first_own_id and sheet.id not in self._ids:
                alike = (s for s in _sheets(self.table) if type(s) is type(sheet))
                self._ids[sheet.id] = next((s.id for s in alike if s.name == sheet.name), _NOBODY)

    def _match_newcomers(self, before: Table, after: Table, was: Table, now: Table) -> None:
        theirs = [sheet.id for sheet in _sheets(after) if sheet.id >= before.next_id]
        ours = [sheet.id for sheet in _sheets(now) if sheet.id >= was.next_id]
        self._ids.update(zip(theirs, ours, strict=False))

    def _id(self, theirs: int) -> int:
        return self._ids.get(theirs, theirs if theirs < self._first_own_id else _NOBODY)

    def _place(self, session: int, n: int) -> tuple[int, int]:
        shared = session != self._source or n <= self._shared_entries
        return self._numbers.get((session, n), (session, n if shared else _NOBODY))

    def _number(self, n: int) -> int:
        """That of an entry of the source, if it is in the open session here."""
        session, here = self._place(self._source, n)
        return here if session == self.table.session else _NOBODY

    def _with_our_numbers(self, command: Command) -> Command:
        command = following_renames(self._with_our_ids(command), self._own_edits, self.table)
        if isinstance(command, Replace):
            return replace(command, entry=self._number(command.entry))
        if isinstance(command, EntryCommand):
            session, n = self._place(command.session or self._source, command.entry)
            return replace(command, session=session, entry=n)
        return command

    def _with_our_ids(self, model: _M) -> _M:
        fields = type(model).model_fields
        values = {
            name: self._translated(value, _holds_ids(fields[name].annotation))
            for name, value in model
        }
        return model.model_copy(update=values)

    def _translated(self, value: object, holds_ids: bool) -> object:
        if isinstance(value, SavedCommand) and value.kind:
            return self.saved(self._with_our_ids(self.restore(value)))
        if isinstance(value, Model):
            return self._with_our_ids(value)
        if type(value) is tuple:
            return tuple(self._translated(item, holds_ids) for item in value)
        return self._id(value) if holds_ids and isinstance(value, int) else value


def _holds_ids(annotation: object) -> bool:
    return annotation in (CharacterId, FoeId) or any(map(_holds_ids, get_args(annotation)))
