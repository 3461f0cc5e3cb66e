"""A whole game, as its file spells it. The docstrings go into the published schema."""

from collections.abc import Mapping
from typing import Annotated, Literal, NamedTuple, Self

from pydantic import AfterValidator, ConfigDict, Field, model_validator

from apocrypha_tui.core.model import Model, Modifier, PartId, Positive, given
from apocrypha_tui.core.table import Option
from apocrypha_tui.core.text import Line, Name, Text, as_id, shorten
from apocrypha_tui.features.rolls.rules.commands import Damage
from apocrypha_tui.features.setting.state import (
    MOVE_LIMIT,
    MoveRules,
    OwnName,
    Prices,
    Rules,
    name_from_id,
)
from apocrypha_tui.games.from_file.rules.roll_rules import (
    MOST_VALUE,
    RollRules,
    RollShape,
    Value,
)

MOST_STATS = 50
MOST_FIELDS = 100
MOST_OPTIONS = 200
USUAL_HURT = "Harm"
USUAL_HEALTH = 3
FieldValue = bool | Text | tuple[Line, ...]
"""A flag's, a text's or dice's or one option's, or several options'."""


def _require_distinct(names: list[str], what: str) -> None:
    seen: set[str] = set()
    for name in names:
        if not as_id(name):
            raise ValueError(f'"{name}" cannot be typed. Give it a letter or a digit')
        if as_id(name) in seen:
            raise ValueError(f"two {what} are called {shorten(name)}. Rename one")
        seen.add(as_id(name))


def _as_stat_names(names: tuple[str, ...]) -> tuple[str, ...]:
    _require_distinct([*names], "stats")
    return names


class Stat(NamedTuple):
    id: PartId
    name: str
    about: str
    also: str
    """As `names` has it. Commands still take that, and the JSON keeps it, when it is renamed."""

    def option(self, figure: str = "") -> Option:
        return Option(self.id, self.name, figure, also=self.also)


class StatRules(Model):
    """The numbers that every character has, and rolls with."""

    names: Annotated[tuple[Name, ...], Field(max_length=MOST_STATS), AfterValidator(_as_stat_names)]
    """Such as ["Nerve", "Wits", "Charm"]."""
    starting: tuple[Value, ...] | None = None
    """The values that a new character gives to them, each once. Without it: any, min to max."""
    min: Value | None = None
    """The lowest that a stat can be."""
    max: Value | None = None
    """The highest that a stat can be."""
    about: dict[Line, Text] = {}
    """By stat, what it is for, such as `{ nerve = "holding steady" }`."""
    called: dict[Line, Name] = {}
    """By stat, a new name under which it keeps its values, such as `{ nerve = "Grit" }`."""

    @model_validator(mode="after")
    def _fits(self) -> Self:
        _require_distinct([stat.name for stat in self.listed], "stats")
        for key in self.called.keys() - {*map(as_id, self.names)}:
            raise ValueError(f'called has "{shorten(key)}", which is none of the names')
        if self.lowest > self.highest:
            raise ValueError("min cannot be more than max")
        if self.starting is None:
            return self
        if len(self.starting) != len(self.names):
            raise ValueError(
                f"starting needs one value for each stat: {len(self.names)}, "
                f"not {len(self.starting)}"
            )
        for value in self.starting:
            if value != self.bounded(value):
                end = f"below min, {self.min}" if value < self.lowest else f"above max, {self.max}"
                raise ValueError(f"starting has {value}, which is {end}")
        return self

    @property
    def lowest(self) -> int:
        return given(self.min, -MOST_VALUE)

    @property
    def highest(self) -> int:
        return given(self.max, MOST_VALUE)

    def bounded(self, value: int) -> int:
        return max(self.lowest, min(value, self.highest))

    @property
    def listed(self) -> list[Stat]:
        keys = (PartId(as_id(name)) for name in self.names)
        named = zip(keys, self.names, strict=True)
        return [
            Stat(key, self.called.get(key, name), self.about.get(key, ""), name)
            for key, name in named
        ]


class FieldOption(Model):
    """One of a field's options. A file may give only its name."""

    name: Name
    modifier: Modifier = 0
    """It is offered before each roll of a character who has this option."""

    @model_validator(mode="before")
    @classmethod
    def _from_name(cls, value: object) -> object:
        return {"name": value} if isinstance(value, str) else value


