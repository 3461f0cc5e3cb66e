"""Telling where a card has gone whose file is no longer in its place, from the text that it had."""

from collections import Counter, defaultdict
from contextlib import suppress
from functools import cached_property
from pathlib import Path

from apocrypha_tui.core.refusal import Refusal
from apocrypha_tui.features.notebook.files.card import OWN, Card, Place
from apocrypha_tui.features.notebook.files.disk.folders import TRASH, markdown_files, read_card_file
from apocrypha_tui.features.notebook.files.disk.ids import prose_lines
from apocrypha_tui.features.notebook.files.reader import NotebookReader
from apocrypha_tui.features.notebook.files.text.parsing import parse_card


def _card_of(path: Path, data: bytes) -> Card:
    return parse_card(data.decode("utf-8-sig", "replace"), Place(OWN, path.name), path.parent)


class MovedCards:
    """It reads the notebook at the first question, so make a new one after a change."""

    def __init__(self, notebook: NotebookReader) -> None:
        self._notebook = notebook

    @cached_property
    def _paths(self) -> dict[str, list[Path]]:
        """The cards that have each line, and each whole text."""
        self._notebook.refresh()
        paths = defaultdict(list)
        for card in self._notebook.all_that_were_read():
            for key in {*prose_lines(card), card.text}:
                paths[key].append(card.path)
        return paths

    def likely_paths(self, path: Path, data: bytes) -> list[Path]:
        """The cards with the same text, or with half of the lines that were its own."""
        card = _card_of(path, data)
        # A line that several cards have, as from a template, points to none of them.
        own = [paths for line in prose_lines(card) if len(paths := self._paths[line]) < 2]
        shared = Counter(paths[0] for paths in own if paths)
        alike = [other for other, lines in shared.most_common() if 2 * lines >= len(own)]
        found = (*self._paths[card.text], *alike)
        return [other for other in found if other != path]

    def is_in_a_trash(self, path: Path, data: bytes) -> bool:
        """Whether it was deleted on purpose, perhaps on another computer, and its text kept."""
        lines = prose_lines(_card_of(path, data))
        for kept in self._trashed[path.name]:
            with suppress(Refusal):
                if 2 * len(lines & prose_lines(_card_of(kept, read_card_file(kept)))) >= len(lines):
                    return True
        return False

    @cached_property
    def _trashed(self) -> dict[str, list[Path]]:
        by_name = defaultdict(list)
        for root in filter(None, (self._notebook.folder, self._notebook.vault)):
            for where, _ in markdown_files(root / TRASH, []):
                by_name[Path(where).name].append(root / TRASH / where)
        return by_name
