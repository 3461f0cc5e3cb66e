"""The adversary form, and stress by hand."""

from collections.abc import Sequence
from functools import partial
from itertools import zip_longest

from apocrypha_tui.core.grammar.args import Args
from apocrypha_tui.core.grammar.words import Word
from apocrypha_tui.features.adversaries.menus.fields import ClosingFields
from apocrypha_tui.features.adversaries.state import FOE_LIMIT
from apocrypha_tui.features.table.menus.game_choices import Aim
from apocrypha_tui.features.table.menus.offers import command_form, offer
from apocrypha_tui.games.apocrypha.menus.keyword_fields import rated
from apocrypha_tui.games.apocrypha.rules.adversaries import NO_AIM, ByHand, HealFoe, StressFoe
from apocrypha_tui.games.apocrypha.rules.pack import TIERS, ApocryphaRules, Tier, TierName
from apocrypha_tui.games.apocrypha.rules.preparation import (
    AddAdversary,
    EditAdversary,
    read_difficulty,
)
from apocrypha_tui.games.apocrypha.rules.state import Ability, AbilityKind, Adversary, FoeKeyword
from apocrypha_tui.games.apocrypha.selection import ApocryphaActor
from apocrypha_tui.ui.dialogs import Choice, Form
from apocrypha_tui.ui.fields import Answers, Field, whole_number

_KINDS: tuple[AbilityKind, ...] = ("story", "light", "deep", "heal", "summon")
_SPARE_FIELDS = 8


def aims(gm: ApocryphaActor, foe: Adversary) -> list[Aim]:
    if gm.rules.tiers[foe.tier].pooled:
        return []
    return [Aim(k.id, k.name, f"{k.effective:+d}") for k in foe.keywords]


def by_hand(gm: ApocryphaActor, foe: Adversary) -> list[Choice]:
    stress = partial(_by_hand_form, gm, foe, "Stress", StressFoe)
    heal = partial(_by_hand_form, gm, foe, "Heal", HealFoe)
    return [
        offer(gm, "Add stress by hand", StressFoe(foe=foe.id, amount=1), "s", run=stress),
        offer(gm, "Heal it", HealFoe(foe=foe.id, amount=1), "h", run=heal),
    ]


def _by_hand_form(gm: ApocryphaActor, foe: Adversary, verb: str, kind: type[ByHand]) -> Form:
    parts = {aim.name: aim.id for aim in aims(gm, foe)}
    amount, on = Field("How much", "1"), Field("Keyword", options=["first with room", *parts])

    def build(answers: Answers) -> ByHand:
        stress = answers.number(amount, "the stress", 1, 99)
        return kind(foe=foe.id, amount=stress, aim=parts.get(answers[on], NO_AIM))

    return command_form(gm, f"{verb} {foe.name}", [amount, on] if parts else [amount], build)


def _growing_list(label: str, question: str, values: Sequence[str]) -> list[Field]:
    """A field for each value, and always one empty field after those that are filled in."""

    def is_shown(place: int, answers: Answers) -> bool:
        return place == 0 or bool(answers[fields[place]] or answers[fields[place - 1]])

    fields = [
        Field(label, value, question, when=partial(is_shown, place))
        for place, value in enumerate([*values, *[""] * _SPARE_FIELDS])
    ]
    return fields


class _AbilityFields:
    """A Fear ability. The fields under its name are shown as far as its kind needs them."""

    def __init__(self, name: Field, known: Ability | None) -> None:
        known = known or Ability(name="?")
        kinds = "Story only, light or deep stress on a character, heal itself, summon minions."
        named = partial(self._is_one_of, _KINDS)
        summons = partial(self._is_one_of, ("summon",))
        several = ("light", "deep") if known.does in ("light", "deep") and known.amount > 1 else ()
        counts = partial(self._is_one_of, ("heal", "summon", *several))
        self.name = name
        self._cost = Field("  costs", str(known.cost), "How much Fear?", when=named)
        self._does = Field("  does", known.does, kinds, _KINDS, when=named)
        self._minion = Field(
            "  minion", known.minion, "One prepared, or in the bestiary.", when=summons
        )
        self._amount = Field("  amount", str(known.amount), "How much, or how many?", when=counts)
        self._effect = Field(
            "  effect", known.effect, "What does it look like? Optional.", when=named
        )
        self.fields = [name, self._cost, self._does, self._minion, self._amount, self._effect]

    def _is_one_of(self, kinds: Sequence[AbilityKind], answers: Answers) -> bool:
        return bool(answers[self.name]) and answers[self._does] in kinds

    def ability(self, answers: Answers) -> Ability:
        does = next(kind for kind in _KINDS if kind == answers[self._does])
        return Ability(
            name=answers[self.name],
            cost=answers.number(self._cost, "the ability's cost", 0, 99),
            does=does,
            minion=answers.required(self._minion, "the minion") if does == "summon" else "",
            amount=whole_number(answers[self._amount] or "1", "the amount", 1, FOE_LIMIT),
            effect=answers[self._effect],
        )


