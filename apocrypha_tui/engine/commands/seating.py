"""What passes between the GM and players who have seats of their own."""

from apocrypha_tui.engine.args import Args
from apocrypha_tui.engine.words import Command, Word
from apocrypha_tui.engine.names import swap
from apocrypha_tui.engine.refusal import Refusal
from apocrypha_tui.engine.rulebook import Rulebook
from apocrypha_tui.engine.table import Request
from apocrypha_tui.engine.context import RuleContext

book = Rulebook("Seats")


@book.rule("pause", "pause", aside=True, seats=True)
def pause(context: RuleContext, args: Args) -> None:
    """Call a pause for the table. The log does not say who asked, or why."""
    if context.table.paused:
        raise Refusal("The table is paused already.")
    context.by = context.text = ""
    context.update(paused=True)
    context.say("Someone asks for a pause")


@book.rule("resume", "pause\nresume", aside=True)
def resume(context: RuleContext, args: Args) -> None:
    """Go on after a pause."""
    if not context.table.paused:
        raise Refusal("The table is not paused.")
    context.update(paused=False)
    context.say("Play resumes")


@book.rule("rolling lock|unlock", "rolling lock", aside=True)
def rolling(context: RuleContext, args: Args) -> None:
    """Stop or allow rolls from the players' seats."""
    choice = args.choice("lock", "unlock")
    if context.table.locked == (choice == "lock"):
        raise Refusal(f"Rolling is {choice}ed already.")
    context.update(locked=choice == "lock")
    context.say(f"Rolling from seats is {choice}ed")


def file_request(context: RuleContext, asks: str, command: Command) -> None:
    """Keep a seat's command until the GM answers. A new request replaces that seat's last."""
    who = context.about(context.own)
    opened = context.table.open_since
    request = Request(who=who.id, name=who.name, asks=asks, command=command, roll=opened)
    context.flow = "aside"
    context.update(requests=(*(r for r in context.table.requests if r.who != who.id), request))
    context.say(f"{who.name} asks the GM to {asks}")


def _take_request(context: RuleContext, args: Args) -> Request:
    requests: tuple[Request, ...] = context.table.requests
    if not requests:
        raise Refusal("No request is waiting.")
    request = args.pick("request", requests) if args.wants(requests) else requests[0]
    context.update(requests=swap(requests, request))
    return request


def _names(context: RuleContext, words: tuple[Word, ...], who: int) -> bool:
    try:
        return bool(context.anyone(Args(words, join="parts")).id == who)
    except Refusal:
        return False


@book.rule("approve [WHO]", "")
def approve(context: RuleContext, args: Args) -> None:
    """Carry out a player's request: the oldest, unless one is named."""
    request = _take_request(context, args)
    rule = context.game.rulebook.find(request.command.words)
    opened = context.table.open_since
    context.text, context.by = request.command.text, request.name
    words = request.command.words[len(rule.verb) :]
    # The command names its character, and a name can pass to someone else while it waits.
    if not _names(context, words, request.who):
        raise Refusal(
            f'{request.name} has been renamed or removed since asking: "deny" clears the request, '
            "and they can ask again."
        )
    rule.decide(context, Args(words, rule.usage, join="parts"))
    if "amends" in context.links and request.roll != opened:
        raise Refusal(f'Too late: {request.name} asked about an earlier roll. "deny" clears it.')
    context.say("approved by the GM")


@book.rule("deny [WHO]", "", aside=True)
def deny(context: RuleContext, args: Args) -> None:
    """Turn a player's request down."""
    request = _take_request(context, args)
    context.say(f"The GM turns down {request.name}'s request to {request.asks}")
