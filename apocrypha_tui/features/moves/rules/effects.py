"""What a move costs and does. An amendment of its roll pays and applies all of it again."""

from collections import Counter
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from itertools import chain, starmap
from typing import NamedTuple

from apocrypha_tui.core.model import CharacterId, replace
from apocrypha_tui.core.refusal import Refusal
from apocrypha_tui.core.rolls import MoveMade, Roll, numbered_choice
from apocrypha_tui.core.table import Character
from apocrypha_tui.core.text import listing, one_line
from apocrypha_tui.features.moves.rules.catalog import Move, all_moves
from apocrypha_tui.features.setting.state import MoveEffect, MoveResult, name_from_id
from apocrypha_tui.features.table.rules.context import RuleContext
from apocrypha_tui.features.tracks.rules.all_tracks import Held
from apocrypha_tui.features.tracks.rules.subjects import subjects

_NO_RESULT = MoveResult()

TO_CHOOSE = "to choose: "
"""Begins the line of a receipt that lists a result's options."""


def track_meant(context: RuleContext, track: str, who: CharacterId) -> Held | None:
    """None if neither the character, the table nor a group has it."""
    return context.tracks.meant(context.table, track, context.sheet(who))


class Effects(NamedTuple):
    """All that one making of a move does to tracks, each of which is named by its id."""

    move: str
    """Its name."""
    who: CharacterId
    prices: Mapping[str, int]
    changes: tuple[tuple[str, int], ...]
    marks: Mapping[str, int]
    """What it adds to harmful tracks, in prices and results together, since that is one wound."""

    @classmethod
    def of(
        cls, context: RuleContext, move: Move, who: CharacterId, *results: MoveEffect
    ) -> "Effects":
        """A move's own `add` comes before those of its `results`."""
        marks: Counter[str] = Counter()

        def is_marked(track: str, amount: int) -> bool:
            found = track_meant(context, track, who)
            if marked := bool(found and found.track.harmful and amount > 0):
                marks[track] += amount
            return marked

        prices = {track: n for track, n in move.rules.pay.items() if not is_marked(track, n)}
        added = (change for part in (move.rules, *results) for change in part.add.items())
        changes = tuple(change for change in added if not is_marked(*change))
        return cls(move.name, who, prices, changes, marks)

    def pay(self, context: RuleContext) -> None:
        for track, price in self.prices.items():
            if track_meant(context, track, self.who):
                context.pay(track, price, self.move, self.who)
                continue
            with context.waivable():
                name = context.sheet(self.who).name
                # It may be the name of a track that is hidden on someone else's sheet.
                what = "what it is paid with" if context.seat else name_from_id(track)
                raise Refusal(f"{self.move} cannot be paid for: {name} does not have {what}.")

    def apply(self, context: RuleContext, besides: str = "") -> None:
        """All but the prices, and but the marks on the track `besides`."""
        marks = (mark for mark in self.marks.items() if mark[0] != besides)
        for track, amount in (*self.changes, *marks):
            add_what_fits(context, track, amount, self.who)


def add_what_fits(context: RuleContext, track: str, amount: int, who: CharacterId) -> None:
    """It is never refused, or a roll could be refused for what its dice show."""
    found = track_meant(context, track, who)
    if found is None:
        context.say_to_gm(f"{context.sheet(who).name} has no {name_from_id(track)} to change")
        return
    short = _shortfall(found, amount)
    context.add(track, amount + short, who)
    if short:
        context.tell_of(*found, f"{found.called} cannot cover the last {short}")


def _shortfall(held: Held, amount: int) -> int:
    """How far that would take a plain count past its end."""
    return max(held.track.least - held.value - amount, 0) if held.track.most is None else 0


def require_counts(context: RuleContext, effect: MoveEffect, who: CharacterId) -> None:
    """Refuse what would take a plain count below 0. A hidden one stops there instead."""
    for track, amount in effect.add.items():
        found = track_meant(context, track, who)
        if found and found.is_public and _shortfall(found, amount):
            context.require_held(found, -amount)


def is_something_for_nothing(context: RuleContext, move: Move, who: CharacterId) -> bool:
    """Whether a move costs nothing, and does what its player would have to ask the GM for.

    A price does not count if the move gives it back, or if it marks a track that is full.
    """
    rules = move.rules
    held = {key: track_meant(context, key, who) for key in (*rules.pay, *rules.add)}

    def costs(key: str, price: int) -> bool:
        found, added = held[key], rules.add.get(key, 0)
        if found and found.track.harmful:
            return price + added > 0 and found.room > 0
        return price > added

    def is_gain(key: str, amount: int) -> bool:
        found = held[key]
        if found is None or not amount:
            return False
        hurts_them = found.track.harmful and amount > 0 and isinstance(found.holder, Character)
        return not hurts_them and found.needs_gm(amount)

    return not any(starmap(costs, rules.pay.items())) and any(starmap(is_gain, rules.add.items()))


