"""Choosing between two sides, when a sync tool has brought play that the table lacks."""

from contextlib import suppress
from functools import partial

from apocrypha_tui.application.gm_controller import GmController
from apocrypha_tui.core.refusal import Refusal
from apocrypha_tui.storage.sync.fork_report import headline, options, sections
from apocrypha_tui.storage.sync.forks import Fork, Keep
from apocrypha_tui.storage.sync.hiding_forks import HIDES
from apocrypha_tui.ui.dialogs import (
    BackToTable,
    Block,
    Choice,
    Heading,
    Menu,
    Page,
    Paragraph,
    Step,
)
from apocrypha_tui.ui.phrases import phrase

_KEYS: dict[Keep, str] = {"both": "b", "table": "t", "other": "o"}
_SHOWN = 12
"""Lines of each part, before the whole of it is asked for."""


def compare_sides(gm: GmController) -> Step:
    """A page of what each side holds, which leads to the choice."""
    # A session that was written over refuses one action so that the GM looks, as they now do.
    with suppress(Refusal):
        gm.campaign.follow_files()
    forks = gm.campaign.open_forks()
    gm.campaign.notices.clear()
    if not forks:
        gm.notify("The two sides agree now: there is nothing to choose.")
        return _go_on(gm)
    return _page(gm, forks[0], _SHOWN)


def _page(gm: GmController, fork: Fork, most: int | None) -> Page:
    blocks: list[Block] = [Paragraph(phrase(f"{headline(fork)}.", "mixed"))]
    if gm.waiting_seats:
        blocks.append(Paragraph(phrase(f"{HIDES}, so the seats wait for your choice.", bold=True)))
    parts = sections(gm.campaign.folder, fork)
    for title, lines in parts:
        blocks += (Paragraph(), Heading(title), *(Paragraph(phrase(x), 1) for x in lines[:most]))
        if most and lines[most:]:
            blocks.append(Paragraph(phrase(f"and {len(lines) - most} more", "dim"), 1))
    choices = [Choice("choose", partial(_menu, gm, fork), "enter")]
    if most and any(lines[most:] for _, lines in parts):
        choices.append(Choice("all of it", partial(_page, gm, fork, None), "a", closes=True))
    return Page("Two sides", lambda _: blocks, choices)


def _menu(gm: GmController, seen: Fork) -> Menu:
    fork = _as_it_is_now(gm, seen)
    choices = [
        Choice(
            option.label,
            partial(_settle, gm, fork, option.keep),
            _KEYS[option.keep],
            preview=option.outcome,
            why_not=option.why_not,
        )
        for option in options(gm.campaign.folder, fork)
    ]
    meanwhile = f"Play goes on at this table{', without seats' if gm.waiting_seats else ''}."
    later = Choice("Decide later", partial(_put_off, gm), "l", preview=meanwhile)
    return Menu("Which play counts?", [*choices, later], caption="Nothing is deleted")


def _put_off(gm: GmController) -> Step:
    gm.sides_put_off = True
    return BackToTable()


def _as_it_is_now(gm: GmController, seen: Fork) -> Fork:
    """Players may have acted since, which is no matter. Another other side is."""
    forks = gm.campaign.open_forks()
    if not forks or headline(forks[0]) != headline(seen):
        raise Refusal("The files have just changed again: go back to the table, and look anew.")
    return forks[0]


def _settle(gm: GmController, seen: Fork, keep: Keep) -> Step:
    gm.campaign.settle(_as_it_is_now(gm, seen), keep)
    gm.show_notices()
    return _go_on(gm)


def _go_on(gm: GmController) -> Step:
    open_seats, gm.waiting_seats = gm.waiting_seats, None
    if open_seats:
        open_seats()
    return BackToTable()
