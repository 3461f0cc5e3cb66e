"""What every game's rules do with adversaries: place them, correct them, and see them fall."""

from collections.abc import Sequence
from typing import NamedTuple, TypeVar

from apocrypha_tui.core.command import Command
from apocrypha_tui.core.grammar.args import Args
from apocrypha_tui.core.grammar.names import require_unused
from apocrypha_tui.core.ids import FoeId
from apocrypha_tui.core.model import Positive, replace
from apocrypha_tui.core.refusal import Refusal
from apocrypha_tui.core.rules import Rules
from apocrypha_tui.core.table import Character
from apocrypha_tui.core.text import identity, listing, some
from apocrypha_tui.features.adversaries.rules.labels import labels_in_sight, next_labels
from apocrypha_tui.features.adversaries.state import FOE_LIMIT, Foe
from apocrypha_tui.features.party.rules.sheets import differences
from apocrypha_tui.features.table.rules.context import RuleContext
from apocrypha_tui.features.table.state import Table

_F = TypeVar("_F", bound=Foe)


class PlacingCommand(Command):
    """The base of every command that puts new adversaries on the table."""

    count: Positive = 1
    waiting: bool = False
    """They are prepared out of the players' sight."""


class Placing(NamedTuple):
    copies: int
    waiting: bool


def read_placing(args: Args) -> Placing:
    """`[count N] [waiting]`."""
    count, waiting = 1, False
    while option := args.flag("count", "waiting"):
        if option == "count":
            count = args.once(option, args.number("the count", 1, FOE_LIMIT))
        else:
            waiting = True
    return Placing(count, waiting)


def require_room(context: RuleContext, count: int) -> None:
    if sum(foe.status == "in_play" for foe in context.foes) + count > FOE_LIMIT:
        raise Refusal(f"At most {FOE_LIMIT} adversaries can be in play: withdraw or remove some.")


def prepare(context: RuleContext, foe: Foe, count: int = 1) -> list[Foe]:
    """Put copies on the table, out of sight. No label is ever given out twice."""
    copies = [
        replace(foe, id=FoeId(context.new_id()), name=name, status="waiting")
        for name in next_labels(context.table, foe.name, count)
    ]
    context.table = replace(context.table, foes=(*context.foes, *copies))
    return copies


def show_foes(context: RuleContext, foes: Sequence[Foe]) -> dict[str, str]:
    """Put these, which have their new status, in the place of those that wait.

    This is the one way into the players' sight. It returns the labels that changed on the way:
    the GM can still type the old ones.
    """
    table = context.table
    labels = labels_in_sight(table, [foe.name for foe in foes])
    shown = {foe.id: replace(foe, name=labels.get(foe.name, foe.name)) for foe in foes}
    context.table = replace(
        table,
        foes=tuple(shown.get(foe.id, foe) for foe in table.foes),
        foe_aliases=table.foe_aliases | {foe.name: foe.id for foe in foes if foe.name in labels},
    )
    return labels


def enter_play(context: RuleContext, foes: Sequence[Foe]) -> None:
    """Bring adversaries that are on the table into play, and say so."""
    require_room(context, len(foes))
    labels = show_foes(context, [replace(foe, status="in_play", manner="") for foe in foes])
    names = [labels.get(foe.name, foe.name) for foe in foes]
    context.say(f"{listing(names)} {'enters' if len(names) == 1 else 'enter'} play")
    known = {foe.name for foe in context.journal.table.foes}
    if changed := [f"{old} is now {new}" for old, new in labels.items() if old in known]:
        context.say_to_gm(some(changed))


def bring(context: RuleContext, foe: Foe, command: PlacingCommand) -> None:
    """Put as many of `foe` on the table as the command asks for, and say so."""
    if command.count > FOE_LIMIT:
        raise Refusal(f"{command.count} is out of range: the count is from 1 to {FOE_LIMIT}.")
    copies = prepare(context, foe, command.count)
    if command.waiting:
        context.say_to_gm(f"Prepared out of sight: {listing(copy.name for copy in copies)}")
    else:
        enter_play(context, copies)


def retire_label(context: RuleContext, foe: Foe) -> None:
    table = context.table
    context.table = replace(table, former_foes=(*table.former_foes, foe.name))
    if foe.status == "waiting" and foe.name not in table.withdrawn_foes:
        context.table = replace(context.table, unmet_foes=(*table.unmet_foes, foe.name))


def correct_foe(context: RuleContext[Table, Rules, Character, _F], new: _F) -> _F:
    """Put a corrected adversary in the place of the one with its id, with a secret receipt."""
    old = context.any_foe(new.id)
    if identity(new.name) != identity(old.name):
        require_unused(new.name, "an adversary", context.foes)
        retire_label(context, old)
    context.say_to_gm(f"{old.name} is corrected")
    for line in differences(old, new):
        context.say_to_gm(line)
    return context.put_foe(new)


def settle_change(context: RuleContext, was: Foe, now: Foe) -> None:
    """Defeat an adversary that has taken all it can, or stand one up that no longer has.

    One that fled or gave up unbeaten stays defeated.
    """
    if now.beaten and now.status == "in_play":
        # An amendment that fells it again keeps what the GM has said of its fall.
        told = next((f.manner for f in context.journal.table.foes if f.id == now.id), "")
        context.put_foe(replace(now, status="defeated", manner=told))
        context.defeated.append(now.id)
        context.alert(f"{now.name} is DEFEATED")
        if not told:
            context.highlight(now.name, "was defeated", vague=True)
    elif was.beaten and not now.beaten and now.status == "defeated":
        require_room(context, 1)
        context.put_foe(replace(now, status="in_play", manner=""))
        context.say(f"{now.name} is back in the fight")


def say_amended(
    context: RuleContext, was: Foe, now: Foe, track: str, marked: tuple[int, int], most: int
) -> None:
    """What amending a roll did to an adversary. How much it can take stays secret."""
    if marked[0] != marked[1]:
        seen = f"{now.name}'s {track} {marked[0]}→{marked[1]}"
        shown = f"{now.name}'s {track} {min(marked[0], most)}→{min(marked[1], most)}/{most}"
        context.say(shown, players=seen)
    if was.status != now.status == "defeated":
        context.alert(f"{now.name} is DEFEATED")
    elif was.status != now.status:
        context.say(f"{now.name} is back in the fight")
    if was.manner and not now.manner:
        context.highlight(now.name, "fought on after all")
