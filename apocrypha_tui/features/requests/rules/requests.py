"""Requests: commands that wait until the GM, or a seated player, approves or denies them."""

from collections.abc import Sequence
from itertools import count
from typing import Self

from apocrypha_tui.core.command import Command, SavedCommand
from apocrypha_tui.core.context import NeedsConsent
from apocrypha_tui.core.decider import Decider, always_one
from apocrypha_tui.core.entry import Quote
from apocrypha_tui.core.grammar.args import Args
from apocrypha_tui.core.grammar.names import require_unused
from apocrypha_tui.core.grammar.words import quote
from apocrypha_tui.core.kinds import Trait, kind_for, kind_has
from apocrypha_tui.core.model import CharacterId, replace
from apocrypha_tui.core.refusal import Refusal
from apocrypha_tui.core.replay.amending import amend_late
from apocrypha_tui.core.replay_state import LateAmendment
from apocrypha_tui.core.rolls import Amendable
from apocrypha_tui.core.rulebook import FINAL, FREE, Rulebook
from apocrypha_tui.core.table import BaseTable, Request
from apocrypha_tui.core.text import Line, listing, shorten
from apocrypha_tui.features.table.rules.context import RuleContext
from apocrypha_tui.features.table.state import Table

book = Rulebook("Seats")
NEWCOMER_LIMIT = 16
REQUEST_LIMIT = 5
"""How many may wait from one player, and how many for one."""
_LONGEST_REQUEST = 400
_NAME_A_REQUEST = ("who", "newcomer", "for_player", "number", "asks")


def free_number(entry: int, waiting: Sequence[Request]) -> int:
    """The number for the request that this entry makes."""
    taken = {request.number for request in waiting}
    return next(free for free in count(entry) if free not in taken)


def _file(context: RuleContext, request: Request, kept: Sequence[Request]) -> None:
    """Add it to those that are `kept`."""
    number = free_number(context.n, context.table.requests)
    context.flow, context.text = "aside", request.command.text
    context.table = replace(context.table, requests=(*kept, replace(request, number=number)))
    asks = f"The GM asks {request.name}" if request.for_player else f"{request.name} asks the GM"
    with context.about(*request.about):
        context.say(f"{asks} to {request.asks}")


def _file_beside_others(context: RuleContext, request: Request) -> None:
    waiting, name = context.table.requests, request.name
    earlier = [r for r in waiting if (r.who, r.for_player) == (request.who, request.for_player)]
    if any(map(request.asks_the_same, earlier)):
        asked = name if request.for_player else "The GM"
        raise Refusal(f"{asked} has that request already: wait for the answer.")
    if len(earlier) >= REQUEST_LIMIT:
        raise Refusal(
            f"At most {REQUEST_LIMIT} requests {'to' if request.for_player else 'from'} {name} "
            "can wait at once: wait for an answer, or withdraw one."
        )
    _file(context, request, waiting)


def file_request(context: RuleContext, asks: NeedsConsent, command: SavedCommand) -> None:
    """Keep a seat's command until the GM answers."""
    who = context.anyone(context.own.id)
    words, roll = shorten(str(asks), _LONGEST_REQUEST), asks.amending
    _file_beside_others(
        context,
        Request(
            who=who.id,
            name=who.name,
            asks=words,
            command=command,
            roll=roll,
            sheet=asks.sheet,
            about=asks.about,
        ),
    )


def ask_player(
    context: RuleContext, who: CharacterId, trial: RuleContext, command: SavedCommand
) -> None:
    """Keep an assistant's command, which `trial` has rehearsed, until that player answers."""
    name = context.anyone(who).name
    words = shorten(f"accept a change: {'; '.join(trial.public)}", _LONGEST_REQUEST)
    _file_beside_others(
        context,
        Request(
            who=who,
            name=name,
            asks=words,
            command=command,
            sheet=True,
            for_player=True,
            about=trial.subjects,
        ),
    )


def file_application(context: RuleContext, name: str, command: SavedCommand) -> None:
    """Keep a newcomer's character, which has passed the game's checks, until the GM answers."""
    newcomer = context.seat.newcomer if context.seat else ""
    if not newcomer:
        raise Refusal("Only a newcomer can ask for a new character.")
    others = [r for r in context.table.requests if r.newcomer not in ("", newcomer)]
    require_unused(name, "a new character", others)
    if len(others) >= NEWCOMER_LIMIT:
        raise Refusal(f"{NEWCOMER_LIMIT} new characters are waiting for the GM: send yours later.")
    waiting = context.table.requests
    kept = [request for request in waiting if request.newcomer != newcomer]
    nobody, asks = CharacterId(0), "accept a new character"
    _file(
        context,
        Request(who=nobody, name=name, asks=asks, command=command, sheet=True, newcomer=newcomer),
        kept,
    )
    if len(kept) < len(waiting):
        context.say("in place of the one that they sent before")


class Answer(Command):
    """It names one request, so that it never reaches another that has come in since."""

    who: CharacterId
    newcomer: Line = ""
    for_player: bool = False
    number: int = 0
    asks: Line = ""
    """What was asked, to tell the player which of their requests is answered."""

    @classmethod
    def to(cls, request: Request) -> Self:
        return cls(**{field: getattr(request, field) for field in _NAME_A_REQUEST})

    def is_for(self, request: Request) -> bool:
        return all(getattr(self, field) == getattr(request, field) for field in _NAME_A_REQUEST)


def _sender(context: RuleContext) -> CharacterId | None:
    """The character of the player who answers, or None for the GM."""
    if context.seat and context.seat.character is None:
        raise Refusal("Only the GM and those who have a character answer requests.")
    return context.seat.character if context.seat else None


