"""Adversaries, and the encounters that they wait in.

A game declares its adversaries by subclassing `Foe`, and marking the fields with `Figure` and
`HurtTrack`. Their commands, forms, meters and JSON all come from those marks.
"""

import dataclasses
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from typing import ClassVar, Generic, Literal, Self

from typing_extensions import TypeVar

from apocrypha_tui.core.grammar.names import kind_of
from apocrypha_tui.core.holders import Holder
from apocrypha_tui.core.model import LARGEST, FoeId, Json, Model, PartId, given, replace
from apocrypha_tui.core.rolls import Roll
from apocrypha_tui.core.rulebook import FREE, Right
from apocrypha_tui.core.table import BaseTable, Option, Part
from apocrypha_tui.core.text import Line, Name, Text, capital
from apocrypha_tui.features.setting.state import Rules
from apocrypha_tui.features.tracks.state import Track

FOE_LIMIT = 200
FoeStatus = Literal["waiting", "in_play", "defeated"]
NO_AIM = PartId("")
"""No part of an adversary is singled out."""
_R = TypeVar("_R", bound=Rules, default=Rules)


@dataclass(frozen=True, eq=False, repr=False)
class Figure(Generic[_R]):
    """Marks a field that the GM fills in: a number or, with `options`, one of those words.

    If the field has a default, `foe add` can leave it out.
    """

    label: str
    """As it would stand after "the": "Harm it takes"."""
    question: str = ""
    low: int = 1
    high: int = LARGEST
    options: tuple[str, ...] = ()
    start: int | None = None
    """What the form starts with, if not the field's default."""
    usual: Callable[[_R, Mapping[str, object]], int] | None = None
    """What it stands for while it is empty in the form, given the options chosen before it."""
    word: str = ""
    """What is typed before it, if not the field's name."""
    presets: Callable[[_R], Mapping[str, int]] | None = None
    """Words that can be typed in place of a number."""
    field: str = ""
    required: bool = True
    """`Foe.figures` fills these two in."""

    @property
    def usage(self) -> str:
        return f"{self.word} {self.word.upper() if self.options else 'N'}"


@dataclass(frozen=True, eq=False, repr=False)
class HurtTrack:
    """Marks the field that counts what an adversary has taken. It can go past the limit."""

    name: str
    """As it stands in a sentence. In lower case it is the JSON field, and the verb after `foe`."""
    limit: str
    """The figure that says how much of it beats the adversary. Players never learn that."""
    most_at_once: int = 999
    while_waiting: bool = False
    """An adversary can be hurt before it enters play."""
    healing: Right = FREE
    """Whether an assistant may heal an adversary by hand."""
    field: str = ""
    """`Foe.hurt_track` fills this in."""

    @property
    def word(self) -> str:
        return self.name.lower()


