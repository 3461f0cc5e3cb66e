"""An import: any number of files, as one step that happens whole or not at all."""

from collections.abc import Iterable
from pathlib import Path

from apocrypha_tui.engine.refusal import Refusal
from apocrypha_tui.engine.text import counted, one_line
from apocrypha_tui.engine.context import RuleContext
from apocrypha_tui.exchange.apply_import import Landing
from apocrypha_tui.exchange.sources import gather
from apocrypha_tui.storage.campaign import Campaign
from apocrypha_tui.storage.files import gc_paused


def import_paths(
    campaign: Campaign, paths: Iterable[Path | str], *, replace: bool = False, keep: bool = False
) -> list[str]:
    """Bring files and adventure folders in and return the report's lines, or raise `Refusal`.

    A name that is already there, with another sheet, raises `NamesTaken` unless the file may
    `replace` it or the campaign is to `keep` its own.
    """
    report: list[str] = []

    def decide(context: RuleContext) -> None:
        hauls, skipped = gather(map(Path, paths), context.game, context.rules)
        if not hauls:
            why = "; ".join(skipped[:3]) or "the folder is empty"
            raise Refusal(f"Nothing was imported ({why}): name a sheet or an adventure's folder.")
        landing = Landing(context, "replace" if replace else "keep" if keep else "refuse")
        for parsed in hauls:
            said = [*landing.take(parsed), *parsed.remarks]
            report.extend([f"Read {parsed.shown}", *(f"  {line}" for line in said)])
        report.extend(f"Skipped {line}" for line in skipped)
        landing.finish()
        if warnings := sum(line.startswith("  warning: ") for line in report):
            context.say_to_gm(counted(warnings, "warning"))

    with gc_paused():
        headline = campaign.perform("import", decide).lines[0]
    return [*map(one_line, (headline, *report))]
