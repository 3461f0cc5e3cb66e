"""Importing house rules. A campaign's own rules pages are a part of them."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from pathlib import Path

from apocrypha_tui.core.model import replace
from apocrypha_tui.core.refusal import Refusal
from apocrypha_tui.core.text import listing
from apocrypha_tui.exchange.importing.clashes import Clashes
from apocrypha_tui.exchange.parsed_import import IncomingCard
from apocrypha_tui.exchange.report import ReportLine
from apocrypha_tui.features.notebook.files.disk.import_log import FileChange
from apocrypha_tui.features.table.rules.context import RuleContext
from apocrypha_tui.features.table.rules.house_rules import take_up
from apocrypha_tui.files import exact_text, read_text
from apocrypha_tui.storage.folder import Folder
from apocrypha_tui.storage.settings.first_files import campaigns_copy, card_files
from apocrypha_tui.storage.settings.house_rules import (
    FILE,
    carried_adversaries,
    check_house_rules,
    starting_text,
)
from apocrypha_tui.storage.settings.rules_file import CheckedFile
from apocrypha_tui.storage.settings.shelf import Playable
from apocrypha_tui.storage.typed_toml.reader import TypedToml


def is_house_rules(path: Path) -> bool:
    """A campaign's own file, or a setting."""
    if path.name.casefold().replace("_", "-").replace(" ", "-") == FILE:
        return True
    with suppress(Refusal):
        if path.suffix.casefold() == ".toml" and "extends" in (text := read_text(path)).casefold():
            return "extends" in TypedToml(text).values
    return False


class HouseRulesImport:
    """Puts imported house rules in force, before the sheets that depend on them are read."""

    def __init__(self, context: RuleContext, folder: Folder, clashes: Clashes) -> None:
        self._context, self._folder, self._clashes = context, folder, clashes
        self.changes: list[FileChange] = []
        self.receipt: list[str] = []
        self.cards: list[IncomingCard] = []
        """Those that a setting carries."""
        self._to_check_again: dict[Path, str] = {}

    def add(self, paths: Sequence[Path]) -> Iterator[ReportLine]:
        """Yields what the report says of them."""
        context = self._context
        texts = [read_text(path) for path in paths]
        file, *others = map(self._read, paths, texts)
        house, cards = file.house, file.heading.cards
        for card, (where, text) in zip(cards, card_files(cards), strict=True):
            self.cards.append(IncomingCard(card.name, where, text))
        if any(other.house != house for other in others):
            places = listing(map(str, paths))
            raise Refusal(f"House rules are given twice, differently, in {places}: keep one.")
        carried = carried_adversaries(self._folder)
        brings_foes = any(foe not in carried for foe in file.adversaries)
        if not brings_foes and (not house or house == context.table.house):
            yield ReportLine("they are in force already" if house else "it changes no rule")
            return
        own = exact_text(self._folder.path / FILE)
        untouched = (own or "").split() in ([], starting_text(self._folder).split())
        has_own = context.table.house or not untouched
        # An import that is to be refused reads on under the new rules, to find its other clashes.
        if has_own and not self._clashes.may_replace("house rules") and self._clashes.keep:
            self._to_check_again.clear()
            yield ReportLine.warn("the campaign keeps its own house rules")
            return
        setting = Playable(file.heading.name or "", self._folder.system, file, texts[0])
        copy = campaigns_copy(setting, self._folder.games)
        self.changes.append(FileChange(file=FILE, before=own, after=copy))
        with context.quietly():
            take_up(context, house)
            self.receipt = context.lines[1:]
        yield from map(ReportLine, self.receipt)

    def _read(self, path: Path, text: str) -> CheckedFile:
        file = check_house_rules(text, self._folder, self._context.table)
        if file.faults and file.lacks_only_tracks:
            # They may come with another file of this import.
            self._to_check_again[path] = text
            return file
        return file.sound(path)

    def finish(self) -> None:
        """Once the rest of the import is on the table."""
        table = replace(self._context.table, house={})
        for path, text in self._to_check_again.items():
            check_house_rules(text, self._folder, table).sound(path)

    def summary(self) -> list[str]:
        return ["house rules"] if self.changes else []
