"""Doing what the table is waiting for."""

from typing import assert_never

from apocrypha_tui.application.gm_controller import GmController
from apocrypha_tui.application.menus import whispers
from apocrypha_tui.features.advancement.menus import level_up
from apocrypha_tui.features.adversaries.menus import adversaries as foes
from apocrypha_tui.features.moves.menus import choice_menu
from apocrypha_tui.features.playbooks.menus import choose_or_make
from apocrypha_tui.features.requests import menus as requests
from apocrypha_tui.features.requests.rules.pausing import Resume
from apocrypha_tui.features.rolls.menus import calling
from apocrypha_tui.features.story.menus import scene_end, story
from apocrypha_tui.features.table.views.waiting import (
    Task,
    first_request,
    just_defeated,
    owed_choices,
)
from apocrypha_tui.ui.action_names import Common
from apocrypha_tui.ui.dialogs import Step
from apocrypha_tui.ui.phrases import Hint, NotYet


def _make_owed_choice(gm: GmController) -> Step:
    """The cue has named whose it is, and they become the selected character."""
    who, owed = owed_choices(gm.state, gm.plugin.views)[0]
    gm.select_character(who.id)
    if owed.action == Common.MOVES:
        return choice_menu(gm, who.id)
    return next(a for a in gm.plugin.choices.gm_actions if a.name == owed.action).run(gm)


def follow_cue(gm: GmController) -> Step:
    waiting = gm.cue_to_follow()
    if waiting is None:
        raise NotYet("Nothing is waiting", Hint(Common.ROLL, "makes the next roll"))
    match waiting.task:
        case Task.RESUME:
            return gm.send(Resume())
        case Task.CHOOSE_SIDE:
            # Loaded on first use: few tables ever need it.
            from apocrypha_tui.application.menus.forks import compare_sides

            return compare_sides(gm)
        case Task.RESTORE_FILES:
            from apocrypha_tui.application.menus.lost_files import offer_lost_files

            return offer_lost_files(gm)
        case Task.ANSWER_REQUEST:
            return requests.answer_request(gm, first_request(gm.table))
        case Task.READ_WHISPER:
            return whispers.whispers(gm)
        case Task.LEVEL_UP:
            return level_up(gm)
        case Task.MAKE_CHARACTER:
            return choose_or_make(gm)
        case Task.START_SESSION:
            return story.start_session(gm)
        case Task.MAKE_OWED_CHOICE:
            return _make_owed_choice(gm)
        case Task.NAME_DEFEAT:
            foe = just_defeated(gm.state)
            return foes.defeat(gm, foe) if foe else None
        case Task.ANSWER_CALL:
            return calling.answer_call(gm)
        case Task.WITHDRAW_CALL:
            return gm.send(gm.state.game.rolls.call_type(off=True))
        case Task.SETTLE_SCENE:
            return scene_end.leftovers(gm)
        case _:
            assert_never(waiting.task)
