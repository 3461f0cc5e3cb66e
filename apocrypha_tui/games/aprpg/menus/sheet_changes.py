"""The ways to change a sheet, its numbers and the fifth skill."""

from functools import partial

from apocrypha_tui.core.grammar.args import Args
from apocrypha_tui.core.grammar.words import quoted
from apocrypha_tui.core.ids import CharacterId
from apocrypha_tui.core.model import replace
from apocrypha_tui.features.table.menus.offers import ask_for, offer
from apocrypha_tui.features.tracks.menus.corrections import numbers_form
from apocrypha_tui.games.aprpg.actor import AprpgActor
from apocrypha_tui.games.aprpg.menus.aspects import aspects
from apocrypha_tui.games.aprpg.rules.corrections import (
    LOWEST_SKILL,
    CorrectSheet,
)
from apocrypha_tui.games.aprpg.rules.skills import ChangeFifthSkill
from apocrypha_tui.games.aprpg.rules.state import Adventurer
from apocrypha_tui.ui.dialogs import Choice, Form, Menu
from apocrypha_tui.ui.fields import NO_YES, Answers, Field


def sheet_choices(gm: AprpgActor, who: Adventurer) -> list[Choice]:
    choices = [
        Choice("Aspects: gain, improve, edit, lose", partial(aspects, gm, who.id), "a"),
        Choice("Correct any number", partial(_correct, gm, who.id), "="),
    ]
    fifth = Choice("The campaign's fifth skill", partial(fifth_skill, gm), "5")
    return [*choices, fifth] if gm.is_gm else choices


def _correct(gm: AprpgActor, which: CharacterId) -> Form:
    who, most = gm.character(which), gm.rules.skills.max
    unstable = Field("Unstable", NO_YES[who.unstable], options=NO_YES)
    skills = {skill: Field(skill.name, f"{who.value_of(skill):+d}") for skill in gm.table.skills}

    def with_own(command: CorrectSheet, answers: Answers) -> CorrectSheet:
        return replace(
            command,
            unstable=None if answers.changed(unstable) is None else answers.yes(unstable),
            skills={
                skill.id: answers.number(field, skill.name, LOWEST_SKILL, most)
                for skill, field in skills.items()
                if answers.changed(field) is not None
            },
        )

    return numbers_form(gm, who, CorrectSheet, [unstable, *skills.values()], with_own)


def fifth_skill(gm: AprpgActor) -> Menu:
    def rename(typed: str) -> ChangeFifthSkill:
        return ChangeFifthSkill(
            change="rename", name=Args([quoted(typed)]).name("the skill's name")
        )

    choices = [
        offer(
            gm, f"Keep it as {gm.rules.skills.strange.name}", ChangeFifthSkill(change="keep"), "s"
        ),
        Choice("Rename it as a knack", partial(ask_for, gm, "The knack's name:", rename), "r"),
        offer(gm, "Drop it", ChangeFifthSkill(change="drop"), "d"),
    ]
    return Menu("The fifth skill", choices, gm.table.fifth_skill or "dropped")
