"""Characters, enemies, the open wound and the order of a fight."""

from typing import Literal, NamedTuple

from apocrypha_tui.engine.model import Count, Model, Modifier, Positive
from apocrypha_tui.engine.table import Character, Foe, Roll, Table
from apocrypha_tui.engine.text import Line, Name, Text, counted
from apocrypha_tui.engine.context import Turn
from apocrypha_tui.games.aprpg.rules.pack import AprpgRules

SKILLS = {
    "strong": "force, toughness",
    "swift": "speed, deft hands",
    "smooth": "charm, composure",
    "sharp": "wits",
    "strange": "magic and the weird",
}


class Skill(NamedTuple):
    key: str
    name: str


class Skills(Model):
    """Strange is kept even while a campaign drops it, so taking it up again loses nothing."""

    strong: Modifier
    swift: Modifier
    smooth: Modifier
    sharp: Modifier
    strange: Modifier = 0

    def of(self, skill: Skill) -> int:
        value: int = getattr(self, skill.key)
        return value


class Aspect(Model):
    name: Name
    kind: Literal["trait", "flaw"]
    description: Text = ""
    improved: Count = 0

    @property
    def title(self) -> str:
        return self.name + (f" (improved ×{self.improved})" if self.improved else "")


class Condition(Model):
    name: Name
    kind: Literal["physical", "mental"]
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

    def shaken(self, rules: AprpgRules) -> bool:
        return self.stress > rules.stress.shaken_above

    def dying(self, rules: AprpgRules) -> bool:
        return self.harm >= rules.harm.boxes and self.status != "dead"

    def level_up_pending(self, rules: AprpgRules) -> bool:
        return self.xp >= rules.experience.level_at

    def bonus(self, *, attack: bool) -> int:
        return self.next_roll + (self.next_attack if attack else 0)

    def states(self, rules: AprpgRules) -> list[str]:
        """What stands out about them, gravest first."""
        states = {
            "DYING": self.dying(rules),
            "LEVEL UP": self.level_up_pending(rules),
            "UNSTABLE": self.unstable,
            "SHAKEN": self.shaken(rules),
            "DOOMED": not self.luck,
        }
        return [state for state, holds in states.items() if holds]


class Enemy(Foe):
    takes: Positive
    deals: Count
    harm: Count = 0

    @property
    def beaten(self) -> bool:
        return self.harm >= self.takes

    def fresh(self) -> Foe:
        return super().fresh().replace(harm=0)


class Wound(Model):
    """The latest wound, with all that is needed to resolve it again."""

    who: int
    harm: Count = 0
    conditions: tuple[Condition, ...] = ()
    endured: Count = 0
    """Stress marked in place of Conditions."""
    steadied: Count = 0
    """Stress marked in place of becoming Unstable."""
    cancelled: bool = False
    sealed: bool = False
    """A Condition has joined it, which closed the attack that dealt it."""


class Combat(Model):
    order: tuple[int, ...] = ()
    acted: tuple[int, ...] = ()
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
        names = {key: key.title() for key in SKILLS} | {"strange": self.strange}
        return [Skill(key, name) for key, name in names.items() if name]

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


Play = Turn[AprpgTable, AprpgRules, Adventurer, Enemy]

PICKS = ("vicious", "guard", "advantage", "reveal", "force")


def picked(roll: Roll) -> tuple[str, str]:
    """The combat option that was picked, and for `reveal` the id of whom it helps."""
    marks = (mark.partition(" ") for mark in roll.marks)
    return next(((pick, whom) for pick, _, whom in marks if pick in PICKS), ("", ""))


def may_pick(roll: Roll) -> bool:
    return bool(roll.target) and roll.outcome == "full_success" and not picked(roll)[0]
