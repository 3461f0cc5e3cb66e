"""What passes between the GM and players who have seats of their own."""

from typing import Annotated, Literal

from apocrypha_tui.engine.args import Args
from apocrypha_tui.engine.command import Command, SavedCommand
from apocrypha_tui.engine.context import RuleContext
from apocrypha_tui.engine.ids import CharacterId
from apocrypha_tui.engine.model import replace
from apocrypha_tui.engine.reading import Reads
from apocrypha_tui.engine.refusal import Refusal
from apocrypha_tui.engine.rulebook import Rulebook
from apocrypha_tui.engine.table import Request

book = Rulebook("Seats")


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


def file_request(
    context: RuleContext, asks: str, command: SavedCommand, amending: int | None
) -> None:
    """Keep a seat's command until the GM answers. A new request replaces that seat's last."""
    who, table = context.anyone(context.own.id), context.table
    request = Request(
        who=who.id, name=who.name, asks=asks, command=command, roll=amending or table.open_since
    )
    context.flow, context.text = "aside", command.text
    others = (other for other in table.requests if other.who != who.id)
    context.table = replace(table, requests=(*others, request))
    context.say(f"{who.name} asks the GM to {asks}")


def _read_asker(context: RuleContext, args: Args) -> CharacterId:
    requests = context.table.requests
    if not requests:
        raise Refusal("No request is waiting.")
    return (args.pick("request", requests) if args.wants(requests) else requests[0]).who


class Answer(Command):
    who: Annotated[CharacterId, Reads(_read_asker)]


def _take_request(context: RuleContext, command: Answer) -> Request:
    requests = context.table.requests
    for request in requests:
        if request.who == command.who:
            rest = tuple(other for other in requests if other is not request)
            context.table = replace(context.table, requests=rest)
            return request
    raise Refusal("That request is no longer waiting.")


class Approve(Answer):
    granted: SavedCommand | None = None
    """The player's command as it was resolved, so that it can be run without the request."""


def _read_approve(context: RuleContext, args: Args) -> Approve:
    return Approve(who=_read_asker(context, args))


@book.rule(Approve, "approve [WHO]", "", read=_read_approve)
def approve(context: RuleContext, command: Approve) -> None:
    """Carry out a player's request: the oldest, unless one is named."""
    if command.granted is None:
        request = _take_request(context, command)
        if not any(c.id == request.who and c.name == request.name for c in context.characters):
            raise Refusal(
                f"{request.name} has been renamed or removed since asking: "
                '"deny" clears the request, and they can ask again.'
            )
        granted = context.engine.requested(request.command, request.who)
        command = Approve(who=command.who, granted=granted, text=granted.text)
        context.asked_about = request.roll or 0
    assert command.granted is not None
    context.command, context.text = command, command.text
    context.by = context.sheet(command.who).name
    resolved = context.engine.carry_out(context, replace(command.granted, text=command.text))
    context.require_asked_about(context.amends)
    context.command = replace(command, granted=replace(resolved, text=""))
    context.say("approved by the GM")


class Deny(Answer):
    pass


@book.rule(Deny, "deny [WHO]", "", aside=True)
def deny(context: RuleContext, command: Deny) -> None:
    """Turn a player's request down."""
    request = _take_request(context, command)
    context.say(f"The GM turns down {request.name}'s request to {request.asks}")
