"""What a holder has: their items, and the cards that they were given."""

from collections.abc import Iterable
from typing import NamedTuple

from apocrypha_tui.core.holders import ITEM_LIMIT, GearItem, Holder
from apocrypha_tui.core.model import LARGEST_COUNT, replace
from apocrypha_tui.core.refusal import Refusal
from apocrypha_tui.core.text import identity, some
from apocrypha_tui.features.notebook.state import CardState
from apocrypha_tui.features.table.state import Table


class Carried(NamedTuple):
    """One line of a holder's gear."""

    name: str
    """For a revealed card, its published name."""
    number: int = 1
    about: str = ""
    card: CardState | None = None

    @property
    def secret(self) -> bool:
        return self.card is not None and not self.card.revealed


def gear_of(table: Table, holder: Holder, *, for_players: bool = False) -> list[Carried]:
    """Items, then cards. The table's are the party's. The players' table has no secret card."""
    gear = [Carried(item.name, item.count, item.about) for item in holder.items]
    for card in table.cards_held_by(holder):
        if card.revealed:
            gear.append(Carried(table.as_published(card).name, card=card))
        elif not for_players:
            gear.append(Carried(card.name, card=card))
    return gear


def carried_as(table: Table, holder: Holder, name: str, *, for_players: bool) -> Carried | None:
    """The GM may also call a revealed card by its own name."""
    wanted, gear = identity(name), gear_of(table, holder, for_players=for_players)
    found = next((held for held in gear if identity(held.name) == wanted), None)
    if found or for_players:
        return found
    return next((held for held in gear if held.card and identity(held.card.name) == wanted), None)


def times(name: str, count: int) -> str:
    """ "Rope", or "Rope ×3"."""
    return name if count == 1 else f"{name} ×{count:,}"


def items_in_words(items: Iterable[GearItem]) -> str:
    return some([times(item.name, item.count) for item in items])


def stacked(items: Iterable[GearItem], more: Iterable[GearItem]) -> tuple[GearItem, ...]:
    """All of them, with like items in one stack. A stack keeps each different description."""
    stacks: dict[str, GearItem] = {}
    for item in (*items, *more):
        stack = stacks.get(key := identity(item.name))
        stacks[key] = _joined(stack, item) if stack else item
    if len(stacks) > ITEM_LIMIT:
        raise Refusal(f"One owner holds at most {ITEM_LIMIT} different items: remove one first.")
    return tuple(stacks.values())


def _joined(stack: GearItem, item: GearItem) -> GearItem:
    if stack.count + item.count > LARGEST_COUNT:
        raise Refusal(f"One owner holds at most {LARGEST_COUNT:,} of {item.name}: give fewer.")
    if stack.about in item.about:
        about = item.about
    else:
        about = stack.about if item.about in stack.about else f"{stack.about}\n{item.about}"
    return replace(stack, count=stack.count + item.count, about=about)


def less(items: Iterable[GearItem], name: str, count: int) -> tuple[GearItem, ...]:
    """With that many fewer in the stack of exactly that name."""
    return tuple(
        replace(item, count=item.count - count) if item.name == name else item
        for item in items
        if item.name != name or item.count > count
    )
