"""What every rule about cards does: read a card's name, and change what the table keeps of it."""

from collections import Counter
from collections.abc import Callable, Sequence
from typing import NamedTuple

from apocrypha_tui.core.grammar.args import Args
from apocrypha_tui.core.grammar.names import require_unused, swap
from apocrypha_tui.core.holders import Owner
from apocrypha_tui.core.model import CardId, replace
from apocrypha_tui.core.reading import Reads
from apocrypha_tui.core.refusal import Refusal
from apocrypha_tui.core.text import identity, some
from apocrypha_tui.features.notebook.rules.interface import Notebook
from apocrypha_tui.features.notebook.rules.players_copies import copies_in_sight
from apocrypha_tui.features.notebook.state import (
    CardEdit,
    CardLike,
    CardRef,
    CardState,
)
from apocrypha_tui.features.table.rules.context import RuleContext
from apocrypha_tui.features.table.state import Table
from apocrypha_tui.features.tracks.rules.owners import owner_name

Suits = Callable[[CardLike, CardState | None], bool]
"""Whether a command is likely to be about a card, given what has happened to it, if anything."""


class _Labelled(NamedTuple):
    name: str
    card: CardLike


def any_card(_card: CardLike, _state: CardState | None) -> bool:
    return True


def read_card(context: RuleContext, args: Args, suits: Suits = any_card) -> CardRef:
    """By its name, an alias, its published name, or the start of a word of its name.

    Those that suit are offered.
    """
    notebook, table = context.services.notebook, context.table
    states = {state.id: state for state in table.cards}

    def look_up(typed: str) -> Sequence[CardLike]:
        """A new file may have taken the name of a revealed card, which must stay within reach."""
        found = notebook.find(typed)
        if any(suits(card, states.get(card.id)) for card in found):
            return found
        copies = (c for c in copies_in_sight(table).values() if identity(c.name) == identity(typed))
        published = [notebook.get(copy.id) or states[copy.id] for copy in copies]
        return [card for card in published if suits(card, states[card.id])] or found or published

    if exact := args.looked_up(look_up):
        if exact[1:]:
            twins = some([notebook.label(card.id) or card.name for card in exact], "or")
            raise Refusal(f"That could be {twins}: type one of those.")
        return CardRef.of(exact[0])
    suiting: list[_Labelled] = []
    others: list[_Labelled] = []
    for each in _labelled(notebook, table):
        (suiting if suits(each.card, states.get(each.card.id)) else others).append(each)
    return CardRef.of(args.pick("card", suiting, others).card)


def reads_card(suits: Suits = any_card) -> Reads[RuleContext]:
    """Marks a `CardRef`."""
    return Reads(lambda context, args: read_card(context, args, suits))


def _labelled(notebook: Notebook, table: Table) -> list[_Labelled]:
    """With those in play whose files have gone, so that they can still be hidden or closed."""
    cards = notebook.cards()
    names = Counter(card.name for card in cards)
    in_play: Sequence[CardRef] = (*(s for s in table.cards if s.revealed), *table.scene_cards)
    gone = {card.id: card for card in in_play if notebook.get(card.id) is None}
    return [
        *(_Labelled(notebook.label(c.id) if names[c.name] > 1 else c.name, c) for c in cards),
        *(_Labelled(card.name, card) for card in gone.values()),
    ]


def _edit(table: Table, what: str, card: CardId) -> CardEdit | None:
    return next((e for e in table.card_edits if e.what == what and e.card.id == card), None)


def state_of(context: RuleContext, card: CardRef) -> CardState:
    """What has happened to the card that a command names.

    When an entry is played again, its card may since have been added otherwise, or not at all.
    """
    table, today = context.table, context.today
    added, added_today = _edit(table, "add", card.id), _edit(today, "add", card.id)
    removed = _edit(table, "remove", card.id) and not _edit(today, "remove", card.id)
    if removed or (added_today and not added):
        raise Refusal(f"{card.name} would not be in the notebook.")
    if added and added_today and added_today.card == CardRef.of(card):
        card = added.card
    return replace(table.card_state(card), name=card.name, kind=card.kind)


def put_state(context: RuleContext, new: CardState) -> None:
    cards = context.table.cards
    if any(state.id == new.id for state in cards):
        cards = tuple(new if state.id == new.id else state for state in cards)
    else:
        cards = (*cards, new)
    context.table = replace(context.table, cards=cards)


def hand_card(context: RuleContext, card: CardState, to: Owner | None) -> None:
    """Put a card in an owner's gear, or with None in nobody's."""
    put_state(context, given_to(context, card, to))


def given_to(context: RuleContext, card: CardState, to: Owner | None) -> CardState:
    if to is None:
        return replace(card, holder="", held_by=None, kept_by=None)
    by_id = to.character is None and to.ally is None
    name = owner_name(context.owned(to))
    return replace(card, holder=name, held_by=to.character, kept_by=to if by_id else None)


def rename_ally(context: RuleContext, card: CardId, old: str, new: str) -> None:
    """An ally whom the party calls by their card's published name gets the new one too."""
    table = context.table
    ally = table.ally_of(card)
    if ally and identity(ally.name) == identity(old) and old != new:
        others = (other for other in table.allies if other != ally)
        require_unused(new, "someone in the party", (*others, *context.party))
        context.table = replace(table, allies=swap(table.allies, ally, replace(ally, name=new)))
        rename_holder(context, ally.name, new)


def rename_holder(context: RuleContext, old: str, new: str) -> None:
    """For an ally or a person, who holds things by name."""
    cards = context.table.cards
    held = (
        replace(s, holder=new) if s.holder == old and not (s.held_by or s.kept_by) else s
        for s in cards
    )
    context.table = replace(context.table, cards=tuple(held))


def edit_file(context: RuleContext, edit: CardEdit) -> None:
    """The bus does it once the command is accepted: see `files_in_step.py`."""
    context.table = replace(context.table, card_edits=(*context.table.card_edits, edit))
