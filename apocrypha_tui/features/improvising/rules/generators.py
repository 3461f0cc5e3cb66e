"""The tables of names and sparks, and the oracle's odds: see `rules/improvising/`."""

import re
from collections.abc import Callable, Mapping
from typing import NamedTuple, Self

from apocrypha_tui.core.model import CardKind, Model
from apocrypha_tui.features.table.rules.context import Services

ORACLE_SIDES = 100
_SLOT = r"\{(\w+)\}"


class Generator(Model):
    """One style of name, or one kind of spark."""

    about: str
    kind: CardKind = "note"
    """What a card made from it would be."""
    patterns: tuple[str, ...]
    """Each `{slot}` in one is filled from the list of that name."""
    lists: dict[str, tuple[str, ...]] = {}

    def draw(self, die: Callable[[int], int]) -> str:
        def one_of(options: tuple[str, ...]) -> str:
            return options[die(len(options)) - 1]

        return re.sub(_SLOT, lambda slot: one_of(self.lists[slot[1]]), one_of(self.patterns))


class Answer(NamedTuple):
    words: str
    twist: bool


class Oracle(Model):
    odds: dict[str, int]
    """The chance of a yes, in a hundred."""
    shaded: int
    """One answer in so many has an "and", and as many have a "but"."""
    twists: tuple[int, ...]
    """The faces that bring a twist with the answer."""

    def answer(self, odds: str, face: int) -> Answer:
        """A low face says yes. The nearer it is to the line, the weaker the answer."""
        chance = self.odds[odds]
        yes = face <= chance
        from_line, faces = (chance - face, chance) if yes else (face - chance - 1, 100 - chance)
        edge = faces // self.shaded
        shade = ", but" if from_line < edge else ", and" if from_line >= faces - edge else ""
        return Answer(f"{'Yes' if yes else 'No'}{shade}", face in self.twists)


class Improvising(Model):
    oracle: Oracle
    names: Mapping[str, Generator]
    sparks: Mapping[str, Generator]

    @classmethod
    def of(cls, services: Services) -> Self:
        return cls.model_validate(services.improvising())
