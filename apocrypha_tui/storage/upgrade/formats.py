"""Bringing the records of an earlier save format up to date as they are read.

Format 1 kept some facts only in the words of a receipt, so this is the one module that reads
English for its meaning. The records come straight from a file. One that is damaged is left for
validation to report.
"""

import json
import re
import zlib
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from datetime import datetime

from apocrypha_tui.core.changes import DERIVED, copied, patch
from apocrypha_tui.core.entry import make_id
from apocrypha_tui.features.table.rules.game import Game
from apocrypha_tui.files import Toml

FORMAT = 4
"""The format in which files are written."""
CARRIED = "----"
"""Ends the id of an old entry that was carried over, from a session that was not written down."""
_MALFORMED = (LookupError, ValueError, TypeError, AttributeError)
_ALERT = re.compile(r" (is|is in|has a) [A-Z]{5}")
_FIRST_TIME = re.compile(rb"(?m)^[ \t]*at *= *([0-9][-+:.0-9TZ ]+[0-9Z])")
_PICK_FOR_ALLY = re.compile(r"(reveal) ([0-9]+)")


def upgrade(version: int, game: Game, opening: object, entries: Sequence[object]) -> None:
    """Change a session's records in place, one version at a time.

    Without its `opening`, the facts that need the table are left out.
    """
    table = opening if isinstance(opening, dict) else {}
    records = [entry for entry in entries if isinstance(entry, dict)]
    if opening is not None:
        _give_ids(records, table.get("session", 1))
    for step in range(version, FORMAT):
        if step in _STEPS:
            _STEPS[step](game, table, records)


def old_campaign_id(system: str, first_session: bytes) -> str:
    """For a campaign from before format 4: by its game, and the time of its first entry."""
    with suppress(ValueError):
        if first := _FIRST_TIME.search(first_session):
            return make_id(system, datetime.fromisoformat(first[1].decode()).timestamp())
    return make_id(system)


def _give_ids(entries: Sequence[Toml], session: object) -> None:
    """An entry without an id gets one from its content, so that two computers agree on it.

    The first half is the checksum by which formats 2 and 3 knew it, even once it was carried
    over. The second tells apart the actions of one second: by their words, order and session.
    """
    seen: Counter[str] = Counter()
    for entry in entries:
        if entry.get("id"):
            continue
        with suppress(*_MALFORMED):
            kind, at = entry["kind"], datetime.fromisoformat(str(entry["at"]))
            command = {name: v for name, v in entry.get("command", {}).items() if name != "text"}
            action = json.dumps([at.timestamp(), kind, command], sort_keys=True, default=str)
            carried = entry.pop("carried_from", "")
            checksum = carried or f"{zlib.crc32(action.encode()):08x}"
            words = entry.get("text", "") if kind in ("note", "secret") else ""
            if "command" not in entry:
                words += entry["lines"][0]
            seen[key := f"{checksum} {at.timestamp()} {words}"] += 1
            place = CARRIED if carried else make_id(session)[:4]
            entry["id"] = checksum + make_id(key, seen[key])[:4] + place


def _from_format_1(game: Game, opening: Toml, entries: Sequence[Toml]) -> None:
    """Turn what receipts say into facts, and add ids beside names. No change to a table differs."""
    names: set[str] = set()
    with suppress(*_MALFORMED):
        names.update(_names(opening, entries))
    table = _ReplayedTable(game, opening)
    with suppress(*_MALFORMED):
        _add_ids(opening["last_roll"], table)
    for entry in entries:
        with suppress(*_MALFORMED):
            if "highlights" in entry:
                entry["highlights"] = [_highlight(h, names) for h in _list(entry["highlights"])]
        with suppress(*_MALFORMED):
            if "strained" in entry:
                entry["strained"] = [_strain(s, table) for s in _list(entry["strained"])]
        with suppress(*_MALFORMED):
            _add_facts(entry, table)
        with suppress(*_MALFORMED):
            _add_clock(entry, table, entries)
        with suppress(*_MALFORMED):
            patch(table.fields, entry.get("changes", ()))


def _from_format_3(game: Game, opening: Toml, entries: Sequence[Toml]) -> None:
    """Players read only a card's published name, so the lines that gave two names are the GM's.

    The copies themselves need the cards' files: see `upgrade_reveals.py`.
    """
    for entry in entries:
        with suppress(*_MALFORMED):
            for each in (entry, *entry.get("revision", {}).get("versions", ())):
                if each["kind"] == "card_rename":
                    each.pop("players", None)


_STEPS: dict[int, Callable[[Game, Toml, Sequence[Toml]], None]] = {
    1: _from_format_1,
    3: _from_format_3,
}
"""By the version that each starts from. Format 3 only adds to format 2, so that needs no step."""


