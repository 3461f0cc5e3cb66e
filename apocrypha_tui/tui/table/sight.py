"""What a screen may draw, and what is selected on it."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from typing import Any, Generic

from apocrypha_tui.engine.entry import Entry
from apocrypha_tui.engine.game import AnyGame, R, T
from apocrypha_tui.engine.public import SeenFoe
from apocrypha_tui.tui.cells import Row, text
from apocrypha_tui.tui.keymap import Keymap


@dataclass
class Cursor:
    """The next roll as it is set up. None of this is saved."""

    who: int | None = None
    rows: dict[int | None, int] = field(default_factory=dict)
    """The keyword or skill that was last selected for each character."""
    amount: int | None = None
    """The difficulty that has been set. None is the default."""
    blows: dict[int, int] = field(default_factory=dict)
    """What each character's attacks are set to deal, in a game where that is chosen."""
    target: int | None = None
    aim: str = ""
    stakes: str = ""


@dataclass(frozen=True)
class Sight(Generic[T, R]):
    """For a player, `table` and `log` are the public ones and the adversaries are `seen_foes`."""

    game: AnyGame
    name: str
    table: T
    rules: R
    log: Callable[[], Iterable[tuple[Entry, bool]]]
    """Entries, newest first, each with whether it was undone."""
    keys: Keymap
    cursor: Cursor
    seen_foes: Sequence[SeenFoe] | None = None

    @property
    def gm(self) -> bool:
        return self.seen_foes is None

    @property
    def party(self) -> list[Any]:
        return [c for c in self.table.characters if c.status == "active"]

    @property
    def who(self) -> Any:
        """The selected character, or None if the party is empty."""
        party = self.party
        return next((c for c in party if c.id == self.cursor.who), party[0] if party else None)

    @property
    def target(self) -> Any:
        """The adversary aimed at, while it is in play."""
        foes = (f for f in self.table.foes if f.id == self.cursor.target and f.status == "in_play")
        return next(foes, None)

    @property
    def untargeted(self) -> Row:
        """A reminder for the GM, while there are adversaries and none is aimed at."""
        fight = any(foe.status == "in_play" for foe in self.table.foes)
        return text("no target", "mixed @do:target") if fight and not self.target else ()

    def row(self, count: int) -> int:
        """Which of the selected character's `count` rows is selected."""
        return min(self.cursor.rows.get(self.who.id, 0), count - 1)


AnySight = Sight[Any, Any]
