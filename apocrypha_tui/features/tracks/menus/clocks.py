"""The menu of clocks, which leads to the other tracks too."""

from functools import partial

from apocrypha_tui.features.table.menus.actor import Actor
from apocrypha_tui.features.table.menus.offers import form_for, offer
from apocrypha_tui.features.table.views.digits import DIGITS
from apocrypha_tui.features.tracks.menus.tracks import find_track, new_track, tracks_in_reach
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


def clocks(gm: Actor) -> Menu:
    running = gm.table.clocks
    choices = [offer(gm, f"Tick {c.name}", TickClock(clock=c.id), "", _figures(c)) for c in running]
    added = tracks_in_reach(gm)
    selected = gm.state.who.id if gm.state.who else None
    near = [
        track
        for track in added
        if track.held.track.of_table
        or track.owner.group
        or selected == (track.owner.character or 0)
    ][: max(len(DIGITS) - len(running), 0)]
    choices += (track.row() for track in near)
    about = "Boxes or a plain count, such as Oxygen or Fuel, for anyone."
    choices += [
        Choice("New clock", partial(_form, gm), "n"),
        Choice("New track", partial(new_track, gm), "t", preview=about),
    ]
    if len(near) < len(added):
        choices.append(Choice("Find any track", partial(find_track, gm), "f", str(len(added))))
    if running:
        label = "Reveal, hide, wind back, edit or remove a clock"
        choices.append(Choice(label, partial(_choose, gm), "e"))
    return Menu("Clocks and tracks", choices)


def all_clocks(player: Actor) -> Page:
    def content(_: str) -> list[Paragraph]:
        rows = [Paragraph(phrase(c.name), term=phrase(_figures(c))) for c in player.table.clocks]
        return rows or [Paragraph(phrase("None running.", "dim"))]

    has_tracks = player.state.who and tracks_in_reach(player)
    tracks = [Choice("tracks", partial(find_track, player), "t")] if has_tracks else []
    return Page("Clocks", content, tracks)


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
