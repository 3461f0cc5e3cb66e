"""The commands that add, buy, pass, use, edit and remove items."""

from typing import Annotated

from apocrypha_tui.core.command import Command
from apocrypha_tui.core.context import NeedsConsent
from apocrypha_tui.core.holders import GearItem, Owner
from apocrypha_tui.core.kinds import Trait
from apocrypha_tui.core.model import LARGEST_COUNT, given, replace
from apocrypha_tui.core.reading import Ask, Clause, Number, reads_name, reads_text
from apocrypha_tui.core.refusal import Refusal
from apocrypha_tui.core.rulebook import TAKES, Rulebook
from apocrypha_tui.core.table import Character
from apocrypha_tui.core.text import Name, Text, amount_of, capital, identity, some
from apocrypha_tui.features.adversaries.state import Foe
from apocrypha_tui.features.gear.rules.handling import (
    as_subject,
    concerned,
    drawn_on,
    give,
    keep_from_players,
    require_carried,
    say_of,
    say_stack,
    take,
    two_sides,
)
from apocrypha_tui.features.gear.rules.holdings import Carried, carried_as, stacked, times
from apocrypha_tui.features.gear.rules.reading import (
    READS_OWNER,
    HeldItem,
    HowMany,
    NewItem,
    Paid,
    Price,
    Whose,
    holders_in_sight,
)
from apocrypha_tui.features.notebook.rules.links_in_sheets import PlayersProse
from apocrypha_tui.features.party.state import Ally
from apocrypha_tui.features.table.rules.context import RuleContext
from apocrypha_tui.features.tracks.rules.all_tracks import is_known
from apocrypha_tui.features.tracks.rules.owners import is_within_reach, owner_name
from apocrypha_tui.features.tracks.rules.reading import holdings, track_name

book = Rulebook("Gear", traits=Trait.SECRET_NAMES, gives_way=True)
_ROPE = "item add Rope to {pc} count 3"


class AddItem(Command):
    text: Annotated[Text, Ask("About", "What it is, or does. Players read it. Optional.")] = ""
    name: NewItem
    to: Annotated[Owner | None, READS_OWNER, Clause(), Ask("To", "Who gets it?", none="")] = None
    """By default the party, or a player's own character."""
    count: HowMany = 1
    pay: Paid = None


@book.rule(
    AddItem,
    "item add NAME [to OWNER] [count N] [pay N TRACK [each] [from OWNER]] -- WHAT IT IS",
    f"{_ROPE} -- Twenty paces of hemp.",
    seats=True,
    assistant=TAKES,
)
def add(context: RuleContext, command: AddItem) -> None:
    """Give someone an item, or else the party. With `pay` they buy it, and the party pays what they
    cannot. A player asks the GM."""
    to = command.to or (Owner(character=context.own.id) if context.seat else Owner())
    context.command = replace(command, to=to)
    holder, things = concerned(context, to), times(command.name, command.count)
    if context.seat and context.own and not is_within_reach(context.seat, to):
        raise Refusal("You can ask for things for yourself, the party or a group: choose one.")
    line = f"{as_subject(holder)} {'buys' if command.pay else 'gets'} {things}"
    context.tell(line, public=not isinstance(holder, Foe))
    price = _pay(context, command.pay, to, things, command.count) if command.pay else ""
    give(context, to, GearItem(name=command.name, count=command.count, about=command.text))
    say_stack(context, to, holder, command.name)
    if PlayersProse(context.table).plain(command.text) != command.text:
        context.text = ""  # It links to a card, whose name may be a secret.
    name = owner_name(holder)
    _ask_gm(context, f"let {name} buy {things} for {price}" if price else f"give {name} {things}")


def _ask_gm(context: RuleContext, asks: str) -> None:
    """The request can wait for another session."""
    if context.seat:
        raise NeedsConsent(asks, None, sheet=True, about=context.subjects, command=context.command)


def _pay(context: RuleContext, price: Price, buyer: Owner, things: str, count: int) -> str:
    """Returns what was paid, in words. The party pays for a buyer who has no such track."""
    payers = [price.payer] if price.payer else [buyer, Owner()]
    first, having = drawn_on(context, payers[0]), dict(holdings(context, price.track))
    payer = next((owner for owner in payers if owner in having), None)
    if payer is None:
        name = track_name(context, price.track)
        remedy = "" if context.seat else ': say who pays, with "from OWNER"'
        raise Refusal(f"{as_subject(first)} has no {name}{remedy}.")
    track, total = having[payer].track, price.amount * (count if price.each else 1)
    context.pay(track.id, total, things, payer)
    return amount_of(total, track.name)


class PassItem(Command):
    item: HeldItem
    count: HowMany = 1
    giver: Annotated[Owner, READS_OWNER, Clause("from"), Ask("From", "Who has it?")]
    to: Annotated[Owner, READS_OWNER, Clause(), Ask("To", "Who gets it?")]


