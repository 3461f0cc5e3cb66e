"""The TOML files of the GM's export: house rules, settings, allies, encounters and notes."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from pathlib import Path

import tomli_w

from apocrypha_tui.core.ids import CardId
from apocrypha_tui.core.model import Model, replace
from apocrypha_tui.core.refusal import Refusal
from apocrypha_tui.core.rules import overlay
from apocrypha_tui.exchange.parsed_import import (
    IncomingEncounter,
    IncomingNotes,
)
from apocrypha_tui.exchange.sheet_checks import Setting
from apocrypha_tui.features.table.state import Table
from apocrypha_tui.files import read_text
from apocrypha_tui.storage.folder import Folder
from apocrypha_tui.storage.house_rules import FILE, house_rules_in


def exported_extras(
    table: Table, settings: Sequence[Setting], card_files: Mapping[CardId, str]
) -> dict[str, str]:
    """For the GM alone. `card_files` has the path of each card in the export's notebook."""
    names = {who.id: who.name for who in table.characters}
    allies = [replace(a, card=CardId(card_files.get(a.card, ""))) for a in table.allies]
    encounters = [
        IncomingEncounter(name=each.name, foes=tuple(foe.name for foe in table.waiting_in(each)))
        for each in table.ready_encounters
    ]
    notes = [
        IncomingNotes(character=names[each.who], text=each.text)
        for each in table.gm_notes
        if each.who in names
    ]
    chosen = {each.field: value for each in settings if (value := each.of(table)) is not None}
    files = {
        "allies.toml": _toml(ally=allies),
        "prep.toml": tomli_w.dumps(chosen) + _toml(encounter=encounters, gm_notes=notes),
    }
    return {name: text for name, text in files.items() if text}


def _toml(**lists: Sequence[Model]) -> str:
    tables = {key: [item.plain() for item in items] for key, items in lists.items() if items}
    return tomli_w.dumps(tables)


def exported_house_rules(folder: Folder, table: Table, directory: Path) -> dict[str, str]:
    """Those in force: as the GM wrote them, with their comments, if the file still says that."""
    # An export must never take the campaign's real file for its own, to replace or remove later.
    if not table.house or directory.resolve() == folder.path.resolve():
        return {}
    with suppress(Refusal):
        text = read_text(path := folder.path / FILE)
        if house_rules_in(text, path, folder) == table.house:
            return {FILE: text}
    return {FILE: tomli_w.dumps(overlay({}, table.house), multiline_strings=True)}
