"""What a game declares about its roll. All else about rolls and calls is derived from this."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from fractions import Fraction
from typing import TYPE_CHECKING, Generic, NamedTuple, Self, cast

from apocrypha_tui.core.holders import Holder
from apocrypha_tui.core.model import CharacterId, PartId, given, replace
from apocrypha_tui.core.refusal import Refusal
from apocrypha_tui.core.rolls import Advantage, Numbers, Outcome, Roll
from apocrypha_tui.core.table import Character, Option
from apocrypha_tui.features.adversaries.rules.hurting import say_foes_amended
from apocrypha_tui.features.moves.rules.catalog import all_moves
from apocrypha_tui.features.moves.rules.effects import as_amended, making
from apocrypha_tui.features.rolls.rules.commands import CallForRolls, MakeRoll
from apocrypha_tui.features.rolls.rules.scoring import Kept, Scoring, odds
from apocrypha_tui.features.rolls.state import Call
from apocrypha_tui.features.setting.state import name_from_id
from apocrypha_tui.features.table.rules.context import RuleContext
from apocrypha_tui.features.table.rules.descriptions import C, F, R, T
from apocrypha_tui.features.tracks.state import Track

if TYPE_CHECKING:
    from apocrypha_tui.features.rolls.rules.dice import Throw
TOKENLESS = "tokenless"
"""The mark of a roll that earns nothing."""
HELD = "hold"
"""The mark of a roll that leaves a waiting bonus for a later one."""

ADVANTAGE_NAMES: Mapping[Advantage, str] = {1: "advantage", -1: "disadvantage"}


class Difficulty(NamedTuple, Generic[R, F]):
    """Rolls are made against a number: `vs N`."""

    usual: Callable[[R], int]
    presets: Callable[[R], Mapping[str, int]]
    of_foe: Callable[[F], int]

    def against(self, rules: R, chosen: int | None, foe: F | None) -> int:
        """One that nobody has chosen is the target's, or else the usual one."""
        return given(chosen, self.of_foe(foe) if foe else self.usual(rules))


class Attacks(NamedTuple, Generic[R]):
    """A roll at an adversary is an attack, whose damage the GM sets. Players pick its target."""

    command_type: type[MakeRoll]
    word: str
    """What comes before the damage in a typed command."""
    track: Callable[[R], str]
    """What the campaign calls the damage."""
    usual: Callable[[R], int]


class WaitingBonus(NamedTuple, Generic[R, C]):
    """Play can leave a character a bonus, which their next roll takes."""

    amount: Callable[[C, bool], int]
    """Given whether that roll has a target."""
    may_be_held: Callable[[R], bool]


class Extra(NamedTuple):
    """Something on a character's sheet with a modifier, which is offered before each roll."""

    id: PartId
    name: str
    modifier: int


class Examples(NamedTuple):
    """For the help of each shared command."""

    roll: str
    call: str
    overrule: str
    adjust: str


