"""Making a character, and changing their Aspects, their numbers and the fifth skill."""

from functools import partial
from typing import cast

from apocrypha_tui.core.grammar.args import Args
from apocrypha_tui.core.grammar.words import quoted
from apocrypha_tui.core.model import CharacterId, Json, PartId, replace
from apocrypha_tui.core.text import capital
from apocrypha_tui.features.party.menus.sheets import MEANING, new_part_form
from apocrypha_tui.features.story.rules.statements import sentence
from apocrypha_tui.features.table.menus.game_choices import Questions
from apocrypha_tui.features.table.menus.offers import ask_for, form_for, offer
from apocrypha_tui.features.tracks.menus.corrections import numbers_form
from apocrypha_tui.games.aprpg.actor import AprpgActor
from apocrypha_tui.games.aprpg.rules.aspects import (
    ASPECT_KINDS,
    ASPECT_QUESTIONS,
    AddAspect,
    EditAspect,
    ImproveTrait,
    NewAspect,
    RemoveAspect,
)
from apocrypha_tui.games.aprpg.rules.corrections import (
    LOWEST_SKILL,
    CorrectSheet,
)
from apocrypha_tui.games.aprpg.rules.new_character import (
    AddCharacter,
    aspects_left,
    ready_skills,
    values_left,
)
from apocrypha_tui.games.aprpg.rules.pack import STRANGE
from apocrypha_tui.games.aprpg.rules.skills import ChangeFifthSkill
from apocrypha_tui.games.aprpg.rules.state import FIVE_SKILLS, Adventurer, Aspect, AspectKind
from apocrypha_tui.ui.dialogs import Choice, Form, Menu
from apocrypha_tui.ui.fields import NO_YES, Answers, Field, sharing_fields


def _skill_fields(gm: AprpgActor, ready: Json) -> dict[PartId, Field]:
    array = [f"{value:+d}" for value in values_left(gm.rules, ready)]
    fixed = ready_skills(ready)
    if fixed.keys() >= set(FIVE_SKILLS) - {STRANGE}:
        return {}

    skills = [skill for skill in gm.table.skills if skill.id not in fixed][: len(array)]
    asked = {skill.name: skill.about and sentence(capital(skill.about)) for skill in skills}
    fields = sharing_fields(asked, array, "Skills", in_order=gm.is_gm)
    return {skill.id: field for skill, field in zip(skills, fields, strict=True)}


_WHAT_ASPECTS_DO = "Bring it into the story, and the GM may raise your roll for it."


def _aspect_fields(kind: AspectKind, step: str, *, explained: bool) -> tuple[Field, Field]:
    def check(answers: Answers) -> None:
        answers.required(name, f"the {kind.title()}")

    question = ASPECT_QUESTIONS[kind] + (f"\n{_WHAT_ASPECTS_DO}" if explained else "")
    name = Field(kind.title(), question=question, step=step, check=check)
    return name, Field("  meaning", question=MEANING, step=step)


def questions(gm: AprpgActor, ready: Json) -> Questions:
    skills = _skill_fields(gm, ready)
    fields_of = partial(_aspect_fields, explained=not gm.is_gm and gm.rules.rulings.invoking_raises)
    aspect_fields = [
        (kind, *fields_of(kind, f"{kind.title()} {n + 1}" if count > 1 else kind.title()))
        for kind, count in aspects_left(gm.rules, ready).items()
        for n in range(count)
    ]

    def build(answers: Answers, name: str) -> AddCharacter:
        return AddCharacter(
            name=name,
            skills={skill: int(answers[field]) for skill, field in skills.items()},
            aspects=tuple(
                NewAspect(
                    kind=kind,
                    name=answers.required(called, f"every {kind.title()}"),
                    about=answers[about] or None,
                )
                for kind, called, about in aspect_fields
            ),
        )

    def filled(sheet: Json) -> dict[Field, str]:
        values = ready_skills(sheet)
        answers = {field: f"{values[key]:+d}" for key, field in skills.items() if key in values}
        own = [*map(Aspect.model_validate, cast("list[Json]", sheet.get("aspects", [])))]
        for kind, called, about in aspect_fields:
            if aspect := next((each for each in own if each.kind == kind), None):
                own.remove(aspect)
                answers |= {called: aspect.name, about: aspect.description}
        return answers

    def as_sheet(answers: Answers) -> Json:
        values = {key: int(answers[field]) for key, field in skills.items() if answers[field]}
        aspects = (
            Aspect(name=answers[called], kind=kind, description=answers[about]).plain()
            for kind, called, about in aspect_fields
            if answers[called]
        )
        return {
            "skills": {key: value for key, value in values.items() if key in FIVE_SKILLS},
            "added_skills": {key: value for key, value in values.items() if key not in FIVE_SKILLS},
            "aspects": [*aspects],
        }

    fields = [*skills.values()]
    for _, called, about in aspect_fields:
        fields += [called, about]
    return Questions(fields, build, filled, as_sheet)


def aspects(gm: AprpgActor, which: CharacterId, caption: str = "") -> Menu:
    def gain(kind: AspectKind, name: str, meaning: str) -> AddAspect:
        return AddAspect(who=which, aspect=NewAspect(kind=kind, name=name), text=meaning)

    who = gm.character(which)
    choices = [
        Choice(
            f"Gain a {kind.title()}",
            partial(new_part_form, gm, kind.title(), ASPECT_QUESTIONS[kind], partial(gain, kind)),
            kind[0],
        )
        for kind in ASPECT_KINDS
    ]
    choices += (
        Choice(a.title, partial(_change, gm, which, a), price=a.kind, preview=a.description)
        for a in who.aspects
    )
    return Menu(f"{who.name}'s Aspects", choices, caption)


def _change(gm: AprpgActor, who: CharacterId, aspect: Aspect) -> Menu:
    choices = [
        Choice("Edit it", partial(_edit, gm, who, aspect), "e"),
        offer(gm, "Lose it", RemoveAspect(who=who, aspect=aspect.id), "x"),
    ]
    if aspect.kind == "trait":
        improve, ask = ImproveTrait(who=who, trait=aspect.id), "What does it mean now? (optional)"
        choices.insert(0, offer(gm, "Improve it", improve, "i", ask=ask))
    return Menu(aspect.title, choices)


def _edit(gm: AprpgActor, who: CharacterId, aspect: Aspect) -> Form:
    start = {"name": aspect.name, "about": aspect.description}
    given = {"who": who, "aspect": aspect.id}
    return form_for(gm, f"Edit {aspect.name}", EditAspect, start=start, given=given)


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
