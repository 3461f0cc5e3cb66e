"""Adding to a track and paying from it, while a rule runs."""

from typing import Protocol, TypeVar, cast

from apocrypha_tui.core.context import GONE, BaseContext
from apocrypha_tui.core.holders import Holder, Owner
from apocrypha_tui.core.model import CharacterId, replace
from apocrypha_tui.core.refusal import Refusal
from apocrypha_tui.core.rulebook import Rulebook
from apocrypha_tui.core.table import Character
from apocrypha_tui.core.text import amount_of, capital, listing
from apocrypha_tui.features.adversaries.state import Foe
from apocrypha_tui.features.history.rules.context import HistoryContext
from apocrypha_tui.features.party.state import Ally, Group
from apocrypha_tui.features.setting.state import Rules
from apocrypha_tui.features.table.state import C_co, R_co, T_co, Table
from apocrypha_tui.features.tracks.rules.all_tracks import NO_SUCH_TRACK, Held, Tracks
from apocrypha_tui.features.tracks.rules.receipt import TrackReceipt
from apocrypha_tui.features.tracks.state import State, Tally, Track

_Holder = TypeVar("_Holder", bound=Holder)


Whose = CharacterId | Owner | None
"""An owner, whose own track is meant. Or the character who acts: then it is theirs if they have
one, or else the party's, a group's or the GM's. The table's needs nobody."""


class _Game(Protocol):
    """What this needs of `Game`, which imports it."""

    @property
    def rulebook(self) -> Rulebook: ...

    def tracks(self, rules: Rules, table: Table) -> Tracks: ...

    def states(self, who: Character, table: Table, rules: Rules) -> list[State]: ...

    def add_to_track(
        self, context: BaseContext, track: str, amount: int, who: CharacterId | None
    ) -> None: ...