@book.rule(
    PassItem,
    "item pass NAME [count N] from OWNER to OWNER",
    f"{_ROPE}\nitem pass Rope count 2 from {{pc}} to party",
    seats=True,
    assistant=TAKES,
)
def pass_on(context: RuleContext, command: PassItem) -> None:
    """Hand over one of an item, or N, or a card that someone holds."""
    (giver, to), count = two_sides(context, command.giver, command.to), command.count
    item = require_carried(context, giver, command.item, count)
    take(context, command.giver, item, count, command.to)
    if not is_known(giver):
        say_of(context, f"{as_subject(to)} gets", item, count)
        context.say_to_gm(f"from {owner_name(giver)}")
    elif not is_known(to):
        say_of(context, f"{as_subject(giver)} loses", item, count)
        context.say_to_gm(f"to {owner_name(to)}")
    elif isinstance(giver, Character | Ally) or isinstance(to, Foe):
        say_of(context, f"{as_subject(giver)} passes", item, count, f" to {owner_name(to)}")
    else:
        say_of(context, f"{as_subject(to)} takes", item, count, f" from {owner_name(giver)}")
    say_stack(context, command.giver, giver, item.name)
    say_stack(context, command.to, to, item.name)
    if isinstance(giver, Foe) and isinstance(to, Foe):
        keep_from_players(context)


class ItemCommand(Command):
    item: HeldItem
    owner: Whose = None


def _owner_of(context: RuleContext, name: str) -> Owner:
    """A player's own character, or else the only one who has it."""
    having = {
        owner: holder
        for owner, holder in holders_in_sight(context)
        if carried_as(context.table, holder, name, for_players=bool(context.seat))
    }
    if context.seat and (own := Owner(character=context.own.id)) in having:
        return own
    owners = [owner for owner in having if is_within_reach(context.seat, owner)] or [*having]
    if not owners:
        raise Refusal(f"Nobody has {name}: look, and choose again.")
    if owners[1:]:
        names = some([owner_name(having[owner]) for owner in owners])
        raise Refusal(f'{capital(names)} have {name}: say whose, with "of OWNER".')
    return owners[0]


def _meant(context: RuleContext, command: ItemCommand, count: int = 1) -> tuple[Owner, Carried]:
    owner = command.owner or _owner_of(context, command.item)
    context.command = replace(command, owner=owner)
    return owner, require_carried(context, drawn_on(context, owner), command.item, count)


def _keep_an_adversary_secret(context: RuleContext, owner: Owner) -> None:
    if owner.foe is not None:
        keep_from_players(context)


class UseItem(ItemCommand):
    count: HowMany = 1


@book.rule(
    UseItem,
    "item use NAME [of OWNER] [count N]",
    f"{_ROPE}\nitem use Rope",
    seats=True,
    assistant=TAKES,
)
def use(context: RuleContext, command: UseItem) -> None:
    """Use up one of an item, or N. `of` can be left out where only one owner has it."""
    owner, item = _meant(context, command, command.count)
    holder = context.owned(owner)
    take(context, owner, item, command.count)
    say_of(context, f"{as_subject(holder)} uses", item, command.count)
    say_stack(context, owner, holder, item.name)
    _keep_an_adversary_secret(context, owner)


class RemoveItem(ItemCommand):
    pass


@book.rule(
    RemoveItem,
    "item remove NAME [of OWNER]",
    f"{_ROPE}\nitem remove Rope",
    seats=True,
    assistant=TAKES,
)
def remove(context: RuleContext, command: RemoveItem) -> None:
    """Take all of an item out of someone's gear. A card stays in the notebook, with no holder."""
    owner, item = _meant(context, command)
    take(context, owner, item, item.number)
    say_of(context, f"{as_subject(context.owned(owner))} no longer has", item, item.number)
    _keep_an_adversary_secret(context, owner)


class EditItem(ItemCommand):
    name: Annotated[Name | None, reads_name("the item's name"), Clause(), Ask("Name")] = None
    count: Annotated[
        int | None, Number("the count", 1, LARGEST_COUNT), Clause(), Ask("How many")
    ] = None
    about: Annotated[
        Text | None,
        reads_text("what it is"),
        Clause(),
        Ask("About", "What it is, or does. Players read it. Optional."),
    ] = None


@book.rule(
    EditItem,
    'item edit NAME [of OWNER] [name NEW] [count N] [about "TEXT"]',
    f'{_ROPE}\nitem edit Rope name "Silk rope" count 2',
    seats=True,
    assistant=TAKES,
)
def edit(context: RuleContext, command: EditItem) -> None:
    """Change an item's name, count or description. A player asks for a new name, or for more."""
    owner, item = _meant(context, command)
    if item.card:
        raise Refusal(f"{item.name} is a card: the GM changes it in the notebook.")
    holder = context.owned(owner)
    old = GearItem(name=item.name, count=item.number, about=item.about)
    new = GearItem(
        name=given(command.name, old.name),
        count=given(command.count, old.count),
        about=given(command.about, old.about),
    )
    if new == old:
        raise Refusal("Nothing would change: give it another name, count or description.")
    items = stacked((new if each == old else each for each in holder.items), ())
    context.put_holder(replace(holder, items=items))
    was, now = times(old.name, old.count), times(new.name, new.count)
    change = "has a new description" if was == now else f"is now {now}"
    context.say(f"{as_subject(holder)}'s {was} {change}")
    _keep_an_adversary_secret(context, owner)
    if new.count > old.count or identity(new.name) != identity(old.name):
        _ask_gm(context, f"change {owner_name(holder)}'s {was} to {now}")
