"""How each folder of a vault is used: as the GM chose, or as Obsidian's "Excluded files" say."""

import json
import re
from collections.abc import Mapping
from pathlib import Path
from typing import Literal, get_args

from apocrypha_tui.core.refusal import Refusal
from apocrypha_tui.core.text import identity, one_line
from apocrypha_tui.features.notebook.files.card import Problem
from apocrypha_tui.files import read_text, stamp

Use = Literal["cards", "search only", "left out"]
USES: tuple[Use, ...] = get_args(Use)
OBSIDIAN_SETTINGS = Path(".obsidian", "app.json")


def folders_above(where: str) -> list[str]:
    """For `a/b/c.md`, they are `a/b`, `a` and the vault itself, which is the empty string."""
    parts = where.split("/")
    return ["/".join(parts[:length]) for length in reversed(range(len(parts)))]


def _pattern(entry: str) -> re.Pattern[str]:
    """Obsidian takes an entry as the start of a path, or as a /pattern/, and ignores case."""
    is_pattern = len(entry) > 2 and entry[0] == entry[-1] == "/"
    # JavaScript names a group without Python's P.
    source = re.sub(r"\(\?<(?=\w)", "(?P<", entry[1:-1]) if is_pattern else f"^{re.escape(entry)}"
    return re.compile(source, re.IGNORECASE)


class ExcludedFiles:
    """Those of the Obsidian vault that a linked folder is, or is a part of."""

    def __init__(self, linked: Path) -> None:
        self.problems: list[Problem] = []
        self._patterns: list[re.Pattern[str]] = []
        self._prefix = ""
        for top in (linked, *linked.parents):
            if stamp(top / OBSIDIAN_SETTINGS):
                self._prefix = "".join(f"{part}/" for part in linked.relative_to(top).parts)
                self._read(top / OBSIDIAN_SETTINGS)
                break

    def _read(self, path: Path) -> None:
        try:
            entries = json.loads(read_text(path).strip() or "{}").get("userIgnoreFilters")
        except (Refusal, ValueError, RecursionError, AttributeError):
            self._report(f"{path} cannot be read, so Obsidian's excluded files are not left out.")
            return
        for entry in entries if isinstance(entries, list) else ():
            if not (isinstance(entry, str) and entry.strip()):
                continue
            try:
                pattern = _pattern(entry.strip())
            except (re.error, RecursionError, OverflowError):
                self._report(f"Obsidian's excluded pattern {entry} is not understood: simplify it.")
                continue
            # A GM who links an excluded folder wants its notes.
            if not (self._prefix and pattern.search(self._prefix)):
                self._patterns.append(pattern)

    def _report(self, message: str) -> None:
        self.problems.append(Problem("folder", None, one_line(message)))

    def __contains__(self, where: str) -> bool:
        return any(pattern.search(self._prefix + where) for pattern in self._patterns)


class FolderUses:
    def __init__(self, linked: Path, chosen: Mapping[str, Use]) -> None:
        self._chosen = {identity(folder): use for folder, use in chosen.items()}
        self.excluded = ExcludedFiles(linked)

    def of(self, where: str) -> Use:
        """For a file, or for a folder with a slash at its end. The innermost choice decides.

        An excluded folder comes back only by a choice for that folder, or for one inside it.
        """
        above = folders_above(where) if self._chosen else ()
        folder = next((each for each in above if identity(each) in self._chosen), None)
        if where in self.excluded and not (folder and f"{folder}/" in self.excluded):
            return "left out"
        return "cards" if folder is None else self._chosen[identity(folder)]
