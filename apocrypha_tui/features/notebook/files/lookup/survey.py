"""What was found in a vault, folder by folder."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from typing import NamedTuple

from apocrypha_tui.core.text import counted, identity, one_line
from apocrypha_tui.features.notebook.files.card import Card
from apocrypha_tui.features.notebook.files.disk.folder_uses import (
    USES,
    FolderUses,
    Use,
    folders_above,
)
from apocrypha_tui.features.notebook.state import CARD_KINDS


class VaultFolder(NamedTuple):
    where: str
    """Its path in the vault. The vault itself has an empty one."""
    use: Use
    excluded: bool
    """It is one of Obsidian's excluded files."""
    found: Counter[str]
    """The files in and below it: cards by their kind, and the others by their use."""

    @property
    def label(self) -> str:
        return one_line(self.where) or "The whole vault"

    @property
    def contents(self) -> str:
        """Such as `12 files: 9 people, 1 note, 2 left out`, or `786 files: search only`."""
        found, files = self.found, counted(self.found.total(), "file")
        if found[self.use] == found.total():
            by_obsidian = self.excluded and self.use == "left out"
            return f"{files}: {'excluded in Obsidian' if by_obsidian else self.use}"
        kinds = (kind for kind in CARD_KINDS if found[kind])
        parts = [counted(found[kind], kind, "people" if kind == "person" else "") for kind in kinds]
        parts += (f"{found[use]:,} {use}" for use in USES if found[use])
        return f"{files}: {', '.join(parts)}"


def survey(notes: Iterable[Card], left_out: Iterable[str], uses: FolderUses) -> list[VaultFolder]:
    """The vault itself, and then each folder that holds Markdown, before those inside it."""
    files: list[tuple[str, str]] = [(where, "left out") for where in left_out]
    files += ((n.where, "search only" if n.search_only else n.kind) for n in notes if n.in_vault)
    found: dict[str, Counter[str]] = defaultdict(Counter)
    for where, what in files:
        for folder in folders_above(where):
            found[folder][what] += 1
    paths = {folder: f"{folder}/" if folder else "" for folder in found}
    return [
        VaultFolder(folder, uses.of(paths[folder]), paths[folder] in uses.excluded, found[folder])
        for folder in sorted(found, key=lambda folder: identity(folder).split("/"))
    ]
