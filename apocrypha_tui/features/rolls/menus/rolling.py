"""Setting up the next roll, and making it."""

import re
from collections.abc import Sequence
from functools import partial

from apocrypha_tui.core.command import RollCommand
from apocrypha_tui.core.grammar.numerals import plain_number
from apocrypha_tui.core.grammar.words import Word, require_short
from apocrypha_tui.core.model import replace
from apocrypha_tui.core.refusal import Refusal
from apocrypha_tui.core.text import shorten
from apocrypha_tui.features.advancement.views import waits_for_level_up
from apocrypha_tui.features.rolls.rules.commands import Overrule
from apocrypha_tui.features.rolls.rules.dice import SumOrCount
from apocrypha_tui.features.rolls.rules.loose_dice import LooseDice
from apocrypha_tui.features.table.menus.actor import Actor
from apocrypha_tui.features.table.menus.controller import Controller
from apocrypha_tui.features.table.menus.offers import menu, offer
from apocrypha_tui.features.table.menus.pins import roll_pin
from apocrypha_tui.features.table.views.game_views import DieKind
from apocrypha_tui.ui.action_names import Common
from apocrypha_tui.ui.dialogs import Choice, Menu, Question, Step
from apocrypha_tui.ui.events import Notice
from apocrypha_tui.ui.fields import whole_number
from apocrypha_tui.ui.phrases import Hint, NotYet

_COUNTS = ("no", "one", "two", "three", "four", "five", "six")
SETTLED_BY_CALL = "The call says what this roll is made with."
_AIM_KEYS = "abcdefghilmnopqrstuvwxyz"


def set_up(actor: Controller) -> RollCommand:
    """The selected character's next roll."""
    command = actor.plugin.choices.roll(actor, actor.who)
    if actor.selection.bonus:
        command = replace(command, bonus=actor.selection.bonus, reason=actor.selection.reason)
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


def roll(actor: Controller) -> Step:
    _go_round(actor)
    return _throw(actor, set_up(actor))


def _in_words(count: int) -> str:
    return _COUNTS[count] if count < len(_COUNTS) else str(count)


def typed_faces(typed: str, dice: Sequence[DieKind]) -> tuple[int, ...]:
    """Dice with fewer than ten sides need nothing between their faces."""
    typed = plain_number(typed)
    faces = re.split(r"[\s,;/+]+", typed)
    if all(die.sides < 10 for die in dice) and re.fullmatch(rf"[0-9]{{{len(dice)}}}", typed):
        faces = [*typed]
    if len(faces) != len(dice) or not all(face.isdecimal() for face in faces):
        if len(dice) == 1:
            raise Refusal("Type the die's face, such as: 3")
        example = " ".join(("5 3 1 4 2 6" * len(dice)).split()[: len(dice)])
        count = _in_words(len(dice))
        raise Refusal(f"Type {count} faces with a space between them, such as: {example}")
    pairs = zip(faces, dice, strict=True)
    return tuple(whole_number(face, "a die's face", 1, die.sides) for face, die in pairs)


def faces_question(dice: Sequence[DieKind], *, for_gm: bool) -> str:
    names = [die.name for die in dice if die.name]
    if names and for_gm:
        return f"The {' die, then the '.join(names)} die:"
    if names:
        return f"Your dice, {' then '.join(names)}:"
    what = "die" if len(dice) == 1 else f"{_in_words(len(dice))} dice"
    return f"{'The' if for_gm else 'Your'} {what}:"


def real_dice(actor: Controller) -> Question:
    """The roll is settled before the question, so it keeps its subject whatever happens next."""
    whose = f"{shorten(actor.who.name, 20)}. " if _go_round(actor) else ""
    command, dice = set_up(actor), actor.plugin.views.dice(actor.rules)
    if actor.is_gm:
        actor.preview(command)

    def answer(typed: str) -> Step:
        return _throw(actor, replace(command, faces=typed_faces(typed, dice)))

    return Question(whose + faces_question(dice, for_gm=actor.is_gm), answer, dice=dice)


def _move_row(actor: Controller, step: int) -> None:
    state = actor.state
    if state.call and state.call.option:
        raise Refusal(SETTLED_BY_CALL)
    if (who := state.who) and (count := actor.plugin.views.row_count(state, who)):
        actor.select_row((state.row(who.id, count) + step) % count)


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


def target(actor: Controller) -> Menu:
    actor.require_own_target()
    rows, aim_at = actor.view().foes.rows, actor.aim_at
    if not rows and actor.is_gm:
        raise NotYet("No adversary is in play", Hint(Common.ADVERSARIES, "brings one in"))
    if not rows:
        raise NotYet("No enemy is in play", Hint(Common.ROLL, "makes a plain roll"))
    sheets = {foe.id: foe for foe in actor.state.foes if foe.status == "in_play"}
    letters, choices = iter(_AIM_KEYS), []
    for row in rows:
        hurt = f"{row.meter.value}/{row.meter.most} " if row.meter else ""
        choices.append(Choice(row.name, partial(aim_at, row.id), row.digit, hurt + row.figures))
        aims = actor.plugin.choices.aims(actor, sheets[row.id]) if row.id in sheets else ()
        choices += (
            Choice(
                f"  {aim.name}", partial(aim_at, row.id, aim.id), next(letters, " "), aim.figures
            )
            for aim in aims
        )
    return menu(actor, "Target", [*choices, Choice("No target", partial(aim_at, None), "0")])


def stakes(gm: Actor) -> Question:
    def answer(typed: str) -> None:
        gm.selection.stakes = require_short(typed)
        if typed and not gm.state.call and (foe := gm.state.target):
            change = Hint(Common.TARGET, "changes or drops the target")
            gm.events.publish(
                Notice(f"This roll is still aimed at {foe.name}", "mixed", remedy=change)
            )

    return Question("What is at stake?", answer, gm.selection.stakes)


def overrule(gm: Actor) -> Menu:
    rolled = gm.open_roll
    choices = [
        offer(gm, outcome.label.capitalize(), Overrule(outcome=name, who=rolled.who), ask="Why?")
        for name, outcome in gm.state.game.outcomes.items()
        if name != rolled.outcome and gm.knows(Overrule)
    ]
    if not choices:
        raise Refusal(f"A roll in {gm.state.game.title} cannot be overruled.")
    pin = roll_pin(gm, partial(overrule, gm))
    return Menu(f"Overrule {rolled.name}'s roll", pin.choices(choices))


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
