"""The clocks menu."""

from functools import partial

from apocrypha_tui.features.table.menus.actor import Actor
from apocrypha_tui.features.table.menus.offers import form_for, offer
from apocrypha_tui.features.tracks.rules.clocks import (
    AddClock,
    EditClock,
    HideClock,
    RemoveClock,
    RevealClock,
    TickClock,
)
from apocrypha_tui.features.tracks.state import Clock
from apocrypha_tui.ui.dialogs import Choice, Form, Menu, Page, Paragraph
from apocrypha_tui.ui.phrases import phrase


def _figures(clock: Clock) -> str:
    return f"{'hidden ' if clock.hidden else ''}{clock.filled}/{clock.segments}"


def clocks(gm: Actor) -> Menu | Form:
    running = gm.table.clocks
    if not running:
        return _form(gm)
    choices = [offer(gm, f"Tick {c.name}", TickClock(clock=c.id), "", _figures(c)) for c in running]
    choices += [
        Choice("New clock", partial(_form, gm), "n"),
        Choice("Reveal, hide, wind back, edit or remove one", partial(_choose, gm), "e"),
    ]
    return Menu("Clocks", choices)


def all_clocks(player: Actor) -> Page:
    def content(_: str) -> list[Paragraph]:
        rows = [Paragraph(phrase(c.name), term=phrase(_figures(c))) for c in player.table.clocks]
        return rows or [Paragraph(phrase("None running.", "dim"))]

    return Page("Clocks", content)


def _choose(gm: Actor) -> Menu:
    running = gm.table.clocks
    if len(running) == 1:
        return _manage(gm, running[0])
    choices = [Choice(c.name, partial(_manage, gm, c), price=_figures(c)) for c in running]
    return Menu("Which clock?", choices)


def _manage(gm: Actor, clock: Clock) -> Menu:
    choices = [
        offer(gm, "Reveal it to the players", RevealClock(clock=clock.id), "r")
        if clock.hidden
        else offer(gm, "Hide it from the players", HideClock(clock=clock.id), "h"),
        offer(gm, "Wind it back by one", TickClock(clock=clock.id, steps=-1), "b"),
        Choice("Rename or resize it", partial(_form, gm, clock), "e"),
        offer(gm, "Remove it", RemoveClock(clock=clock.id), "x"),
    ]
    return Menu(clock.name, choices, _figures(clock))


def _form(gm: Actor, clock: Clock | None = None) -> Form:
    if clock is None:
        return form_for(gm, "New clock", AddClock, start={"segments": 6})
    start = {"name": clock.name, "segments": clock.segments}
    return form_for(gm, f"Edit {clock.name}", EditClock, start=start, given={"clock": clock.id})
