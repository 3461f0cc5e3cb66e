"""The characters, adversaries and table of a game from a file.

They are the same whatever the file says, so a stat or a field that it drops keeps its value.
"""

from typing import Annotated, cast

from pydantic import AfterValidator, Field

from apocrypha_tui.core.model import Count, Json, Positive
from apocrypha_tui.core.text import Line, as_id
from apocrypha_tui.features.advancement.state import Levelled
from apocrypha_tui.features.adversaries.state import Figure, Foe, HurtTrack
from apocrypha_tui.features.setting.state import Rules
from apocrypha_tui.features.table.rules.context import RuleContext
from apocrypha_tui.features.table.state import Table
from apocrypha_tui.games.from_file.rules.fields import fields_for
from apocrypha_tui.games.from_file.rules.file import (
    USUAL_HURT,
    FieldValue,
    GameFile,
)
from apocrypha_tui.games.from_file.rules.roll_rules import Value

_MOST_KEPT = 1_000


def _by_id(values: dict[str, object]) -> dict[str, object]:
    """A sheet that someone typed may spell the keys as the screens do."""
    return {as_id(key): value for key, value in values.items()}


Stats = Annotated[dict[Line, Value], Field(max_length=_MOST_KEPT), AfterValidator(_by_id)]
Fields = Annotated[dict[Line, FieldValue], Field(max_length=_MOST_KEPT), AfterValidator(_by_id)]


class Hero(Levelled):
    stats: Stats = {}
    fields: Fields = {}

    def stat(self, key: str, rules: GameFile) -> int:
        """One that the file gained after they were made is as near 0 as it can be."""
        return self.stats[key] if key in self.stats else rules.stats.bounded(0)


class Adversary(Foe):
    health: Annotated[Positive, Figure("health")]
    harm: Annotated[Count, HurtTrack(USUAL_HURT, limit="health")] = 0
    difficulty: Count | None = None
    """That of rolls at it, in a game that has difficulties. Without it, the usual one."""
    fields: Fields = {}

    def own_json(self) -> Json:
        own: Json = {
            "difficulty": self.difficulty,
            "fields": self.model_dump(mode="json")["fields"],
        }
        return {key: value for key, value in own.items() if value not in (None, {})}

    def tracks_in_json(self, rules: Rules) -> list[Json]:
        foes = cast("GameFile", rules).foes
        hurt: Json = {"name": foes.hurt, "value": self.harm, "max": self.health}
        return [hurt] if foes.in_tracks else []

    def details(self, rules: Rules) -> list[str]:
        fields = fields_for(cast("GameFile", rules), "adversaries")
        filled = ((field.name, field.in_words(self.fields)) for field in fields)
        lines = [f"{name}: {words}" for name, words in filled if words]
        return lines if self.difficulty is None else [f"Difficulty {self.difficulty}", *lines]


class FileTable(Table):
    characters: tuple[Hero, ...] = ()
    foes: tuple[Adversary, ...] = ()


Context = RuleContext[FileTable, GameFile, Hero, Adversary]
