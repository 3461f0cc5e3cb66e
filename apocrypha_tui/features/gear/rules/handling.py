"""What the rules for gear share: who may reach what, moving it, and telling of that."""

from apocrypha_tui.core.holders import GearItem, Holder, Owner
from apocrypha_tui.core.model import replace
from apocrypha_tui.core.receipt import Quoted
from apocrypha_tui.core.refusal import Refusal
from apocrypha_tui.core.text import capital, identity
from apocrypha_tui.features.adversaries.state import Foe
from apocrypha_tui.features.gear.rules.holdings import Carried, carried_as, less, stacked, times
from apocrypha_tui.features.notebook.rules.card_states import hand_card
from apocrypha_tui.features.table.rules.context import RuleContext
from apocrypha_tui.features.table.state import Table
from apocrypha_tui.features.tracks.rules.all_tracks import Held
from apocrypha_tui.features.tracks.rules.owners import is_within_reach, owner_name


def as_subject(holder: Holder) -> str:
    """A holder's name at the start of a sentence."""
    return capital(owner_name(holder)) if isinstance(holder, Table) else owner_name(holder)


def concerned(context: RuleContext, owner: Owner) -> Holder:
    """A holder whom the entry is about."""
    if owner.character is not None:
        context.anyone(owner.character)
    return context.owned(owner)


def drawn_on(context: RuleContext, owner: Owner) -> Holder:
    """A holder whose things the sender takes or changes."""
    holder = concerned(context, owner)
    if context.seat and context.own and not is_within_reach(context.seat, owner):
        name = owner_name(holder)
        ask = f"{name}'s player" if owner.character else "the GM"
        raise Refusal(f"What {name} carries is not yours to take or change: ask {ask}.")
    if owner.character is not None:
        context.givers.append(owner.character)
    return holder


def two_sides(context: RuleContext, giver: Owner, to: Owner) -> tuple[Holder, Holder]:
    holders = drawn_on(context, giver), concerned(context, to)
    if giver == to:
        raise Refusal(f"{as_subject(holders[0])} cannot be on both sides: choose who gets it.")
    return holders


def require_carried(context: RuleContext, holder: Holder, name: str, count: int) -> Carried:
    """Refuses unless the holder has that many, and so does an amendment that leaves them fewer."""
    item = carried_as(context.table, holder, name, for_players=bool(context.seat))
    has = f"only {times(item.name, item.number)}" if item else f"no {name}"
    context.require_means(
        holder,
        enough=item is not None and item.number >= count,
        lack=f"{as_subject(holder)} has {has}.",
        deed=f"used or passed on the {name} that this gave",
    )
    assert item is not None
    return item


def money_held(context: RuleContext, holder: Holder) -> list[Held]:
    return [purse for purse in context.tracks.money_of(context.table, holder) if purse.means]


def give(context: RuleContext, owner: Owner, *items: GearItem) -> None:
    holder = context.owned(owner)
    context.put_holder(replace(holder, items=stacked(holder.items, items)))


def take(
    context: RuleContext, owner: Owner, item: Carried, count: int, to: Owner | None = None
) -> None:
    """With `to`, they get what is taken."""
    if item.card:
        hand_card(context, item.card, to)
        return
    holder = context.owned(owner)
    context.put_holder(replace(holder, items=less(holder.items, item.name, count)))
    if to is not None:
        give(context, to, GearItem(name=item.name, count=count, about=item.about))


def say_of(context: RuleContext, before: str, item: Carried, count: int, after: str = "") -> None:
    """A card is named only while it is revealed: hiding it withdraws this entry."""
    if item.card is None:
        context.say(f"{before} {times(item.name, count)}{after}")
        return
    context.card = item.card.id
    line = f"{before} {item.card.name}{after}"
    if item.secret:
        context.say_to_gm(line)
        keep_from_players(context)
    else:
        context.say(line, players=(f"{before} ", Quoted(item.name), after))


def keep_from_players(context: RuleContext) -> None:
    """Nor does an assistant ask a player's consent for it."""
    context.givers.clear()
    context.public.clear()
    context.quotes.clear()


def say_stack(context: RuleContext, owner: Owner, was: Holder, name: str) -> None:
    """Tell how many the owner has now, unless the whole stack has just come or gone."""
    holder = context.owned(owner)
    before, now = (
        sum(item.count for item in each.items if identity(item.name) == identity(name))
        for each in (was, holder)
    )
    if before and now and before != now:
        context.tell(f"{owner_name(holder)} has {now:,} now", public=not isinstance(holder, Foe))
