"""Changing one place in a session's story, and playing what followed it again.

A late amendment and a correction are both this one operation. Nothing here is saved:
the result is a new table, and a `Revision` that says how the story now goes.

A later entry that could no longer have happened refuses a correction. After an amendment it stands:
its rule goes without whatever is `waivable`, and if it is refused even so, the entry does nothing.
One that set a number outright moves it by as much as it first did, so the amendment still counts.
"""

from abc import abstractmethod
from collections.abc import Callable, Iterable
from contextlib import suppress
from itertools import takewhile
from typing import Self

from apocrypha_tui.core.changes import (
    Change,
    by_field,
    diff,
    inverse,
    is_of_holdings,
    patched,
    without,
)
from apocrypha_tui.core.command import Command
from apocrypha_tui.core.context import BaseContext, Seat
from apocrypha_tui.core.decider import Decider, always_one
from apocrypha_tui.core.entry import Entry
from apocrypha_tui.core.journal import BaseJournal
from apocrypha_tui.core.kinds import Trait
from apocrypha_tui.core.model import replace
from apocrypha_tui.core.refusal import Refusal
from apocrypha_tui.core.replay.three_way import merged_table
from apocrypha_tui.core.replay_state import CannotPay, LateAmendment
from apocrypha_tui.core.table import BaseTable
from apocrypha_tui.core.text import shorten


class SetsNumbers(Command):
    """A correction that may set, outright, a number that an earlier roll or wound had changed."""

    @abstractmethod
    def following(self, was: BaseTable, now: BaseContext) -> Self:
        """Itself, with `Adjustment.following` applied to each of its numbers.

        It was made at the table `was`, which an amendment has turned into that of `now`.
        """


class Impossible(Refusal):
    """A later entry could no longer have happened."""

    def __init__(self, entry: Entry, cause: str) -> None:
        told = shorten(entry.lines[0], 80)
        # The advice after a refusal's colon is for someone who has just sent that command.
        fact = cause.rpartition(": ")[0] or cause.removesuffix(".")
        super().__init__(
            f"Nothing is changed, since entry {entry.n} ({told}) depends on it. "
            f"At that moment it would be refused: {fact}. Correct or take out that entry first."
        )
        self.what, self.cause = f"Entry {entry.n} ({told})", cause


