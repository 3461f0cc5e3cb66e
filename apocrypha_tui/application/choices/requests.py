"""Answering requests: the GM a player's or a newcomer's, and a player an assistant's."""

import dataclasses
from collections.abc import Iterator
from functools import partial

from apocrypha_tui.application.choices.sheets import sheet_after
from apocrypha_tui.application.controller import Controller
from apocrypha_tui.application.dialogs import (
    BackToTable,
    Block,
    Choice,
    Menu,
    Page,
    Paragraph,
    Question,
    Step,
)
from apocrypha_tui.application.offers import offer
from apocrypha_tui.application.phrases import phrase
from apocrypha_tui.engine.commands.seating import Approve, Deny
from apocrypha_tui.engine.model import replace
from apocrypha_tui.engine.refusal import Refusal
from apocrypha_tui.engine.table import Request
from apocrypha_tui.engine.text import one_line, shorten
from apocrypha_tui.engine.words import require_short


def own_requests(player: Controller) -> Step:
    """What the GM asks of a player, and then what they have asked the GM."""
    if not (waiting := _waiting(player)):
        raise Refusal("No request is waiting: you have none with the GM, and the GM none with you.")
    return answer_request(player, waiting[0])


def answer_request(actor: Controller, request: Request) -> Step:
    if not (actor.is_gm or request.for_player):
        return _request_made(actor, request)
    return _sheet_request(actor, request) if request.sheet else _play_request(actor, request)


def _waiting(actor: Controller) -> list[Request]:
    table, who = actor.table, actor.seat.character if actor.seat else None
    if actor.is_gm:
        return sorted(table.requests_to_answer(), key=lambda request: request.sheet)
    return [*table.requests_to_answer(who), *table.requests_made(who)] if who else []


def _titled(actor: Controller, request: Request, title: str) -> str:
    waiting = _waiting(actor)
    return f"{waiting.index(request) + 1} of {len(waiting)}: {title}" if waiting[1:] else title


def _on_to_next(actor: Controller, request: Request, words: str = "on to") -> Iterator[Choice]:
    """Round and round, so that they can be answered in any order."""
    waiting = _waiting(actor)
    if not waiting[1:]:
        return
    following = waiting[(waiting.index(request) + 1) % len(waiting)]

    def go_on() -> Step:
        if following not in _waiting(actor):
            raise Refusal("That request is no longer waiting.")
        return answer_request(actor, following)

    name = "the next" if following.name == request.name else shorten(following.name, 20)
    yield Choice(f"{words} {name}", go_on, "o", closes=True)


def _play_request(gm: Controller, request: Request) -> Menu:
    yes, no = Approve.to(request), Deny.to(request)
    approve, words = offer(gm, "Approve", yes, "y"), shorten(one_line(request.command.text), 300)
    choices = [
        # The caption has room for only the start of the player's words.
        dataclasses.replace(approve, preview=" — ".join(filter(None, (approve.preview, words)))),
        offer(gm, "Turn it down", no, "n"),
        *_on_to_next(gm, request, "On to"),
    ]
    title = _titled(gm, request, f"{request.name} asks you to {request.asks}")
    return Menu(title, choices, words)


def _in_words(asker: str, request: Request) -> list[Block]:
    asks = Paragraph(phrase(f"{asker} to {request.asks}", "mixed"))
    return [asks, Paragraph(phrase(request.command.text, italic=True))]


def _request_made(player: Controller, request: Request) -> Page:
    withdraw = Choice("withdraw it", partial(player.send, Deny.to(request)), "x", closes=True)
    blocks = _in_words("You have asked the GM", request)
    title = _titled(player, request, "Your request")
    return Page(title, lambda _: blocks, [withdraw, *_on_to_next(player, request)])


def _sheet_request(actor: Controller, request: Request) -> Page:
    """The whole sheet as it would be. It stays as it was first seen, whatever is sent since."""
    yes = Approve.to(request)
    if request.for_player:
        title, asker, labels = "A request from the GM", "The GM", ("accept", "turn it down")
    else:
        title = (
            "A newcomer's character" if request.newcomer else f"{request.name}'s sheet, as asked"
        )
        asker, labels = request.name, ("approve", "send it back")
    blocks = [] if request.newcomer else [*_in_words(f"{asker} asks you", request), Paragraph()]
    if why_not := actor.why_not(yes):
        blocks.append(Paragraph(phrase(f"It cannot be approved now. {why_not}", "bad")))
    else:
        blocks += sheet_after(actor, yes)

    def send_back(word: str) -> Step:
        actor.send(replace(Deny.to(request), text=require_short(word)))
        return BackToTable()

    ask = Question("A word on why, for all to read (optional):", send_back)
    choices = [
        Choice(labels[0], partial(actor.send, yes), "y", why_not=why_not, closes=True),
        Choice(labels[1], lambda: ask, "n"),
        *_on_to_next(actor, request),
    ]
    return Page(_titled(actor, request, title), lambda _: blocks, choices)