class GameRolls(ABC, Generic[T, R, C, F]):
    outcomes: Mapping[str, Outcome]
    outcomes_can_change = False
    """The rules say what they are, so a save may hold one that there no longer is."""
    dice_count: int | None
    """None where it depends on the roll, as in a pool."""
    summary: str
    """The help of `roll`."""
    examples: Examples

    option: str
    """What a character rolls with, such as "skill"."""
    common_options = True
    """All characters have the same options, so a call can name one."""
    option_is_optional = False
    low_is_good = False
    """The best option to roll with is the one with the lowest value."""

    difficulty: Difficulty[R, F] | None = None
    has_targets = False
    """A roll can be aimed at an adversary."""
    has_aims = False
    """The GM can aim it at one of the adversary's parts."""
    attacks: Attacks[R] | None = None
    waiting_bonus: WaitingBonus[R, C] | None = None
    has_advantage = False
    """A roll can have one more die, and drop the worst or the best."""
    has_extras = False
    has_tokens = False
    """Rolls earn something, unless the GM makes one tokenless."""
    seats_wait_for_call = False
    """A player rolls only when called on, and only once for each call."""
    amendments_cost = ""
    """The track of which `Roll.held` and `Roll.spent` keep count."""
    wound_track = ""
    """What a move marks on this track is left to `apply`, which deals it with the roll's own."""
    marks_of_the_outcome: tuple[str, ...] = ()
    """Amendments that are taken back when the GM changes the outcome."""

    roll_type: type[MakeRoll] = MakeRoll
    call_type: type[CallForRolls] = CallForRolls
    """A game subclasses these two only if its saves use other names for their fields."""

    @abstractmethod
    def scoring(self, rules: R, numbers: Numbers) -> Scoring: ...

    @abstractmethod
    def options(self, table: T, who: C | None) -> Sequence[Option]:
        """What a character rolls with. For nobody in particular, what all have in common."""

    @abstractmethod
    def value(self, rules: R, table: T, who: C, option: PartId) -> int:
        """What rolling with that option adds now."""

    @abstractmethod
    def apply(self, context: RuleContext[T, R, C, F], roll: Roll) -> None:
        """Do all that a roll does, to the table as it is before it."""

    # What a game may do in its own way

    def for_move(self, move: str) -> Self:
        """How a move is rolled, given its id. Most are rolled as anything else is."""
        return self

    def figure(self, value: int) -> str:
        """How the value of something that is rolled with is written."""
        return f"{value:+d}"

    def extras(self, who: C) -> Sequence[Extra]:
        return ()

    def scoring_of(self, rules: R, roll: Roll) -> Scoring:
        """How the dice of a roll that has been made are read."""
        return self.scoring(rules, roll.numbers)

    def options_in(self, rules: R, table: T) -> Sequence[Option]:
        """What all would roll with under these rules, which that table may not have taken up."""
        return self.options(table, None)

    def announce(self, context: RuleContext[T, R, C, F], roll: Roll) -> None:
        """Say who rolled what. After a success, `apply` names the target as it hurts it."""
        verb = "attacks with" if roll.target and self.attacks else "rolls"
        using = f" {roll.using}" if roll.using else ""
        if roll.move:
            verb, using = f"rolls {roll.move.name}", using and f" with{using}"
        context.say(f"{roll.name} {verb}{using}: {self.result(context.rules, roll)}")
        if roll.target and not self.outcome_of(roll).success:
            context.say(f"at {roll.target}", role="roll")

    def arithmetic(self, rules: R, roll: Roll) -> str:
        return self.for_move(roll.numbers.move).scoring_of(rules, roll).arithmetic(roll.dice)

    def adjusted(self, context: RuleContext[T, R, C, F], first: Roll, now: Roll) -> Roll:
        """The result of a roll whose modifier the GM has changed."""
        return self.scored(context.rules, now)

    def say_sheet_changes(self, context: RuleContext[T, R, C, F], was: C, now: C) -> None:
        """What an amendment has changed about a character, besides their tracks."""
        say_states(context, was, now)

    def name_throw(self, throw: "Throw") -> str | None:
        """The outcome of loose dice, if they are this game's own roll."""
        return None

    # What follows from all that

    @property
    def every_outcome(self) -> Mapping[str, Outcome]:
        """With those of any move that has its own."""
        return self.outcomes

    def outcome(self, key: str) -> Outcome:
        """One that the rules no longer have is called after its id."""
        known = self.outcomes.get(key) or self.every_outcome.get(key)
        return known or Outcome(name_from_id(key).upper(), "mixed", False, "")

    def outcome_of(self, roll: Roll) -> Outcome:
        return self.for_move(roll.numbers.move).outcome(roll.outcome)

    def extra_of(self, who: C, wanted: PartId) -> Extra:
        for extra in self.extras(who):
            if extra.id == wanted:
                return extra
        raise Refusal(f"{who.name} no longer has that modifier: look, and choose again.")

    def scored(self, rules: R, roll: Roll) -> Roll:
        """With the total and the outcome that its dice give."""
        total, outcome = (
            self.for_move(roll.numbers.move).scoring(rules, roll.numbers).score(roll.dice)
        )
        return replace(roll, total=total, outcome=outcome)

    def result(self, rules: R, roll: Roll) -> str:
        return f"{self.arithmetic(rules, roll)} {self.outcome_of(roll).label}"

    def odds(self, scoring: Scoring, kept: Kept = ()) -> dict[str, Fraction]:
        """The exact chance of each outcome, in the game's order."""
        chances, never = odds(scoring, kept), Fraction(0)
        return {outcome: chances.get(outcome, never) for outcome in self.outcomes}

    def success(self, chances: Mapping[str, Fraction]) -> Fraction:
        return sum((p for name, p in chances.items() if self.outcomes[name].success), Fraction(0))

    def odds_by_label(self, chances: Mapping[str, Fraction]) -> dict[str, Fraction]:
        rows = {self.outcomes[name].label.capitalize(): p for name, p in chances.items()}
        return {**rows, "Any success": self.success(chances)}

    def option_of(self, table: T, who: C | None, wanted: PartId) -> Option:
        for option in self.options(table, who):
            if option.id == wanted:
                return option
        raise Refusal(f"That {self.option} has gone: look, and choose again.")

    def waiting(self, who: C, *, at_foe: bool) -> int:
        return self.waiting_bonus.amount(who, at_foe) if self.waiting_bonus else 0

    def may_hold_bonus(self, rules: R) -> bool:
        return self.waiting_bonus is not None and self.waiting_bonus.may_be_held(rules)

    def modifier(
        self, rules: R, table: T, who: C, option: PartId | None, *, at_foe: bool, hold: bool
    ) -> int:
        """What a character brings to a roll, which is all but the GM's modifier."""
        value = self.value(rules, table, who, option) if option else 0
        return value if hold else value + self.waiting(who, at_foe=at_foe)

    def command_type(self, *, at_foe: bool) -> type[MakeRoll]:
        return self.attacks.command_type if at_foe and self.attacks else self.roll_type

    def call_terms(self, rules: R, table: T, call: Call, target: str) -> str:
        """Such as "with Strong, at Wolf, for 2 Harm". `target` is its name, while it is in play."""
        terms = [f"with {o.name}" for o in self.options(table, None) if o.id == call.option]
        if move := all_moves(rules).get(call.move):
            terms.insert(0, f"for {move.name}")
        if call.difficulty is not None:
            terms.append(f"against {call.difficulty}")
        if call.advantage:
            terms.append(f"with {ADVANTAGE_NAMES[call.advantage]}")
        if target:
            terms.append(f"at {target}")
        if self.attacks and call.damage is not None:
            terms.append(f"for {call.damage} {self.attacks.track(rules)}")
        return ", ".join(terms)

    @contextmanager
    def amending(self, context: RuleContext[T, R, C, F], roll: Roll, left: T) -> Iterator[None]:
        """Around applying an amended roll, so that the receipt says only what is different.

        `left` is what `context.begin_amendment` gave. Say first what has become of the roll.
        """
        context.roll = roll = as_amended(context, left.last_roll, roll)
        context.amendment.lines_on_the_roll = len(context.lines)
        with context.quietly(), making(context, roll, self.wound_track):
            yield
        self.say_what_changed(context, left)

    def amend(self, context: RuleContext[T, R, C, F], roll: Roll, left: T) -> None:
        """Apply a roll in the place of its first result: see `amending`."""
        with self.amending(context, roll, left):
            self.apply(context, context.roll or roll)

    def say_what_changed(self, context: RuleContext[T, R, C, F], left: T) -> None:
        roll, first = context.roll, left.last_roll

        def paid(track: Track, who: CharacterId | None) -> int | None:
            if not (self.amendments_cost and roll and first):
                return None
            is_price = (track.id, who) == (self.amendments_cost, roll.who)
            price = roll.spent - first.spent if is_price else 0
            # What a track loses by a move's new result is not something taken back.
            return price if price or not roll.move else None

        # What was paid or earned comes before what was suffered.
        own = sorted((t for t in context.tracks if not t.added), key=lambda track: track.harmful)
        for was, now in zip(cast("Sequence[C]", left.characters), context.characters, strict=True):
            for track in (track for track in own if not track.of_table):
                say_track(context, track, was, now, paid(track, now.id))
            self.say_sheet_changes(context, was, now)
        for track in (track for track in own if track.of_table):
            say_track(context, track, left, context.table, paid(track, None))
        context.say_added_tracks((context.tracks, left), (context.tracks, context.table))
        if roll and first and (roll.dice, roll.outcome) != (first.dice, first.outcome):
            say_lost(context)
        say_foes_amended(context, left.foes)


