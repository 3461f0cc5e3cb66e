"""Characters, enemies, the open wound and the order of a fight."""

from enum import StrEnum
from typing import Literal, NamedTuple, Self

from apocrypha_tui.engine.context import RuleContext
from apocrypha_tui.engine.ids import CharacterId, PartId
from apocrypha_tui.engine.model import Count, Model, Modifier, Positive, replace
from apocrypha_tui.engine.refusal import Refusal
from apocrypha_tui.engine.table import Character, Foe, Part, Roll, Table
from apocrypha_tui.engine.text import Line, Text, counted
from apocrypha_tui.games.aprpg.rules.pack import AprpgRules

STRANGE = PartId("strange")
SKILLS = {
    PartId("strong"): "force, toughness",
    PartId("swift"): "speed, deft hands",
    PartId("smooth"): "charm, composure",
    PartId("sharp"): "wits",
    STRANGE: "magic and the weird",
}
AspectKind = Literal["trait", "flaw"]
ConditionKind = Literal["physical", "mental"]
Option = Literal["vicious", "guard", "advantage", "reveal", "force"]
"""What a player may pick after a full success in an attack."""
OPTIONS: tuple[Option, ...] = ("vicious", "guard", "advantage", "reveal", "force")

# A roll's marks are these two, and the option that was picked.
LUCKY = "luck"
RAISED = "raise"


class State(StrEnum):
    """Something that stands out about a character, gravest first."""

    DYING = "DYING"
    LEVEL_UP = "LEVEL UP"
    UNSTABLE = "UNSTABLE"
    SHAKEN = "SHAKEN"
    DOOMED = "DOOMED"


class Skill(NamedTuple):
    id: PartId
    """One of `SKILLS`, whatever the campaign calls it."""
    name: str


class Skills(Model):
    """Strange is kept even while a campaign drops it, so taking it up again loses nothing."""

    strong: Modifier
    swift: Modifier
    smooth: Modifier
    sharp: Modifier
    strange: Modifier = 0

    def of(self, skill: Skill) -> int:
        values = (self.strong, self.swift, self.smooth, self.sharp, self.strange)
        return dict(zip(SKILLS, values, strict=True))[skill.id]

    def with_value(self, skill: Skill, value: int) -> Self:
        return self.model_validate({**dict(self), skill.id: value})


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


class Adventurer(Character):
    skills: Skills
    aspects: tuple[Aspect, ...] = ()
    conditions: tuple[Condition, ...] = ()
    harm: Count = 0
    stress: Count = 0
    luck: Count
    xp: Count = 0
    unstable: bool = False
    level: Positive = 1
    next_attack: Count = 0
    next_roll: Count = 0

    @property
    def traits(self) -> list[Aspect]:
        return [aspect for aspect in self.aspects if aspect.kind == "trait"]

    def shaken(self, rules: AprpgRules) -> bool:
        return self.stress > rules.stress.shaken_above

    def dying(self, rules: AprpgRules) -> bool:
        return self.harm >= rules.harm.boxes and self.status != "dead"

    def level_up_pending(self, rules: AprpgRules) -> bool:
        return self.xp >= rules.experience.level_at

    def bonus(self, *, attack: bool) -> int:
        return self.next_roll + (self.next_attack if attack else 0)

    def states(self, rules: AprpgRules) -> list[State]:
        states = {
            State.DYING: self.dying(rules),
            State.LEVEL_UP: self.level_up_pending(rules),
            State.UNSTABLE: self.unstable,
            State.SHAKEN: self.shaken(rules),
            State.DOOMED: not self.luck,
        }
        return [state for state, holds in states.items() if holds]


class Enemy(Foe):
    takes: Positive
    deals: Count
    harm: Count = 0

    @property
    def beaten(self) -> bool:
        return self.harm >= self.takes

    def fresh(self) -> Self:
        return replace(super().fresh(), harm=0)


class Wound(Model):
    """The latest wound, with all that is needed to resolve it again."""

    who: CharacterId
    harm: Count = 0
    conditions: tuple[Condition, ...] = ()
    endured: Count = 0
    """Stress marked in place of Conditions."""
    steadied: Count = 0
    """Stress marked in place of becoming Unstable."""
    cancelled: bool = False
    sealed: bool = False
    """A Condition has joined it, which closed the attack that dealt it."""

    @property
    def endurable(self) -> Condition | None:
        """The Condition that Stress can stand in for: the latest physical one."""
        return next((c for c in reversed(self.conditions) if c.kind == "physical"), None)


class Combat(Model):
    order: tuple[CharacterId, ...] = ()
    acted: tuple[CharacterId, ...] = ()
    round: int = 1


class AprpgTable(Table):
    strange: Line = "Strange"
    """The fifth skill's name. Empty when the campaign drops it."""
    wound: Wound | None = None
    combat: Combat | None = None
    characters: tuple[Adventurer, ...] = ()
    foes: tuple[Enemy, ...] = ()

    @property
    def skills(self) -> list[Skill]:
        names = {key: key.title() for key in SKILLS} | {STRANGE: self.strange}
        return [Skill(key, name) for key, name in names.items() if name]

    def skill(self, wanted: PartId) -> Skill:
        for skill in self.skills:
            if skill.id == wanted:
                return skill
        raise Refusal("This campaign does not have that skill: look, and choose again.")

    @property
    def open_wound(self) -> Wound | None:
        wound = self.wound
        return wound if wound and self.open_since and self.has_character(wound.who) else None

    @property
    def open_roll(self) -> Roll | None:
        return None if self.wound and self.wound.sealed else super().open_roll

    @property
    def fighters(self) -> list[Adventurer]:
        """The party in the order of the fight. Latecomers go last."""
        order = self.combat.order if self.combat else ()
        party = [c for c in self.characters if c.status == "active"]
        return sorted(party, key=lambda c: order.index(c.id) if c.id in order else len(order))


Context = RuleContext[AprpgTable, AprpgRules, Adventurer, Enemy]


def picked(roll: Roll) -> Option | None:
    return next((option for option in OPTIONS if option in roll.marks), None)


def may_pick(roll: Roll) -> bool:
    return bool(roll.target) and roll.outcome == "full_success" and not picked(roll)


WOUND = "wound"
"""What a character can amend besides a roll."""
