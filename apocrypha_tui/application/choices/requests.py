"""The GM's answer to a player's request, or to a newcomer's character."""

from functools import partial

from apocrypha_tui.application.choices.sheets import sheet_after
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
from apocrypha_tui.application.gm_controller import GmController
from apocrypha_tui.application.offers import offer
from apocrypha_tui.application.phrases import phrase
from apocrypha_tui.engine.command import Command
from apocrypha_tui.engine.commands.seating import Approve, Deny, oldest_requests
from apocrypha_tui.engine.model import replace
from apocrypha_tui.engine.refusal import Refusal
from apocrypha_tui.engine.table import Request
from apocrypha_tui.engine.text import shorten
from apocrypha_tui.engine.words import require_short


def answer_request(gm: GmController, request: Request) -> Step:
    if request.sheet:
        return _sheet_request(gm, request)
    yes, no = Approve.to(request), Deny.to(request)
    choices = [
        offer(gm, "Approve", yes, "y", run=partial(_answer, gm, request, yes)),
        offer(gm, "Turn it down", no, "n", run=partial(_answer, gm, request, no)),
    ]
    return Menu(f"{request.name} asks you to {request.asks}", choices)


def _require_unchanged(gm: GmController, request: Request) -> None:
    if request not in gm.table.requests:
        raise Refusal(f"{request.name} has just changed the request. Look, then answer.")


def _answer(gm: GmController, request: Request, command: Command) -> Step:
    _require_unchanged(gm, request)
    return gm.send(command)


def _next_about_a_sheet(gm: GmController, request: Request) -> Request | None:
    """Round and round, so that the GM may answer them in any order."""
    waiting = [each for each in oldest_requests(gm.table) if each.sheet]
    if len(waiting) < 2 or request not in waiting:
        return None
    return waiting[(waiting.index(request) + 1) % len(waiting)]


def _sheet_request(gm: GmController, request: Request) -> Page:
    """The whole sheet as it would be. It stays as the GM first saw it, whatever is sent since."""
    yes = Approve.to(request)
    blocks: list[Block] = []
    if not request.newcomer:
        blocks.append(Paragraph(phrase(f"{request.name} asks you to {request.asks}", "mixed")))
        blocks += Paragraph(phrase(request.command.text, italic=True)), Paragraph()
    if why_not := gm.why_not(yes):
        blocks.append(Paragraph(phrase(f"It cannot be approved now. {why_not}", "bad")))
    else:
        blocks += sheet_after(gm, yes)

    def send_back(word: str) -> Step:
        _answer(gm, request, replace(Deny.to(request), text=require_short(word)))
        return BackToTable()

    ask = Question("A word on why, for all to read (optional):", send_back)
    choices = [
        Choice("approve", partial(_answer, gm, request, yes), "y", why_not=why_not, closes=True),
        Choice("send it back", lambda: ask, "n"),
    ]
    if (following := _next_about_a_sheet(gm, request)) is not None:
        later = partial(_sheet_request, gm, following)
        choices.append(Choice(f"on to {shorten(following.name, 20)}", later, "o", closes=True))
    title = "A newcomer's character" if request.newcomer else f"{request.name}'s sheet, as asked"
    return Page(title, lambda _: blocks, choices)
