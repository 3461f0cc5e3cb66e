"""Telling when both sides of a fork have done the same to a card, so that it is done once."""

from collections.abc import Callable

from apocrypha_tui.core.command import Command
from apocrypha_tui.core.entry import Entry
from apocrypha_tui.core.model import CardId
from apocrypha_tui.features.notebook.rules.cards import (
    CloseCard,
    GiveCard,
    PinCard,
    RemoveCard,
    RenameCard,
    ReopenCard,
    UnpinCard,
)
from apocrypha_tui.features.notebook.rules.players_copies import revealed_cards
from apocrypha_tui.features.notebook.rules.revealing import HideCard, RevealCard
from apocrypha_tui.features.notebook.state import CardEdit
from apocrypha_tui.features.party.rules.allies import AllyJoins, AllyLeaves
from apocrypha_tui.features.table.state import Table

_Outcome = Callable[[Table, CardId], object]


def _state(*fields: str) -> _Outcome:
    return lambda table, card: [
        s.model_dump(include={*fields}) for s in table.cards if s.id == card
    ]


def _is_pinned(table: Table, card: CardId) -> bool:
    return any(each.id == card for each in table.scene_cards)


def _last_edit(table: Table, card: CardId) -> CardEdit | None:
    return next((edit for edit in reversed(table.card_edits) if edit.card.id == card), None)


_OUTCOMES: dict[type[Command], _Outcome] = {
    RevealCard: lambda table, card: revealed_cards(table).get(card),
    HideCard: _state("revealed"),
    # Of two accounts of how it was closed, neither may be dropped unasked.
    CloseCard: _state("closed", "how"),
    ReopenCard: _state("closed"),
    GiveCard: _state("holder"),
    PinCard: _is_pinned,
    UnpinCard: _is_pinned,
}
"""What each command sets."""


def is_done_already(entry: Entry, before: Table, after: Table, ours: Table) -> bool:
    """`before` and `after` are the tables that the entry had, on the other side."""
    for command_type, outcome in _OUTCOMES.items():
        if entry.is_a(command_type):
            return outcome(ours, entry.card) == outcome(after, entry.card)
    if entry.is_a(RenameCard, RemoveCard):
        return _last_edit(ours, entry.card) == after.card_edits[-1]
    if entry.is_a(AllyJoins):
        here = ours.ally_of(after.allies[-1].card)
        return here is not None and here.name == after.allies[-1].name
    if entry.is_a(AllyLeaves):
        return not any(ours.ally_of(a.card) for a in before.allies if a not in after.allies)
    return False
