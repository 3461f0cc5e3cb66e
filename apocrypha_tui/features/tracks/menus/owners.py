"""Choosing an owner and an amount, for the menus of tracks and of gear."""

import dataclasses
from collections.abc import Callable, Iterator
from functools import partial
from typing import NamedTuple, cast

from apocrypha_tui.core.command import Command
from apocrypha_tui.core.context import GONE
from apocrypha_tui.core.holders import Holder, Owner
from apocrypha_tui.core.model import LARGEST_COUNT
from apocrypha_tui.core.refusal import Refusal
from apocrypha_tui.core.text import capital
from apocrypha_tui.features.table.menus.actor import Actor
from apocrypha_tui.features.table.menus.offers import offer
from apocrypha_tui.features.table.state import Table
from apocrypha_tui.features.tracks.rules.owners import is_within_reach, owner_name
from apocrypha_tui.ui.dialogs import Choice, Menu, Question, Step
from apocrypha_tui.ui.fields import whole_number

_FLAT = 8
"""How many owners a menu lists by name before it has a list to search."""


class Listed(NamedTuple):
    """An owner, as a menu lists them."""

    owner: Owner
    name: str
    """As it stands in a sentence."""
    standing: str
    """Such as "ally" or "benched". It is empty for the party and its characters in play."""

    @property
    def label(self) -> str:
        return capital(self.name) if self.owner.is_party else self.name


def _listed(owner: Owner, holder: Holder) -> Listed:
    status = str(vars(holder).get("status", "")).replace("_", " ")
    kind = "ally" if owner.ally is not None else "group" if owner.group else ""
    return Listed(owner, owner_name(holder), kind or status.removeprefix("active"))


def _in_order(actor: Actor, table: Table) -> list[tuple[Listed, Holder]]:
    """The selected character, the party, those in play, and then the rest."""
    own = Owner(character=who.id) if (who := actor.state.who) else None

    def place(each: tuple[Listed, Holder]) -> tuple[bool, bool, bool]:
        owner, _, standing = each[0]
        return owner != own, not owner.is_party, standing in ("benched", "dead", "waiting")

    return sorted(((_listed(o, holder), holder) for o, holder in table.holders()), key=place)


def in_reach(actor: Actor) -> list[tuple[Listed, Holder]]:
    """Those whose things this person may draw on, as they may see them."""
    everyone = _in_order(actor, actor.table)
    return [each for each in everyone if is_within_reach(actor.seat, each[0].owner)]


def receivers(actor: Actor, giver: Owner) -> list[Listed]:
    """The players' table has no adversaries, and no ids for allies, so this asks the bus's."""
    everyone = _in_order(actor, cast("Table", actor.new_context().table))
    return [
        each
        for each, _ in everyone
        if each.owner != giver and (actor.is_gm or each.standing != "waiting")
    ]


def holder_of(actor: Actor, owner: Owner) -> Holder:
    """The subject of a dialog, as they stand now."""
    if (holder := actor.table.holder(owner)) is None:
        raise Refusal(GONE.format("owner"))
    return holder


def one_of(title: str, choices: list[Choice], if_none: str) -> Step:
    """A list to search. With only one in it, that is taken at once, so it must send nothing."""
    if not choices:
        raise Refusal(if_none)
    return Menu(title, choices, searchable=True) if choices[1:] else choices[0].run()


def ask_amount(
    actor: Actor, prompt: str, build: Callable[[int], Command], most: int, *, usual: int = 0
) -> Question:
    """`usual` is what no answer means."""

    def answer(typed: str) -> Step:
        if typed.casefold() == "all" and most < LARGEST_COUNT:
            return actor.send(build(most))
        if not (typed or usual):
            raise Refusal("Type the amount.")
        return actor.send(build(whole_number(typed, "the amount", 1, most) if typed else usual))

    return Question(prompt, answer, most=min(most, LARGEST_COUNT))


def offer_amount(
    actor: Actor, label: str, prompt: str, build: Callable[[int], Command], most: int, key: str = ""
) -> Choice:
    """A choice that asks how many. One stands in for that, to say if it can be had at all."""
    ask = partial(ask_amount, actor, f"{prompt} (1 to {most}, or all):", build, most)
    return offer(actor, label, build(1), key, preview="", run=ask)


def to_whom(actor: Actor, giver: Owner, what: str, passing: Callable[[Listed], Choice]) -> Menu:
    """`passing` gives the choice that passes it to one owner."""
    choices = [
        dataclasses.replace(passing(to), label=to.label, price=to.standing)
        for to in receivers(actor, giver)
    ]
    return Menu(f"Pass {what} to whom?", choices, searchable=True)


def passing_choices(
    actor: Actor, giver: Owner, what: str, passing: Callable[[Listed], Choice]
) -> Iterator[Choice]:
    """One for each in the party, and a way to the others."""
    everyone = receivers(actor, giver)
    near = [to for to in everyone if to.standing in ("", "group", "ally")][:_FLAT]
    for to in near:
        digit = actor.state.digits.of_character(who) if (who := to.owner.character) else ""
        yield dataclasses.replace(passing(to), key="t" if to.owner.is_party else digit)
    if len(near) < len(everyone):
        yield Choice("Pass to someone else", partial(to_whom, actor, giver, what, passing), "p")


def passing_label(actor: Actor, to: Listed) -> str:
    takes = actor.seat and to.owner.character and to.owner.character == actor.seat.character
    return "Take" if takes else f"Pass to {to.name}"
