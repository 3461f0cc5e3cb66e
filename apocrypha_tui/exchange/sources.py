"""From the paths that an import is given to what each file yields."""

from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import NamedTuple

from apocrypha_tui.engine.game import Game
from apocrypha_tui.engine.refusal import Refusal
from apocrypha_tui.engine.rules import Rules
from apocrypha_tui.engine.table import Character
from apocrypha_tui.engine.text import identity
from apocrypha_tui.exchange.document import Document
from apocrypha_tui.exchange.fault import naming
from apocrypha_tui.exchange.parsed_import import ParsedImport
from apocrypha_tui.exchange.pages import JOURNALS, load_pages
from apocrypha_tui.exchange.read_toml import read_toml_sheets
from apocrypha_tui.exchange.sheet_checks import require_system
from apocrypha_tui.storage.files import read_text, refusing

FILE_LIMIT = 1_000
_MARKDOWN = (".md", ".markdown", ".txt")


class Source(NamedTuple):
    path: Path
    shown: str
    """What the report calls it."""
    named: bool
    """It was asked for, and not just found in a folder."""


def gather(paths: Iterable[Path], game: Game, rules: Rules) -> tuple[list[ParsedImport], list[str]]:
    """The files that yield something, and a line for each of the others."""
    hauls: list[ParsedImport] = []
    skipped: list[str] = []
    for source in _sources(paths):
        why = _unfit(source.path, game)
        if why and source.named:
            raise Refusal(f"{source.path} cannot be imported: {why}.")
        if not why and (parsed := _read(source, game, rules)).empty:
            why = "; ".join(parsed.remarks) or "it has nothing to import"
        if why:
            skipped.append(f"{source.shown}: {why}")
        else:
            hauls.append(parsed)
    return _in_order(hauls), skipped


def _in_order(hauls: list[ParsedImport]) -> list[ParsedImport]:
    """The party comes last, and in the order that the adventure gives, if it does."""
    order = [identity(stem) for parsed in hauls for stem in parsed.order]
    places = {stem: place for place, stem in enumerate(order)}

    def place(parsed: ParsedImport) -> int:
        party = any(isinstance(sheet, Character) for sheet in parsed.sheets)
        return places.get(identity(parsed.path.stem), len(order)) if party else -1

    return sorted(hauls, key=place)


def _sources(paths: Iterable[Path]) -> Iterable[Source]:
    found: dict[Path, Source] = {}
    for path in paths:
        with refusing("read", path):
            path.stat()
            for source in _within(path) if path.is_dir() else [Source(path, path.name, True)]:
                key = source.path.parent.resolve() / source.path.name
                if source.named or key not in found:
                    found[key] = source
        if len(found) > FILE_LIMIT:
            raise Refusal(
                f"An import reads at most {FILE_LIMIT:,} files, and {path} has more: "
                "name the adventure's own folder."
            )
    return found.values()


def _within(folder: Path) -> Iterator[Source]:
    """An adventure is a folder and the folders directly inside it."""
    for path in _listed(folder):
        opens = path.is_dir() and path.name.casefold() != JOURNALS
        for inner in _listed(path) if opens else [path]:
            yield Source(inner, inner.relative_to(folder).as_posix(), False)


def _listed(folder: Path) -> list[Path]:
    visible = (path for path in folder.iterdir() if not path.name.startswith("."))
    return sorted(visible, key=lambda path: (path.name.casefold(), path.name))


def _unfit(path: Path, game: Game) -> str:
    if path.is_dir():
        journals = path.name.casefold() == JOURNALS
        return "journals are only for reading" if journals else "a folder this deep must be named"
    if not path.is_file() or path.suffix.casefold() not in (".toml", *_MARKDOWN):
        return "only .md and .toml files are read"
    if path.suffix.casefold() in _MARKDOWN and not load_pages(game).readable:
        return f"{game.title} imports TOML, not Markdown"
    return ""


def _read(source: Source, game: Game, rules: Rules) -> ParsedImport:
    path, text = source.path, read_text(source.path)
    parsed = ParsedImport(path, source.shown)
    with naming(path):
        if path.suffix.casefold() == ".toml":
            read_toml_sheets(text, game, rules, parsed, named=source.named)
            return parsed
        document = Document.read(text)
        if system := document.matter.get("system"):
            require_system(system.text, game, system.number)
        load_pages(game).read(document, rules, parsed, named=source.named)
    return parsed
