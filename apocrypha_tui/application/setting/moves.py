"""Moves: when they are made, their price, and what each outcome does."""

from collections.abc import Callable, Iterator, Mapping
from functools import partial
from typing import TypeVar

from apocrypha_tui.application.setting.file import Change, SettingFile, free_id
from apocrypha_tui.application.setting.forms import (
    definition_form,
    listed,
    name_of,
    named,
    new_name,
    read,
    removal,
    still_there,
    text_field,
)
from apocrypha_tui.application.setting.typed_lists import (
    Named,
    amounts_in,
    amounts_text,
    ids_in,
    joined,
    parts,
)
from apocrypha_tui.application.setting.uses import reachable_tracks, without_move
from apocrypha_tui.core.model import replace
from apocrypha_tui.core.refusal import Refusal
from apocrypha_tui.core.text import capital, one_line, with_article
from apocrypha_tui.features.moves.rules.catalog import option_called
from apocrypha_tui.features.setting.state import MoveEffect, MoveResult, MoveRules
from apocrypha_tui.ui.dialogs import Choice, Form, Menu, Step
from apocrypha_tui.ui.fields import Answers, Field, WrongAnswer, blaming

_Effect = TypeVar("_Effect", bound=MoveEffect)
_When = Callable[[Answers], object]
_ANY, _SEVERAL, _NO_ROLL = "any", "several", "no roll"
_SPARE_CHOICES = 6
"""How many more choices one sitting can add to an outcome."""


def moves(file: SettingFile) -> Step:
    add = Choice("Add a move", partial(_move_form, file, None))
    written = [
        Choice(
            name_of(key, move),
            partial(_move_menu, file, key),
            price="" if move.on else "not rolled",
            preview=one_line(move.when or move.text),
        )
        for key, move in file.rules.moves.items()
    ]
    return listed("Moves", [add], written)


def _move_menu(file: SettingFile, key: str) -> Menu:
    move, uses = still_there(file.rules.moves, key), without_move(file.rules, key)
    name, gone = name_of(key, move), Change.of(("moves", key), move, None)
    edit = Choice("Edit it", partial(_move_form, file, key), "e", preview=one_line(move.when))
    return Menu(name, [edit, removal(name, partial(file.change, gone, *uses.changes), uses.words)])


class _Amounts:
    """Asks for and reads effects and prices."""

    def __init__(self, file: SettingFile) -> None:
        self._tracks = tracks = reachable_tracks(file, file.rules)
        self._not_tracks = file.gm.bus.game.not_tracks
        names = [track.name for track in tracks] or ["Oxygen"]
        self.known = f"Tracks: {', '.join(names)}"
        self.example = ", ".join(f"{n} {by}" for n, by in zip(names, ("-1", "+1"), strict=False))
        self.price_example = f"{names[0]} 2"

    def text(self, amounts: Mapping[str, int], *, signed: bool = True) -> str:
        return amounts_text(amounts, self._tracks, signed=signed)

    def effects(self, typed: str) -> dict[str, int]:
        amounts = amounts_in(typed, self._tracks, self.example, self._not_tracks)
        if 0 in amounts.values():
            raise Refusal("An effect of 0 does nothing: take it out.")
        return amounts

    def prices(self, typed: str) -> dict[str, int]:
        amounts = amounts_in(typed, self._tracks, self.price_example, self._not_tracks)
        if 0 in amounts.values():
            raise Refusal("A price of 0 is no price: take it out.")
        return {track: abs(amount) for track, amount in amounts.items()}


class _EffectFields:
    """Some words, and under them what they do to tracks."""

    def __init__(
        self, label: str, question: str, old: MoveEffect, amounts: _Amounts, when: _When
    ) -> None:
        def shows_effect(answers: Answers) -> object:
            is_choice = label.startswith(" ")
            return when(answers) and (not is_choice or self.is_filled(answers))

        self._amounts, indent = amounts, " " * (len(label) - len(label.lstrip()) + 2)
        self.text = Field(label, old.text, question, multiline="\n" in old.text, when=when)
        about = f"What it does to tracks, if anything. Such as: {amounts.example}\n{amounts.known}"
        self.add = Field(f"{indent}effect", amounts.text(old.add), about, when=shows_effect)
        self.fields = [self.text, self.add]

    def is_filled(self, answers: Answers) -> bool:
        return bool(answers[self.text] or answers[self.add])

    def written_on(self, old: _Effect, answers: Answers) -> _Effect:
        add = read(answers, self.add, self._amounts.effects, old.add)
        return replace(old, text=answers[self.text], add=add)


class _OutcomeFields:
    """Its words and effect, and then one more choice for each that is filled in."""

    def __init__(self, label: str, old: MoveResult, amounts: _Amounts, rolled: _When) -> None:
        self._old, self._rolled = old, rolled
        asks = f"What happens on {with_article(label.lower())}? Everyone reads this. Optional."
        self.own = _EffectFields(label, asks, old, amounts, rolled)
        self._choices: list[tuple[MoveEffect, _EffectFields]] = []
        asks = "If the player picks what happens: one thing that they can pick. Optional."
        for n, choice in enumerate((*old.choose, *[MoveEffect()] * _SPARE_CHOICES)):
            when = partial(self._shows_choice, n)
            fields = _EffectFields(f"  choice {n + 1}", asks, choice, amounts, when)
            self._choices.append((choice, fields))
        self.fields = [*self.own.fields, *(f for _, each in self._choices for f in each.fields)]

    def _shows_choice(self, place: int, answers: Answers) -> object:
        leading = [self.own, *(fields for _, fields in self._choices)][place:]
        if place == 0 and not answers[self.own.text]:
            del leading[0]
        return self._rolled(answers) and any(each.is_filled(answers) for each in leading)

    def result(self, answers: Answers) -> MoveResult:
        filled = ((old, each) for old, each in self._choices if each.is_filled(answers))
        choose = tuple(each.written_on(old, answers) for old, each in filled)
        return replace(self.own.written_on(self._old, answers), choose=choose)


