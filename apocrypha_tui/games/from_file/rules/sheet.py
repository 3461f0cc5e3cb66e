"""A character's sheet: their stats, and the file's fields."""

from apocrypha_tui.core.model import Json
from apocrypha_tui.features.party.rules.sheet import Item, Section, Sheet
from apocrypha_tui.games.from_file.rules.fields import fields_for
from apocrypha_tui.games.from_file.rules.file import GameFile
from apocrypha_tui.games.from_file.rules.state import FileTable, Hero


def describe_sheet(who: Hero, table: FileTable, rules: GameFile, /) -> Sheet:
    signed, fields = rules.stats_are_added, fields_for(rules, "everyone")
    stats = [
        Item(stat.name, who.stat(stat.id, rules), signed=signed, id=stat.also.lower())
        for stat in rules.stats.listed
    ]
    filled = [Item(f.name, about=words) for f in fields if (words := f.in_words(who.fields))]
    json: Json = {"level": who.level} if rules.advance else {}
    if fields:
        values = {field.id: field.value(who.fields) for field in fields}
        json["fields"] = {k: [*v] if isinstance(v, tuple) else v for k, v in values.items()}
    return Sheet(
        [
            Section("Stats", stats, "stats", noun="Stat", row=True, if_any=True),
            Section("Details", filled, if_any=True, in_text=True),
        ],
        figures=[f"level {who.level}"] if rules.advance else [],
        json=json,
    )