def after_paying(context: RuleContext, move: Move, who: CharacterId) -> RuleContext:
    """Another context, in which the move has been paid for. It refuses one that cannot be."""
    trial = type(context)(context.engine, context.journal, context.rules, context.die, context.seat)
    trial.table, trial.replay = context.table, context.replay
    Effects.of(trial, move, who).pay(trial)
    return trial


def _move_of(context: RuleContext, roll: Roll) -> Move | None:
    """An amendment runs under the rules of its roll, so only an edited save lacks the move."""
    return all_moves(context.rules).get(roll.move.id) if roll.move else None


def result_of(context: RuleContext, roll: Roll) -> MoveResult:
    move = _move_of(context, roll)
    return move.rules.on.get(roll.outcome, _NO_RESULT) if move else _NO_RESULT


def effects_of(context: RuleContext, roll: Roll) -> Effects:
    """Those of a roll's move, with its choice if that is made. A plain roll has none."""
    move, result = _move_of(context, roll), result_of(context, roll)
    if move is None or roll.move is None:
        return Effects("", roll.who, {}, (), {})
    chosen = result.choose[roll.move.chosen - 1 : roll.move.chosen] if roll.move.chosen else ()
    return Effects.of(context, move, roll.who, result, *chosen)


def with_result(context: RuleContext, roll: Roll, move: Move) -> Roll:
    """The roll with the words of its result, which it keeps whatever becomes of the move."""
    result = move.rules.on.get(roll.outcome, _NO_RESULT)
    text = "\n".join(filter(None, (move.rules.text, result.text)))
    labels = [_label(context, choice, roll.who) for choice in result.choose]
    choices = tuple(words or numbered_choice(n) for n, (words, _) in enumerate(labels, 1))
    about = tuple(named for _, named in labels) if any(named for _, named in labels) else ()
    made = MoveMade(id=move.id, name=move.name, text=text, choices=choices, about=about)
    return replace(roll, move=made)


def _label(
    context: RuleContext, choice: MoveEffect, who: CharacterId
) -> tuple[str, tuple[str, ...]]:
    """A choice's text, or else what it does to open tracks. Then what those words are about."""
    if text := one_line(choice.text):
        return text, ()
    found = ((track_meant(context, track, who), amount) for track, amount in choice.add.items())
    seen = [(held, amount) for held, amount in found if held and held.is_public]
    words = ", ".join(f"{amount:+,} {held.track.name}" for held, amount in seen)
    return words, tuple(about for held, _ in seen for about in subjects(*held))


def as_amended(context: RuleContext, first: Roll | None, roll: Roll) -> Roll:
    """An amended roll with its new result, which is said. Its choice is taken back.

    The choice stands if the roll itself is as it was, as when Luck cancels the wound that it dealt.
    """
    move = _move_of(context, roll)
    if move is None or first is None or _thrown(first) == _thrown(roll):
        return roll
    now = with_result(context, roll, move)
    was_chosen = first.move.choice if first.move else ""
    if first.move and was_chosen:
        say_choice(context, "the choice is taken back", first.move)
    if now.outcome != first.outcome:
        say_text(context, now)
    if was_chosen or now.outcome != first.outcome:
        say_choices(context, now)
    return now


def _thrown(roll: Roll) -> object:
    return roll.dice, roll.modifier, roll.total, roll.outcome, roll.spent


def say_text(context: RuleContext, roll: Roll) -> None:
    if roll.move and roll.move.text:
        context.say(roll.move.text)


def say_choice(context: RuleContext, lead: str, made: MoveMade) -> None:
    """This line must outlast the hiding of a track, so it names none to the players."""
    context.say(f"{lead}: {made.choice}", players=f"{lead}: {made.numbering().choice}")


def say_choices(context: RuleContext, roll: Roll) -> None:
    if roll.move and roll.move.waits:
        numbered = (
            f"({n}) {choice.removesuffix('.')}" for n, choice in enumerate(roll.move.choices, 1)
        )
        with context.about(*chain(*roll.move.about)):
            context.say(f"{TO_CHOOSE}{listing(numbered, 'or')}")


@contextmanager
def making(context: RuleContext, roll: Roll, besides: str) -> Iterator[None]:
    """Around what a game does with any roll: its move is paid for before, and applied after."""
    effects = effects_of(context, roll)
    effects.pay(context)
    yield
    effects.apply(context, besides)