class _AdversaryFields:
    def __init__(self, rules: ApocryphaRules, foe: Adversary | None, *, waiting: bool) -> None:
        self._rules = rules
        self._name = Field("Name", foe.name if foe else "", "What do the players call it?")
        self._tier = Field(
            "Tier", foe.tier if foe else "", "Its usual ranges are in the frame.", TIERS
        )
        self._difficulty = Field(
            "Difficulty",
            str(foe.difficulty) if foe else "",
            "What must a roll at it reach?",
            usual=lambda answers: self._ranges(answers).difficulty[0],
        )
        self._threshold = Field(
            "Threshold",
            str(foe.threshold) if foe else "",
            "How much stress defeats it?",
            usual=lambda answers: self._ranges(answers).threshold[0],
        )
        keywords, abilities = (foe.keywords, foe.abilities) if foe else ((), ())
        self._keywords = _growing_list(
            "Keyword",
            "A phrase and its modifier, such as Knows Every Debt +2. Leave it empty to go on.",
            [f"{k.name} {k.modifier:+d}" for k in keywords],
        )
        names = _growing_list(
            "Fear ability", "Its name. Leave it empty to go on.", [a.name for a in abilities]
        )
        self._abilities = [
            _AbilityFields(name, known) for name, known in zip_longest(names, abilities)
        ]
        self._closing = ClosingFields(foe, waiting=waiting)
        self.fields = [
            *(self._name, self._tier, self._difficulty, self._threshold),
            *self._keywords,
            *(field for ability in self._abilities for field in ability.fields),
            *self._closing.fields,
        ]

    def _tier_name(self, answers: Answers) -> TierName:
        return next(tier for tier in TIERS if tier == answers[self._tier])

    def _ranges(self, answers: Answers) -> Tier:
        return self._rules.tiers[self._tier_name(answers)]

    def advice(self, answers: Answers) -> str:
        tier = self._ranges(answers)
        spans = (tier.difficulty, tier.threshold, tier.keywords, tier.abilities)
        difficulty, threshold, keywords, abilities = (f"{least}-{most}" for least, most in spans)
        return f"vs {difficulty}, threshold {threshold}, {keywords} keywords, {abilities} abilities"

    def add(self, answers: Answers) -> AddAdversary:
        usual, closing = self._ranges(answers).modifier[0], self._closing
        keywords = (rated(answers[field], usual) for field in self._keywords if answers[field])
        difficulty = Args([Word(answers[self._difficulty])])
        return AddAdversary(
            name=answers.required(self._name, "the name"),
            tier=self._tier_name(answers),
            difficulty=read_difficulty(self._rules, difficulty),
            threshold=answers.number(self._threshold, "the threshold", 1, 999),
            keywords=tuple(FoeKeyword(name=name, modifier=modifier) for name, modifier in keywords),
            abilities=tuple(a.ability(answers) for a in self._abilities if answers[a.name]),
            description=answers[closing.description],
            notes=answers[closing.notes],
            count=closing.placing.count(answers),
            waiting=closing.placing.waiting(answers),
        )

    def edit(self, foe: Adversary, answers: Answers) -> EditAdversary:
        """Write the adversary up afresh, and drop the parts that are no longer in the form."""
        new = self.add(answers)
        keywords, abilities = {k.name for k in new.keywords}, {a.name for a in new.abilities}
        return EditAdversary(
            foe=foe.id,
            name=new.name,
            tier=new.tier,
            difficulty=new.difficulty,
            threshold=new.threshold,
            dropped_keywords=tuple(k.id for k in foe.keywords if k.name not in keywords),
            dropped_abilities=tuple(a.id for a in foe.abilities if a.name not in abilities),
            keywords=new.keywords,
            abilities=new.abilities,
            description=new.description,
            notes=new.notes,
            text=answers[self._closing.reason],
        )


def form(gm: ApocryphaActor, foe: Adversary | None, *, waiting: bool) -> Form:
    sheet = _AdversaryFields(gm.rules, foe, waiting=waiting)
    if foe is None:
        return command_form(gm, "An adversary", sheet.fields, sheet.add, sheet.advice)
    edit = partial(sheet.edit, foe)
    return command_form(gm, f"Edit {foe.name}", sheet.fields, edit, sheet.advice)
