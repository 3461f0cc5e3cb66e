"""Reading items, their owners and their price from a typed command."""

import re
from functools import partial
from typing import Annotated, NamedTuple

from apocrypha_tui.core.grammar.args import Args
from apocrypha_tui.core.holders import Holder, Owner
from apocrypha_tui.core.model import LARGEST_COUNT, Model
from apocrypha_tui.core.reading import Ask, Clause, Number, Reads, read_fields
from apocrypha_tui.core.refusal import Refusal, usable_name
from apocrypha_tui.core.text import Line, Name, identity
from apocrypha_tui.features.adversaries.state import Foe
from apocrypha_tui.features.gear.rules.holdings import gear_of
from apocrypha_tui.features.table.rules.context import RuleContext
from apocrypha_tui.features.tracks.rules.owners import (
    is_within_reach,
    read_owner,
    typed_as,
)
from apocrypha_tui.features.tracks.rules.reading import (
    added_tracks,
    one_of_each_name,
    read_added,
    track_name,
)

_WITH_A_COUNT = (
    r"(?P<first>\d+)(?: ?[xX×])? (?P<after>.+)|(?P<before>.+?)(?: [xX]| ?×) ?(?P<last>\d+)"
)
"""Such as "3 Rope" or "Rope x3"."""


class _Named(NamedTuple):
    name: str


def holders_in_sight(context: RuleContext) -> list[tuple[Owner, Holder]]:
    """Those whose gear the sender may know of. No player learns what an adversary carries."""
    holders = context.table.holders()
    return [each for each in holders if not (context.seat and isinstance(each[1], Foe))]


def _read_item(context: RuleContext, args: Args) -> str:
    near: dict[str, _Named] = {}
    far: dict[str, _Named] = {}
    for owner, holder in holders_in_sight(context):
        names = near if is_within_reach(context.seat, owner) else far
        for held in gear_of(context.table, holder, for_players=bool(context.seat)):
            names.setdefault(identity(held.name), _Named(held.name))
            if held.card and not context.seat:
                far.setdefault(identity(held.card.name), _Named(held.card.name))
    others = [named for key, named in far.items() if key not in near]
    if args.at_number() and not args.at_name([*near.values(), *others]):
        args.fail('How many comes after the item\'s name, as in "Rope count 3"')
    return args.pick("item", [*near.values()], others).name


def _read_new_name(context: RuleContext, args: Args) -> str:
    """It needs no quotes, unless it has one of the command's own words in it, or a count."""
    quoted, words = args.at_quotes, [args.word("the item's name")]
    while args.more and not args.at("to", "count", "pay") and not _at_stray_owner(context, args):
        words.append(args.word("the item's name"))
    name = " ".join(words)
    if not quoted and (found := re.fullmatch(_WITH_A_COUNT, name)):
        item, count = found["after"] or found["before"], found["first"] or found["last"]
        raise Refusal(
            f'Give the name alone, with {count} as its count: "{item} count {count}". '
            "If the number is part of the name, put the name in quotes."
        )
    return usable_name(name, "the item")


def _at_stray_owner(context: RuleContext, args: Args) -> bool:
    """`item add Rope for Mira` is a slip, and not an item called "Rope for Mira"."""
    return args.at("for", "from") and args.following().fits(lambda rest: read_owner(context, rest))


READS_OWNER = Reads(read_owner, "the owner", show=typed_as)


def _read_money(context: RuleContext, args: Args) -> str:
    """A price that ends at its number is in the table's money, if there is only one kind."""
    kinds = one_of_each_name(track for track in added_tracks(context) if track.is_money)
    if len(kinds) == 1 and not args.more:
        args.offer(one_of_each_name(added_tracks(context)))
        return kinds[0].id
    return read_added(context, args, "paid here")


class Price(Model):
    amount: Annotated[int, Number("the price", 1, LARGEST_COUNT)]
    track: Annotated[Line, Reads(_read_money, "the money", show=track_name)]
    each: bool = False
    """It is the price of one, and not of them all."""
    payer: Annotated[Owner | None, READS_OWNER, Clause("from")] = None
    """By default, whoever gets the item."""


def _show_price(context: RuleContext, price: Price | None) -> str:
    if price is None:
        return ""
    name = track_name(context, price.track)
    payer = f" from {typed_as(context, price.payer)}" if price.payer else ""
    return f"{price.amount} {name}{' each' if price.each else ''}{payer}"


NewItem = Annotated[
    Name, Reads(_read_new_name, "the item's name", answer="phrase"), Ask("Item", "What is it?")
]
HeldItem = Annotated[Name, Reads(_read_item, "the item"), Ask("Item", "Which is meant?")]
HowMany = Annotated[int, Number("the count", 1, LARGEST_COUNT), Clause(), Ask("How many")]
Whose = Annotated[Owner | None, READS_OWNER, Clause("of"), Ask("Whose", none="")]
"""Left out, the rule finds the one who has the item."""
Paid = Annotated[
    Price | None,
    Reads(partial(read_fields, Price), "the price", show=_show_price, answer="words"),
    Clause(),
    Ask("Price", "Such as: 20 Credits each from party. Optional."),
]
