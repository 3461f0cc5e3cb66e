"""The GM's say in a roll: a modifier before or after it, what it leaves alone, its outcome."""

import dataclasses
import re
from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from apocrypha_tui.core.grammar.numerals import plain_numerals
from apocrypha_tui.core.grammar.words import require_short
from apocrypha_tui.core.model import CharacterId, PartId
from apocrypha_tui.core.refusal import Refusal
from apocrypha_tui.core.rolls import Advantage, Roll
from apocrypha_tui.core.text import one_line
from apocrypha_tui.features.rolls.rules.commands import MOST_BONUS, Adjust, Overrule
from apocrypha_tui.features.rolls.rules.game_rolls import ADVANTAGE_NAMES
from apocrypha_tui.features.rolls.views.set_up import can_hold_bonus, next_rolls
from apocrypha_tui.features.table.menus.actor import Actor
from apocrypha_tui.features.table.menus.offers import ask_for, menu, offer, roll_pin
from apocrypha_tui.ui.dialogs import Choice, Menu, Question, nothing

_MODIFIER = re.compile(r"([+-]?)\s*([0-9]{1,9})(?:[\s,:]+(?:--\s)?(.*))?")
_EXAMPLE = "such as +1 rope"


def read_modifier(typed: str) -> tuple[int, str]:
    """The number and the reason in "+1 rope". Nothing, or 0, is no modifier."""
    typed = one_line(require_short(typed)) or "0"
    found = _MODIFIER.fullmatch(plain_numerals(typed))
    if found is None:
        raise Refusal(f"Type a number and then what it is for, {_EXAMPLE}. 0 takes it away.")
    bonus = int(found[1] + found[2])
    if abs(bonus) > MOST_BONUS:
        raise Refusal(
            f"{bonus} is out of range: a modifier is from -{MOST_BONUS} to +{MOST_BONUS}."
        )
    return bonus, typed[found.start(3) :] if bonus and found[3] else ""


def modifier_words(bonus: int, reason: str) -> str:
    return f"{bonus:+d} {reason}".strip() if bonus else ""


def modifier(gm: Actor) -> Question:
    selection = gm.selection

    def answer(typed: str) -> None:
        selection.bonus, selection.reason = read_modifier(typed)

    now = modifier_words(selection.bonus, selection.reason)
    return Question(f"Modifier for the next roll, {_EXAMPLE}:", answer, now)


def roll_options(actor: Actor) -> Menu:
    """All that can be set for the next roll alone."""
    selection, choices = actor.selection, []

    def toggle_tokens() -> None:
        selection.tokenless = not selection.tokenless

    def toggle_hold() -> None:
        selection.hold_bonus = not selection.hold_bonus

    if actor.is_gm:
        now = modifier_words(selection.bonus, selection.reason)
        choices.append(Choice("A modifier, with its reason", partial(modifier, actor), "m", now))
    if actor.is_gm and actor.state.game.rolls.has_tokens:
        label = "Let it move tokens after all" if selection.tokenless else "It moves no tokens"
        choices.append(Choice(label, toggle_tokens, "t"))
    if selection.hold_bonus:
        choices.append(Choice("Use the waiting bonus after all", toggle_hold, "h"))
    elif can_hold_bonus(actor.state, actor.who):
        choices.append(Choice("Hold the waiting bonus back, for a later roll", toggle_hold, "h"))
    rolls = actor.state.game.rolls
    if not (toggles := [each.choice for each in roll_toggles(actor)]) and not choices:
        what = "waiting bonus that could be held back" if rolls.waiting_bonus else "modifiers"
        raise Refusal(f"You have no {what}.")
    if not toggles:
        return menu(actor, "The next roll", choices)
    closing = (dataclasses.replace(choice, closes=True) for choice in choices)
    done = Choice("Done", nothing, "x", closes=True)
    made = menu(actor, "The next roll", [*toggles, *closing, done])
    return dataclasses.replace(made, refresh=partial(roll_options, actor))


class Toggle(NamedTuple):
    """Something that is on or off for the next roll."""

    name: str
    on: bool
    switch: Callable[[], None]
    key: str = ""
    modifier: str = ""
    about: str = ""

    @property
    def choice(self) -> Choice:
        label = f"[{'x' if self.on else ' '}] {self.name}"
        return Choice(label, self.switch, self.key, self.modifier, self.about)


def roll_toggles(actor: Actor) -> list[Toggle]:
    """The character's extras, then advantage and disadvantage."""
    selection, rolls, who = actor.selection, next_rolls(actor.state), actor.state.who

    def toggle_extra(chosen: tuple[CharacterId, PartId]) -> None:
        selection.extras ^= {chosen}

    def toggle_advantage(which: Advantage) -> None:
        selection.advantage = 0 if selection.advantage == which else which

    toggles = [
        Toggle(
            extra.name,
            (who.id, extra.id) in selection.extras,
            partial(toggle_extra, (who.id, extra.id)),
            modifier=f"{extra.modifier:+d}",
        )
        for who in filter(None, [who])
        for extra in rolls.extras(who)
    ]
    call = actor.state.call
    is_open = rolls.has_advantage and (actor.is_gm or not (call and call.advantage))
    for which, name in ADVANTAGE_NAMES.items() if is_open else ():
        on, switch = selection.advantage == which, partial(toggle_advantage, which)
        about = f"Throw one more die, and drop the {'worst' if which > 0 else 'best'}."
        toggles.append(Toggle(name.capitalize(), on, switch, name[0], about=about))
    return toggles


def overrule(gm: Actor) -> Menu:
    rolled = gm.open_roll
    choices = [
        offer(gm, outcome.label.capitalize(), Overrule(outcome=name, who=rolled.who), ask="Why?")
        for name, outcome in gm.state.game.rolls.for_move(rolled.numbers.move).outcomes.items()
        if name != rolled.outcome
    ]
    pin = roll_pin(gm, partial(overrule, gm))
    return Menu(f"Overrule {rolled.name}'s roll", pin.choices(choices))


def _adjust(gm: Actor, roll: Roll) -> Choice:
    def build(typed: str) -> Adjust:
        bonus, reason = read_modifier(typed)
        return Adjust(who=roll.who, bonus=bonus, text=reason)

    now = modifier_words(roll.bonus, roll.reason)
    ask = partial(ask_for, gm, f"Modifier for {roll.name}'s roll, {_EXAMPLE}:", build, now)
    another = Adjust(who=roll.who, bonus=0 if roll.bonus else 1)
    label = "Change its modifier" if roll.bonus else "Give it a modifier"
    preview = "The dice stay as they fell."
    if gm.state.game.rolls.for_move(roll.numbers.move).dice_count is None:
        preview += " A larger pool throws more, and a smaller one loses the last."
    return offer(gm, label, another, "m", now, preview=preview, run=ask)


def gm_amendments(gm: Actor, roll: Roll) -> list[Choice]:
    """What the GM can do about a roll in every game."""
    return [Choice("Overrule the outcome", partial(overrule, gm), "o"), _adjust(gm, roll)]


def amend(gm: Actor) -> Menu:
    """For a game that has no amendments of its own."""
    roll, pin = gm.open_roll, roll_pin(gm, partial(amend, gm))
    caption = gm.state.game.rolls.outcome_of(roll).label.lower()
    return Menu(f"{roll.name}'s roll", pin.choices(gm_amendments(gm, roll)), caption)
