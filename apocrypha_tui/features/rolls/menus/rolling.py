"""Making the next roll, with the app's dice or real ones, and choosing who rolls with what."""

import dataclasses
import re
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import cycle

from apocrypha_tui.core.command import RollCommand
from apocrypha_tui.core.grammar.args import Args
from apocrypha_tui.core.grammar.numerals import plain_number
from apocrypha_tui.core.grammar.words import Word, quoted, require_short
from apocrypha_tui.core.model import PartId, replace
from apocrypha_tui.core.refusal import Refusal
from apocrypha_tui.core.rolls import DieKind
from apocrypha_tui.core.table import Character, Option
from apocrypha_tui.core.text import shorten
from apocrypha_tui.features.advancement.views import waits_for_level_up
from apocrypha_tui.features.rolls.rules.dice import SumOrCount
from apocrypha_tui.features.rolls.rules.grammar import read_face
from apocrypha_tui.features.rolls.rules.loose_dice import LooseDice
from apocrypha_tui.features.rolls.views import set_up
from apocrypha_tui.features.rolls.views.roll_views import chances
from apocrypha_tui.features.table.menus.actor import Actor
from apocrypha_tui.features.table.menus.controller import Controller
from apocrypha_tui.features.table.views.view_state import ViewState
from apocrypha_tui.ui.action_names import Common
from apocrypha_tui.ui.dialogs import Choice, Menu, Question, Step
from apocrypha_tui.ui.phrases import Hint, NotYet

_COUNTS = ("no", "one", "two", "three", "four", "five", "six")
_FUDGE_SIGNS = {"-": "-1", "0": "0", "+": "1"}
SETTLED_BY_CALL = "The call says what this roll is made with."


def next_roll(actor: Controller) -> RollCommand:
    """The selected character's next roll."""
    return checked(actor, set_up.roll_command(actor.state, actor.who))


def checked(actor: Controller, command: RollCommand) -> RollCommand:
    # The rule's own refusal would name a command, and the GM has an action for it.
    if actor.is_gm and waits_for_level_up(actor.state) and actor.why_not(command):
        raise NotYet("A level-up comes before the next roll", Hint(Common.LEVEL_UP, "opens it"))
    return command


def _throw(actor: Actor, command: RollCommand) -> Step:
    step = actor.send(command)
    actor.selection.spend()
    return step


def _go_round(actor: Controller) -> bool:
    """Select the one whom the Next roll pane shows, and say whether that is someone else."""
    who, roller = actor.who, actor.state.next_roller
    if roller is None or roller.id == who.id:
        return False
    actor.select_character(roller.id)
    return True


def option_menu(state: ViewState, who: Character, then: Callable[[ViewState], Step]) -> Menu | None:
    """What to roll the selected move with, if that is open. `then` gets it as it is then set up."""
    move = set_up.selected_move(state, who)
    options = set_up.move_options(state, who, move) if move else []
    if move is None or len(options) < 2:
        return None
    rolls, selection = set_up.rolls_of(state, move), dataclasses.replace(state.selection)
    selection.rows = {**selection.rows}

    def chosen(option: Option | None) -> Step:
        selection.move_options[who.id] = option.id if option else PartId("")
        return then(dataclasses.replace(state, selection=selection))

    choices = []
    for option, scoring in zip(options, set_up.scorings(state, who, options, move), strict=True):
        value = rolls.value(state.rules, state.table, who, option.id) if option else 0
        label = f"{option.name} {rolls.figure(value)}" if option else f"(no {rolls.option})"
        odds = f"{chances(rolls, scoring).success} to succeed"
        choices.append(Choice(label, partial(chosen, option), price=odds, preview=move.when))
    start = options.index(set_up.option_for(state, who, move))
    return Menu(f"{who.name} rolls {move.name} with", choices, selected=start)


def _once_set_up(actor: Controller, then: Callable[[ViewState], Step]) -> Step:
    """A roll that would be refused whatever it is made with is refused before any question."""
    asked = option_menu(actor.state, actor.who, then)
    if asked is None:
        return then(actor.state)
    actor.preview(next_roll(actor))
    return asked


def roll(actor: Controller) -> Step:
    _go_round(actor)
    who = actor.who
    return _once_set_up(
        actor, lambda state: _throw(actor, checked(actor, set_up.roll_command(state, who)))
    )


def _in_words(count: int) -> str:
    return _COUNTS[count] if count < len(_COUNTS) else str(count)


