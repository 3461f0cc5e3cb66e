"""An import: any number of files, as one step that happens whole or not at all."""

from collections.abc import Iterable
from pathlib import Path

from apocrypha_tui.engine import model
from apocrypha_tui.engine.cards import CardEdit, CardId, CardRef
from apocrypha_tui.engine.context import RuleContext
from apocrypha_tui.engine.refusal import Refusal
from apocrypha_tui.engine.text import counted, one_line
from apocrypha_tui.exchange.apply_import import ImportApplier
from apocrypha_tui.exchange.card_import import CardImport, Clash
from apocrypha_tui.exchange.game_exchange import GameExchange
from apocrypha_tui.exchange.report import ReportLine
from apocrypha_tui.exchange.sources import read_sources
from apocrypha_tui.files import gc_paused
from apocrypha_tui.notebook.import_log import ImportLog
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

    def decide(context: RuleContext) -> None:
        files, skipped = read_sources(map(Path, paths), campaign.folder, exchange, context.rules)
        if not files:
            why = "; ".join(skipped[:3]) or "the folder is empty"
            raise Refusal(f"Nothing was imported ({why}): name a sheet or an adventure's folder.")
        clash: Clash = "replace" if replace else "keep" if keep else "refuse"
        applier = ImportApplier(context, exchange.checks, clash)
        cards = CardImport(campaign.notebook, clash)
        for parsed in files:
            report.append(ReportLine(f"Read {parsed.shown}"))
            for text, warning in (*applier.add(parsed), *cards.add(parsed.cards), *parsed.remarks):
                report.append(ReportLine(f"  {text}", warning))
        applier.finish(cards.summary())
        if cards.changes:
            _add_card_edit(context, ImportLog(campaign.notebook.folder).add(cards.changes))
        if warnings := sum(line.warning for line in report):
            context.say_to_gm(counted(warnings, "warning"))
        report.extend(ReportLine(f"Skipped {line}", warning=True) for line in skipped)

    with gc_paused():
        headline = campaign.perform("import", decide).lines[0]
    return [ReportLine(headline), *(ReportLine(one_line(text), warns) for text, warns in report)]


def _add_card_edit(context: RuleContext, key: CardId) -> None:
    """The bus writes the cards when it saves the entry, and takes them back on undo."""
    edit = CardEdit(what="import", card=CardRef(id=key, name="the import"))
    context.table = model.replace(context.table, card_edits=(*context.table.card_edits, edit))
