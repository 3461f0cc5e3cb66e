"""The commands that every game has. The first frame does not import this: see `core/kinds.py`."""

from apocrypha_tui.core.rulebook import Rulebook
from apocrypha_tui.features.adversaries.rules import bestiary, encounters, entering
from apocrypha_tui.features.adversaries.rules.hurting import hurt_rules
from apocrypha_tui.features.adversaries.rules.writing_up import sheet_rules
from apocrypha_tui.features.adversaries.state import Foe
from apocrypha_tui.features.gear.rules import items, looting
from apocrypha_tui.features.history.rules import correcting, notes, undo
from apocrypha_tui.features.improvising.rules import commands as improvising
from apocrypha_tui.features.notebook.rules import cards, revealing
from apocrypha_tui.features.party.rules import allies, groups, party
from apocrypha_tui.features.pictures.rules import commands as pictures
from apocrypha_tui.features.playbooks.rules.adding import Complete, with_playbooks
from apocrypha_tui.features.requests.rules import pausing, requests
from apocrypha_tui.features.rolls.rules import loose_dice
from apocrypha_tui.features.story.rules import scenes, speech
from apocrypha_tui.features.table.rules import house_rules
from apocrypha_tui.features.tracks.rules import clocks, corrections, defining, moving

SHARED = (
    undo.book,
    notes.book,
    speech.book,
    loose_dice.book,
    correcting.book,
    scenes.book,
    clocks.book,
    defining.book,
    moving.book,
    groups.book,
    items.book,
    looting.book,
    cards.book,
    revealing.book,
    pictures.book,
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


def with_shared(own: Rulebook, foe_type: type[Foe], complete: Complete) -> Rulebook:
    """A game's whole rulebook. Each of its `own` rules replaces a shared one with the same verb."""
    for_foes = sheet_rules(foe_type), hurt_rules(foe_type)
    own = Rulebook.joined((own, with_playbooks(own, complete)))
    corrects = any(issubclass(kind, corrections.CorrectNumbers) for kind in own.by_type)
    return Rulebook.joined((*SHARED, *for_foes, own, *([] if corrects else [corrections.book])))