def typed_faces(typed: str, dice: Sequence[DieKind]) -> tuple[int, ...]:
    """Dice with fewer than ten sides need nothing between their faces."""
    typed = plain_number(typed)
    faces = re.split(r"[\s,;/+]+", typed)
    if all(die.lowest < 0 for die in dice) and re.fullmatch(r"[-+0\s]+", typed):
        faces = [_FUDGE_SIGNS[sign] for sign in "".join(typed.split())]
    one_digit = all(die.lowest >= 0 and die.faces[-1] < 10 for die in dice)
    if one_digit and re.fullmatch(rf"[0-9]{{{len(dice)}}}", typed):
        faces = [*typed]
    if len(faces) != len(dice) or not all(face.removeprefix("-").isdecimal() for face in faces):
        example = " ".join(map(str, _some_faces(dice)))
        if len(dice) == 1:
            raise Refusal(f"Type the die's face, such as: {example}")
        count = _in_words(len(dice))
        raise Refusal(f"Type {count} faces with a space between them, such as: {example}")
    return tuple(
        read_face(Args([quoted(face)]), die) for face, die in zip(faces, dice, strict=True)
    )


def _some_faces(dice: Sequence[DieKind]) -> Iterator[int]:
    for place, (die, usual) in enumerate(zip(dice, cycle((5, 3, 1, 4, 2, 6)))):
        yield usual if die.lowest == 1 and usual in die.faces else die.faces[place % die.sides]


def faces_question(dice: Sequence[DieKind], *, for_gm: bool) -> str:
    names = [die.name for die in dice if die.name]
    if names and for_gm:
        return f"The {' die, then the '.join(names)} die:"
    if names:
        return f"Your dice, {' then '.join(names)}:"
    what = "die" if len(dice) == 1 else f"{_in_words(len(dice))} dice"
    return f"{'The' if for_gm else 'Your'} {what}:"


def real_dice(actor: Controller) -> Step:
    """The roll is settled before the question, so it keeps its subject whatever happens next."""
    whose = f"{shorten(actor.who.name, 20)}. " if _go_round(actor) else ""
    move = set_up.selected_move(actor.state, actor.who)
    if move and not move.rolled:
        raise NotYet(f"{move.name} is not rolled", Hint(Common.ROLL, "makes it"))
    return _once_set_up(actor, partial(_ask_faces, actor, actor.who, whose))


def _ask_faces(actor: Controller, who: Character, whose: str, state: ViewState) -> Question:
    command = checked(actor, set_up.roll_command(state, who))
    dice = set_up.scoring(state, who).dice
    if actor.is_gm:
        actor.preview(command)

    def answer(typed: str) -> Step:
        return _throw(actor, replace(command, faces=typed_faces(typed, dice)))

    return Question(whose + faces_question(dice, for_gm=actor.is_gm), answer, dice=dice)


def require_open_choice(state: ViewState, who: Character) -> None:
    if set_up.settled_row(state, who) is not None:
        raise Refusal(SETTLED_BY_CALL)


def _move_row(actor: Controller, step: int) -> None:
    state = actor.state
    if (who := state.who) and (count := set_up.row_count(state, who)):
        require_open_choice(state, who)
        actor.select_row((set_up.selected_row(state, who) + step) % count)


def next_row(actor: Controller) -> None:
    _move_row(actor, 1)


def previous_row(actor: Controller) -> None:
    _move_row(actor, -1)


def _move_character(gm: Controller, step: int) -> None:
    who, party = gm.who, gm.state.party
    gm.select_character(party[(party.index(who) + step) % len(party)].id)


def next_character(gm: Controller) -> None:
    _move_character(gm, 1)


def previous_character(gm: Controller) -> None:
    _move_character(gm, -1)


def loose_dice(actor: Actor) -> Question:
    def throw(typed: str) -> Step:
        try:
            command = LooseDice.typed([*map(Word, require_short(typed).split())])
        except SumOrCount as either:
            readings = (
                ("Add the dice up", either.as_sum),
                ("Count those that succeed", either.as_count),
            )
            choices = [Choice(label, partial(throw, dice), price=dice) for label, dice in readings]
            return Menu("A sum or a count?", choices)
        return actor.send(command)

    secret = ", or 1d20 secret" if actor.is_gm else ""
    return Question(f"Loose dice, such as 2d6+1{secret}:", throw)
