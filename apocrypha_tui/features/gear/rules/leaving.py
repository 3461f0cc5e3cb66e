"""Saying what leaves the table with an owner who is removed."""

from apocrypha_tui.core.holders import Holder
from apocrypha_tui.core.model import replace
from apocrypha_tui.core.text import amount_of, listing
from apocrypha_tui.features.adversaries.state import Foe
from apocrypha_tui.features.gear.rules.handling import money_held
from apocrypha_tui.features.gear.rules.holdings import items_in_words
from apocrypha_tui.features.notebook.rules.card_states import put_state
from apocrypha_tui.features.table.rules.context import RuleContext
from apocrypha_tui.features.tracks.rules.owners import owner_name


def say_what_goes(context: RuleContext, holder: Holder) -> None:
    """Call it after the headline. A card stays with that name, as one of a stranger's does."""
    name, money = owner_name(holder), money_held(context, holder)
    cards = context.table.cards_held_by(holder)
    if holder.items:
        line = f"gone with {name}: {items_in_words(holder.items)}"
        context.tell(line, public=not isinstance(holder, Foe))
    for purse in money:
        context.tell_of(*purse, f"gone with {name}: {amount_of(purse.value, purse.track.name)}")
    for card in cards:
        put_state(context, replace(card, holder=name, held_by=None, kept_by=None))
    if cards:
        context.say_to_gm(f"gone with {name}: {listing(card.name for card in cards)}")
    if holder.items or money or cards:
        context.say_to_gm('to keep it all, "item loot" comes first')
