"""An import: any number of files, as one step that happens whole or not at all."""

from collections.abc import Iterable
from itertools import chain
from pathlib import Path

from apocrypha_tui.core import model
from apocrypha_tui.core.kinds import ImportEntry, kind_for
from apocrypha_tui.core.model import CardId
from apocrypha_tui.core.refusal import Refusal
from apocrypha_tui.core.text import counted, listing, one_line
from apocrypha_tui.exchange.game_exchange import GameExchange
from apocrypha_tui.exchange.importing.cards import CardImport
from apocrypha_tui.exchange.importing.clashes import Clashes
from apocrypha_tui.exchange.importing.extras import ExtrasImport
from apocrypha_tui.exchange.importing.house_rules import HouseRulesImport, is_house_rules
from apocrypha_tui.exchange.importing.shared import SharedImport
from apocrypha_tui.exchange.importing.sheets import ImportApplier
from apocrypha_tui.exchange.importing.sources import find_sources, read_sources
from apocrypha_tui.exchange.report import ReportLine
from apocrypha_tui.features.notebook.files.disk.import_log import ImportLog
from apocrypha_tui.features.notebook.state import CardEdit, CardRef
from apocrypha_tui.features.table.rules.context import RuleContext
from apocrypha_tui.features.tracks.rules.definitions import settle
from apocrypha_tui.files import gc_paused
from apocrypha_tui.storage.campaign import Campaign


def import_paths(
    campaign: Campaign,
    exchange: GameExchange,
    paths: Iterable[Path | str],
    *,
    replace: bool = False,
    keep: bool = False,
) -> list[ReportLine]:
    """Bring files and adventure folders in and return the report's lines, or raise `Refusal`.

    A name that is already there, with another sheet, raises `NamesTaken` unless the file may
    `replace` it or the campaign is to `keep` its own.
    """
    report: list[ReportLine] = []
    folder = campaign.folder

    def tell(shown: str, lines: Iterable[ReportLine]) -> None:
        report.append(ReportLine(f"Read {shown}"))
        report.extend(ReportLine(f"  {text}", warning) for text, warning in lines)

    def decide(context: RuleContext) -> None:
        sources, clashes = find_sources(map(Path, paths)), Clashes(replace=replace, keep=keep)
        house = HouseRulesImport(context, folder, clashes)
        if rules := [source for source in sources if is_house_rules(source.path)]:
            tell(listing(each.shown for each in rules), house.add([each.path for each in rules]))
        others = (source for source in sources if source not in rules)
        files, skipped = read_sources(others, folder, exchange, context.rules)
        if not (files or rules):
            why = "; ".join(skipped[:3]) or "the folder is empty"
            raise Refusal(f"Nothing was imported ({why}): name a sheet or an adventure's folder.")
        shared = SharedImport(context, clashes)
        of_shared = [shared.add(parsed) for parsed in files]
        applier, before = ImportApplier(context, exchange, clashes), (context.tracks, context.table)
        cards = CardImport(campaign.notebook, clashes)
        report.extend(ReportLine(f"  {text}", warns) for text, warns in cards.add(house.cards))
        said = [[*applier.add(parsed), *cards.add(parsed.cards)] for parsed in files]
        applier.put_sheets()
        extras = ExtrasImport(context, cards, clashes)
        for parsed, first, lines in zip(files, of_shared, said, strict=True):
            tell(parsed.shown, (*first, *lines, *extras.add(parsed), *parsed.remarks))
        clashes.require_settled()
        house.finish()
        with context.quietly():
            settle(context, *before)
        applier.finish(chain(shared.summary(), cards.summary(), extras.summary(), house.summary()))
        for line in house.receipt:
            context.say_to_gm(line)
        if cards.changes or house.changes:
            key = ImportLog(campaign.notebook.folder).add(cards.changes, house.changes)
            _add_card_edit(context, key)
        if warnings := sum(line.warning for line in report):
            context.say_to_gm(counted(warnings, "warning"))
        report.extend(ReportLine(f"Skipped {line}", warning=True) for line in skipped)

    with gc_paused():
        headline = campaign.perform(kind_for(ImportEntry), decide).lines[0]
    return [ReportLine(headline), *(ReportLine(one_line(text), warns) for text, warns in report)]


def _add_card_edit(context: RuleContext, key: CardId) -> None:
    """The bus writes the files when it saves the entry, and takes them back on undo."""
    edit = CardEdit(what="import", card=CardRef(id=key, name="the import"))
    context.table = model.replace(context.table, card_edits=(*context.table.card_edits, edit))
