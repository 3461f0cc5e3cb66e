"""What starting a planned scene brings to the table."""

from apocrypha_tui.core.command import SavedCommand
from apocrypha_tui.core.model import FoeId, Model, PartId, replace
from apocrypha_tui.core.refusal import Refusal
from apocrypha_tui.core.text import Line, Text, identity, one_line, shorten, some
from apocrypha_tui.features.notebook.rules.card_states import put_state, state_of
from apocrypha_tui.features.notebook.state import CardRef
from apocrypha_tui.features.pictures.rules.gallery import file_for_gm, put_on_screens
from apocrypha_tui.features.pictures.state import PictureSource
from apocrypha_tui.features.table.rules.context import RuleContext
from apocrypha_tui.features.tracks.rules.clocks import AddClock, add


class SceneContents(Model):
    """A plan as its card had it, with every name found. Playing it again needs no file."""

    question: Text = ""
    """As the players get it."""
    aloud: Text = ""
    picture: PictureSource | None = None
    cards: tuple[CardRef, ...] = ()
    new_clocks: tuple[AddClock, ...] = ()
    encounter: Line = ""
    placings: tuple[SavedCommand, ...] = ()
    """The commands that put its adversaries on the table."""
    reserves: tuple[FoeId, ...] = ()
    """Adversaries that were prepared before, and go on waiting as part of its encounter."""
    faults: tuple[Line, ...] = ()
    """What could not be read or found, and is left out."""


def set_out(context: RuleContext, plan: CardRef, contents: SceneContents) -> None:
    """Put a plan's cards, clocks and adversaries on the table, and mark it as played."""
    state = state_of(context, plan)
    if state.closed:
        raise Refusal(f'{state.name} has been played or set aside: "card reopen" makes it ready.')
    put_state(context, replace(state, closed=True))
    cards = tuple(CardRef.of(state_of(context, card)) for card in contents.cards)
    context.table = replace(context.table, scene_cards=(CardRef.of(state), *cards))
    context.say_to_gm(f"as planned in {state.name}")
    _place_foes(context, contents)
    for clock in contents.new_clocks:
        _start_clock(context, clock)
    if cards:
        context.say_to_gm(f"cards: {some([card.name for card in cards])}")
    if contents.aloud:
        context.say_to_gm(f"read aloud: {shorten(one_line(contents.aloud), 80)}")
    if contents.picture and contents.picture.published:
        put_on_screens(context, contents.picture.published, "", contents.picture.card)
        context.say_to_gm(f"picture shown: {file_for_gm(contents.picture)}")
    for fault in contents.faults:
        context.warn(fault)


def _place_foes(context: RuleContext, contents: SceneContents) -> None:
    from apocrypha_tui.features.adversaries.rules.encounters import group

    before = {foe.id for foe in context.foes}
    for placing in contents.placings:
        context.engine.carry_out(context, placing)
    waiting = [foe.id for foe in context.foes if foe.status == "waiting"]
    if reserves := [foe for foe in waiting if foe in contents.reserves or foe not in before]:
        group(context, contents.encounter, reserves)
    elif contents.placings:
        context.say_to_gm(f"encounter: {contents.encounter}")


def _start_clock(context: RuleContext, clock: AddClock) -> None:
    if any(identity(other.name) == identity(clock.name) for other in context.table.clocks):
        context.say_to_gm(f"Clock {clock.name} goes on as it stands")
        return
    with context.quietly():
        add(context, clock)
    # Hiding the clock later must not hide the scene, so the players' line cannot name it.
    context.clock, line = PartId(""), f"Clock {clock.name} starts at 0/{clock.segments}"
    if clock.hidden:
        context.say_to_gm(f"{line} (hidden)")
    else:
        context.say(line, players="a clock starts")
