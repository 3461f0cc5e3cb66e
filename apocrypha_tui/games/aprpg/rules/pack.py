"""The shape of `rules/aprpg.toml`, and the values that cannot work."""

import re
from collections.abc import Mapping
from typing import Annotated, Self

from pydantic import Field, model_validator

from apocrypha_tui.core.model import Count, Model, Modifier, PartId, Positive
from apocrypha_tui.core.text import Line, Name, identity
from apocrypha_tui.features.setting.state import OwnName, Rules

Boxes = Annotated[int, Field(ge=1, le=99)]
MOST_ADDED_SKILLS = 10


class Skill(Model):
    id: PartId
    """What saves and JSON call it, whatever the campaign does."""
    name: Name
    about: Line = ""
    value: Modifier = 0
    """That of a character who was made before the campaign added it."""


STRANGE = PartId("strange")
USUAL_SKILLS = (
    Skill(id=PartId("strong"), name="Strong", about="force, toughness"),
    Skill(id=PartId("swift"), name="Swift", about="speed, deft hands"),
    Skill(id=PartId("smooth"), name="Smooth", about="charm, composure"),
    Skill(id=PartId("sharp"), name="Sharp", about="wits"),
    Skill(id=STRANGE, name="Strange", about="magic and the weird"),
)
_SHORT_NAMES = {"Harm": "Hm", "Stress": "St", "Luck": "Lk", "Experience": "XP"}


class Described(Model):
    """A skill or a track, in the campaign's words."""

    name: Name
    about: Line


class AddedSkill(Model):
    name: Name
    about: Line = ""
    value: Modifier = 0
    first_name: Name | None = None
    """Given when it is renamed, so that the characters keep their values."""

    @property
    def skill(self) -> Skill:
        key = PartId(re.sub(r"[\s.-]+", "_", identity(self.first_name or self.name)))
        return Skill(id=key, name=self.name, about=self.about, value=self.value)


class Dice(Model):
    sides: Annotated[int, Field(ge=2, le=100)]
    full_success: Positive
    mixed_success: Positive

    @model_validator(mode="after")
    def _in_order(self) -> Self:
        if self.mixed_success > self.full_success:
            raise ValueError("mixed_success cannot be above full_success")
        return self


class Skills(Model):
    starting: tuple[Modifier, ...]
    max: Modifier
    strong: Described
    swift: Described
    smooth: Described
    sharp: Described
    strange: Described
    added: Annotated[tuple[AddedSkill, ...], Field(max_length=MOST_ADDED_SKILLS)] = ()

    @property
    def five(self) -> tuple[Described, ...]:
        """What the campaign calls each of the `USUAL_SKILLS`."""
        return self.strong, self.swift, self.smooth, self.sharp, self.strange

    @property
    def listed(self) -> tuple[Skill, ...]:
        named = (
            Skill(id=usual.id, name=own.name, about=own.about)
            for usual, own in zip(USUAL_SKILLS, self.five, strict=True)
        )
        return (*named, *(added.skill for added in self.added))

    @property
    def array(self) -> tuple[int, ...]:
        """A new character's values. If `starting` has none for the added skills, theirs join it."""
        if len(self.starting) > len(USUAL_SKILLS):
            return self.starting
        return (*self.starting, *(added.value for added in self.added))

    @model_validator(mode="after")
    def _possible(self) -> Self:
        skills = self.listed
        if len(self.starting) not in (len(USUAL_SKILLS), len(skills)):
            raise ValueError(f"starting needs {len(skills)} values, one for each skill")
        if max(*self.starting, *(skill.value for skill in skills)) > self.max:
            raise ValueError("no starting value can be above max")
        for place, skill in enumerate(skills):
            for other in skills[:place]:
                if identity(other.name) == identity(skill.name):
                    raise ValueError(f"two skills are called {skill.name}")
                if other.id == skill.id:
                    raise ValueError(
                        f"{skill.name} and {other.name} were both first called {skill.id}: "
                        "give the added one a first_name of its own"
                    )
        return self


