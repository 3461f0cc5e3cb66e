"""Importing house rules. A campaign's own rules pages are a part of them."""

from collections.abc import Iterator, Sequence
from pathlib import Path

from apocrypha_tui.core.refusal import Refusal
from apocrypha_tui.core.text import listing
from apocrypha_tui.exchange.importing.clashes import Clashes
from apocrypha_tui.exchange.report import ReportLine
from apocrypha_tui.features.notebook.files.disk.import_log import FileChange
from apocrypha_tui.features.table.rules.context import RuleContext
from apocrypha_tui.features.table.rules.house_rules import take_up
from apocrypha_tui.files import exact_text, read_text
from apocrypha_tui.storage.folder import Folder
from apocrypha_tui.storage.settings.house_rules import FILE, house_rules_in, starting_text


def is_house_rules(path: Path) -> bool:
    return path.name.casefold().replace("_", "-").replace(" ", "-") == FILE


class HouseRulesImport:
    """Puts imported house rules in force, before the sheets that depend on them are read."""

    def __init__(self, context: RuleContext, folder: Folder, clashes: Clashes) -> None:
        self._context, self._folder, self._clashes = context, folder, clashes
        self.changes: list[FileChange] = []
        self.receipt: list[str] = []

    def add(self, paths: Sequence[Path]) -> Iterator[ReportLine]:
        """Yields what the report says of them."""
        context = self._context
        texts = [read_text(path) for path in paths]
        house, *others = (
            house_rules_in(text, path, self._folder)
            for text, path in zip(texts, paths, strict=True)
        )
        if any(other != house for other in others):
            places = listing(map(str, paths))
            raise Refusal(f"House rules are given twice, differently, in {places}: keep one.")
        if not house or house == context.table.house:
            yield ReportLine("they are in force already" if house else "it changes no rule")
            return
        own = exact_text(self._folder.path / FILE)
        untouched = (own or "").split() in ([], starting_text(self._folder).split())
        has_own = context.table.house or not untouched
        # An import that is to be refused reads on under the new rules, to find its other clashes.
        if has_own and not self._clashes.may_replace("house rules") and self._clashes.keep:
            yield ReportLine.warn("the campaign keeps its own house rules")
            return
        self.changes.append(FileChange(file=FILE, before=own, after=texts[0]))
        with context.quietly():
            take_up(context, house)
            self.receipt = context.lines[1:]
        yield from map(ReportLine, self.receipt)

    def summary(self) -> list[str]:
        return ["house rules"] if self.changes else []
