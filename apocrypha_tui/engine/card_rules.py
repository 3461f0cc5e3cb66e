"""What every rule about cards does: read a card's name, and change what the table keeps of it."""

from collections import Counter
from collections.abc import Callable, Sequence
from typing import NamedTuple

from apocrypha_tui.engine.args import Args
from apocrypha_tui.engine.cards import CardEdit, CardId, CardLike, CardRef, CardState, Notebook
from apocrypha_tui.engine.context import RuleContext
from apocrypha_tui.engine.model import replace
from apocrypha_tui.engine.reading import Reads
from apocrypha_tui.engine.refusal import Refusal
from apocrypha_tui.engine.table import Table
from apocrypha_tui.engine.text import some

Suits = Callable[[CardLike, CardState | None], bool]
"""Whether a command is likely to be about a card, given what has happened to it, if anything."""


class _Labelled(NamedTuple):
    name: str
    card: CardLike


def any_card(_card: CardLike, _state: CardState | None) -> bool:
    return True


def read_card(context: RuleContext, args: Args, suits: Suits = any_card) -> CardRef:
    """By its name, an alias, or the start of a word of its name. Those that suit are offered."""
    notebook, table = context.engine.services.notebook, context.table
    if exact := args.looked_up(notebook.find):
        if exact[1:]:
            twins = some([notebook.label(card.id) for card in exact], "or")
            raise Refusal(f"That could be {twins}: type one of those.")
        return CardRef.of(exact[0])
    states = {state.id: state for state in table.cards}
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
    if new.revealed and new.name not in new.shown_as:
        new = replace(new, shown_as=(*new.shown_as, new.name))
    cards = context.table.cards
    if any(state.id == new.id for state in cards):
        cards = tuple(new if state.id == new.id else state for state in cards)
    else:
        cards = (*cards, new)
    context.table = replace(context.table, cards=cards)


def rename_holder(context: RuleContext, old: str, new: str) -> None:
    """For an ally or a person, who holds things by name."""
    cards = context.table.cards
    held = (replace(s, holder=new) if s.holder == old and not s.held_by else s for s in cards)
    context.table = replace(context.table, cards=tuple(held))


def edit_file(context: RuleContext, edit: CardEdit) -> None:
    """The bus does it once the command is accepted: see `card_files.py`."""
    context.table = replace(context.table, card_edits=(*context.table.card_edits, edit))
