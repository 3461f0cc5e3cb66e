"""The menu of money and gear, and the list of what one owner has."""

import dataclasses
from collections.abc import Iterator
from functools import partial

from apocrypha_tui.core.holders import Owner
from apocrypha_tui.core.text import capital, counted, shorten
from apocrypha_tui.features.gear.menus import money
from apocrypha_tui.features.gear.menus.items import OwnedItem, buy_item, give_item, items_of
from apocrypha_tui.features.gear.rules.looting import Loot
from apocrypha_tui.features.table.menus.actor import Actor
from apocrypha_tui.features.table.menus.offers import offer
from apocrypha_tui.features.tracks.menus.owners import (
    Listed,
    holder_of,
    in_reach,
    one_of,
    receivers,
)
from apocrypha_tui.features.tracks.menus.tracks import OwnedTrack, tracks_of_owner
from apocrypha_tui.features.tracks.rules.owners import owner_name
from apocrypha_tui.ui.dialogs import Choice, Menu, Step


def _items(actor: Actor) -> list[OwnedItem]:
    return [item for each, _ in in_reach(actor) for item in items_of(actor, each.owner)]


def gear(actor: Actor) -> Menu:
    """It lists only what there is something for."""
    items, purses, is_gm = _items(actor), money.purses(actor), actor.is_gm
    choices = [*_gaining(actor, purses)]
    if any(each.item.card is None for each in items):
        choices.append(Choice("Use an item", partial(_use, actor), "u", preview="One is used up."))
    if items or purses:
        choices.append(Choice("Pass money or an item", partial(_pass, actor), "p"))
    if purses:
        even = "Evenly, among the characters in play. The remainder stays where it was."
        choices += [
            Choice("Spend money", partial(money.spend, actor), "s"),
            Choice("Share out money", partial(money.share_out, actor), "v", preview=even),
        ]
    if is_gm and _to_loot(actor):
        choices.append(Choice("Loot the fallen", partial(_loot_whom, actor), "l"))
    if items or purses:
        about = "All the money and gear, to search. Choose a line to read, edit or remove it."
        choices.append(Choice("Who has what", partial(_everything, actor), "w", preview=about))
    if is_gm:
        start = "Start another kind of money" if purses else "Start some money"
        choices.append(Choice(start, partial(money.start_money, actor), "n"))
    return Menu("Money and gear", choices, _at_hand(actor, purses))


def _gaining(actor: Actor, purses: list[OwnedTrack], to: Owner | None = None) -> Iterator[Choice]:
    give, buy = ("Give", "Buy") if actor.is_gm else ("Ask for", "Ask to buy")
    yield Choice(f"{give} an item", partial(give_item, actor, to), "g")
    if purses:
        more = partial(money.give_money_to, actor, to) if to else partial(money.give_money, actor)
        yield Choice(f"{give} money", more, "m")
        yield Choice(f"{buy} an item", partial(buy_item, actor, purses, to), "b")


def ask_for_something(player: Actor) -> Step:
    choices = [*_gaining(player, money.purses(player))]
    return Menu("Ask the GM", choices) if choices[1:] else choices[0].run()


def _at_hand(actor: Actor, purses: list[OwnedTrack]) -> str:
    who = actor.state.who
    near = (p for p in purses if p.owner.is_party or (who and p.owner.character == who.id))
    return shorten(" · ".join(f"{p.whose}: {money.figures([p])}" for p in near))


def _everything(actor: Actor) -> Menu:
    rows: list[Choice] = []
    for each, _ in in_reach(actor):
        rows += (purse.row() for purse in money.purses_of(actor, each.owner))
        rows += (item.row() for item in items_of(actor, each.owner))
    return Menu("Who has what", rows, searchable=True)


def _use(actor: Actor) -> Menu:
    choices = [
        dataclasses.replace(each.row(), run=partial(actor.send, each.used()), command=each.used())
        for each in _items(actor)
        if each.item.card is None
    ]
    return Menu("Use one of which?", choices, searchable=True)


def _pass(actor: Actor) -> Step:
    filled = (purse for purse in money.purses(actor) if purse.held.value > 0)
    things: list[OwnedTrack | OwnedItem] = [*filled, *_items(actor)]
    choices = [dataclasses.replace(each.row(), run=each.to_whom) for each in things]
    return one_of("Pass what?", choices, "There is nothing to pass.")


def _what_they_have(actor: Actor, owner: Owner) -> str:
    """Empty if it is nothing."""
    purses = [purse for purse in money.purses_of(actor, owner) if purse.held.means]
    items = [counted(count, "item")] if (count := len(items_of(actor, owner))) else []
    return ", ".join(filter(None, (money.figures(purses), *items)))


def _to_loot(gm: Actor) -> list[Listed]:
    fallen = (each for each, _ in in_reach(gm) if each.standing in ("defeated", "dead"))
    return [each for each in fallen if _what_they_have(gm, each.owner)]


def _loot_whom(gm: Actor) -> Step:
    choices = [
        Choice(each.label, partial(_loot, gm, each.owner), price=_what_they_have(gm, each.owner))
        for each in _to_loot(gm)
    ]
    return one_of("Loot whom?", choices, "None of the fallen has anything.")


def _loot(gm: Actor, giver: Owner) -> Menu:
    partys_first = sorted(receivers(gm, giver), key=lambda to: not to.owner.is_party)
    choices = [
        offer(gm, to.label, Loot(giver=giver, to=to.owner), price=to.standing)
        for to in partys_first
        if to.standing in ("", "group", "ally")
    ]
    title = f"Who takes all that {owner_name(holder_of(gm, giver))} has?"
    return Menu(title, choices, searchable=True)


def gear_of_owner(actor: Actor, owner: Owner) -> Menu:
    """One owner's money and gear, to search, and then the ways to add to them."""
    rows = [purse.row(purse.name) for purse in money.purses_of(actor, owner)]
    rows += (each.row(each.item.name) for each in items_of(actor, owner))
    rows += _gaining(actor, money.purses(actor), owner)
    if actor.is_gm and _what_they_have(actor, owner):
        rows.append(Choice("Pass it all to someone", partial(_loot, actor, owner)))
    title = f"{capital(owner_name(holder_of(actor, owner)))}: money and gear"
    return Menu(title, rows, searchable=True)


def holding_choices(gm: Actor, owner: Owner) -> list[Choice]:
    """For the menu of a group, an ally or an adversary."""
    return [
        Choice(
            "Money and gear", partial(gear_of_owner, gm, owner), "$", _what_they_have(gm, owner)
        ),
        Choice("Tracks of your own", partial(tracks_of_owner, gm, owner), "T"),
    ]
