"""The fields that name a character and one of their keywords."""

from collections.abc import Iterable

from apocrypha_tui.core.ids import CharacterId, PartId
from apocrypha_tui.core.refusal import Refusal
from apocrypha_tui.core.table import Part
from apocrypha_tui.games.apocrypha.rules.state import ApocryphaTable, Hero
from apocrypha_tui.ui.fields import Answers, Field

_NO_KEYWORD = "(no keyword)"


def _name_of(parts: Iterable[Part], wanted: PartId | None, otherwise: str) -> str:
    return next((part.name for part in parts if part.id == wanted), otherwise)


def _id_of(parts: Iterable[Part], name: str) -> PartId | None:
    return next((part.id for part in parts if part.name == name), None)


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