class FieldRules(Model):
    """A part of the sheet that is not a number."""

    model_config = ConfigDict(validate_by_name=True, serialize_by_alias=True)

    kind: Literal["text", "flag", "one_of", "any_of", "dice"] = "text"
    """Words, yes or no, one or several of `options`, or dice such as a weapon's "d8"."""
    name: Name | None = None
    """Without it, the field is called after its id."""
    about: Text = ""
    """What it is for."""
    options: Annotated[tuple[FieldOption, ...], Field(max_length=MOST_OPTIONS)] = ()
    """For "one_of" and "any_of": each a name, or such as `{ name = "Rope", modifier = 1 }`."""
    start: FieldValue | None = None
    """What it holds on a new sheet."""
    modifier: Modifier = 0
    """For a flag: it is offered before each roll while the flag is set."""
    long: bool = False
    """For a text: it may have several lines."""
    scope: Literal["everyone", "adversaries"] = Field(default="everyone", alias="for")
    """Whether characters have it, or adversaries."""

    @model_validator(mode="after")
    def _fits_its_kind(self) -> Self:
        if self.has_options and not self.options:
            raise ValueError(f'a field of the kind "{self.kind}" needs options')
        if self.options and not self.has_options:
            raise ValueError('options go only with kind = "one_of" or "any_of"')
        if self.modifier and self.kind != "flag":
            raise ValueError('modifier goes only with kind = "flag", or on an option')
        if self.long and self.kind != "text":
            raise ValueError('long goes only with kind = "text"')
        _require_distinct([option.name for option in self.options], "options")
        return self

    @property
    def has_options(self) -> bool:
        return self.kind in ("one_of", "any_of")

    def called(self, key: str) -> str:
        return self.name or name_from_id(key)


class AdvanceRules(Model):
    """How characters level up."""

    at: Annotated[Prices, Field(max_length=1)] = {}
    """The track that earns a level and how much of it, such as `{ xp = 5 }`, which is then spent.
    Without it, a level-up comes at the GM's word."""
    choices: Annotated[tuple[Literal["stat", "move"], ...], Field(min_length=1)] = ("stat",)
    """What a level-up can give: +1 to a stat, or a playbook's move that the character lacks."""


class FoeRules(Model):
    """How adversaries are hurt."""

    hurt: Name = USUAL_HURT
    """What it is called."""
    health: Positive = USUAL_HEALTH
    """How much of it defeats an adversary that gives no `health` of its own."""
    in_tracks: bool = False
    """The JSON lists it in an adversary's `tracks`, as well as in its own fields."""


class GameMove(MoveRules):
    """A move with no `on` is not rolled: it pays, and has its own text and effect."""

    roll: RollShape | None = None
    """It takes the place of the game's roll, for this move."""
    deals: dict[Line, Damage] | None = None
    """By outcome, how much it hurts its target, such as `{ hit = 2 }`. With `{}`, it never does.
    Without it, the move deals what the outcome does."""


class GameFile(Rules):
    """A whole game."""

    name: Name
    """The game's title."""
    about: Text = ""
    """What it is about. It opens the rules reference."""
    stats: StatRules
    roll: RollRules
    moves: Annotated[Mapping[Line, GameMove], Field(max_length=MOVE_LIMIT)] = {}
    fields: Annotated[dict[Line, FieldRules], Field(max_length=MOST_FIELDS)] = {}
    """The parts of a sheet that are not numbers, by id."""
    advance: AdvanceRules | None = None
    foes: FoeRules = FoeRules.model_construct()

    def own_names(self) -> list[OwnName]:
        return [
            OwnName(key, usual, name, ("stats", "called", key), ("stats", "about", key))
            for key, name, _, usual in self.stats.listed
        ]

    def terms(self) -> Mapping[str, str]:
        return {} if self.foes.hurt == USUAL_HURT else {USUAL_HURT: self.foes.hurt}

    def synonyms(self) -> Mapping[str, str]:
        return {name.casefold(): usual.casefold() for usual, name in self.terms().items()}

    @property
    def roll_tables(self) -> list[RollShape]:
        """The game's, and then those of its moves."""
        return [self.roll, *(move.roll for move in self.moves.values() if move.roll)]

    @property
    def has_difficulties(self) -> bool:
        return any(table.difficulty is not None for table in self.roll_tables)

    @property
    def stats_are_added(self) -> bool:
        """If they are, they are written with a sign."""
        return self.roll.dice is not None and not self.roll.under

    def stat_figure(self, value: int) -> str:
        return f"{value:+d}" if self.stats_are_added else str(value)
