"""Which entries made which characters."""

from collections.abc import Iterator
from typing import NamedTuple

from apocrypha_tui.core.entry import Entry
from apocrypha_tui.core.model import CharacterId
from apocrypha_tui.core.text import identity


class Making(NamedTuple):
    """An entry's making of one character."""

    n: int
    who: CharacterId
    name: str
    origin: str


def makings(entry: Entry) -> Iterator[Making]:
    if entry.undoes or entry.redoes:
        return
    for change in entry.changes:
        sheet = change.get("after")
        if change["path"].rpartition(".")[0] == "characters" and isinstance(sheet, dict):
            name = str(sheet.get("name"))
            origin = str((entry.command or {}).get("newcomer") or identity(name))
            yield Making(entry.n, sheet.get("id", 0), name, origin)
