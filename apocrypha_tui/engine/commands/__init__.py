"""The table commands that every game shares."""

from apocrypha_tui.engine.commands import (
    clocks,
    foes,
    going_back,
    house,
    notes,
    party,
    seating,
    story,
)

SHARED = (
    notes.book,
    going_back.book,
    story.book,
    clocks.book,
    party.book,
    foes.book,
    seating.book,
    house.book,
)
