"""The players' view, built from a list of what is public.

A field that is added to the table, or to an entry, stays secret until it is named here or in the
game's `public_fields`.
"""

from collections.abc import Iterator
from typing import Any, NamedTuple

from apocrypha_tui.engine.entry import Entry
from apocrypha_tui.engine.game import Game
from apocrypha_tui.engine.journal import Journal
from apocrypha_tui.engine.table import Foe, Lore, Roll, Table

_TABLE = ("session", "story", "characters", "call", "requests", "locked", "paused", "open_since")
_ENTRY = ("n", "at", "kind", "by", "text", "who", "amends", "highlights")
_ROLL = (
    *("entry", "who", "name", "using", "dice", "modifier", "difficulty", "total", "outcome"),
    *("target", "harm", "spent", "marks", "final"),
)


class SeenFoe(NamedTuple):
    """An adversary as the players know it."""

    id: int
    name: str
    description: str
    defeated: bool
    manner: str
    details: list[str]


def _only(source: object, fields: tuple[str, ...]) -> dict[str, Any]:
    return {field: getattr(source, field) for field in fields}


def public_roll(roll: Roll | None) -> Roll | None:
    return Roll(**_only(roll, _ROLL)) if roll else None


def public_table(game: Game, table: Table) -> Any:
    """A table of the same type that holds no secret, and so no adversaries: see `public_foes`."""
    lore = table.lore
    return type(table)(
        **_only(table, _TABLE + game.public_fields),
        clocks=tuple(clock for clock in table.clocks if not clock.hidden),
        last_roll=public_roll(table.last_roll),
        lore=lore and Lore(premise=lore.premise, history=lore.history),
    )


def public_foes(game: Game, table: Table) -> list[SeenFoe]:
    def seen(foe: Foe) -> SeenFoe:
        defeated = foe.status == "defeated"
        details = game.foe_in_public(foe)
        return SeenFoe(foe.id, foe.name, foe.description, defeated, foe.manner, details)

    return [seen(foe) for foe in table.foes if foe.status in ("in_play", "defeated")]


def public_entry(entry: Entry) -> Entry | None:
    if not entry.public_lines:
        return None
    return Entry(**_only(entry, _ENTRY), lines=entry.public_lines, roll=public_roll(entry.roll))


def public_log(journal: Journal, *, newest_first: bool = False) -> Iterator[Entry]:
    """Undone entries are left out, so undo takes back a note that was meant to be secret."""
    steps = reversed(journal.done) if newest_first else journal.done
    return (entry for step in steps if (entry := public_entry(step.entry)))
