"""The table commands that every game shares."""

from apocrypha_tui.engine.commands import (
    allies,
    cards,
    clocks,
    encounters,
    foes,
    going_back,
    house,
    improvising,
    notes,
    party,
    revealing,
    seating,
    story,
)

SHARED = (
    notes.book,
    going_back.book,
    story.book,
    clocks.book,
    cards.book,
    revealing.book,
    improvising.book,
    party.book,
    allies.book,
    foes.book,
    encounters.book,
    seating.book,
    house.book,
)