class _StatFields:
    """Whether it is rolled, and with what."""

    def __init__(self, file: SettingFile, old: MoveRules, *, is_new: bool) -> None:
        gm = file.gm
        rolls, self._old = gm.bus.game.rolls, old
        options = rolls.options(gm.table, None) if rolls.common_options else ()
        self._known = [Named(option.id, option.name) for option in options]
        self._noun = noun = rolls.option
        stats = [*filter(None, (old.stat,) if isinstance(old.stat, str) else old.stat)]
        names = [found.name if (found := option_called(s, options)) else s for s in stats]
        self._some = _SEVERAL if options else f"certain {noun}s"
        chosen = f"{_ANY} {noun}" if not names else names[0] if options and not names[1:] else ""
        self.roll = Field(
            "Rolled with",
            _NO_ROLL if not (is_new or old.on) else chosen or self._some,
            f"← → for any {noun}, {'one, several' if options else 'certain ones'} or no roll.\n"
            "Where there is more than one, the player chooses.",
            [f"{_ANY} {noun}", *(each.name for each in self._known), self._some, _NO_ROLL],
        )
        self._several = Field(
            "  which",
            "" if chosen else joined(names),
            f"The {noun}s that the player may choose from, with commas between.",
            when=lambda answers: answers[self.roll] == self._some,
        )
        self.fields = [self.roll, self._several]

    def is_rolled(self, answers: Answers) -> bool:
        return answers[self.roll] != _NO_ROLL

    def stat(self, answers: Answers) -> str | tuple[str, ...]:
        """By id where there is one, which outlasts a new name."""
        if all(answers.changed(field) is None for field in self.fields):
            return self._old.stat
        if answers[self.roll] != self._some:
            return next((each.id for each in self._known if each.name == answers[self.roll]), ())
        typed = answers.required(self._several, f"the {self._noun}s")
        with blaming(self._several):
            return ids_in(typed, self._noun, self._known) if self._known else (*parts(typed),)


def _move_form(file: SettingFile, key: str | None) -> Form:
    rules, amounts = file.rules, _Amounts(file)
    old = still_there(rules.moves, key) if key else MoveRules()
    others = [each for each in named(rules.moves) if each.id != key]
    name = Field("Name", name_of(key, old) if key else "", "Such as Jury-rig, or Haggle.")
    when = text_field("When", old.when, "Such as: When you patch a system with what is at hand.")
    stats = _StatFields(file, old, is_new=key is None)
    asks = f"Paid first, from what is held. Such as: {amounts.price_example}\n{amounts.known}"
    price = Field("Price", amounts.text(old.pay, signed=False), asks)
    has_own = bool(old.on and (old.text or old.add))
    always = _EffectFields(
        "In any case" if has_own else "What happens",
        "Everyone reads this. Optional.",
        old,
        amounts,
        lambda answers: has_own or not stats.is_rolled(answers),
    )
    outcomes = {
        outcome: _OutcomeFields(
            capital(each.label.lower()), old.on.get(outcome, MoveResult()), amounts, stats.is_rolled
        )
        for outcome, each in file.gm.bus.game.rolls.for_move(key or "").outcomes.items()
    }

    def results(answers: Answers) -> Iterator[tuple[str, MoveResult]]:
        for outcome, fields in outcomes.items():
            if (result := fields.result(answers)) != MoveResult() or old.on.get(outcome) == result:
                yield outcome, result

    def build(answers: Answers) -> MoveRules:
        called, stat = new_name(answers, name, old, others, "move"), stats.stat(answers)
        pay = read(answers, price, amounts.prices, old.pay)
        on = dict(results(answers)) if stats.is_rolled(answers) else {}
        if stats.is_rolled(answers) and not on:
            first = next(iter(outcomes.values())).own.text
            raise WrongAnswer(first, "Say what happens on one outcome at least.")
        new = always.written_on(old, answers)
        return replace(new, name=called, when=answers[when], stat=stat, pay=pay, on=on)

    def describe(new: MoveRules) -> str:
        said = [f"costs {amounts.text(new.pay, signed=False)}" if new.pay else ""]
        said.append(amounts.text(new.add))
        for outcome, result in new.on.items():
            picks = " or ".join(amounts.text(c.add) or "no effect" for c in result.choose)
            if does := ", then ".join(filter(None, (amounts.text(result.add), picks))):
                said.append(f"{outcomes[outcome].own.text.label}: {does}")
        return " · ".join(filter(None, (name_of(key or "", new), *said)))

    def save(new: MoveRules) -> None:
        called = name_of(key or "", new)
        renamed = [Named(key, name.value)] if key and called != name.value else []
        place = "moves", key or free_id(called, rules.moves)
        file.change(Change.of(place, old if key else None, new), renamed=renamed)

    fields = [name, when, *stats.fields, price, *always.fields]
    fields += (field for each in outcomes.values() for field in each.fields)
    title = f"Edit {name.value}" if key else "A new move"
    return definition_form(title, fields, build, describe, save)
