"""The commands that add, buy, pass, use, edit and remove items, and loot an owner."""

from typing import Annotated

from apocrypha_tui.core.command import Command
from apocrypha_tui.core.holders import GearItem, Holder, Owner
from apocrypha_tui.core.kinds import Trait
from apocrypha_tui.core.model import LARGEST_COUNT, given, replace
from apocrypha_tui.core.reading import Ask, Clause, Number, reads_name, reads_text
from apocrypha_tui.core.receipt import Quoted
from apocrypha_tui.core.refusal import Refusal
from apocrypha_tui.core.rulebook import ASKS, Rulebook
from apocrypha_tui.core.text import Name, Text, capital, identity, some
from apocrypha_tui.features.adversaries.state import Foe
from apocrypha_tui.features.gear.rules.holdings import Held, held_as, less, stacked, times
from apocrypha_tui.features.gear.rules.reading import (
    READS_OWNER,
    HeldItem,
    HowMany,
    NewItem,
    Paid,
    Price,
    Whose,
    holders_in_sight,
    within_reach,
)
from apocrypha_tui.features.notebook.rules.card_states import hand_card
from apocrypha_tui.features.table.rules.context import RuleContext
from apocrypha_tui.features.table.state import Table
from apocrypha_tui.features.tracks.rules.owners import owner_name

book = Rulebook("Gear", traits=Trait.SECRET_NAMES, gives_way=True)
_ROPE = "item add Rope to {pc} count 3"


def _called(holder: Holder) -> str:
    return capital(owner_name(holder)) if isinstance(holder, Table) else owner_name(holder)


def _is_unmet(holder: Holder) -> bool:
    return isinstance(holder, Foe) and holder.status == "waiting"


def _holder(context: RuleContext, owner: Owner) -> Holder:
    if owner.character is not None:
        context.anyone(owner.character)
    return context.owned(owner)


def _reachable(context: RuleContext, owner: Owner) -> Holder:
    """A holder whose things the sender may take or change."""
    holder = _holder(context, owner)
    if context.seat and context.own and not within_reach(context, owner):
        name = owner_name(holder)
        ask = f"{name}'s player" if owner.character else "the GM"
        raise Refusal(f"What {name} carries is not yours to take or change: ask {ask}.")
    return holder


def _find(context: RuleContext, holder: Holder, name: str) -> Held | None:
    return held_as(context.table, holder, name, for_players=bool(context.seat))


def _owner_of(context: RuleContext, name: str, said: Owner | None) -> Owner:
    """Where none is said: a player's own character, or else the only one who has it."""
    if said is not None:
        return said
    having = {o: holder for o, holder in holders_in_sight(context) if _find(context, holder, name)}
    if context.seat and (own := Owner(character=context.own.id)) in having:
        return own
    owners = [owner for owner in having if within_reach(context, owner)] or [*having]
    if not owners:
        raise Refusal(f"Nobody has {name}: look, and choose again.")
    if owners[1:]:
        names = some([owner_name(having[owner]) for owner in owners])
        raise Refusal(f'{capital(names)} have {name}: say whose, with "of OWNER".')
    return owners[0]


def _held(context: RuleContext, holder: Holder, name: str, count: int = 1) -> Held:
    """Refuses unless the holder has that many, and so does an amendment that leaves them fewer."""
    held = _find(context, holder, name)
    has = f"only {times(held.name, held.number)}" if held else f"no {name}"
    context.require_means(
        holder,
        enough=held is not None and held.number >= count,
        lack=f"{_called(holder)} has {has}.",
        deed=f"used or passed on the {name} that this gave",
    )
    assert held is not None
    return held


def _take(context: RuleContext, owner: Owner, held: Held, count: int) -> None:
    holder = context.owned(owner)
    if held.card:
        hand_card(context, held.card, None)
    else:
        context.put_holder(replace(holder, items=less(holder.items, held.name, count)))


def _give(context: RuleContext, owner: Owner, *items: GearItem) -> None:
    holder = context.owned(owner)
    context.put_holder(replace(holder, items=stacked(holder.items, items)))


def _say(context: RuleContext, before: str, held: Held, count: int, after: str = "") -> None:
    """A card is named only while it is revealed: hiding it withdraws this entry."""
    if held.card is None:
        context.say(f"{before} {times(held.name, count)}{after}")
        return
    context.card = held.card.id
    line = f"{before} {held.card.name}{after}"
    if held.secret:
        context.say_to_gm(line)
    else:
        context.say(line, players=(f"{before} ", Quoted(held.name), after))


def _keep_from_players(context: RuleContext) -> None:
    context.public.clear()
    context.quotes.clear()


def _say_stack(context: RuleContext, owner: Owner, name: str, was: int) -> None:
    """Tell how a stack has changed, unless it has only come or gone whole."""
    holder = context.owned(owner)
    if was and (now := held_as(context.table, holder, name, for_players=True)):
        line = f"{_called(holder)} has {now.number} now"
        context.tell(line, public=not isinstance(holder, Foe))


def _count_of(holder: Holder, name: str) -> int:
    return sum(item.count for item in holder.items if identity(item.name) == identity(name))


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
    assistant=ASKS,
)
def add(context: RuleContext, command: AddItem) -> None:
    """Give someone an item, or else the party. With `pay` they buy it, and the party pays what they
    cannot. A player asks the GM."""
    to = command.to or (Owner(character=context.own.id) if context.seat else Owner())
    context.command = replace(command, to=to)
    holder, things = _holder(context, to), times(command.name, command.count)
    if context.seat and context.own and not within_reach(context, to):
        raise Refusal("You can ask for things for yourself, the party or a group: choose one.")
    line = f"{_called(holder)} {'buys' if command.pay else 'gets'} {things}"
    context.tell(line, public=not isinstance(holder, Foe))
    price = _pay(context, command.pay, to, things, command.count) if command.pay else ""
    _give(context, to, GearItem(name=command.name, count=command.count, about=command.text))
    _say_stack(context, to, command.name, _count_of(holder, command.name))
    name = owner_name(holder)
    context.ask_gm(f"let {name} buy {things} for {price}" if price else f"give {name} {things}")


