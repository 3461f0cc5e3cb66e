"""Taking off the table the requests that an action has made impossible to grant."""

from apocrypha_tui.core.decider import Decider, always_one
from apocrypha_tui.core.interruptions import LateAmendment
from apocrypha_tui.core.kinds import Trait, kind_for, kind_has
from apocrypha_tui.core.model import replace
from apocrypha_tui.core.refusal import Refusal
from apocrypha_tui.core.replay.amending import amend_late
from apocrypha_tui.core.rolls import Amendable
from apocrypha_tui.core.table import BaseTable, Request
from apocrypha_tui.features.requests.rules.requests import Approve, has_its_character
from apocrypha_tui.features.table.rules.context import RuleContext


def lapse_requests(live: Decider, kind: str, context: RuleContext) -> None:
    """Call once a rule has run. They lapse in the same entry, so undo brings them back."""
    table = context.table
    if not table.requests or table.session != live.table.session or kind_has(kind, Trait.UNDOING):
        return
    lapsed = [request for request in table.requests if not has_its_character(table, request)]
    if amending := [r for r in table.requests if r.roll and r not in lapsed]:
        after = live.at(live.journal.with_entry(live.entry_of(kind, context), table))
        lapsed += (r for r in amending if _is_too_late(live.table, after, r))
    if lapsed:
        waiting = tuple(request for request in context.table.requests if request not in lapsed)
        context.table = replace(context.table, requests=waiting)
    for request in lapsed:
        asker = "the GM" if request.for_player else request.name
        context.say_to_gm(f"{asker}'s request to {request.asks} lapses")


def _subject(table: BaseTable, request: Request) -> Amendable | None:
    """The roll or wound that it would amend, while that is the character's latest."""
    own = (item for item in table.amendable if item.who == request.who)
    return next((item for item in own if item.since == request.roll), None)


def _is_too_late(before: BaseTable, after: Decider, request: Request) -> bool:
    """While its roll or wound is unchanged, whatever stands in its way may pass."""
    subject = _subject(after.table, request)
    if subject and subject == _subject(before, request):
        return False
    trial = after.context(always_one)
    try:
        try:
            after.run(Approve.to(request), trial)
        except LateAmendment as late:
            amend_late(after, trial, kind_for(Approve), late.since)
    except Refusal:
        return True
    return False
