"""Passing on all that one owner has, in one step."""

from typing import Annotated

from apocrypha_tui.core.command import Command
from apocrypha_tui.core.holders import Owner
from apocrypha_tui.core.kinds import Trait
from apocrypha_tui.core.model import replace
from apocrypha_tui.core.reading import Ask, Clause
from apocrypha_tui.core.refusal import Refusal
from apocrypha_tui.core.rulebook import TAKES, Rulebook
from apocrypha_tui.features.adversaries.state import Foe
from apocrypha_tui.features.gear.rules.handling import (
    as_subject,
    give,
    keep_from_players,
    money_held,
    two_sides,
)
from apocrypha_tui.features.gear.rules.holdings import items_in_words
from apocrypha_tui.features.gear.rules.reading import READS_OWNER
from apocrypha_tui.features.notebook.rules.card_states import hand_card
from apocrypha_tui.features.table.rules.context import RuleContext
from apocrypha_tui.features.tracks.rules.all_tracks import is_known
from apocrypha_tui.features.tracks.rules.moving import hand_over
from apocrypha_tui.features.tracks.rules.owners import owner_name

book = Rulebook("Gear", traits=Trait.SECRET_NAMES, gives_way=True)


class Loot(Command):
    giver: Annotated[Owner, READS_OWNER, Ask("From", "Who has it all?")]
    to: Annotated[Owner, READS_OWNER, Clause(), Ask("To", "Who gets it?")] = Owner()


@book.rule(
    Loot,
    "item loot OWNER [to OWNER]",
    "item add Fang to {pc} count 2\nitem loot {pc}",
    assistant=TAKES,
)
def loot(context: RuleContext, command: Loot) -> None:
    """Pass all of an owner's items, cards and money to another, or else to the party. Any other
    track stays where it is."""
    giver, to = two_sides(context, command.giver, command.to)
    cards, money = context.table.cards_held_by(giver), money_held(context, giver)
    if not (giver.items or cards or money):
        raise Refusal(f"{as_subject(giver)} has nothing to take.")
    line = f"{as_subject(to)} takes what {owner_name(giver)} has"
    if is_known(giver):
        context.say(line, players=None if is_known(to) else f"{as_subject(giver)} loses everything")
    else:
        context.say(line, players=f"{as_subject(to)} gets something")
    if giver.items:
        context.put_holder(replace(giver, items=()))
        give(context, command.to, *giver.items)
        context.say(items_in_words(giver.items))
    for card in cards:
        hand_card(context, card, command.to)
        # An entry can follow the secrecy of only one card. Players find these in the gear.
        context.say_to_gm(card.name)
    for purse in money:
        hand_over(context, command.giver, purse.track.id, purse.value, [command.to])
    all_secret = not (giver.items or money or any(card.revealed for card in cards))
    if all_secret or (isinstance(giver, Foe) and isinstance(to, Foe)):
        keep_from_players(context)
