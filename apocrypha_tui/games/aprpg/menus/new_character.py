"""The questions that make a character: their skills, then their Aspects."""

from functools import partial

from apocrypha_tui.core.ids import PartId
from apocrypha_tui.features.party.menus.sheets import MEANING
from apocrypha_tui.features.story.rules.statements import sentence
from apocrypha_tui.features.table.menus.game_choices import Questions
from apocrypha_tui.games.aprpg.actor import AprpgActor
from apocrypha_tui.games.aprpg.rules.aspects import ASPECT_KINDS, ASPECT_QUESTIONS, NewAspect
from apocrypha_tui.games.aprpg.rules.new_character import AddCharacter
from apocrypha_tui.games.aprpg.rules.state import AspectKind
from apocrypha_tui.ui.fields import Answers, Field


def _skill_fields(gm: AprpgActor) -> dict[PartId, Field]:
    """Each offers the starting values that the fields before it have left."""
    array = [f"{value:+d}" for value in gm.rules.skills.array]

    def left(earlier: list[Field], answers: Answers) -> list[str]:
        spare = [*array]
        for field in earlier:
            spare.remove(answers[field])
        return [*dict.fromkeys(spare)]

    fields: dict[PartId, Field] = {}
    for skill, value in zip(gm.table.skills, array, strict=False):
        about = sentence(skill.about[:1].upper() + skill.about[1:]) if skill.about else ""
        question = f"{about} Each of {', '.join(array)} is used once.".strip()
        narrow = partial(left, [*fields.values()])
        fields[skill.id] = Field(skill.name, value, question, array, narrow=narrow, step="Skills")
    return fields


def _aspect_fields(kind: AspectKind, step: str) -> tuple[Field, Field]:
    def check(answers: Answers) -> None:
        answers.required(name, f"the {kind.title()}")

    name = Field(kind.title(), question=ASPECT_QUESTIONS[kind], step=step, check=check)
    return name, Field("  meaning", question=MEANING, step=step)


def questions(gm: AprpgActor) -> Questions:
    skills, wanted = _skill_fields(gm), gm.rules.aspects
    aspect_fields = [
        (kind, *_aspect_fields(kind, f"{kind.title()} {n + 1}" if count > 1 else kind.title()))
        for kind, count in zip(ASPECT_KINDS, (wanted.traits, wanted.flaws), strict=True)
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

    fields = [*skills.values()]
    for _, called, about in aspect_fields:
        fields += [called, about]
    return Questions(fields, build)
