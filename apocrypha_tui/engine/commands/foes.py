"""Adversaries coming and going, and the bestiary. Their numbers are each game's own business."""

import re
from collections.abc import Mapping
from typing import Any

from apocrypha_tui.engine.args import Args
from apocrypha_tui.engine.commands.party import differences
from apocrypha_tui.engine.names import kind_of, require_unused
from apocrypha_tui.engine.refusal import Refusal
from apocrypha_tui.engine.rulebook import Rulebook
from apocrypha_tui.engine.table import FOE_LIMIT, Foe
from apocrypha_tui.engine.text import identity, listing
from apocrypha_tui.engine.context import RuleContext

book = Rulebook("Adversaries")
MANNERS = ("dead", "surrendered", "fled", "incapacitated")


def require_room(context: RuleContext, count: int) -> None:
    if sum(foe.status == "in_play" for foe in context.foes) + count > FOE_LIMIT:
        raise Refusal(f"At most {FOE_LIMIT} adversaries can be in play: withdraw or remove some.")


def place(context: RuleContext, foe: Foe, count: int = 1) -> list[str]:
    """Put copies on the table, and return their names. No label is ever given out twice."""
    require_room(context, count if foe.status == "in_play" else 0)
    label = re.compile(rf"{re.escape(identity(foe.name))}(?: ([0-9]+))?")
    given = (*(other.name for other in context.foes), *context.table.former_foes)
    matches = (label.fullmatch(identity(name)) for name in given)
    last = max((max(int(match[1] or 0), 1) for match in matches if match), default=0)
    names = [
        f"{foe.name} {last + n}" if last or count > 1 else foe.name for n in range(1, count + 1)
    ]
    copies = [foe.replace(id=context.new_id(), name=name) for name in names]
    context.update(foes=(*context.foes, *copies))
    return names


def _retire_label(context: RuleContext, foe: Foe) -> None:
    context.update(former_foes=(*context.table.former_foes, foe.name))


def bring(context: RuleContext, args: Args, foe: Foe, status: str = "in_play") -> None:
    """Read `[count N] [waiting]`, and put that many of `foe` on the table."""
    count = 1
    while option := args.flag("count", "waiting"):
        if option == "count":
            count = args.number("the count", 1, FOE_LIMIT)
        else:
            status = "waiting"
    names = listing(place(context, foe.replace(status=status), count))
    if status == "waiting":
        context.say_to_gm(f"Prepared out of sight: {names}")
    else:
        context.say(f"{names} {'enters' if count == 1 else 'enter'} play")


def correct(context: RuleContext, foe: Foe, changes: Mapping[str, Any]) -> Any:
    """Change any fields of an adversary, with a secret receipt."""
    if identity(changes.get("name", foe.name)) != identity(foe.name):
        require_unused(changes["name"], "an adversary", context.foes)
        _retire_label(context, foe)
    context.say_to_gm(f"{foe.name} is corrected")
    for line in differences(foe, changes):
        context.say_to_gm(line)
    return context.put_foe(foe, **changes)


def settle(context: RuleContext, foe: Foe, *, beaten: bool) -> None:
    """Defeat an adversary that has taken all it can, or stand one up that no longer has."""
    if beaten and foe.status == "in_play":
        # An amendment that fells it again keeps what the GM has said of its fall.
        told = next((f.manner for f in context.bus.table.foes if f.id == foe.id), "")
        context.put_foe(foe, status="defeated", manner=told)
        context.say(f"{foe.name} is DEFEATED")
        if not told:
            context.highlight(f"{foe.name} was defeated")
    elif not beaten and foe.status == "defeated":
        require_room(context, 1)
        context.put_foe(foe, status="in_play", manner="")
        context.say(f"{foe.name} is back in the fight")


def settle_change(context: RuleContext, was: Foe, now: Foe) -> None:
    """`settle` after its numbers changed. One that fled or gave up unbeaten stays defeated."""
    if now.status != "defeated" or was.beaten:
        settle(context, now, beaten=now.beaten)


def say_amended(
    context: RuleContext, was: Foe, now: Foe, track: str, marked: tuple[int, int], most: int
) -> None:
    """What amending a roll did to an adversary. How much it can take stays secret."""
    if marked[0] != marked[1]:
        seen = f"{now.name}'s {track} {marked[0]}→{marked[1]}"
        context.say(f"{seen}/{most}", players=seen)
    if was.status != now.status:
        context.say(f"{now.name} is {'DEFEATED' if now.status == 'defeated' else 'back in the fight'}")
    if was.manner and not now.manner:
        context.highlight(f"{now.name} fought on after all")


