"""Answering requests, pausing the table, and locking the seats' rolls."""

import dataclasses
from collections.abc import Iterator
from functools import partial

from apocrypha_tui.core.grammar.words import require_short
from apocrypha_tui.core.model import replace
from apocrypha_tui.core.refusal import Refusal
from apocrypha_tui.core.table import Request
from apocrypha_tui.core.text import one_line, shorten
from apocrypha_tui.features.advancement.menus import level_up_of
from apocrypha_tui.features.advancement.views import due_to_level_up
from apocrypha_tui.features.moves.menus import choice_menu
from apocrypha_tui.features.moves.state import waiting_choice
from apocrypha_tui.features.party.menus.sheets import sheet_after
from apocrypha_tui.features.requests.rules.pausing import LockRolling, Pause, Resume
from apocrypha_tui.features.requests.rules.requests import Approve, Deny
from apocrypha_tui.features.table.menus.actor import Actor
from apocrypha_tui.features.table.menus.controller import Controller
from apocrypha_tui.features.table.menus.offers import offer
from apocrypha_tui.ui.dialogs import (
    BackToTable,
    Block,
    Choice,
    Menu,
    Page,
    Paragraph,
    Question,
    Step,
    confirm,
)
from apocrypha_tui.ui.phrases import phrase


def own_requests(player: Controller) -> Step:
    """What the GM asks of a player, and what they have asked. Or else a choice that they owe."""
    if waiting := _waiting(player):
        return answer_request(player, waiting[0])
    if who := player.seat.character if player.seat else None:
        if waiting_choice(player.table, who):
            return choice_menu(player, who)
        if any(each.id == who for each in due_to_level_up(player.state)):
            return level_up_of(player, who)
    raise Refusal("No request is waiting: you have none with the GM, and the GM none with you.")


def answer_request(actor: Controller, request: Request) -> Menu | Page:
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
    if request not in waiting:
        return f"No longer waiting: {title}"
    return f"{waiting.index(request) + 1} of {len(waiting)}: {title}" if waiting[1:] else title


def _others(actor: Controller, request: Request) -> list[Request]:
    """Round and round from this one, so that they can be answered in any order."""
    waiting = _waiting(actor)
    place = waiting.index(request) if request in waiting else len(waiting)
    return waiting[place + 1 :] + waiting[:place]


def _answer(actor: Controller, request: Request, answer: Approve | Deny) -> Step:
    """The next one opens, so that a second key press does not reach the table."""
    others = [each for each in _others(actor, request) if actor.is_gm or each.for_player]
    step = actor.send(answer)
    following = next((each for each in others if each in _waiting(actor)), None)
    return step or (answer_request(actor, following) if following else None)


def _on_to_next(actor: Controller, request: Request, words: str = "on to") -> Iterator[Choice]:
    following = next(iter(_others(actor, request)), None)
    if following is None:
        return

    def go_on() -> Step:
        if following not in _waiting(actor):
            raise Refusal("That request is no longer waiting.")
        return answer_request(actor, following)

    name = "the next" if following.name == request.name else shorten(following.name, 20)
    yield Choice(f"{words} {name}", go_on, "o", closes=True)


def _play_request(gm: Controller, request: Request) -> Menu:
    """It stays open if the request lapses, so that a key meant for it does not reach the table."""
    yes, no = Approve.to(request), Deny.to(request)
    approve, words = offer(gm, "Approve", yes, "y"), shorten(one_line(request.command.text), 300)
    # The caption has room for only the start of the player's words.
    preview = " — ".join(filter(None, (approve.preview, words)))
    deny = offer(gm, "Turn it down", no, "n")
    choices = [
        dataclasses.replace(approve, run=partial(_answer, gm, request, yes), preview=preview),
        dataclasses.replace(deny, run=partial(_answer, gm, request, no)),
        *_on_to_next(gm, request, "On to"),
    ]
    title = _titled(gm, request, f"{request.name} asks you to {request.asks}")
    closing = [dataclasses.replace(choice, closes=True) for choice in choices]
    return Menu(title, closing, words, refresh=partial(_play_request, gm, request))


def _in_words(asker: str, request: Request) -> list[Block]:
    asks = Paragraph(phrase(f"{asker} to {request.asks}", "mixed"))
    return [asks, Paragraph(phrase(request.command.text, italic=True))]


def _request_made(player: Controller, request: Request) -> Page:
    withdraw = Choice("withdraw it", partial(player.send, Deny.to(request)), "x", closes=True)

    def content(_search: str) -> list[Block]:
        blocks = _in_words("You have asked the GM", request)
        if request not in _waiting(player):
            blocks.append(Paragraph(phrase("That request is no longer waiting.", "bad")))
        return blocks

    title = _titled(player, request, "Your request")
    return Page(title, content, [withdraw, *_on_to_next(player, request)])


def _sheet_request(actor: Controller, request: Request) -> Page:
    """The whole sheet as it would be. It follows the table, but never shows another request."""
    yes = Approve.to(request)
    if request.for_player:
        title, asker, labels = "A request from the GM", "The GM", ("accept", "turn it down")
    else:
        title = (
            "A newcomer's character" if request.newcomer else f"{request.name}'s sheet, as asked"
        )
        asker, labels = request.name, ("approve", "send it back")
    asks = [] if request.newcomer else [*_in_words(f"{asker} asks you", request), Paragraph()]

    def content(_search: str) -> list[Block]:
        if why_not := actor.why_not(yes):
            return [*asks, Paragraph(phrase(f"It cannot be approved now. {why_not}", "bad"))]
        return [*asks, *sheet_after(actor, yes)]

    def give(answer: Approve | Deny) -> Step:
        step = _answer(actor, request, answer)
        return BackToTable(step if isinstance(step, Menu | Page) else None)

    def send_back(word: str) -> Step:
        return give(replace(Deny.to(request), text=require_short(word)))

    ask = Question("A word on why, for all to read (optional):", send_back)
    choices = [
        Choice(labels[0], partial(give, yes), "y"),
        Choice(labels[1], lambda: ask, "n"),
        *_on_to_next(actor, request),
    ]
    return Page(_titled(actor, request, title), content, choices)


def pause(player: Actor) -> Step:
    """Everyone is asked the same in a pause, so that no screen shows who called it."""
    if player.table.paused:
        return confirm(
            "Is everyone ready to go on?", "End the pause", partial(player.send, Resume())
        )
    return player.send(Pause())


def lock_rolling(gm: Actor) -> Step:
    return gm.send(LockRolling(change="unlock" if gm.table.locked else "lock"))
