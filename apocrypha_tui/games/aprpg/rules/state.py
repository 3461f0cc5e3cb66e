"""Characters, enemies, wounds and the order of a fight."""

from typing import Annotated, Literal, Self

from apocrypha_tui.core.model import CharacterId, Count, Model, Modifier, PartId, Positive, replace
from apocrypha_tui.core.refusal import Refusal
from apocrypha_tui.core.rolls import Roll
from apocrypha_tui.core.table import Part
from apocrypha_tui.core.text import Line, Text, counted
from apocrypha_tui.features.advancement.state import Levelled
from apocrypha_tui.features.adversaries.state import Figure, Foe, HurtTrack
from apocrypha_tui.features.table.rules.context import RuleContext
from apocrypha_tui.features.table.state import Table
from apocrypha_tui.games.aprpg.rules.pack import STRANGE, USUAL_SKILLS, AprpgRules, Skill

WOUND = "wound"
"""What a character can amend besides a roll."""
FIVE_SKILLS = tuple(skill.id for skill in USUAL_SKILLS)
AspectKind = Literal["trait", "flaw"]
ConditionKind = Literal["physical", "mental"]
CombatOption = Literal["vicious", "guard", "advantage", "reveal", "force"]
"""What a player may pick after a full success in an attack."""
OPTIONS: tuple[CombatOption, ...] = ("vicious", "guard", "advantage", "reveal", "force")

# A roll's marks are these, those of every game, and the option that was picked.
LUCKY = "luck"
RAISED = "raise"


class Skills(Model):
    """Strange is kept even while a campaign drops it, so taking it up again loses nothing."""

    strong: Modifier
    swift: Modifier
    smooth: Modifier
    sharp: Modifier
    strange: Modifier = 0


class Aspect(Part):
    kind: AspectKind
    description: Text = ""
    improved: Count = 0

    @property
    def title(self) -> str:
        return self.name + (f" (improved ×{self.improved})" if self.improved else "")


class Condition(Part):
    kind: ConditionKind
    severity: Positive = 1
    session: int = 1
    scene: int = 0
    """When it was taken, counted in the campaign's scenes."""

    def age(self, table: Table) -> str:
        if sessions := max(table.session - self.session, 0):
            return f"{counted(sessions, 'session')} old"
        scenes = table.story.scenes_ever - self.scene
        return f"{counted(scenes, 'scene')} old" if scenes > 0 else "new"


class Adventurer(Levelled):
    skills: Skills
    added_skills: dict[PartId, Modifier] = {}
    """Their values in the skills that the campaign has added."""
    aspects: tuple[Aspect, ...] = ()
    conditions: tuple[Condition, ...] = ()
    harm: Count = 0
    stress: Count = 0
    luck: Count
    xp: Count = 0
    unstable: bool = False
    next_attack: Count = 0
    next_roll: Count = 0

    @property
    def traits(self) -> list[Aspect]:
        return [aspect for aspect in self.aspects if aspect.kind == "trait"]

    def value_of(self, skill: Skill) -> int:
        five: dict[str, int] = vars(self.skills)
        return five.get(skill.id, self.added_skills.get(skill.id, skill.value))

    def with_value(self, skill: Skill, value: int) -> Self:
        if skill.id not in FIVE_SKILLS:
            return replace(self, added_skills={**self.added_skills, skill.id: value})
        return replace(self, skills=Skills.model_validate({**dict(self.skills), skill.id: value}))

    def bonus(self, *, attack: bool) -> int:
        return self.next_roll + (self.next_attack if attack else 0)

    def fresh(self) -> Self:
        return replace(self, conditions=(), unstable=False, next_attack=0, next_roll=0)


class Enemy(Foe):
    noun, plural = "enemy", "enemies"

    takes: Annotated[
        Positive, Figure("Harm it takes", "How much Harm defeats it?", 1, 999, start=3)
    ]
    deals: Annotated[Count, Figure("Harm it deals", "0 if it cannot fight back.", 0, 999, start=1)]
    harm: Annotated[Count, HurtTrack("Harm", limit="takes")] = 0


class Wound(Model):
    """A wound, with all that is needed to resolve it again."""

    who: CharacterId
    harm: Count = 0
    conditions: tuple[Condition, ...] = ()
    endured: Count = 0
    """Stress marked in place of Conditions."""
    steadied: Count = 0
    """Stress marked in place of becoming Unstable."""
    cancelled: bool = False

    @property
    def endurable(self) -> list[Condition]:
        """The Conditions that Stress can stand in for, latest first."""
        return [c for c in reversed(self.conditions) if c.kind == "physical"]


class Combat(Model):
    order: tuple[CharacterId, ...] = ()
    acted: tuple[CharacterId, ...] = ()
    round: int = 1


class AprpgTable(Table):
    strange: Line = "Strange"
    """The fifth skill's name, unless the house rules give it one. Empty when it is dropped."""
    house_skills: tuple[Skill, ...] = ()
    """All the skills, if the house rules in force rename, describe or add any."""
    wounds: tuple[Wound, ...] = ()
    """Each character's latest."""
    combat: Combat | None = None
    characters: tuple[Adventurer, ...] = ()
    foes: tuple[Enemy, ...] = ()

    @property
    def skills(self) -> list[Skill]:
        skills = [*(self.house_skills or USUAL_SKILLS)]
        fifth = FIVE_SKILLS.index(STRANGE)
        if not self.strange:
            del skills[fifth]
        elif self.strange != USUAL_SKILLS[fifth].name:
            skills[fifth] = replace(skills[fifth], name=self.strange)
        return skills

    @property
    def fifth_skill(self) -> str:
        """Its name, which is empty when it is dropped."""
        return next((skill.name for skill in self.skills if skill.id == STRANGE), "")

    def skill(self, wanted: PartId) -> Skill:
        for skill in self.skills:
            if skill.id == wanted:
                return skill
        raise Refusal("This campaign does not have that skill: look, and choose again.")

    def wound_of(self, who: CharacterId) -> Wound | None:
        """A character's latest wound, while it can be amended, or could have been if cancelled."""
        if self.to_amend(who, WOUND) is None:
            return next((wound for wound in self.open_wounds if wound.who == who), None)
        return next((wound for wound in self.wounds if wound.who == who), None)

    @property
    def open_wounds(self) -> list[Wound]:
        """Those of the open roll or wound, which are resolved again together."""
        hurt = {a.who for a in self.amendable if a.what == WOUND and a.since == self.open_since}
        return [wound for wound in self.wounds if wound.who in hurt]

    def with_wound(self, wound: Wound) -> Self:
        wounds = {each.who: each for each in (*self.wounds, wound) if self.has_character(each.who)}
        return replace(self, wounds=tuple(wounds.values()))

    @property
    def fighters(self) -> list[Adventurer]:
        """The party in the order of the fight. Latecomers go last."""
        order = self.combat.order if self.combat else ()
        party = [c for c in self.characters if c.status == "active"]
        return sorted(party, key=lambda c: order.index(c.id) if c.id in order else len(order))


Context = RuleContext[AprpgTable, AprpgRules, Adventurer, Enemy]


def picked(roll: Roll) -> CombatOption | None:
    return next((option for option in OPTIONS if option in roll.marks), None)


def may_pick(roll: Roll) -> bool:
    return bool(roll.target) and roll.outcome == "full_success" and not picked(roll)
