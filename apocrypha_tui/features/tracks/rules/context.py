"""Adding to a track and paying from it, while a rule runs."""

from typing import Protocol, TypeVar, cast

from apocrypha_tui.core.context import GONE, BaseContext
from apocrypha_tui.core.holders import Holder, Owner
from apocrypha_tui.core.model import CharacterId, Model, replace
from apocrypha_tui.core.refusal import Refusal
from apocrypha_tui.core.table import Character
from apocrypha_tui.features.adversaries.state import Foe
from apocrypha_tui.features.history.rules.context import HistoryContext
from apocrypha_tui.features.party.state import Ally, Group
from apocrypha_tui.features.setting.state import Rules
from apocrypha_tui.features.table.state import C_co, R_co, T_co, Table
from apocrypha_tui.features.tracks.rules.all_tracks import NO_SUCH_TRACK, Tracks
from apocrypha_tui.features.tracks.state import State, Tally, Track

_Holder = TypeVar("_Holder", bound=Holder)


Whose = CharacterId | Owner | None
"""An owner, whose own track is meant. Or the character who acts: then it is theirs if they have
one, or else the table's, or a group's. The table's needs nobody."""


class _Game(Protocol):
    """What this needs of `Game`, which imports it."""

    def tracks(self, rules: Rules, table: Table) -> Tracks: ...

    def states(self, who: Character, table: Table, rules: Rules) -> list[State]: ...

    def add_to_track(
        self, context: BaseContext, track: str, amount: int, who: CharacterId | None
    ) -> None: ...


