"""Amending a roll or wound after others have acted. Their entries stand: see `playing_again.py`."""

from typing import NamedTuple

from apocrypha_tui.core.context import BaseContext, NeedsConsent, Seat
from apocrypha_tui.core.decider import Decider
from apocrypha_tui.core.entry import Entry, Revision
from apocrypha_tui.core.journal import BaseJournal
from apocrypha_tui.core.model import replace
from apocrypha_tui.core.refusal import Refusal
from apocrypha_tui.core.replay.correcting import say_net, take_result
from apocrypha_tui.core.replay.playing_again import Replay
from apocrypha_tui.core.replay_state import CannotPay, LateAmendment
from apocrypha_tui.core.table import BaseTable, Character


def place_to_amend(journal: BaseJournal, since: int) -> int:
    """The place in the story at which what entry `since` opened was closed."""
    place = (journal.place_of(since) or 0) + 1
    while place < len(journal.story) and journal.story[place].open_since == since:
        place += 1
    return place


_MOVED_ON = "The story has moved on too far to change that: ask the GM."


class _Sequel(NamedTuple):
    """How the story goes on from one result of the amendment."""

    start: BaseTable
    amendment: Entry
    replay: Replay


class _Attempts:
    """Runs of one amendment. Faces that leave the same table share one replay of what follows."""

    def __init__(self, live: Decider, context: BaseContext, kind: str, place: int) -> None:
        self._live, self._context, self._kind, self._place = live, context, kind, place
        self._back_then = Replay(live, place)
        self._sequels: list[_Sequel] = []

    def run(self, seat: Seat | None, trial: int | None = None) -> BaseContext:
        """Run its rule where it would have come had it been made at once."""
        today = self._context
        assert today.command is not None
        then = self._back_then.context(today.die, today.n, seat)
        then.by, then.amendment.trial = today.by, trial
        try:
            self._back_then.decider.run(today.command, then)
        except LateAmendment:
            edited = "That was edited in the save, and can no longer be amended."
            raise Refusal(_MOVED_ON if today.seat else edited) from None
        return then

    def sequel(self, then: BaseContext) -> _Sequel:
        for known in self._sequels:
            if known.start == then.table:
                return known
        replay = Replay(self._live, self._place, amending=True)
        sequel = _Sequel(then.table, replay.keep(self._kind, then), replay)
        try:
            replay.play_on()
        except CannotPay as unpaid:
            seat, who = self._context.seat, unpaid.who
            own = seat is not None and isinstance(who, Character) and seat.character == who.id
            subject = "You have" if own else f"{vars(who).get('name', 'The party')} has"
            raise Refusal(f"{subject} already {unpaid.deed}.") from None
        except Refusal:
            # The reason names an entry, which may be a secret one.
            if self._context.seat:
                raise Refusal(_MOVED_ON) from None
            raise
        if then.amendment.purchase:
            then.amendment.purchase.require_effect(self._live.table, replay.table)
        self._sequels.append(sequel)
        return sequel

    def require_any_face(self, seat: Seat | None) -> None:
        """Refuse it before any die is thrown, unless it can stand whatever that shows."""
        first = self.run(seat, 0)
        if self.sequel(first).replay.may_be_unpaid:
            for trial in range(1, first.amendment.trials):
                self.sequel(self.run(seat, trial))


def amend_late(live: Decider, context: BaseContext, kind: str, since: int) -> None:
    """Fill in the context of today's command, which amends what entry `since` opened."""
    place = place_to_amend(live.journal, since)
    attempts = _Attempts(live, context, kind, place)
    try:
        attempts.require_any_face(context.seat)
    except NeedsConsent:
        # A player cannot ask for what the GM could not grant.
        attempts.require_any_face(None)
        raise
    then = attempts.run(context.seat)
    _, amendment, replay = attempts.sequel(then)
    take_result(context, replay.table)
    # Only today's run of an approval saw the request that its text came from.
    text_from = [q for q in context.quotes if q.is_the_text and q not in then.quotes]
    context.take_facts(then)
    context.quotes += text_from
    heard = {step.entry.n: step.entry for step in live.journal.story[place:]}
    context.revision = Revision(
        of=since,
        follows=live.journal.story[place - 1].entry.n,
        changes_then=amendment.changes,
        versions=tuple(_as_heard(new, heard[new.n]) for new in replay.versions),
    )
    if replay.versions or live.changes_to(context.table) != amendment.changes:
        # The numbers in the rule's own receipt are those of back then.
        kept = context.amendment.lines_on_the_roll
        del context.lines[kept:], context.public[kept:]
        context.marked = [mark for mark in context.marked if mark.line < kept]
        say_net(live, context, amending=True)


def _as_heard(new: Entry, old: Entry) -> Entry:
    """The log shows a late amendment after the entries that it changed, so they read as before."""
    heard = replace(new, lines=old.lines, players=old.players, marked=old.marked)
    return replace(heard, quotes=old.quotes, mentions=old.mentions)