class Aspects(Model):
    traits: Annotated[int, Field(ge=0, le=9)]
    flaws: Annotated[int, Field(ge=0, le=9)]


class Harm(Described):
    boxes: Boxes
    unstable_above: Count


class Stress(Described):
    boxes: Boxes
    shaken_above: Count


class Luck(Described):
    points: Annotated[int, Field(ge=0, le=99)]
    cost: Count
    total: Positive


class Experience(Described):
    failure: Count
    level_at: Boxes
    for_yeses: tuple[Count, ...]
    questions: tuple[Line, ...]

    @model_validator(mode="after")
    def _an_award_for_each_count(self) -> Self:
        if len(self.for_yeses) != len(self.questions) + 1:
            raise ValueError("for_yeses needs one value more than there are questions")
        return self


class Advance(Model):
    skill: Positive
    heal: Positive
    calm: Positive
    lessen: Positive


class Combat(Model):
    harm: Count
    vicious: Count
    guard: Count
    advantage: Count
    reveal: Count


class Rulings(Model):
    experience_carries_over: bool
    invoking_raises: bool
    raised_failure_gives_experience: bool
    full_success_takes_harm: bool
    level_up_stops_play: bool
    bonus_can_be_held: bool


class AprpgRules(Rules):
    dice: Dice
    skills: Skills
    aspects: Aspects
    harm: Harm
    stress: Stress
    luck: Luck
    experience: Experience
    advance: Advance
    combat: Combat
    rulings: Rulings

    @property
    def track_names(self) -> dict[str, Described]:
        """By their usual names."""
        own = (self.harm, self.stress, self.luck, self.experience)
        return dict(zip(_SHORT_NAMES, own, strict=True))

    @model_validator(mode="after")
    def _names_differ(self) -> Self:
        """A track answers to both of its names in commands, and `correct` reads skills too."""
        taken = {identity(usual): usual for usual in self.track_names}
        taken |= {identity(skill.name): skill.name for skill in self.skills.listed}
        for usual, track in self.track_names.items():
            if (other := taken.setdefault(identity(track.name), usual)) != usual:
                raise ValueError(f"{usual} cannot be called {track.name}, which names {other}")
        return self

    def own_names(self) -> list[OwnName]:
        def own(key: str, usual: str, described: Described, *table: str) -> OwnName:
            return OwnName(key, usual, described.name, (*table, "name"), (*table, "about"))

        skills = zip(USUAL_SKILLS, self.skills.five, strict=True)
        tracks = zip(("harm", "stress", "luck", "xp"), self.track_names.items(), strict=True)
        return [
            *(own(usual.id, usual.name, skill, "skills", usual.id) for usual, skill in skills),
            *(own(key, usual, track, usual.lower()) for key, (usual, track) in tracks),
        ]

    def terms(self) -> Mapping[str, str]:
        skills = zip(USUAL_SKILLS, self.skills.five, strict=True)
        terms = {usual.name: own.name for usual, own in skills if own.name != usual.name}
        for usual, track in self.track_names.items():
            if track.name != usual:
                terms |= {usual: track.name, _SHORT_NAMES[usual]: track.name[:2]}
        return terms

    def synonyms(self) -> Mapping[str, str]:
        renamed = (
            (usual, track) for usual, track in self.track_names.items() if track.name != usual
        )
        return {
            identity(track.name).replace(" ", "-"): "xp"
            if track is self.experience
            else usual.lower()
            for usual, track in renamed
        }

    def placeholders(self) -> Mapping[str, object]:
        skills = (f"- {s.name}: {s.about}".rstrip(":. ") + "." for s in self.skills.listed)
        tracks = (f"- {t.name}: {t.about}".rstrip(":. ") + "." for t in self.track_names.values())
        return {
            "skills.starting": self.skills.array,
            "skills.list": "\n".join(skills),
            "tracks.list": "\n".join(tracks),
        }