class TracksContext(HistoryContext[T_co, R_co, C_co]):
    """Each method takes a track's id, and whose it is: see `Whose`."""

    @property
    def tracks(self) -> Tracks:
        return cast("_Game", self.engine.game).tracks(self.rules, self.table)

    def states(self, who: Character) -> list[State]:
        """For receipts and refusals, so without those of hidden tracks."""
        states = cast("_Game", self.engine.game).states(who, self.table, self.rules)
        secret = [state for track in self.tracks.of(who) if track.hidden for state in track.states]
        return [state for state in states if state not in secret]

    def locate(self, track: str, who: Whose = None) -> tuple[Track, Holder]:
        """The track that is meant, and its holder as they stand now."""
        holders: list[Holder]
        if isinstance(who, Owner):
            holders = [self.owned(who)]
        else:
            holders = [*([] if who is None else [self.sheet(who)]), self.table, *self.table.groups]
        for holder in holders:
            if found := self.tracks.find(holder, track):
                return found, holder
        if who is None:
            raise Refusal(f"Each character has their own {self.tracks[track].name}: say whose.")
        raise Refusal(NO_SUCH_TRACK)

    def owned(self, owner: Owner) -> Holder:
        """A holder as they stand now. Players know only the adversaries that they have met."""
        holder = self.table.holder(owner)
        if holder is None or (self.seat and vars(holder).get("status") == "waiting"):
            raise Refusal(GONE.format("owner"))
        return holder

    def put_holder(self, new: _Holder) -> _Holder:
        """Put a changed holder in the place of the one that it was made from."""
        table = self.table
        if isinstance(new, Character):
            self.put(new)
        elif isinstance(new, Foe):
            self.table = replace(
                table, foes=tuple(new if f.id == new.id else f for f in table.foes)
            )
        elif isinstance(new, Group):
            groups = tuple(new if group.id == new.id else group for group in table.groups)
            self.table = replace(table, groups=groups)
        elif isinstance(new, Ally):
            allies = tuple(new if ally.card == new.card else ally for ally in table.allies)
            self.table = replace(table, allies=allies)
        else:
            self.table = cast("T_co", new)
        return new

    def held(self, track: str, who: Whose = None) -> int:
        found, holder = self.locate(track, who)
        return found.value(holder)

    def add(self, track: str, amount: int, who: Whose = None) -> None:
        """Add to a track, or take from it, by the game's rules: in APRPG, Harm is a wound."""
        if self.locate(track, who)[0].added:
            self.mark(track, amount, who)
        else:
            actor = who.character if isinstance(who, Owner) else who
            cast("_Game", self.engine.game).add_to_track(self, track, amount, actor)

    def pay(self, track: str, price: int, what: str, who: Whose = None, if_short: str = "") -> None:
        """Pay for `what`, such as "A reroll", or refuse. Paying a harmful track marks it."""
        paying, holder = self.locate(track, who)
        if paying.harmful:
            self.add(track, price, who)
            return
        held = paying.value(holder)
        has = f"{holder.name} has" if isinstance(holder, Character) else "the pool holds"
        advice = if_short or paying.if_short
        lack = f"{what} costs {price} {paying.name} and {has} {held}"
        lack = f"{what} cannot be paid for" if paying.hidden and self.seat else lack
        lack += f": {advice}." if advice else "."
        if isinstance(holder, Character):
            deed = f"spent the {paying.name} that this needs, on {what.lower()}"
            self.require_means(holder, enough=held >= price, lack=lack, deed=deed)
        elif held < price:
            with self.waivable():
                raise Refusal(lack)
        paid = min(price, held)
        self.count(paying.spent, paid)
        now = self.store(paying, held - paid, holder)
        self.tell(f"{paying.name} {held}→{held - paid}", public=not paying.hidden)
        self.say_states(paying, holder, now)

    def mark(self, track: str, amount: int, who: Whose = None, *, named: bool = False) -> None:
        """Move a track, stopping at its ends. Unlike `add`, it applies no other rule of the game.

        With `named`, the receipt says whose it is.
        """
        if not amount:
            return
        marked, holder = self.locate(track, who)
        held = marked.value(holder)
        # A refusal would give a hidden count away, so that stops at 0.
        if marked.most is None and held + amount < 0 and not marked.hidden:
            with self.waivable():
                raise Refusal(f"{marked.called(holder)} is {held}, so {-amount} cannot be taken.")
        value = marked.moved(held, amount)
        lost = max(held + amount - value, 0)
        self.count(marked.gained, max(value - held, 0))
        self.count(marked.lost, lost)
        now = self.store(marked, value, holder)
        called = marked.called(holder) if named else marked.name
        if value != held:
            self.tell(f"{called} {held}→{value}", public=not marked.hidden)
        if lost:
            self.tell(f"{called} is full at {marked.cap}: {lost} lost", public=not marked.hidden)
        self.say_states(marked, holder, now)

    def reset(self, track: str, value: int, who: Whose = None) -> None:
        """Set a track outright, and say so if that changes it. Nothing is gained or spent."""
        changed, holder = self.locate(track, who)
        if (held := changed.value(holder)) != value:
            self.store(changed, value, holder)
            self.tell(f"{changed.called(holder)} {held}→{value}", public=not changed.hidden)

    def store(self, track: Track, value: int, holder: _Holder) -> _Holder:
        """Set a track with no line in the receipt. `holder` is its owner as they stand now."""
        return self.put_holder(track.with_value(holder, value))

    def say_states(self, track: Track, was: Model, now: Model) -> None:
        """Tell of the states that begin and end as a track's owner changes."""
        if not track.states:
            return
        owner = vars(now).get("name", track.name)
        before, after = track.states_of(was), track.states_of(now)
        for state in (state for state in track.states if (state in before) != (state in after)):
            if state in after:
                line = ": ".join(filter(None, (state.alert(owner), state.remark)))
                say = self.say_to_gm if track.hidden else self.say
                say(line, role="alert")
            else:
                self.tell(f"{owner} is no longer {state.name}", public=not track.hidden)
            deed = state.recap_begins if state in after else state.recap_ends
            if deed and not track.hidden:
                self.highlight(owner, deed)

    def holder(self, track: Track, who: CharacterId | None) -> Holder:
        """The holder of one of the game's own numbers."""
        if track.of_table:
            return self.table
        if who is None:
            raise Refusal(f"Each character has their own {track.name}: say whose.")
        return self.sheet(who)

    def count(self, tally: Tally | None, amount: int) -> None:
        if tally:
            self.tally[tally.key] += amount
