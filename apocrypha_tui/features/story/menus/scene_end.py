"""What became of a scene's adversaries, and of whatever else would outlast it."""

import dataclasses
from collections.abc import Callable, Iterable
from functools import partial

from apocrypha_tui.core.command import Command
from apocrypha_tui.core.model import FoeId
from apocrypha_tui.features.adversaries.rules.entering import MANNERS, DefeatFoe, WithdrawFoe
from apocrypha_tui.features.story.rules.scenes import EndScene
from apocrypha_tui.features.table.menus.controller import Gm
from apocrypha_tui.features.table.menus.offers import ask_text
from apocrypha_tui.ui.dialogs import Choice, Menu, Question, Step

QUESTION = "How was it answered?"
_WITHDRAWN = "As it is, to be brought back later."


def end_scene(gm: Gm) -> Question:
    question = ask_text(gm, QUESTION, EndScene())
    return dataclasses.replace(
        question, answer=lambda typed: _then_the_rest(gm, partial(question.answer, typed))
    )


def _then_the_rest(gm: Gm, run: Callable[[], Step]) -> Step:
    return run() or leftovers(gm)


def _send_each(gm: Gm, commands: Iterable[Command]) -> Step:
    for command in commands:
        gm.send(command)
    return leftovers(gm)


def _withdraw(gm: Gm, foes: list[FoeId]) -> Step:
    return _send_each(gm, (WithdrawFoe(foe=foe) for foe in foes if foe in gm.state.foes_in_play))


def _fate(gm: Gm, foes: list[FoeId], name: str) -> Menu:
    choices = [
        Choice(
            manner.capitalize(),
            partial(_send_each, gm, [DefeatFoe(foe=foe, manner=manner) for foe in foes]),
            manner[0],
        )
        for manner in MANNERS
    ]
    choices.append(Choice("Out of sight", partial(_withdraw, gm, foes), "w", preview=_WITHDRAWN))
    return Menu(f"What became of {name}?", choices)


def leftovers(gm: Gm) -> Menu | None:
    """It comes back after each answer, until nothing is left or the GM keeps the rest."""
    foes, digits = gm.state.foes_in_play, gm.state.digits
    own = [
        dataclasses.replace(choice, run=partial(_then_the_rest, gm, choice.run))
        for choice in gm.plugin.choices.scene_leftovers(gm)
    ]
    if not (foes or own):
        gm.scene_left_open = False
        return None

    def keep() -> None:
        gm.scene_left_open = False

    choices = [Choice("Keep it all for the next scene", keep, "k"), *own]
    if foes:
        named = "They are all" if len(foes) > 1 else f"{next(iter(foes.values()))} is"
        choices += [
            Choice(f"{named} defeated: say how", partial(_fate, gm, [*foes], "them"), "d"),
            Choice(f"{named} out of sight", partial(_withdraw, gm, [*foes]), "w", "", _WITHDRAWN),
        ]
    if len(foes) > 1:
        choices += (
            Choice(f"  {name}", partial(_fate, gm, [foe], name), digits.of_foe(foe))
            for foe, name in foes.items()
        )
    return Menu("The scene is over. What became of the rest?", choices)
