"""Characters, adversaries and the Fear pool."""

from collections.abc import Iterable, Iterator
from typing import Annotated, Literal, Self, cast

from apocrypha_tui.core.grammar.names import swap
from apocrypha_tui.core.model import Count, Json, Model, Modifier, PartId, Positive, replace
from apocrypha_tui.core.rulebook import needs_trust
from apocrypha_tui.core.table import CHARACTER_LIMIT, Option, Part
from apocrypha_tui.core.text import Line, Text
from apocrypha_tui.core.tones import Tone
from apocrypha_tui.features.advancement.state import Levelled
from apocrypha_tui.features.adversaries.state import NO_AIM, Figure, Foe, HurtTrack
from apocrypha_tui.features.setting.state import Rules
from apocrypha_tui.features.table.rules.context import RuleContext
from apocrypha_tui.features.table.state import Table
from apocrypha_tui.games.apocrypha.rules.pack import TIERS, ApocryphaRules, TierName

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
    def tone(self) -> Tone:
        return "bad" if self.deep else "mixed" if self.light else "plain"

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

    def fresh(self) -> Self:
        keywords = tuple(replace(keyword, light=0, deep=()) for keyword in self.keywords)
        return replace(self, keywords=keywords, progression=())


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


_TIER: Figure = Figure("tier", "Its usual ranges are in the frame.", options=TIERS)
_DIFFICULTY = Figure[ApocryphaRules](
    "difficulty",
    "What must a roll at it reach?",
    usual=lambda rules, chosen: rules.tier_named(chosen["tier"]).difficulty[0],
    word="vs",
    presets=lambda rules: rules.difficulty.presets,
)
_THRESHOLD = Figure[ApocryphaRules](
    "threshold",
    "How much stress defeats it?",
    high=999,
    usual=lambda rules, chosen: rules.tier_named(chosen["tier"]).threshold[0],
)
_STRESS = HurtTrack(
    "stress",
    limit="threshold",
    most_at_once=99,
    while_waiting=True,
    healing=needs_trust('an adversary heals by an "ability", which costs Fear'),
)


class Adversary(Foe):
    part_noun = "keyword"

    tier: Annotated[TierName, _TIER]
    difficulty: Annotated[Positive, _DIFFICULTY]
    threshold: Annotated[Positive, _THRESHOLD]
    keywords: tuple[FoeKeyword, ...] = ()
    abilities: tuple[Ability, ...] = ()
    pool: Annotated[Count, _STRESS] = 0
    """Stress that is on no keyword."""

    @property
    def hurt(self) -> int:
        return self.pool + sum(keyword.stress for keyword in self.keywords)

    @property
    def parts(self) -> tuple[FoeKeyword, ...]:
        return self.keywords

    def aims(self, rules: Rules) -> list[Option]:
        return [Option(k.id, k.name, f"{k.effective:+d}") for k in self._taking_stress(rules)]

    def _taking_stress(self, rules: Rules) -> tuple[FoeKeyword, ...]:
        return () if cast("ApocryphaRules", rules).tiers[self.tier].pooled else self.keywords

    def hurt_by(self, amount: int, aim: PartId, rules: Rules) -> Self:
        """Fill the keyword aimed at, then the others in sheet order, then the pool."""
        keywords, most = self.keywords, cast("ApocryphaRules", rules).stress.foe_keyword_max
        for keyword in sorted(self._taking_stress(rules), key=lambda each: each.id != aim):
            taken = min(amount, max(most - keyword.stress, 0))
            keywords = swap(keywords, keyword, replace(keyword, stress=keyword.stress + taken))
            amount -= taken
        return replace(self, keywords=keywords, pool=self.pool + amount)

    def healed_by(self, amount: int, aim: PartId) -> Self:
        """Empty the keyword named, or else the pool first; then the keywords in sheet order.

        Stress past the threshold is dropped beforehand, from the pool and then the last keyword.
        """
        keywords = [keyword.id for keyword in self.keywords]
        beaten = self._lessened(self.hurt - self.shown_hurt, [NO_AIM, *reversed(keywords)])
        return beaten._lessened(amount, [aim, *keywords, NO_AIM])

    def _lessened(self, amount: int, order: Iterable[PartId]) -> Self:
        """Take stress off those keywords in turn. `NO_AIM` stands for the pool."""
        stress = {NO_AIM: self.pool} | {keyword.id: keyword.stress for keyword in self.keywords}
        for part in order:
            taken = min(amount, stress[part])
            stress[part] -= taken
            amount -= taken
        keywords = tuple(replace(keyword, stress=stress[keyword.id]) for keyword in self.keywords)
        return replace(self, keywords=keywords, pool=stress[NO_AIM])

    def part_changes(self, was: Self) -> list[str]:
        pairs = zip(was.keywords, self.keywords, strict=True)
        return [f"{k.name} {old.effective:+d}→{k.effective:+d}" for old, k in pairs if old != k]

    def own_json(self) -> Json:
        return {
            "keywords": [
                {**k.model_dump(exclude={"stable_id"}), "effective": k.effective}
                for k in self.keywords
            ],
            "abilities": [{"name": a.name, "cost": a.cost} for a in self.abilities],
        }

    def details(self, rules: Rules) -> list[str]:
        return [
            *(
                f"{k.name} {k.modifier:+d}" + (f" (now {k.effective:+d})" if k.stress else "")
                for k in self.keywords
            ),
            *(f"{a.name} ({a.cost} Fear) {a.effect}".strip() for a in self.abilities),
        ]

    def seen_details(self) -> list[str]:
        return [f"has used {ability.name}" for ability in self.abilities if ability.used]

    def fresh(self) -> Self:
        return replace(
            super().fresh(),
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
