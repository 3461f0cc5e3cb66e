"""Format 1 kept some facts only in the words of a receipt, and named things without their ids."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress

from apocrypha_tui.core.changes import DERIVED, copied, patch
from apocrypha_tui.features.table.rules.game import Game
from apocrypha_tui.files import Toml
from apocrypha_tui.storage.upgrade.records import MALFORMED, with_versions

_ALERT = r" (is|is in|has a) [A-Z]{5}"
_PICK_FOR_ALLY = r"(reveal) ([0-9]+)"


def add_facts_of_receipts(game: Game, opening: Toml, entries: Sequence[Toml]) -> None:
    """Turn what receipts say into facts, and add ids beside names. No change to a table differs."""
    names: set[str] = set()
    with suppress(*MALFORMED):
        names.update(_names(opening, entries))
    table = _ReplayedTable(game, opening)
    with suppress(*MALFORMED):
        _add_ids(opening["last_roll"], table)
    for entry in entries:
        with suppress(*MALFORMED):
            if "highlights" in entry:
                entry["highlights"] = [_highlight(h, names) for h in _list(entry["highlights"])]
        with suppress(*MALFORMED):
            if "strained" in entry:
                entry["strained"] = [_strain(s, table) for s in _list(entry["strained"])]
        with suppress(*MALFORMED):
            _add_marks(entry, table)
        with suppress(*MALFORMED):
            _add_clock(entry, table, entries)
        with suppress(*MALFORMED):
            patch(table.fields, entry.get("changes", ()))


def complete_rolls(game: Game, opening: Toml, entries: Sequence[Toml]) -> None:
    """Add what the roller held before each roll, in a game where that pays for amendments.

    An entry of format 1 lacks this even in a file that a later version has written again.
    """
    if all("command" in entry or "roll" not in entry for entry in entries):
        return
    table, held = _ReplayedTable(game, opening), {}
    for entry in entries:
        with suppress(*MALFORMED):
            if "roll" in entry and "amends" not in entry:
                held[entry["n"]] = table.sheet(entry["roll"]["who"]).get("hope")
        with suppress(*MALFORMED):
            patch(table.fields, entry.get("changes", ()))
    for entry in with_versions(entries):
        with suppress(*MALFORMED):
            roll = entry["roll"]
            if "using" in roll:
                roll["option"] = roll.get("option") or roll["using"]
            if (hope := held[roll["entry"]]) is not None:
                roll.setdefault("held", hope)


class _ReplayedTable:
    """The table as it was before the entry that is being upgraded, to look names up in."""

    def __init__(self, game: Game, opening: Toml) -> None:
        self._game = game
        self.fields = copied({k: v for k, v in opening.items() if k not in (*DERIVED, "end")})
        self._options: dict[tuple[int, str], str] = {}

    def ids(self, field: str) -> dict[str, int]:
        """Those of the characters or of the foes, by name."""
        with suppress(*MALFORMED):
            return {sheet["name"]: sheet["id"] for sheet in self.fields.get(field, ())}
        return {}

    def sheet(self, who: int) -> Toml:
        sheets: dict[int, Toml] = {sheet["id"]: sheet for sheet in self.fields["characters"]}
        return sheets[who]

    def option(self, who: int, name: str) -> str:
        """The id of a character's keyword or skill, or nothing if they have none of that name."""
        if (who, name) not in self._options:
            self._options[who, name] = ""
            with suppress(ValueError):
                table = self._game.table_type.model_validate(self.fields)
                for character in table.characters:
                    for option in self._game.rolls.options(table, character):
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


def _add_marks(entry: Toml, table: _ReplayedTable) -> None:
    lines, roll = entry["lines"], entry.get("roll")
    repeated = (f"with {roll.get('using')}", f"at {roll.get('target')}") if roll else ()
    marked = []
    for place, line in enumerate(lines[1:], 1):
        if line in repeated:
            marked.append({"line": place, "role": "roll"})
        elif line.startswith("warning: "):
            marked.append({"line": place, "role": "warning"})
        elif re.search(_ALERT, line):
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
        if pick := re.fullmatch(_PICK_FOR_ALLY, mark):
            roll["marks"][place], roll["ally"] = pick[1], int(pick[2])
    if "target" in roll and (foe := table.ids("foes").get(roll["target"])):
        roll.setdefault("foe", foe)
    if "using" in roll:
        roll.setdefault("option", table.option(roll["who"], roll["using"]))
