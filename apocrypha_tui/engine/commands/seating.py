"""What passes between the GM and players who have seats of their own."""

from apocrypha_tui.engine.args import Args
from apocrypha_tui.engine.command import Command, Word
from apocrypha_tui.engine.names import swap
from apocrypha_tui.engine.refusal import Refusal
from apocrypha_tui.engine.rulebook import Rulebook
from apocrypha_tui.engine.table import Request
from apocrypha_tui.engine.turn import AnyTurn

book = Rulebook("Seats")


@book.rule("pause", "pause", aside=True, seats=True)
def pause(turn: AnyTurn, args: Args) -> None:
    """Call a pause for the table. The log does not say who asked, or why."""
    if turn.table.paused:
        raise Refusal("The table is paused already.")
    turn.by = turn.text = ""
    turn.update(paused=True)
    turn.say("Someone asks for a pause")


@book.rule("resume", "pause\nresume", aside=True)
def resume(turn: AnyTurn, args: Args) -> None:
    """Go on after a pause."""
    if not turn.table.paused:
        raise Refusal("The table is not paused.")
    turn.update(paused=False)
    turn.say("Play resumes")


@book.rule("rolling lock|unlock", "rolling lock", aside=True)
def rolling(turn: AnyTurn, args: Args) -> None:
    """Stop or allow rolls from the players' seats."""
    choice = args.choice("lock", "unlock")
    if turn.table.locked == (choice == "lock"):
        raise Refusal(f"Rolling is {choice}ed already.")
    turn.update(locked=choice == "lock")
    turn.say(f"Rolling from seats is {choice}ed")


def file_request(turn: AnyTurn, asks: str, command: Command) -> None:
    """Keep a seat's command until the GM answers. A new request replaces that seat's last."""
    who = turn.about(turn.own)
    opened = turn.table.open_since
    request = Request(who=who.id, name=who.name, asks=asks, command=command, roll=opened)
    turn.flow = "aside"
    turn.update(requests=(*(r for r in turn.table.requests if r.who != who.id), request))
    turn.say(f"{who.name} asks the GM to {asks}")


def _take_request(turn: AnyTurn, args: Args) -> Request:
    requests: tuple[Request, ...] = turn.table.requests
    if not requests:
        raise Refusal("No request is waiting.")
    request = args.pick("request", requests) if args.wants(requests) else requests[0]
    turn.update(requests=swap(requests, request))
    return request


def _names(turn: AnyTurn, words: tuple[Word, ...], who: int) -> bool:
    try:
        return bool(turn.anyone(Args(words, join="parts")).id == who)
    except Refusal:
        return False


@book.rule("approve [WHO]", "")
def approve(turn: AnyTurn, args: Args) -> None:
    """Carry out a player's request: the oldest, unless one is named."""
    request = _take_request(turn, args)
    rule = turn.game.rulebook.find(request.command.words)
    opened = turn.table.open_since
    turn.text, turn.by = request.command.text, request.name
    words = request.command.words[len(rule.verb) :]
    # The command names its character, and a name can pass to someone else while it waits.
    if not _names(turn, words, request.who):
        raise Refusal(
            f'{request.name} has been renamed or removed since asking: "deny" clears the request, '
            "and they can ask again."
        )
    rule.decide(turn, Args(words, rule.usage, join="parts"))
    if "amends" in turn.links and request.roll != opened:
        raise Refusal(f'Too late: {request.name} asked about an earlier roll. "deny" clears it.')
    turn.say("approved by the GM")


@book.rule("deny [WHO]", "", aside=True)
def deny(turn: AnyTurn, args: Args) -> None:
    """Turn a player's request down."""
    request = _take_request(turn, args)
    turn.say(f"The GM turns down {request.name}'s request to {request.asks}")
