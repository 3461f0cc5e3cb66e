"""Telling when both sides of a fork have done the same to a card, picture, track or group."""

from collections.abc import Callable

from apocrypha_tui.core.command import Command
from apocrypha_tui.core.entry import Entry
from apocrypha_tui.core.holders import Owner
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
from apocrypha_tui.features.party.rules.groups import AddGroup, RemoveGroup
from apocrypha_tui.features.pictures.rules.commands import SetPortrait, WithdrawPicture
from apocrypha_tui.features.table.state import Table
from apocrypha_tui.features.tracks.rules.defining import AddTrack, TrackCommand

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
    if entry.is_a(WithdrawPicture):
        withdrawn = {each.picture for each in before.gallery if each not in after.gallery}
        return withdrawn.isdisjoint(each.picture for each in ours.gallery)
    if entry.is_a(SetPortrait):
        theirs, own = ([p for p in t.portraits if p.who in entry.who] for t in (after, ours))
        return theirs == own
    if entry.is_a(AllyJoins):
        here = ours.ally_of(after.allies[-1].card)
        return here is not None and here.name == after.allies[-1].name
    if entry.is_a(AllyLeaves):
        return not any(ours.ally_of(a.card) for a in before.allies if a not in after.allies)
    if entry.is_a(AddTrack, TrackCommand):
        return all(
            _has_same_definitions(owner, before, after, ours) for owner, _ in after.holders()
        )
    if entry.is_a(AddGroup):
        new = after.groups[-1]
        return any((group.name, group.notes) == (new.name, new.notes) for group in ours.groups)
    if entry.is_a(RemoveGroup):
        gone = {group.id for group in before.groups} - {group.id for group in after.groups}
        return gone.isdisjoint(group.id for group in ours.groups)
    return False


def _has_same_definitions(owner: Owner, before: Table, after: Table, ours: Table) -> bool:
    """Whether ours has all that the entry did to the definitions of one holder."""
    was, now, here = (table.holder(owner) for table in (before, after, ours))
    if was is None or now is None or was.added_tracks == now.added_tracks:
        return True
    if here is None or vars(here).get("name") != vars(now).get("name"):
        return False
    touched = {each.id for each in now.added_tracks if each not in was.added_tracks}
    touched |= {each.id for each in was.added_tracks if each not in now.added_tracks}
    theirs, own = ([each for each in h.added_tracks if each.id in touched] for h in (now, here))
    return theirs == own
