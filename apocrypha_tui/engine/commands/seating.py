"""What passes between the GM and players who have seats of their own."""

from typing import Literal, Self

from apocrypha_tui.engine.args import Args
from apocrypha_tui.engine.command import Command, SavedCommand
from apocrypha_tui.engine.context import RuleContext
from apocrypha_tui.engine.ids import CharacterId
from apocrypha_tui.engine.interruptions import NeedsConsent
from apocrypha_tui.engine.model import replace
from apocrypha_tui.engine.names import require_unused
from apocrypha_tui.engine.refusal import Refusal
from apocrypha_tui.engine.rulebook import Rulebook
from apocrypha_tui.engine.table import Request, Table
from apocrypha_tui.engine.text import Line, shorten

book = Rulebook("Seats")
NEWCOMER_LIMIT = 16
_LONGEST_REQUEST = 400


class Pause(Command):
    pass


@book.rule(Pause, "pause", "pause", aside=True, seats=True)
def pause(context: RuleContext, command: Pause) -> None:
    """Call a pause for the table. The log does not say who asked, or why."""
    if context.table.paused:
        raise Refusal("The table is paused already.")
    context.by = context.text = ""
    context.command = Pause()
    context.table = replace(context.table, paused=True)
    context.say("Someone asks for a pause")


class Resume(Command):
    pass


@book.rule(Resume, "resume", "pause\nresume", aside=True)
def resume(context: RuleContext, command: Resume) -> None:
    """Go on after a pause."""
    if not context.table.paused:
        raise Refusal("The table is not paused.")
    context.table = replace(context.table, paused=False)
    context.say("Play resumes")


class LockRolling(Command):
    change: Literal["lock", "unlock"]


@book.rule(LockRolling, "rolling lock|unlock", "rolling lock", aside=True)
def rolling(context: RuleContext, command: LockRolling) -> None:
    """Stop or allow rolls from the players' seats."""
    if context.table.locked == (command.change == "lock"):
        raise Refusal(f"Rolling is {command.change}ed already.")
    context.table = replace(context.table, locked=command.change == "lock")
    context.say(f"Rolling from seats is {command.change}ed")


def _file(context: RuleContext, request: Request) -> None:
    """It replaces the same player's last, but one about play and one about a sheet both stand."""
    asker = request.who, request.newcomer, request.sheet
    others = (r for r in context.table.requests if (r.who, r.newcomer, r.sheet) != asker)
    context.flow, context.text = "aside", request.command.text
    context.table = replace(context.table, requests=(*others, request))
    context.say(f"{request.name} asks the GM to {request.asks}")


def file_request(context: RuleContext, asks: NeedsConsent, command: SavedCommand) -> None:
    """Keep a seat's command until the GM answers."""
    who = context.anyone(context.own.id)
    roll = None if asks.sheet else asks.amending or context.table.open_since
    words = shorten(str(asks), _LONGEST_REQUEST)
    _file(
        context,
        Request(
            who=who.id, name=who.name, asks=words, command=command, roll=roll, sheet=asks.sheet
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
    nobody, asks = CharacterId(0), "accept a new character"
    _file(
        context,
        Request(who=nobody, name=name, asks=asks, command=command, sheet=True, newcomer=newcomer),
    )


class Answer(Command):
    """It is for the oldest request of a character, or of a newcomer."""

    who: CharacterId
    newcomer: Line = ""

    @classmethod
    def to(cls, request: Request) -> Self:
        return cls(who=request.who, newcomer=request.newcomer)


def oldest_requests(table: Table) -> list[Request]:
    """That of each player and newcomer which an answer would reach."""
    oldest: dict[tuple[CharacterId, str], Request] = {}
    for request in table.requests:
        oldest.setdefault((request.who, request.newcomer), request)
    return [*oldest.values()]


def _read_request(context: RuleContext, args: Args) -> Request:
    if not (requests := oldest_requests(context.table)):
        raise Refusal("No request is waiting.")
    return args.pick("request", requests) if args.wants(requests) else requests[0]


def _take_request(context: RuleContext, command: Answer) -> Request:
    requests = context.table.requests
    for request in requests:
        if (request.who, request.newcomer) == (command.who, command.newcomer):
            rest = tuple(other for other in requests if other is not request)
            context.table = replace(context.table, requests=rest)
            return request
    raise Refusal("That request is no longer waiting.")


class Approve(Answer):
    granted: SavedCommand | None = None
    """The player's command as it was resolved, so that it can be run without the request."""


def _read_approve(context: RuleContext, args: Args) -> Approve:
    return Approve.to(_read_request(context, args))


@book.rule(Approve, "approve [WHO]", "", read=_read_approve)
def approve(context: RuleContext, command: Approve) -> None:
    """Carry out a player's request, or seat a newcomer: the oldest, unless one is named."""
    if command.granted is None:
        request = _take_request(context, command)
        present = any(c.id == request.who and c.name == request.name for c in context.characters)
        if not present and not request.newcomer:
            raise Refusal(
                f"{request.name} has been renamed or removed since asking: "
                '"deny" clears the request, and they can ask again.'
            )
        granted = context.engine.requested(request.command, request.who)
        command = replace(command, granted=granted, text=granted.text)
        context.asked_about = request.roll or 0
    assert command.granted is not None
    context.command, context.text = command, command.text
    context.by = "" if command.newcomer else context.sheet(command.who).name
    resolved = context.engine.carry_out(context, replace(command.granted, text=command.text))
    context.require_asked_about(context.amends)
    context.command = replace(command, granted=replace(resolved, text=""))
    context.say("approved by the GM")


class Deny(Answer):
    pass


def _read_deny(context: RuleContext, args: Args) -> Deny:
    return Deny.to(_read_request(context, args))


@book.rule(Deny, "deny [WHO]", "", read=_read_deny, aside=True)
def deny(context: RuleContext, command: Deny) -> None:
    """Turn a player's request down, or send a new character back. The text says why."""
    request = _take_request(context, command)
    if request.newcomer:
        context.say(f"The GM sends the new character {request.name} back")
    else:
        context.say(f"The GM turns down {request.name}'s request to {request.asks}")
