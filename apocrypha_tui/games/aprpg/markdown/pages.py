"""APRPG's files: sheets to read, and the same as TOML, which can be imported again."""

from collections.abc import Sequence

import tomli_w

from apocrypha_tui.core.table import Character
from apocrypha_tui.exchange.pages import ExportData, Pages, in_files
from apocrypha_tui.exchange.parsed_import import Moment
from apocrypha_tui.exchange.prose import escaped, facts, italic, page, written
from apocrypha_tui.features.adversaries.state import Foe
from apocrypha_tui.features.tracks.state import Track
from apocrypha_tui.games.aprpg.rules.game import GAME
from apocrypha_tui.games.aprpg.rules.pack import AprpgRules
from apocrypha_tui.games.aprpg.rules.state import Adventurer, AprpgTable, Enemy
from apocrypha_tui.storage.part_ids import fields_without_ids


class AprpgPages(Pages[AprpgTable, AprpgRules, Adventurer, Enemy]):
    def sheet(self, who: Adventurer, data: ExportData[AprpgTable, AprpgRules]) -> str:
        table, rules = data.table, data.rules
        tracks = GAME.tracks(rules).seen_at(table).of_characters
        skills = (f"| {escaped(s.name)} | {who.value_of(s):+d} |" for s in table.skills)
        conditions = (
            _item(c.name, f"{c.kind}, severity {c.severity}, {c.age(table)}")
            for c in who.conditions
        )
        aspects = {
            kind: "\n".join(_item(a.title, a.description) for a in who.aspects if a.kind == kind)
            for kind in ("trait", "flaw")
        }
        sections = {
            "Skills": "\n".join(["| Skill | Modifier |", "|---|---|", *skills]),
            "Tracks": facts(
                *((escaped(track.name), _held(track, who)) for track in tracks),
                ("Next attack", f"{who.next_attack:+d}" if who.next_attack else None),
                ("Next roll", f"{who.next_roll:+d}" if who.next_roll else None),
            ),
            "Traits": aspects["trait"],
            "Flaws": aspects["flaw"],
            "Conditions": "\n".join(conditions),
            "Notes": written(who.notes, 2),
        }
        states: list[str] = [] if who.status == "active" else [who.status]
        states += (state.name for state in GAME.states(who, table, rules))
        return page(
            f"# {escaped(who.name)}",
            italic(who.concept),
            facts(("Level", who.level), ("Status", ", ".join(states).lower() or None)),
            *(f"## {title}\n\n{body}" for title, body in sections.items() if body),
        )

    def others(self, data: ExportData[AprpgTable, AprpgRules]) -> dict[str, str]:
        table = data.table
        head: dict[str, object] = {"system": GAME.id}
        aged = any(who.conditions for who in table.characters)
        dated = {**head, "as_of": dict(Moment.of(table))} if aged else head
        return {
            **_toml("party.toml", dated, "character", table.characters),
            **_toml("enemies.toml", head, "foe", table.foes),
        }


def _held(track: Track, who: Adventurer) -> str:
    which_way = " marked" if track.harmful else " left" if track.counts_down else ""
    return track.figure(who).replace("/", " of ") + which_way


def _item(name: str, about: str) -> str:
    return f"- **{escaped(name)}**" + (f": {escaped(about)}" if about else "")


def _toml(
    name: str, head: dict[str, object], key: str, sheets: Sequence[Character | Foe]
) -> dict[str, str]:
    # Dumped as one table each, since tomli-w writes a short list of tables inline.
    tables = (tomli_w.dumps({key: fields_without_ids(s)}, multiline_strings=True) for s in sheets)
    files = in_files(name, (text.replace(f"[{key}]", f"[[{key}]]", 1) for text in tables))
    return {file: "\n".join([tomli_w.dumps(head), *rows]) for file, rows in files.items() if rows}
