"""The clocks menu."""

from functools import partial

from apocrypha_tui.core.command import Command
from apocrypha_tui.features.table.menus.actor import Actor
from apocrypha_tui.features.table.menus.offers import command_form, offer
from apocrypha_tui.features.tracks.rules.clocks import (
    SEGMENTS,
    AddClock,
    EditClock,
    HideClock,
    RemoveClock,
    RevealClock,
    TickClock,
)
from apocrypha_tui.features.tracks.state import Clock
from apocrypha_tui.ui.dialogs import Choice, Form, Menu, Page, Paragraph
from apocrypha_tui.ui.fields import NO_YES, Answers, Field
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
    name = Field("Name", clock.name if clock else "", "What happens when it runs out?")
    size = Field("Segments", str(clock.segments if clock else 6), "How many ticks?")
    hidden = Field("Hidden", "", "Keep it from the players?", NO_YES)

    def build(answers: Answers) -> Command:
        called = answers.required(name, "the clock's name")
        segments = answers.number(size, SEGMENTS, 1, 99)
        if clock:
            return EditClock(clock=clock.id, name=called, segments=segments)
        return AddClock(name=called, segments=segments, hidden=answers.yes(hidden))

    if clock:
        return command_form(gm, f"Edit {clock.name}", [name, size], build)
    return command_form(gm, "New clock", [name, size, hidden], build)