class Replay:
    def __init__(self, live: Decider, place: int, *, amending: bool = False) -> None:
        """Go back to before that place in the story."""
        journal, self._amending = live.journal, amending
        self._live, self._later = live, [step.entry for step in journal.story[place:]]
        # A roll that was open there may be amended, which starts from before it.
        since = journal.step_before(place).open_since
        start = place if since is None else journal.place_of(since) or 0
        undone = inverse(self._story_changes(step.entry for step in journal.story[start:]))
        self.journal = BaseJournal(journal.derived(patched(journal.table, undone), start))
        self.journal.story.append(journal.step_before(start))
        for step in journal.story[start:place]:
            self.journal.add(step.entry, patched(self.table, self._story_changes([step.entry])))
        self._start = self.table
        amended = (e for e in (s.entry for s in journal.story[start:]) if since in (e.n, e.amends))
        self._gave = frozenset(key for e in amended if amending and since for key in e.tally or ())
        self.decider = live.at(self.journal)
        self.versions: list[Entry] = []
        """The later entries that have come out differently."""
        self.may_be_unpaid = False
        """Whether a character pays for a later entry, or might if it came out otherwise."""

    @property
    def table(self) -> BaseTable:
        return self.journal.table

    def context(
        self, die: Callable[[int], int], n: int, seat: Seat | None = None, like: Entry | None = None
    ) -> BaseContext:
        """For entry `n`. If it stands in for another, it gives out the same ids as that."""
        context = self.decider.context(die, seat)
        context.n, context.today = n, self._live.table
        if like:
            ids = (sheet.get("id") for sheet in like.added_to(*self.table.sheet_lists))
            context.replay.old = like
            context.replay.spare_ids = [each for each in ids if isinstance(each, int)]
        return context

    def keep(self, kind: str, context: BaseContext) -> Entry:
        """Make what a rule has decided the next step of the new story."""
        if (old := context.replay.old) and old.text == context.text:
            # The rule was handed the text this time, but it still comes from where it first did.
            context.quotes += (q for q in old.quotes if q.is_the_text and q not in context.quotes)
        entry = self.decider.entry_of(kind, context)
        self.journal.add(entry, context.table)
        return entry

    def play_on(self, skipping: Iterable[int] = ()) -> None:
        skipped = set(skipping)
        for old in self._later:
            if old.n in skipped:
                continue
            if old.has(Trait.NO_EFFECT):
                self.journal.add(old, self.table)
            else:
                moved = self._following_amendment(old)
                new = self.play_again(moved or old)
                if moved or self._effect(new) != self._effect(old) or _tells_too_much(old, new):
                    self.versions.append(new)

    def _story_changes(self, entries: Iterable[Entry]) -> list[Change]:
        changes = (change for entry in entries for change in entry.changes)
        return by_field(without(self._live.table.outside_the_story, changes))

    def _effect(self, entry: Entry) -> tuple[object, ...]:
        """All that an entry's rule works out, apart from its wording, and whether it is secret."""
        facts = (
            entry.highlights,
            entry.strained,
            entry.defeated,
            entry.tally,
            entry.roll,
            entry.opens,
        )
        shape = entry.text, entry.flow, entry.waived, bool(entry.public_lines)
        return self._story_changes([entry]), *shape, *facts

    def _following_amendment(self, old: Entry) -> Entry | None:
        """If an entry set a number that is now amended, the same with `+N` or `-N` in its place."""
        rule = self.decider.game.rulebook.of_kind(old.kind)
        if not (self._amending and rule and issubclass(rule.command_type, SetsNumbers)):
            return None
        with suppress(Refusal):  # `play_again` deals with a command that cannot be read.
            if isinstance(command := self.decider.command_of(old), SetsNumbers):
                moved = command.following(self._found_by(old), self.decider.context(always_one))
                if moved != command:
                    return replace(old, command=self.decider.saved(moved).values)
        return None

    def play_again(self, old: Entry, command: Command | None = None) -> Entry:
        """Make a later entry the next step of the new story, with `command` in place of its own."""
        stands = self._amending or bool(old.waived)
        if old.command is None and not old.has(Trait.MAY_LACK_COMMAND):
            raise Refusal(
                f"Entry {old.n} came after it and records no command: only undo reaches it."
            )
        try:
            if old.command is None:
                return self._change_again(old)
            return self._decide_again(old, command, stands=stands)
        except Impossible:
            if not stands:
                raise
        self.may_be_unpaid = True
        if command:
            old = replace(old, text=command.text)
        in_the_rules = old.roll or old.amends or without(self.table.beside_the_rules, old.changes)
        if old.command is not None and (in_the_rules or any(map(is_of_holdings, old.changes))):
            return self._do_nothing(old)
        return self._impose(old)

    def _decide_again(self, old: Entry, command: Command | None, *, stands: bool) -> Entry:
        """Run an entry's rule here, as the GM, with the dice as the table heard them."""
        live = self._live
        self.decider.services = live.game.services_as_found_by(live.services, old)
        context = self.context(no_die, old.n, like=old)
        context.by, context.replay.heard, context.replay.stands = old.by, old.roll, stands
        context.replay.gave = self._gave
        try:
            command = command or self.decider.command_of(old)
            assert command is not None
            self.decider.run(command, context)
        except Refusal as refusal:
            if self._amending and isinstance(refusal, CannotPay):
                raise
            raise Impossible(old, refusal.brief) from None
        except LateAmendment:
            raise Impossible(old, "What it amends would no longer be open.") from None
        finally:
            self.decider.services = self._live.services
        if context.amends != old.amends or (old.flow == "aside" and context.flow != "aside"):
            raise Impossible(old, "What it follows on from would not be there.")
        self.may_be_unpaid |= context.replay.pays
        context.seat = Seat(old.seat) if old.seat else None
        context.who = [*dict.fromkeys([*context.who, *old.who])]
        return self.keep(old.kind, context)

    def _found_by(self, old: Entry) -> BaseTable:
        """The table before a later entry, in the story as it was."""
        return patched(
            self._start, self._story_changes(takewhile(lambda e: e.n != old.n, self._later))
        )

    def _change_again(self, old: Entry) -> Entry:
        changes, table, then = self._story_changes([old]), self.table, self._found_by(old)
        try:
            new = patched(table, changes)
        except Refusal:
            new = table
        # The same changes can be written in several ways, so both are worked out afresh.
        made, meant = (
            by_field(without(table.outside_the_story, diff(*tables)))
            for tables in ((table, new), (then, patched(then, changes)))
        )
        if table.sheet_ids() != then.sheet_ids() or made != meant:
            raise Impossible(old, "It changed what would then have been different.")
        self.journal.add(old, new)
        return old

    def _impose(self, old: Entry) -> Entry:
        """Set what it set, whatever is there now: for a sheet that was typed in, say."""
        then = self._found_by(old)
        after = patched(then, self._story_changes([old]))
        table = merged_table(then, after, self.table, int, overwrite=True)
        new = old.model_copy(update={"changes": self.decider.changes_to(table)})
        self.journal.add(new, table)
        return new

    def _do_nothing(self, old: Entry) -> Entry:
        """It keeps its place and its words. A roll keeps its dice, and is final."""
        thrown = old.roll if old.amends is None else None
        new = replace(
            old,
            waived="all",
            roll=thrown and replace(thrown, final=True),
            changes=(),
            highlights=(),
            strained=(),
            defeated=(),
            tally=None,
            opens=(),
        )
        self.journal.add(new, self.table)
        return new


def no_die(_sides: int) -> int:
    raise Refusal("It would need a die that was never thrown.")


def _tells_too_much(old: Entry, new: Entry) -> bool:
    """Whether its receipt shows the players what is now out of sight, or has another name."""
    renamable = old.has(Trait.SECRET_NAMES) or bool(old.mentions)
    return old.public_lines != new.public_lines and (renamable or not new.public_lines)
