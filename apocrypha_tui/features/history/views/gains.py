"""What the party's members and groups gained and lost in play: the net of each track and item."""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from typing import NamedTuple, Self

from apocrypha_tui.core.changes import Change, patched, without
from apocrypha_tui.core.entry import Entry
from apocrypha_tui.core.holders import Holder, Owner
from apocrypha_tui.core.kinds import ImportEntry, Trait
from apocrypha_tui.core.refusal import Refusal
from apocrypha_tui.core.text import identity
from apocrypha_tui.features.gear.rules.items import EditItem
from apocrypha_tui.features.setting.state import Rules
from apocrypha_tui.features.table.rules.game import Game
from apocrypha_tui.features.table.rules.house_rules import ReloadRules
from apocrypha_tui.features.table.state import Journal, Table
from apocrypha_tui.features.tracks.state import Track

TrackFilter = Callable[[Entry, Track, Holder], bool]
"""Whether an entry's change to that holder's track is to be counted."""
_HELD = r"(?:(?:characters|groups|allies)\.\d+\.)?(?:tracks|items)\b"


class NetChange(NamedTuple):
    name: str
    amount: int
    """Below 0, it is a loss."""
    is_item: bool


class _Key(NamedTuple):
    owner: Owner
    is_item: bool
    thing: str


class Gains:
    """Add one to another oldest first."""

    def __init__(self) -> None:
        self._net: Counter[_Key] = Counter()
        self._names: dict[_Key, str] = {}
        self._owners: dict[Owner, str] = {}

    @classmethod
    def of(
        cls,
        game: Game,
        journal: Journal,
        rules_at: Callable[[Table], Rules],
        counts: Callable[[Entry], bool] = lambda _: True,
        wanted: TrackFilter = lambda *_: True,
    ) -> Self:
        """A session's. What someone came with, or an import or an edit changed, is no gain."""
        self = cls()
        # In a save that was edited or rescued, the story may not add up.
        with suppress(Refusal):
            for entry, before, after in _steps(journal):
                if counts(entry):
                    tracks = game.tracks(rules_at(after), after)
                    for owner, was, now in _changed(before, after):
                        own = (t for t in tracks.added_to(now) if wanted(entry, t, now))
                        self._count(owner, own, was, now)
        return self

    def _count(self, owner: Owner, tracks: Iterable[Track], was: Holder, now: Holder) -> None:
        self._owners[owner] = "The party" if owner.is_party else vars(now)["name"]
        for track in tracks:
            whose = Owner(gm=True) if track.scope == "gm" else owner
            self._add(_Key(whose, False, track.id), track.name, track.value(now) - track.value(was))
        if was.items != now.items:
            for sign, holder in ((-1, was), (1, now)):
                for item in holder.items:
                    self._add(_Key(owner, True, identity(item.name)), item.name, sign * item.count)

    def _add(self, key: _Key, name: str, amount: int) -> None:
        if amount:
            self._net[key] += amount
            self._names[key] = name

    def __iadd__(self, later: "Gains") -> Self:
        self._net.update(later._net)
        self._names |= later._names
        self._owners |= later._owners
        return self

    def by_owner(self, table: Table) -> list[tuple[str, list[NetChange]]]:
        """The party first, and the others under their names at `table`. Tracks precede items."""
        names = {Owner(): "The party"} | self._owners | {Owner(gm=True): "The GM"}
        names |= {o: vars(holder)["name"] for o, holder in table.holders() if not o.is_party}
        gains: dict[Owner, list[NetChange]] = {owner: [] for owner in names}
        for key, amount in sorted(self._net.items(), key=lambda each: each[0].is_item):
            if amount:
                gains[key.owner].append(NetChange(self._names[key], amount, key.is_item))
        return [(names[owner], each) for owner, each in gains.items() if each]


def _is_play(entry: Entry) -> bool:
    return not (entry.has(Trait.HOUSEKEEPING) or entry.is_a(ImportEntry, ReloadRules, EditItem))


def _steps(journal: Journal) -> Iterator[tuple[Entry, Table, Table]]:
    """Each entry of play that changes a track or an item, with the tables before and after it."""
    table = journal.opening.model_copy(update={"next_id": journal.table.next_id})
    pending: list[Change] = []
    is_held = re.compile(_HELD).match
    for entry in journal.standing():
        if any(is_held(change["path"]) for change in entry.changes) and _is_play(entry):
            before = patched(table, without(table.outside_the_story, pending))
            table, pending = patched(before, without(table.outside_the_story, entry.changes)), []
            yield entry, before, table
        else:
            pending += entry.changes


def _changed(before: Table, after: Table) -> Iterator[tuple[Owner, Holder, Holder]]:
    for owner, now in after.holders():
        was = None if owner.foe else before.holder(owner)
        if was and (was.tracks, was.items) != (now.tracks, now.items):
            yield owner, was, now