class Foe(Holder):
    """An adversary. As it stands here, it has only a name and prose, and cannot be hurt."""

    noun: ClassVar[str] = "adversary"
    plural: ClassVar[str] = "adversaries"
    part_noun: ClassVar[str] = ""
    """What its `parts` are called, if it can have any."""

    id: FoeId = FoeId(0)
    name: Name
    status: FoeStatus = "in_play"
    manner: Line = ""
    description: Text = ""
    notes: Text = ""

    # What the game has declared

    @classmethod
    @cache
    def figures(cls) -> tuple[Figure, ...]:
        return tuple(
            dataclasses.replace(
                mark,
                field=field,
                word=mark.word or field,
                required=info.is_required(),
                start=mark.start if info.is_required() else given(mark.start, info.default),
            )
            for field, info in cls.model_fields.items()
            for mark in info.metadata
            if isinstance(mark, Figure)
        )

    @classmethod
    @cache
    def hurt_track(cls) -> HurtTrack | None:
        for field, info in cls.model_fields.items():
            for mark in info.metadata:
                if isinstance(mark, HurtTrack):
                    return dataclasses.replace(mark, field=field)
        return None

    # Its hurt track

    @property
    def track(self) -> Track | None:
        """Its hurt track, at its own size."""
        if (mark := self.hurt_track()) is None:
            return None
        name, most = capital(mark.name), self.hurt_limit
        return Track(mark.word, name, most, field=mark.field, overflows=True, tone="bad")

    @property
    def hurt(self) -> int:
        track = self.hurt_track()
        return getattr(self, track.field) if track else 0

    @property
    def hurt_limit(self) -> int:
        track = self.hurt_track()
        return getattr(self, track.limit) if track else 0

    @property
    def shown_hurt(self) -> int:
        """Without whatever went past the limit. It is for the GM alone, as it gives that away."""
        return min(self.hurt, self.hurt_limit)

    @property
    def beaten(self) -> bool:
        """Whether it has taken all that it can."""
        return self.hurt_track() is not None and self.hurt >= self.hurt_limit

    def hurt_name(self, rules: Rules) -> str:
        """In the campaign's own terms."""
        track = self.hurt_track()
        return rules.worded(track.name) if track else ""

    def hurt_by(self, amount: int, aim: PartId, rules: Rules) -> Self:
        return self._with_hurt(self.hurt + amount)

    def healed_by(self, amount: int, aim: PartId) -> Self:
        return self._with_hurt(max(self.shown_hurt - amount, 0))

    def fresh(self) -> Self:
        """This adversary as a bestiary keeps it: unhurt, and at no table."""
        return replace(self._with_hurt(0), id=FoeId(0), status="in_play", manner="")

    def as_template(self) -> Self:
        """`fresh`, and without the number in its label, to make more of its kind from."""
        return replace(self.fresh(), name=kind_of(self.name))

    def _with_hurt(self, hurt: int) -> Self:
        return track.with_value(self, hurt) if (track := self.track) else self

    # For a game whose sheets hold more than figures

    @property
    def parts(self) -> Sequence[Part]:
        """What a command can aim a blow at."""
        return ()

    def aims(self, rules: Rules) -> list[Option]:
        """Those of its parts that menus offer."""
        return []

    def part_changes(self, was: Self) -> list[str]:
        """For the GM's receipt of a blow or of healing."""
        return []

    def own_json(self) -> Json:
        return {}

    def tracks_in_json(self, rules: Rules) -> list[Json]:
        """Those of the game's own that the JSON lists before the added ones."""
        return []

    def details(self, rules: Rules) -> list[str]:
        """The rest of its sheet, for the GM."""
        return []

    def seen_details(self) -> list[str]:
        """What else the players have seen of it."""
        return []


class Encounter(Model):
    """Prepared adversaries that enter play together."""

    name: Name
    foes: tuple[FoeId, ...]


class AdversariesTable(BaseTable):
    former_foes: tuple[Line, ...] = ()
    """The names of adversaries that were removed or renamed, so that no newcomer takes one."""
    unmet_foes: tuple[Line, ...] = ()
    """Those of them that the players never saw."""
    withdrawn_foes: tuple[Line, ...] = ()
    """The names of adversaries that the players have seen leave play."""
    foe_aliases: dict[Line, FoeId] = {}
    """Numbered labels that would have given hidden adversaries away. The GM can still type them."""
    encounters: tuple[Encounter, ...] = ()
    foes: tuple[Foe, ...] = ()

    @property
    def ready_encounters(self) -> list[Encounter]:
        """Those with an adversary that is still waiting."""
        return [encounter for encounter in self.encounters if self.waiting_in(encounter)]

    def waiting_in(self, encounter: Encounter) -> list[Foe]:
        return [foe for foe in self.foes if foe.id in encounter.foes and foe.status == "waiting"]

    def target_of(self, roll: Roll) -> FoeId | None:
        """A roll's target, if it is still here."""
        return next((foe.id for foe in self.foes if foe.id == roll.foe), None)

    def can_resolve(self, roll: Roll) -> bool:
        return super().can_resolve(roll) and (not roll.target or self.target_of(roll) is not None)
