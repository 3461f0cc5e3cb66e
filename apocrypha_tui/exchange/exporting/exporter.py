"""An export: the campaign as a folder of Markdown, for the GM or for the players."""

from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from itertools import count
from pathlib import Path
from typing import NamedTuple

import tomli_w

from apocrypha_tui.core.model import CardId, Model, replace
from apocrypha_tui.core.refusal import Refusal
from apocrypha_tui.core.table import Character
from apocrypha_tui.core.text import counted, one_line, some
from apocrypha_tui.exchange.exporting.cards import all_cards, players_cards, require_apart
from apocrypha_tui.exchange.exporting.folder import cards_in, write_export
from apocrypha_tui.exchange.exporting.journal_page import journal_page, retrospectives
from apocrypha_tui.exchange.exporting.pictures import picture_files
from apocrypha_tui.exchange.exporting.shared import shared_files
from apocrypha_tui.exchange.game_exchange import GameExchange
from apocrypha_tui.exchange.pages import JOURNALS, SHEETS, ExportData
from apocrypha_tui.exchange.parsed_import import (
    IncomingEncounter,
    IncomingNotes,
)
from apocrypha_tui.exchange.report import ReportLine
from apocrypha_tui.exchange.sheet_checks import Setting
from apocrypha_tui.features.notebook.rules.hidden_again import Withheld
from apocrypha_tui.features.story.views.recap import recap_text
from apocrypha_tui.features.table.rules.public import public_foes, public_lore, public_table
from apocrypha_tui.features.table.state import Table
from apocrypha_tui.files import read_text, slug
from apocrypha_tui.storage.folder import Folder
from apocrypha_tui.storage.settings.house_rules import (
    FILE,
    carried_adversaries,
    house_rules_in,
    text_in_force,
)
from apocrypha_tui.storage.sync.hiding_forks import require_no_hiding_fork


class Exported(NamedTuple):
    report: list[ReportLine]
    unreadable: list[str]
    """The reason for each session that has no journal."""


def export_campaign(
    folder: Folder,
    exchange: GameExchange,
    directory: Path | str,
    *,
    players: bool = False,
    force: bool = False,
) -> Exported:
    """Raises `InTheWay` before it overwrites a file that it did not write, unless with `force`."""
    if players:
        require_no_hiding_fork(folder)
    game, table, directory = folder.game, folder.journal().table, Path(directory)
    unreadable: list[str] = []
    journals: dict[str, str] = {}
    acts: list[str] = []
    for journal in folder.journals(unreadable):
        number = journal.opening.session
        recap = recap_text(folder, table, number)
        journals[_journal_name(number)] = journal_page(
            folder.name, journal, recap, Withheld.at(table), players=players
        )
        acts += retrospectives(journal)
    rules = folder.rules(table)
    shown = replace(public_table(game, table, rules), lore=public_lore(table)) if players else table
    party = _by_stem(shown.characters)
    seen = public_foes(table, rules) if players else ()
    data = ExportData(folder.name, game, shown, rules, seen, acts, [*party], players)
    sheets = {f"{SHEETS}/{stem}.md": exchange.sheet(who, data) for stem, who in party.items()}
    notebook, left_out = folder.notebook(), list[str]()
    require_apart(notebook, directory)
    paths: dict[CardId, str] = {}
    cards = players_cards(table) if players else all_cards(notebook, left_out, paths)
    others = {**exchange.others(data), **shared_files(data)}
    if not players:
        others |= _house_rules(folder, table, directory)
        others |= _extras(table, exchange.settings, paths)
    no_copies: list[str] = []
    pictures = picture_files(folder.path, table, party, no_copies)
    files: dict[str, str | bytes] = {**others, **sheets, **journals, **cards, **pictures}
    # The earlier journal of a damaged or missing session may be all that is left of it.
    missing = (number for gap in folder.gaps() for number in gap[:1000])
    spared = {*map(_journal_name, (*folder.sessions(), *missing))} - {*journals}
    if left_out:
        # So may the earlier copy of a card whose folder has gone.
        spared |= cards_in(directory) - {*cards}
    removed, left = write_export(files, directory, folder.path.name, spared, force=force)
    wrote = [*others, counted(len(sheets), "sheet"), counted(len(journals), "journal")]
    wrote += [counted(len(cards), "card")] if cards else []
    wrote += [counted(len(pictures), "picture")] if pictures else []
    said = [
        f"Exported {folder.name} for the {'players' if players else 'GM'} to {directory}",
        f"Wrote {some(wrote)}",
    ]
    if removed:
        said.append(f"Removed what an earlier export left: {some(removed)}")
    report = [ReportLine(one_line(line)) for line in said]
    report += (
        ReportLine.warn(f"not exported: {reason}") for reason in (*left_out, *no_copies)[:20]
    )
    if left:
        line = f"Not part of this export, and left alone: {some(left)}"
        if players:
            line += ". Look for secrets there before you share the folder"
        report.append(ReportLine(one_line(line), warning=True))
    return Exported(report, unreadable)


def _journal_name(session: int) -> str:
    return f"{JOURNALS}/session-{session:03}.md"


def _by_stem(characters: Iterable[Character]) -> dict[str, Character]:
    party: dict[str, Character] = {}
    for who in characters:
        stem = slug(who.name, "character")
        options = (f"{stem}-{n}" if n > 1 else stem for n in count(1))
        # An import takes a README for what it usually is.
        party[next(o for o in options if o not in party and o != "readme")] = who
    return party


def _extras(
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


def _house_rules(folder: Folder, table: Table, directory: Path) -> dict[str, str]:
    """Those in force: as the GM wrote them, with their comments, if the file still says that."""
    # An export must never take the campaign's real file for its own, to replace or remove later.
    if (
        not (table.house or carried_adversaries(folder))
        or directory.resolve() == folder.path.resolve()
    ):
        return {}
    with suppress(Refusal):
        text = read_text(path := folder.path / FILE)
        if house_rules_in(text, path, folder, table) == table.house:
            return {FILE: text}
    return {FILE: text_in_force(folder, table)}