def _read_request(context: RuleContext, args: Args, verb: str) -> Request:
    """With no number, it is the oldest that waits for whoever sends this."""
    player, table = _sender(context), context.table
    theirs = table.requests_to_answer(player)
    reachable = [*theirs, *table.requests_made(player)]
    people = [*{request.name: request for request in reversed(reachable)}.values()]
    if people and args.wants(people) and (args.at_name(people) or not args.at_number()):
        name = args.pick("request", people).name
        theirs = [request for request in theirs if request.name == name]
        reachable = [request for request in reachable if request.name == name]
    if reachable and args.more:
        number = args.number("the request's number")
        if found := next((r for r in reachable if r.number == number), None):
            return found
        numbers = listing((str(request.number) for request in reachable), "or")
        raise Refusal(f"No request {number} is waiting: choose {numbers}.")
    if theirs:
        return theirs[0]
    withdraw = f" {how_to_withdraw(reachable[0])}" if reachable else ""
    if player:
        raise Refusal(f'Only the GM can use "{verb}", unless you have been asked.{withdraw}')
    raise Refusal(f"No request is waiting for the GM.{withdraw}")


def typed_as(request: Request) -> str:
    """The words that name it after "approve" or "deny"."""
    return f"{quote(request.name)} {request.number}"


def how_to_withdraw(request: Request) -> str:
    return f"To withdraw your own request, send: deny {typed_as(request)}"


def _take_request(context: RuleContext, command: Answer) -> Request:
    requests = context.table.requests
    for request in requests:
        if command.is_for(request):
            rest = tuple(other for other in requests if other is not request)
            context.table = replace(context.table, requests=rest)
            return request
    for request in requests:
        if request.newcomer and request.newcomer == command.newcomer:
            raise Refusal(f"{request.name} has just changed the request. Look, then answer.")
    raise Refusal("That request is no longer waiting.")


class Approve(Answer):
    granted: SavedCommand | None = None
    """The request's command as it was resolved, so that it can be run without the request."""


def _read_approve(context: RuleContext, args: Args) -> Approve:
    return Approve.to(_read_request(context, args, "approve"))


@book.rule(
    Approve,
    "approve [WHO] [NUMBER]",
    "",
    read=_read_approve,
    seats=True,
    assistant=FINAL,
    traits=Trait.OUTSIDE_STORY,
)
def approve(context: RuleContext, command: Approve) -> None:
    """Carry out a request, or seat a newcomer: the oldest, unless a name or a number is given.
    From a seat, accept what an assistant has asked."""
    if command.granted is None or context.seat:
        command = _granted(context, command)
    assert command.granted is not None
    context.command, context.text = command, command.text
    name = context.by = "" if command.newcomer else context.sheet(command.who).name
    # A player who accepts has the command carried out as the GM sent it.
    seat, context.seat = context.seat, None
    resolved = context.engine.carry_out(context, replace(command.granted, text=command.text))
    context.seat = seat
    context.require_asked_about(context.amends)
    context.command = replace(command, granted=replace(resolved, text=""))
    context.say("as the GM asked" if command.for_player else "approved by the GM")
    if name and (new_name := context.sheet(command.who).name) != name:
        requests = (
            replace(r, name=new_name) if (r.who, r.name) == (command.who, name) else r
            for r in context.table.requests
        )
        context.table = replace(context.table, requests=tuple(requests))


def has_its_character(table: Table, request: Request) -> bool:
    """Whether the one whom it concerns is still there, under that name. A newcomer always is."""
    present = ((who.id, who.name) for who in table.characters)
    return bool(request.newcomer) or (request.who, request.name) in present


def _granted(context: RuleContext, command: Approve) -> Approve:
    """Take the request off the table, if it is the sender's to approve."""
    waiting, theirs = context.table.requests, context.table.requests_to_answer(_sender(context))
    request = _take_request(context, command)
    if request not in theirs:
        if request.for_player:
            raise Refusal(f"Only {request.name}'s player can approve that: wait for their answer.")
        raise Refusal("Only the GM can approve that request.")
    if not has_its_character(context.table, request):
        raise Refusal(
            f"{request.name} has been renamed or removed since the request was made: "
            "turn it down, and it can be made again."
        )
    context.amendment.asked_about = request.roll or 0
    if request.command.text:
        context.quotes.append(Quote(of=f"requests.{waiting.index(request)}.command.text"))
    return replace(command, granted=request.command, text=request.command.text)


class Deny(Answer):
    pass


def _read_deny(context: RuleContext, args: Args) -> Deny:
    return Deny.to(_read_request(context, args, "deny"))


@book.rule(
    Deny,
    "deny [WHO] [NUMBER]",
    "",
    read=_read_deny,
    aside=True,
    seats=True,
    assistant=FREE,
    traits=Trait.NO_EFFECT | Trait.OUTSIDE_STORY,
)
def deny(context: RuleContext, command: Deny) -> None:
    """Turn a request down, or send a new character back. The text says why. With the number of a
    request of your own, withdraw it."""
    player = _sender(context)
    if player not in (None, command.who):
        raise Refusal("Only the GM can turn another player's request down.")
    request = _take_request(context, command)
    with context.about(*request.about):
        context.say(_turned_down(request, by_player=bool(player)))


def _turned_down(request: Request, *, by_player: bool) -> str:
    name, asks = request.name, request.asks
    if request.newcomer:
        return f"The GM sends the new character {name} back"
    if request.for_player and by_player:
        return f"{name} turns down the GM's request to {asks}"
    if request.for_player:
        return f"The GM no longer asks {name} to {asks}"
    if by_player:
        return f"{name} no longer asks the GM to {asks}"
    return f"The GM turns down {name}'s request to {asks}"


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
