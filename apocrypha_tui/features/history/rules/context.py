"""What a rule calls to amend a roll or wound, or to survive an amendment of an earlier one."""

from collections.abc import Iterator
from contextlib import contextmanager

from apocrypha_tui.core.context import BaseContext
from apocrypha_tui.core.entry import Opening
from apocrypha_tui.core.grammar.args import Adjustment
from apocrypha_tui.core.holders import Holder
from apocrypha_tui.core.model import CharacterId, replace
from apocrypha_tui.core.refusal import Refusal
from apocrypha_tui.core.replay_state import CannotPay, LateAmendment, Purchase
from apocrypha_tui.core.rolls import ROLL, Roll
from apocrypha_tui.features.table.state import C_co, R_co, T_co


class HistoryContext(BaseContext[T_co, R_co, C_co]):
    # Standing after an amendment

    @contextmanager
    def waivable(self) -> Iterator[None]:
        """A check, or a part of a rule, that an entry which `stands` can go without.

        If it is refused, such an entry goes on after the block. Refuse before changing anything.
        """
        try:
            yield
        except Refusal as refusal:
            if not self.replay.stands or isinstance(refusal, CannotPay):
                raise
            self.replay.waived = True

    def adjusted(self, by: Adjustment, what: str, current: int, high: int, low: int = 0) -> int:
        """A corrected number. For an entry that `stands`, it stops at the end of its range."""
        with self.waivable():
            return by.applied(what, current, high, low)
        return max(low, min(by.amount + (current if by.relative else 0), high))

    def require_means(self, who: Holder, *, enough: bool, lack: str, deed: str) -> None:
        """Call it wherever a holder spends something of their own. `lack` is the refusal.

        An amendment that would leave too little for it is refused with "You have
        already" and the `deed`.
        """
        self.replay.pays = True
        if not enough:
            raise CannotPay(lack, who, deed)

    def require_effect(self, who: CharacterId, paid_in: str, if_useless: str) -> None:
        """Call it after an amendment, to refuse one that changes nothing but what it costs.

        A late one is weighed again once the later entries have been played.
        """
        self.amendment.purchase = Purchase(who, paid_in, if_useless)
        self.amendment.purchase.require_effect(self.journal.table, self.table)

    # Amending

    def opened(self, who: CharacterId, what: str) -> None:
        """Say that this entry leaves a character something to amend besides a roll: a wound.

        An amendment must say so again, for each that it still leaves.
        """
        if (opening := Opening(who=who, what=what)) not in self.opens:
            self.opens.append(opening)

    def reopen(self, who: CharacterId, what: str) -> None:
        """Make sure that the rule runs on a table on which that is the open roll or wound.

        Call it before changing or saying anything: if others have acted since, the rule starts
        again, back then. If the character has no such thing, nothing happens.
        """
        item = self.table.to_amend(who, what)
        if item is None:
            return
        if self.is_unseen(item.changed_at):
            name = self.sheet(who).name
            new = (
                f"{name} has just rolled" if what == ROLL else f"a new {what} has only just come in"
            )
            raise Refusal(f"Too late: {new}. Look, then try again.")
        self.require_asked_about(item.since)
        if item.since != self.table.open_since:
            raise LateAmendment(item.since)
        self.amendment.of = item.since

    def require_asked_about(self, amends: int | None) -> None:
        if self.amendment.asked_about is not None and amends not in (
            None,
            self.amendment.asked_about,
        ):
            raise Refusal(f"Too late: {self.by} asked about an earlier roll.")

    def open_roll(self, who: CharacterId | None = None) -> Roll:
        """A character's latest roll, to amend it: see `reopen`.

        With nobody named it is a player's own, and for the GM the last roll, until the next action.
        """
        if who is None and self.seat:
            who = self.own.id
        if who is not None:
            name = self.character(who).name
            if self.table.to_amend(who) is None:
                subject = "You have" if self.seat else f"No roll is open: {name} has"
                raise Refusal(f"{subject} not rolled in this scene.")
            self.reopen(who, ROLL)
        roll, last = self.table.open_roll, self.table.last_roll
        if last and last.final and self.table.open_since and self.journal.rolled_at:
            remedy = "" if self.seat else ": only undo opens it again"
            raise Refusal(f"{last.name}'s roll is final{remedy}.")
        if roll is None:
            raise Refusal("No roll is open: to amend an earlier one of this scene, say whose.")
        if self.is_unseen(self.journal.rolled_at):
            raise Refusal(f"Too late: {roll.name} has just rolled. Look, then try again.")
        self.anyone(roll.who)
        return roll

    def begin_amendment(self) -> T_co:
        """Start from before the open roll or wound, to resolve it again. Returns the table left."""
        left = self.table
        self.amends, self.flow = left.open_since, "aside"
        self.table = replace(self.journal.before_open(), requests=left.requests)
        return left
