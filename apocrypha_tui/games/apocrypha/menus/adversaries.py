"""What Apocrypha adds to the adversary form: keywords, Fear abilities and the tier's advice."""

from collections.abc import Sequence
from functools import partial
from itertools import zip_longest

from apocrypha_tui.core.model import Json, PartId
from apocrypha_tui.core.table import Part
from apocrypha_tui.features.adversaries.menus.sheet_form import FoeForm
from apocrypha_tui.features.adversaries.state import FOE_LIMIT
from apocrypha_tui.games.apocrypha.actor import ApocryphaActor
from apocrypha_tui.games.apocrypha.menus.characters import rated
from apocrypha_tui.games.apocrypha.rules.pack import ApocryphaRules, Tier
from apocrypha_tui.games.apocrypha.rules.state import (
    Ability,
    AbilityKind,
    Adversary,
    ApocryphaTable,
    FoeKeyword,
    Hero,
)
from apocrypha_tui.ui.fields import Answers, Field, whole_number

_KINDS: tuple[AbilityKind, ...] = ("story", "light", "deep", "heal", "summon")
_SPARE_FIELDS = 8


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


class AdversaryForm(FoeForm[ApocryphaTable, ApocryphaRules, Hero, Adversary]):
    def __init__(self, gm: ApocryphaActor, foe: Adversary | None, *, waiting: bool = False) -> None:
        super().__init__(gm, foe, waiting=waiting)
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

    def own_fields(self) -> list[Field]:
        return [*self._keywords, *(field for each in self._abilities for field in each.fields)]

    def own_values(self, answers: Answers) -> Json:
        """An edit writes the parts afresh, and drops those that are no longer in the form."""
        usual = self._tier(answers).modifier[0]
        typed = (rated(answers[field], usual) for field in self._keywords if answers[field])
        keywords = [FoeKeyword(name=name, modifier=modifier) for name, modifier in typed]
        abilities = [each.ability(answers) for each in self._abilities if answers[each.name]]
        values: Json = {"keywords": keywords, "abilities": abilities}
        if self.foe:
            values["dropped_keywords"] = _dropped(self.foe.keywords, keywords)
            values["dropped_abilities"] = _dropped(self.foe.abilities, abilities)
        return values

    def advice(self, answers: Answers) -> str:
        tier = self._tier(answers)
        spans = (tier.difficulty, tier.threshold, tier.keywords, tier.abilities)
        difficulty, threshold, keywords, abilities = (f"{least}-{most}" for least, most in spans)
        return f"vs {difficulty}, threshold {threshold}, {keywords} keywords, {abilities} abilities"

    def _tier(self, answers: Answers) -> Tier:
        return self.gm.rules.tier_named(self.asked.choices(answers)["tier"])


def _dropped(had: Sequence[Part], written: Sequence[Part]) -> list[PartId]:
    names = {part.name for part in written}
    return [part.id for part in had if part.name not in names]
