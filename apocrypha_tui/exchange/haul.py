"""What an import has read, before any of it reaches the table."""

from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from apocrypha_tui.engine.table import Character, Foe
from apocrypha_tui.exchange.fault import on_line
from apocrypha_tui.exchange.vetting import require_distinct


class Passages(NamedTuple):
    part: str
    """A field of `Lore`."""
    texts: list[str]
    whole: bool
    """They are all of that part, so they can take the place of what is there."""


@dataclass
class Haul:
    """The yield of one file."""

    path: Path
    characters: list[Character] = field(default_factory=list)
    foes: list[Foe] = field(default_factory=list)
    pools: dict[str, int] = field(default_factory=dict)
    """Fields of the table."""
    prose: list[Passages] = field(default_factory=list)
    remarks: list[str] = field(default_factory=list)

    def add(self, sheet: Character | Foe, line: int) -> None:
        with on_line(line):
            require_distinct(sheet)
        if isinstance(sheet, Character):
            self.characters.append(sheet)
        else:
            self.foes.append(sheet)

    def remark(self, line: int, words: str) -> None:
        self.remarks.append(f"line {line}: {words}")

    @property
    def empty(self) -> bool:
        return not (self.characters or self.foes or self.pools or any(p.texts for p in self.prose))
