"""Characters, adversaries and the Fear pool."""

from collections.abc import Iterator
from typing import Literal, Self

from apocrypha_tui.core.model import Count, Model, Modifier, Positive, replace
from apocrypha_tui.core.table import CHARACTER_LIMIT, Part
from apocrypha_tui.core.text import Line, Text
from apocrypha_tui.features.advancement.state import Levelled
from apocrypha_tui.features.adversaries.state import Foe
from apocrypha_tui.features.table.rules.context import RuleContext
from apocrypha_tui.features.table.state import Table
from apocrypha_tui.games.apocrypha.rules.pack import ApocryphaRules, TierName

AbilityKind = Literal["story", "light", "deep", "heal", "summon"]
EVERYONE = CHARACTER_LIMIT
"""The amount of an ability that stresses each character."""


class Keyword(Part):
    modifier: Modifier
    origin: Text = ""
    applies: Text = ""
    excludes: Text = ""
    light: Count = 0
    deep: tuple[Text, ...] = ()
    """The source of each level of deep stress."""

    def load(self, rules: ApocryphaRules) -> int:
        return self.light * rules.stress.light + len(self.deep) * rules.stress.deep

    def effective(self, rules: ApocryphaRules) -> int:
        return self.modifier - self.load(rules)

    @property
    def stress_words(self) -> list[str]:
        return ["light"] * self.light + ["deep"] * len(self.deep)


class Milestone(Model):
    """A row of the progression log."""

    level: Count
    milestone: Text = ""
    gained: Text = ""
    deepened: Text = ""


class Hero(Levelled):
    hope: Count
    keywords: tuple[Keyword, ...] = ()
    progression: tuple[Milestone, ...] = ()

    def in_crisis(self, rules: ApocryphaRules) -> bool:
        return 2 * sum(k.effective(rules) < 0 for k in self.keywords) > len(self.keywords)

    def places(self, rules: ApocryphaRules) -> int:
        return self.level * rules.keywords.per_level


class FoeKeyword(Part):
    modifier: Modifier
    stress: Count = 0

    @property
    def effective(self) -> int:
        return self.modifier - self.stress


class Ability(Part):
    cost: Count = 1
    effect: Text = ""
    does: AbilityKind = "story"
    amount: Positive = 1
    """How much it heals, how many it summons, or how many times it deals its stress."""
    minion: Line = ""
    used: bool = False

    def blows(self, party: int) -> int:
        """How many times it deals its stress to a party of that size."""
        return party if self.amount >= EVERYONE else self.amount


class Adversary(Foe):
    tier: TierName
    difficulty: Positive
    threshold: Positive
    keywords: tuple[FoeKeyword, ...] = ()
    abilities: tuple[Ability, ...] = ()
    pool: Count = 0
    """Stress that is on no keyword."""

    @property
    def stress(self) -> int:
        return self.pool + sum(keyword.stress for keyword in self.keywords)

    @property
    def shown_stress(self) -> int:
        """Without whatever went past its threshold."""
        return min(self.stress, self.threshold)

    @property
    def beaten(self) -> bool:
        return self.stress >= self.threshold

    def fresh(self) -> Self:
        return replace(
            super().fresh(),
            pool=0,
            keywords=tuple(replace(keyword, stress=0) for keyword in self.keywords),
            abilities=tuple(replace(ability, used=False) for ability in self.abilities),
        )

    def tier_warnings(self, rules: ApocryphaRules) -> Iterator[str]:
        tier = rules.tiers[self.tier]
        for what, values, (least, most) in (
            ("difficulty", [self.difficulty], tier.difficulty),
            ("threshold", [self.threshold], tier.threshold),
            ("keyword count", [len(self.keywords)], tier.keywords),
            ("keyword modifier", [k.modifier for k in self.keywords], tier.modifier),
            ("ability count", [len(self.abilities)], tier.abilities),
            ("ability cost", [a.cost for a in self.abilities], tier.cost),
        ):
            for value in [v for v in values if not least <= v <= most][:1]:
                yield f"{what} {value} is outside the {self.tier} tier ({least}-{most})"


class ApocryphaTable(Table):
    fear: Count
    characters: tuple[Hero, ...] = ()
    foes: tuple[Adversary, ...] = ()


Context = RuleContext[ApocryphaTable, ApocryphaRules, Hero, Adversary]