class _ReplayedTable:
    """The table as it was before the entry that is being upgraded, to look names up in."""

    def __init__(self, game: Game, opening: Toml) -> None:
        self._game = game
        self.fields = copied({k: v for k, v in opening.items() if k not in (*DERIVED, "end")})
        self._options: dict[tuple[int, str], str] = {}

    def ids(self, field: str) -> dict[str, int]:
        """Those of the characters or of the foes, by name."""
        with suppress(*_MALFORMED):
            return {sheet["name"]: sheet["id"] for sheet in self.fields.get(field, ())}
        return {}

    def option(self, who: int, name: str) -> str:
        """The id of a character's keyword or skill, or nothing if they have none of that name."""
        if (who, name) not in self._options:
            self._options[who, name] = ""
            with suppress(ValueError):
                table = self._game.table_type.model_validate(self.fields)
                for character in table.characters:
                    for option in self._game.roll_options(character, table):
                        self._options[character.id, option.name] = option.id
        return self._options[who, name]


def _list(value: object) -> list[object]:
    if not isinstance(value, list):
        raise TypeError("it is not a list")
    return value


def _names(opening: Toml, entries: Sequence[Toml]) -> Iterator[str]:
    """Everyone who was at the table at some point of the session, but for what was undone."""
    for field in ("characters", "foes"):
        yield from (str(sheet["name"]) for sheet in opening.get(field, ()))
    undone = set()
    for entry in entries:
        undone.add(entry.get("undoes"))
        undone.discard(entry.get("redoes"))
    for entry in entries:
        if entry["n"] in undone or "undoes" in entry or "redoes" in entry:
            continue
        for change in entry.get("changes", ()):
            field, *rest = change["path"].split(".")
            if field in ("characters", "foes") and rest[1:] in ([], ["name"]) and "after" in change:
                new = change["after"]
                yield str(new.get("name") if isinstance(new, dict) else new)


def _highlight(statement: object, names: set[str]) -> object:
    """Split "SUBJECT DEED: WORDS", if it begins with a name."""
    if not isinstance(statement, str):
        return statement
    subject = max((name for name in names if statement.startswith(f"{name} ")), key=len, default="")
    if not subject:
        return {"deed": statement}
    rest = statement[len(subject) + 1 :]
    deed, _, words = rest.partition(": ")
    if words:
        return {"subject": subject, "deed": deed, "words": words}
    return {"subject": subject, "deed": rest, "vague": rest == "was defeated"}


def _strain(label: object, table: _ReplayedTable) -> object:
    """From "Mira's Smuggler"."""
    if not isinstance(label, str):
        return label
    for name, who in table.ids("characters").items():
        owner = f"{name}'s "
        if label.startswith(owner) and (part := table.option(who, label.removeprefix(owner))):
            return {"label": label, "who": who, "part": part}
    return {"label": label}


def _add_facts(entry: Toml, table: _ReplayedTable) -> None:
    lines, roll = entry["lines"], entry.get("roll")
    repeated = (f"with {roll.get('using')}", f"at {roll.get('target')}") if roll else ()
    marked = []
    for place, line in enumerate(lines[1:], 1):
        if line in repeated:
            marked.append({"line": place, "role": "roll"})
        elif line.startswith("warning: "):
            marked.append({"line": place, "role": "warning"})
        elif _ALERT.search(line):
            marked.append({"line": place, "role": "alert"})
    if marked:
        entry.setdefault("marked", marked)
        foes = table.ids("foes").items()
        entry.setdefault("defeated", [foe for name, foe in foes if f"{name} is DEFEATED" in lines])
    if "by" in entry and (seat := table.ids("characters").get(entry["by"])):
        entry.setdefault("seat", seat)
    if roll:
        _add_ids(roll, table)


def _add_clock(entry: Toml, table: _ReplayedTable, entries: Sequence[Toml]) -> None:
    """Format 1 knew a clock by its name alone, so its id is the last that it had in the session."""
    for change in entry.get("changes", ()):
        field, *rest = change["path"].split(".")
        if field != "clocks":
            continue
        if entry["kind"].startswith("clock") and "clock" not in entry:
            added = len(rest) == 1 and "before" not in change
            clock = change["after"] if added else table.fields["clocks"][int(rest[0])]
            entry["clock"] = clock["name"]
        if rest[1:] == ["name"]:
            for earlier in entries:
                if earlier.get("clock") == change["before"]:
                    earlier["clock"] = change["after"]


def _add_ids(roll: Toml, table: _ReplayedTable) -> None:
    for place, mark in enumerate(roll.get("marks", ())):
        if pick := _PICK_FOR_ALLY.fullmatch(mark):
            roll["marks"][place], roll["ally"] = pick[1], int(pick[2])
    if "target" in roll and (foe := table.ids("foes").get(roll["target"])):
        roll.setdefault("foe", foe)
    if "using" in roll:
        roll.setdefault("option", table.option(roll["who"], roll["using"]))