@book.rule("foe enter FOE ...", "foe withdraw {foe}\nfoe enter {foe}")
def enter(context: RuleContext, args: Args) -> None:
    """Bring prepared adversaries into play, or bring back one that fled or gave up."""
    names: list[str] = []
    args.read_longest_names()  # Or `Ghoul 2` would be two adversaries.
    while not names or args.wants(f for f in context.foes if f.status == "waiting"):
        foe = context.any_foe(args, "waiting")
        if foe.status == "in_play":
            raise Refusal(f"{foe.name} is in play already.")
        if foe.beaten:
            raise Refusal(f'{foe.name} has taken all it can: use "foe heal" first.')
        require_room(context, 1)
        names.append(context.put_foe(foe, status="in_play", manner="").name)
    context.say(f"{listing(names)} {'enters' if len(names) == 1 else 'enter'} play")


@book.rule("foe withdraw FOE", "foe withdraw {foe}")
def withdraw(context: RuleContext, args: Args) -> None:
    """Take an adversary out of sight, as it is, to return later."""
    foe = context.put_foe(context.foe(args), status="waiting")
    context.say(f"{foe.name} leaves play")


@book.rule("foe defeat FOE [dead|surrendered|fled|incapacitated]", "foe defeat {foe} fled")
def defeat(context: RuleContext, args: Args) -> None:
    """Say how an adversary was defeated, which leaves a roll open, or defeat it outright."""
    foe = context.any_foe(args)
    manner = args.flag(*MANNERS) or ""
    if foe.status == "waiting":
        raise Refusal(f'{foe.name} is not in play yet: "foe remove" discards it.')
    if foe.status == "defeated" and manner in ("", foe.manner):
        raise Refusal(f"{foe.name} is defeated already: say how, with {listing(MANNERS, 'or')}.")
    if foe.status == "defeated":
        context.flow = "aside"
    context.put_foe(foe, status="defeated", manner=manner)
    context.say(f"{foe.name} is defeated" + (f": {manner}" if manner else ""))
    fate = {"": "was defeated", "dead": "died", "incapacitated": "was put out of action"}
    context.highlight(f"{foe.name} {fate.get(manner, manner)}")


@book.rule("foe remove FOE", "foe remove {foe}")
def remove(context: RuleContext, args: Args) -> None:
    """Take an adversary out of the campaign."""
    foe = context.any_foe(args)
    _retire_label(context, foe)
    context.update(foes=tuple(other for other in context.foes if other.id != foe.id))
    context.tell(f"{foe.name} is removed", public=foe.status != "waiting")


@book.rule("foe copy FOE [count N] [waiting]", "foe copy {foe} count 2")
def copy(context: RuleContext, args: Args) -> None:
    """Add unhurt copies of an adversary, with numbered labels."""
    foe = context.any_foe(args)
    status = "waiting" if foe.status == "waiting" else "in_play"
    bring(context, args, foe.fresh().replace(name=kind_of(foe.name)), status)


@book.rule("foe summon ENTRY [count N] [waiting]", "foe summon {beast} count 3 waiting")
def summon(context: RuleContext, args: Args) -> None:
    """Add copies of a bestiary entry. They are independent of it."""
    bring(context, args, args.pick("bestiary entry", context.bus.world.bestiary.entries()))


@book.rule("bestiary save FOE [replace]", "bestiary save {foe} replace", aside=True)
def save_to_bestiary(context: RuleContext, args: Args) -> None:
    """Keep an unhurt copy for all campaigns of this game. Undo does not reach the bestiary."""
    foe = context.any_foe(args)
    entry, bestiary = foe.fresh().replace(name=kind_of(foe.name)), context.bus.world.bestiary
    known = any(identity(other.name) == identity(entry.name) for other in bestiary.entries())
    if not args.flag("replace") and known:
        raise Refusal(f'The bestiary has {entry.name} already: add "replace" to overwrite it.')
    context.effects.append(lambda: bestiary.save(entry))
    context.say_to_gm(f"{entry.name} is saved to the bestiary")


@book.rule(
    "bestiary remove ENTRY", "bestiary save {foe} replace\nbestiary remove {foe}", aside=True
)
def remove_from_bestiary(context: RuleContext, args: Args) -> None:
    """Take one of your own entries out of the bestiary."""
    bestiary = context.bus.world.bestiary
    entry = args.pick("bestiary entry", bestiary.entries())
    context.effects.append(lambda: bestiary.remove(entry.name))
    context.say_to_gm(f"{entry.name} is removed from the bestiary")
