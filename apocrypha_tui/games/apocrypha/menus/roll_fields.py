"""The fields that name a roll's difficulty, its target, and a character's keyword."""

from collections.abc import Iterable

from apocrypha_tui.core.ids import CharacterId, FoeId, PartId
from apocrypha_tui.core.refusal import Refusal
from apocrypha_tui.core.table import Part
from apocrypha_tui.games.apocrypha.rules.pack import ApocryphaRules
from apocrypha_tui.games.apocrypha.rules.state import Adversary, ApocryphaTable, Hero
from apocrypha_tui.ui.fields import Answers, Field

_NO_TARGET, _NO_KEYWORD, _NO_AIM = "(no target)", "(no keyword)", "(first with room)"


def _name_of(parts: Iterable[Part], wanted: PartId | None, otherwise: str) -> str:
    return next((part.name for part in parts if part.id == wanted), otherwise)


def _id_of(parts: Iterable[Part], name: str) -> PartId | None:
    return next((part.id for part in parts if part.name == name), None)


class TargetField:
    """One of the adversaries in play, or none. With none to choose from, there is no field."""

    def __init__(
        self, table: ApocryphaTable, chosen: FoeId | None, *, needed: bool = False
    ) -> None:
        """Where one is `needed`, it may be any adversary."""
        self.foes = {f.name: f for f in table.foes if needed or f.status == "in_play"}
        self.chosen = next((foe for foe in self.foes.values() if foe.id == chosen), None)
        self._field = Field(
            "Adversary" if needed else "Target",
            self.chosen.name if self.chosen else "",
            "Which takes the stress?",
            [*self.foes] if needed else [_NO_TARGET, *self.foes],
        )
        self.fields = [self._field] if self.foes else []

    def foe(self, answers: Answers) -> Adversary | None:
        return self.foes.get(answers[self._field])


class AimField:
    """One of the target's keywords. It shows only while the target keeps its stress on them."""

    def __init__(self, rules: ApocryphaRules, target: TargetField, chosen: PartId) -> None:
        self._rules, self._target = rules, target
        names = (k.name for foe in target.foes.values() for k in foe.keywords)
        self.field = Field(
            "  its keyword",
            _name_of(target.chosen.keywords if target.chosen else (), chosen, _NO_AIM),
            "Which of its keywords comes first?",
            [_NO_AIM, *dict.fromkeys(names)],
            when=self._keywords,
            narrow=lambda answers: [_NO_AIM, *(k.name for k in self._keywords(answers))],
        )

    def _keywords(self, answers: Answers) -> tuple[Part, ...]:
        foe = self._target.foe(answers)
        return foe.keywords if foe and not self._rules.tiers[foe.tier].pooled else ()

    def aim(self, answers: Answers) -> PartId:
        return _id_of(self._keywords(answers), answers[self.field]) or PartId("")


class WhoField:
    """A character in play, or the one who was named."""

    def __init__(self, table: ApocryphaTable, chosen: CharacterId | None) -> None:
        self.party = {c.name: c for c in table.characters if c.status == "active" or c.id == chosen}
        self.chosen = next((who for who in self.party.values() if who.id == chosen), None)
        name = self.chosen.name if self.chosen else ""
        self.field = Field("Who", name, "Who was meant?", [*self.party])

    def who(self, answers: Answers) -> Hero:
        return self.party[answers[self.field]]


class KeywordField:
    """A keyword of whoever is chosen in another field."""

    def __init__(self, whose: WhoField, chosen: PartId | None, *, optional: bool = False) -> None:
        self._whose, self._optional = whose, optional
        names = (k.name for who in whose.party.values() for k in who.keywords)
        self.field = Field(
            "Keyword",
            _name_of(whose.chosen.keywords if whose.chosen else (), chosen, _NO_KEYWORD),
            "Which keyword was meant?",
            [*dict.fromkeys(names), _NO_KEYWORD],
            narrow=self._options,
        )

    def _options(self, answers: Answers) -> list[str]:
        names = [keyword.name for keyword in self._whose.who(answers).keywords]
        return [*names, _NO_KEYWORD] if self._optional or not names else names

    def keyword(self, answers: Answers) -> PartId | None:
        return _id_of(self._whose.who(answers).keywords, answers[self.field])

    def required(self, answers: Answers) -> PartId:
        if (keyword := self.keyword(answers)) is None:
            raise Refusal(f"{self._whose.who(answers).name} has no keyword: choose someone else.")
        return keyword
