"""Scenes, sessions and acts."""

from functools import partial
from typing import TYPE_CHECKING

from apocrypha_tui.core.text import shorten
from apocrypha_tui.features.advancement.menus import growth
from apocrypha_tui.features.story.menus import scene_end, speech
from apocrypha_tui.features.story.rules.scenes import (
    EndAct,
    EndScene,
    StartAct,
    StartScene,
    StartSession,
)
from apocrypha_tui.features.table.menus.controller import Gm
from apocrypha_tui.features.table.menus.offers import command_form, offer
from apocrypha_tui.ui.dialogs import BackToTable, Choice, Copy, Form, Menu, Page
from apocrypha_tui.ui.fields import Field
from apocrypha_tui.ui.on_first_use import OnFirstUse

if TYPE_CHECKING:
    from apocrypha_tui.features.story.menus import agreements, plans
    from apocrypha_tui.features.story.menus import recap as recaps
else:
    agreements = OnFirstUse("features.story.menus.agreements", seldom=True)
    plans = OnFirstUse("features.story.menus.plans", seldom=True)
    recaps = OnFirstUse("features.story.menus.recap", seldom=True)

_AGREED = "Setting, tone and limits. They are kept in a card, and are in every briefing."


def story(gm: Gm) -> Menu:
    now, session = gm.table.story, gm.table.session
    scene, act = shorten(now.scene_question, 40), shorten(now.act_question, 40)
    planned = any(card.kind == "scene" for card in gm.table.scene_cards)
    choices = [
        offer(
            gm,
            "End the scene",
            EndScene(),
            "e",
            scene,
            ask=scene_end.QUESTION,
            run=partial(scene_end.end_scene, gm),
        ),
        offer(gm, "Start a scene", StartScene(), "s", ask="The scene's question:"),
        Choice("Start a planned scene", partial(plans.planned_scenes, gm), "f"),
        Choice("Plan a scene", partial(plans.new_plan, gm), "p"),
        Choice("End the act", partial(_look_back, gm), "a", act, "With a retrospective.")
        if act
        else offer(gm, "Start an act", StartAct(), "a", ask="The act's larger question:"),
        gm.plugin.choices.end_session(gm, f"End session {session}", "x"),
        Choice(f"Start session {session + 1}", partial(start_session, gm), "n"),
        Choice("Narrate, on every screen", partial(speech.say, gm), "t"),
        Choice("Speak as someone", partial(speech.say_as, gm), "w"),
        *([Choice("Read aloud", partial(speech.read_aloud, gm), "r")] if planned else []),
        Choice("Read the recap", partial(recap, gm), "y"),
        Choice("Read your briefing", partial(briefing, gm), "b"),
        Choice("The table's agreements", partial(agreements.agreements, gm), "g", preview=_AGREED),
    ]
    return Menu("Story", choices)


def start_session(gm: Gm) -> Menu:
    """Asked first, since undo does not reach back past the start of a session."""

    def stay() -> None:
        gm.long_break = False

    number = gm.table.session
    start = Choice(
        f"Start session {number + 1}, with a recap",
        partial(gm.send, StartSession()),
        "y",
        preview=f"Undo will no longer reach into session {number}.",
        closes=True,
    )
    about = "Last time, open threads, clues and plans. It starts nothing."
    read = Choice("Read your briefing first", partial(briefing, gm), "b", preview=about)
    choices = [start, Choice(f"Stay in session {number}", stay, "n", closes=True), read]
    # It stays open under the briefing, after which enter starts the session.
    return Menu("A new session?", choices, selected=0, refresh=partial(start_session, gm))


def recap(gm: Gm) -> Page:
    return recaps.recap_page(gm, gm.campaign)


def briefing(gm: Gm) -> Page:
    return recaps.open_briefing(gm.campaign)


def copy_recap(gm: Gm) -> Copy:
    return recaps.copy_of_recap(gm.campaign)


def _look_back(gm: Gm) -> Page:
    from apocrypha_tui.features.story.views.recap import retrospective_text

    told, now = [*recaps.prose(retrospective_text(gm.campaign.folder, gm.table))], gm.table.story

    def write() -> Form:
        question = "What happened, what changed, and what has earned growth?"
        field = Field("Retrospective", question=question)
        return command_form(
            gm,
            f"Act {now.act}: {shorten(now.act_question)}",
            [field],
            lambda answers: EndAct(text=answers[field]),
            then=lambda: BackToTable(growth(gm, "The act is over. Who has grown?")),
        )

    ending = Choice("write the retrospective and end the act", write, "enter")
    return Page("Looking back", lambda _: told, [ending])