def say_track(
    context: RuleContext, track: Track, was: Holder, now: Holder, paid: int | None
) -> None:
    """`paid` is the amendment's price in this track, in a game whose rolls keep count of that.

    A price and a gain can cancel out, so then each is named.
    """
    before, after = track.value(was), track.value(now)
    parts = [f"{paid} paid"] if paid else []
    gained = after - before + (paid or 0)
    if gained < 0 and paid is not None:
        parts.append(f"{-gained} taken back")
    elif gained and paid:
        parts.append(f"{gained} gained")
    if parts or gained:
        how = f" ({', '.join(parts)})" if parts else ""
        context.tell_of(track, now, f"{track.name} {before}→{after}{how}")


def say_lost(context: RuleContext) -> None:
    """What the new result gave that there was no room for."""
    for track in (*context.tracks.of_characters, *context.tracks.of_table):
        if track.lost and (lost := context.tally[track.lost.key]):
            line = f"{track.name} is full at {track.cap}: {lost} lost"
            context.tell(line, public=not track.hidden)


def say_states(
    context: RuleContext, was: Character, now: Character, also_gone: Iterable[str] = ()
) -> None:
    before, after = context.states(was), context.states(now)
    ended = (f"the {s.owes}" if s.owes else s.name for s in before if s not in after)
    if gone := [*also_gone, *ended]:
        context.say(f"taken back: {', '.join(gone)}")
    for state in after:
        if state not in before:
            context.alert(state.alert(now.name))