def _pay(context: RuleContext, price: Price, buyer: Owner, things: str, count: int) -> str:
    """Returns what was paid, in words."""
    payer, total = price.payer or buyer, price.amount * (count if price.each else 1)
    _reachable(context, payer)
    track, _ = context.locate(price.track, payer.character or payer)
    context.pay(track.id, total, things, payer.character or payer)
    return f"{total} {track.name}"


class PassItem(Command):
    item: HeldItem
    count: HowMany = 1
    giver: Annotated[Owner, READS_OWNER, Clause("from"), Ask("From", "Who has it?")]
    to: Annotated[Owner, READS_OWNER, Clause(), Ask("To", "Who gets it?")]


def _two_holders(context: RuleContext, giver: Owner, to: Owner) -> tuple[Holder, Holder]:
    holders = _reachable(context, giver), _holder(context, to)
    if giver == to:
        raise Refusal(f"{_called(holders[0])} cannot be on both sides: choose another to get it.")
    return holders


def _hand_over(context: RuleContext, giver: Owner, to: Owner, held: Held, count: int) -> None:
    if held.card:
        hand_card(context, held.card, to)
    else:
        _take(context, giver, held, count)
        _give(context, to, GearItem(name=held.name, count=count, about=held.about))


@book.rule(
    PassItem,
    "item pass NAME [count N] from OWNER to OWNER",
    f"{_ROPE}\nitem pass Rope count 2 from {{pc}} to party",
    seats=True,
    assistant=ASKS,
)
def pass_on(context: RuleContext, command: PassItem) -> None:
    """Hand over one of an item, or N, or a card that someone holds."""
    giver, to = _two_holders(context, command.giver, command.to)
    held, count = _held(context, giver, command.item, command.count), command.count
    _hand_over(context, command.giver, command.to, held, count)
    if _is_unmet(giver):
        _say(context, f"{_called(to)} gets", held, count)
        context.say_to_gm(f"from {owner_name(giver)}")
    elif _is_unmet(to):
        _say(context, f"{_called(giver)} loses", held, count)
        context.say_to_gm(f"to {owner_name(to)}")
    elif isinstance(giver, Foe):
        _say(context, f"{_called(to)} takes", held, count, f" from {giver.name}")
    else:
        _say(context, f"{_called(giver)} passes", held, count, f" to {owner_name(to)}")
    _say_stack(context, command.giver, held.name, held.number)
    _say_stack(context, command.to, held.name, _count_of(to, held.name))
    if isinstance(giver, Foe) and isinstance(to, Foe):
        _keep_from_players(context)


class ItemCommand(Command):
    item: HeldItem
    owner: Whose = None


def _meant(context: RuleContext, command: ItemCommand, count: int = 1) -> tuple[Owner, Held]:
    owner = _owner_of(context, command.item, command.owner)
    context.command = replace(command, owner=owner)
    return owner, _held(context, _reachable(context, owner), command.item, count)


def _keep_an_adversary_secret(context: RuleContext, owner: Owner) -> None:
    if owner.foe is not None:
        _keep_from_players(context)


class UseItem(ItemCommand):
    count: HowMany = 1


@book.rule(
    UseItem,
    "item use NAME [of OWNER] [count N]",
    f"{_ROPE}\nitem use Rope",
    seats=True,
    assistant=ASKS,
)
def use(context: RuleContext, command: UseItem) -> None:
    """Use up one of an item, or N. `of` can be left out where only one owner has it."""
    owner, held = _meant(context, command, command.count)
    _take(context, owner, held, command.count)
    _say(context, f"{_called(context.owned(owner))} uses", held, command.count)
    _say_stack(context, owner, held.name, held.number)
    _keep_an_adversary_secret(context, owner)


class RemoveItem(ItemCommand):
    pass


@book.rule(
    RemoveItem,
    "item remove NAME [of OWNER]",
    f"{_ROPE}\nitem remove Rope",
    seats=True,
    assistant=ASKS,
)
def remove(context: RuleContext, command: RemoveItem) -> None:
    """Take all of an item out of someone's gear. A card stays in the notebook, with no holder."""
    owner, held = _meant(context, command)
    _take(context, owner, held, held.number)
    _say(context, f"{_called(context.owned(owner))} no longer has", held, held.number)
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
    assistant=ASKS,
)
def edit(context: RuleContext, command: EditItem) -> None:
    """Change an item's name, count or description. A player asks for a new name, or for more."""
    owner, held = _meant(context, command)
    if held.card:
        raise Refusal(f"{held.name} is a card: the GM changes it in the notebook.")
    holder = context.owned(owner)
    old = GearItem(name=held.name, count=held.number, about=held.about)
    new = GearItem(
        name=given(command.name, old.name),
        count=given(command.count, old.count),
        about=given(command.about, old.about),
    )
    if new == old:
        raise Refusal("Nothing would change: give it another name, count or description.")
    items = stacked((new if item == old else item for item in holder.items), ())
    context.put_holder(replace(holder, items=items))
    was, now = times(old.name, old.count), times(new.name, new.count)
    change = "has a new description" if was == now else f"is now {now}"
    context.say(f"{_called(holder)}'s {was} {change}")
    _keep_an_adversary_secret(context, owner)
    if new.count > old.count or identity(new.name) != identity(old.name):
        context.ask_gm(f"change {owner_name(holder)}'s {was} to {now}")
