"""The table commands that every game shares."""

from apocrypha_tui.features.adversaries.rules import bestiary, encounters, entering
from apocrypha_tui.features.history.rules import correcting, notes, undo
from apocrypha_tui.features.improvising.rules import commands as improvising
from apocrypha_tui.features.notebook.rules import cards, revealing
from apocrypha_tui.features.party.rules import allies, party
from apocrypha_tui.features.requests.rules import pausing, requests
from apocrypha_tui.features.rolls.rules import loose_dice
from apocrypha_tui.features.story.rules import scenes
from apocrypha_tui.features.table.rules import house_rules
from apocrypha_tui.features.tracks.rules import clocks

SHARED = (
    undo.book,
    notes.book,
    loose_dice.book,
    correcting.book,
    scenes.book,
    clocks.book,
    cards.book,
    revealing.book,
    improvising.book,
    party.book,
    allies.book,
    entering.book,
    bestiary.book,
    encounters.book,
    pausing.book,
    requests.book,
    house_rules.book,
)