class TracksContext(HistoryContext[T_co, R_co, C_co], TrackReceipt):
    """Each method takes a track's id, and whose it is: see `Whose`."""

    @property
    def tracks(self) -> Tracks:
        return cast("_Game", self.engine.game).tracks(self.rules, self.table)

    @property
    def rulebook(self) -> Rulebook:
        return cast("_Game", self.engine.game).rulebook

    def states(self, who: Character) -> list[State]:
        """For receipts, so without those of added tracks, which may be hidden: see `say_states`."""
        states = cast("_Game", self.engine.game).states(who, self.table, self.rules)
        tracks = self.tracks.of(who)
        apart = [state for track in tracks if track.added or track.hidden for state in track.states]
        return [state for state in states if not any(state is other for other in apart)]

    def locate(self, track: str, who: Whose = None) -> Held:
        """The track that is meant, and its holder as they stand now."""
        if isinstance(who, Owner):
            holder = self.owned(who)
            if found := self.tracks.find(holder, track):
                return Held(found, holder)
        elif held := self.tracks.meant(self.table, track, None if who is None else self.sheet(who)):
            return held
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
        """Pay for `what`, such as "A reroll", or refuse. Paying a harmful track marks it.

        What the payer lacks of an added track comes from the party's of that name.
        """
        first = self.locate(track, who)
        if first.track.harmful:
            self.add(track, price, who)
            return
        purses = self.tracks.purses(self.table, first)
        lack = self._too_dear(purses, f"{what} costs {amount_of(price, first.track.name)}")
        if self.seat and not first.is_public:
            lack = f"{what} cannot be paid for"
        advice = if_short or first.track.if_short
        lack += f": {advice}." if advice else "."
        enough = sum(purse.means for purse in purses) >= price
        if isinstance(first.holder, Character) and not first.track.added:
            deed = f"spent the {first.track.name} that this needs, on {what.lower()}"
            self.require_means(first.holder, enough=enough, lack=lack, deed=deed)
        else:
            self._require_enough(purses, lack, enough=enough)
        for paying, holder in purses:
            holder = self.table if paying.of_table else holder
            paid = min(price, Held(paying, holder).means)
            if paid or not paying.added:
                self.count(paying.spent, paid)
                self._move(Held(paying, holder), -paid, named=False)
            price -= paid

    def _too_dear(self, purses: list[Held], costs: str) -> str:
        def has(purse: Held) -> str:
            if not purse.track.of_table:
                return f"{vars(purse.holder)['name']} has {purse.value:,}"
            is_partys = purse.track.added and purse.track.scope == "party"
            return f"{'the party has' if is_partys else 'the pool holds'} {purse.value:,}"

        return listing([costs, *(has(p) for p in purses if p.is_public or not self.seat)])

    def require_held(self, held: Held, amount: int, *, passing: bool = False) -> None:
        """Refuse to take more than a track holds. Only what is above 0 can be passed."""
        means = held.means if passing else held.value - held.track.least
        deed = "passed" if passing else "taken"
        lack = f"{capital(held.called)} is {held.value:,}, so {amount:,} cannot be {deed}."
        self._require_enough([held], lack, enough=amount <= means)

    def _require_enough(self, purses: list[Held], lack: str, *, enough: bool) -> None:
        """Spending money that a roll gave refuses its amendment. Other spending is waivable."""
        for purse in purses:
            gained = purse.track.gained
            if gained and purse.track.added and purse.is_public and gained.key in self.replay.gave:
                deed = f"spent the {purse.track.name} that this gave"
                self.require_means(purse.holder, enough=enough, lack=lack, deed=deed)
        if not enough:
            with self.waivable():
                raise Refusal(lack)

    def mark(self, track: str, amount: int, who: Whose = None, *, named: bool = False) -> None:
        """Move a track, stopping at its ends. Unlike `add`, it applies no other rule of the game.

        With `named`, the receipt says whose it is.
        """
        if not amount:
            return
        held = self.locate(track, who)
        marked = held.track
        # A refusal would give a hidden count away, so that stops at 0.
        if marked.most is None and amount < 0 and not marked.hidden:
            self.require_held(held, -amount)
        moved = marked.moved(held.value, amount) - held.value
        self.count(marked.gained, max(moved, 0))
        self.count(marked.lost, max(amount - moved, 0))
        self._move(held, moved, named=named, beyond=amount - moved)

    def shift(self, track: str, amount: int, owner: Owner) -> None:
        """One side of a pass: nothing is gained or lost. The amount must fit."""
        if amount:
            self._move(self.locate(track, owner), amount, named=True)

    def _move(self, held: Held, amount: int, *, named: bool, beyond: int = 0) -> None:
        """`beyond` is how much more was asked for, past the track's end."""
        track, holder = held
        value = held.value + amount
        now = self.store(track, value, holder)
        named = named or (track.added and not isinstance(holder, Character))
        called = held.called if named else track.name
        called = called if self.lines else capital(called)
        if amount or not beyond:
            self.tell_of(track, holder, f"{called} {held.value:,}→{value:,}")
        if beyond > 0:
            self.tell_of(track, holder, f"{called} is full at {track.cap:,}: {beyond:,} lost")
        elif beyond and track.added:
            self.tell_of(track, holder, f"{called} stops at {value:,}: {-beyond:,} more not taken")
        self.say_states(track, holder, now)

    def reset(self, track: str, value: int, who: Whose = None) -> None:
        """Set a track outright, and say so if that changes it. Nothing is gained or spent."""
        changed, holder = self.locate(track, who)
        if (held := changed.value(holder)) != value:
            self.store(changed, value, holder)
            self.tell_of(changed, holder, f"{changed.called(holder)} {held:,}→{value:,}")

    def store(self, track: Track, value: int, holder: _Holder) -> _Holder:
        """Set a track with no line in the receipt. `holder` is its owner as they stand now."""
        return self.put_holder(track.with_value(holder, value))

    def unmarked(self, holder: _Holder) -> _Holder:
        """For a copy of an adversary: its boxes are back at their start, and its counts stay."""
        counts = {track.id for track in self.tracks.of(holder) if track.most is None}
        return replace(holder, tracks={k: v for k, v in holder.tracks.items() if k in counts})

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
