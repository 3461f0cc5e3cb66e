"""Finding and reading the files that an import is given."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from apocrypha_tui.core.refusal import Refusal
from apocrypha_tui.core.table import Character
from apocrypha_tui.core.text import identity, one_line
from apocrypha_tui.exchange.document import Document, label
from apocrypha_tui.exchange.exporting.folder import is_as_exported
from apocrypha_tui.exchange.game_exchange import GameExchange
from apocrypha_tui.exchange.importing.world_cards import cards_of
from apocrypha_tui.exchange.pages import JOURNALS, PICTURES, SHARED_PAGE, SHEETS
from apocrypha_tui.exchange.parsed_import import IncomingCard, ParsedImport, Passages
from apocrypha_tui.exchange.prose import passages
from apocrypha_tui.exchange.read_toml import read_toml_sheets
from apocrypha_tui.exchange.report import ReportLine, in_file
from apocrypha_tui.exchange.sheet_checks import require_system
from apocrypha_tui.features.notebook.files.card import CARD_LIMIT, OWN, Place, Problem
from apocrypha_tui.features.notebook.files.disk.folders import (
    NOTEBOOK,
    markdown_files,
    read_card_file,
)
from apocrypha_tui.features.notebook.files.text.file_names import file_stem
from apocrypha_tui.features.notebook.files.text.parsing import parse_card
from apocrypha_tui.features.setting.state import Rules
from apocrypha_tui.files import decode, read_text, refusing
from apocrypha_tui.storage.folder import Folder

FILE_LIMIT = 1_000
_WORLD = re.compile(r"(?i)world(_[0-9]{2})?")
_SHEET_TITLES = {"keywords", "skills"}
_MARKDOWN = (".md", ".markdown", ".txt")


class Source(NamedTuple):
    path: Path
    shown: str
    """What the report calls it."""
    named: bool
    """It was asked for, and not just found in a folder."""


def read_sources(
    sources: Iterable[Source], folder: Folder, exchange: GameExchange, rules: Rules
) -> tuple[list[ParsedImport], list[str]]:
    """The files that hold something for the campaign in `folder`, and why others do not."""
    imports: list[ParsedImport] = []
    skipped: list[str] = []
    for source in sources:
        if source.path.name == SHARED_PAGE and not source.named and is_as_exported(source.path):
            continue  # The export's TOML has all that this page shows.
        why = _why_not_read(source.path, folder, exchange)
        if why and source.named:
            raise Refusal(f"{source.path} cannot be imported: {why}.")
        if not why and (parsed := _read_or_refuse(source, folder, exchange, rules)).empty:
            why = "; ".join(remark.text for remark in parsed.remarks) or "it has nothing to import"
        if why:
            skipped.append(f"{source.shown}: {why}")
        else:
            imports.append(parsed)
    _add_world_cards(imports, keeps_prose=exchange.reads_markdown)
    return _in_order(imports), skipped


def _add_world_cards(imports: list[ParsedImport], *, keeps_prose: bool) -> None:
    """A section gives way to the card of its name. An export's notebook has all that there are."""
    given = {identity(card.name) for parsed in imports for card in parsed.cards}
    notebooks = {parsed.path.parent for parsed in imports if _is_notebook(parsed.path)}
    for parsed in imports:
        if parsed.prose and not (parsed.path.parent in notebooks and is_as_exported(parsed.path)):
            parsed.cards += (card for card in cards_of(parsed) if identity(card.name) not in given)
        if not keeps_prose:
            parsed.prose.clear()


def _is_notebook(path: Path) -> bool:
    return path.name.casefold() == NOTEBOOK and path.is_dir()


def _in_order(imports: list[ParsedImport]) -> list[ParsedImport]:
    """The party comes last, and in the order that the adventure gives, if it does."""
    order = [identity(stem) for parsed in imports for stem in parsed.order]
    places = {stem: place for place, stem in enumerate(order)}

    def place(parsed: ParsedImport) -> int:
        party = any(isinstance(sheet, Character) for sheet in parsed.sheets)
        return places.get(identity(parsed.path.stem), len(order)) if party else -1

    return sorted(imports, key=place)


def find_sources(paths: Iterable[Path]) -> list[Source]:
    found: dict[Path, Source] = {}
    for path in paths:
        with refusing("read", path):
            path.stat()
            opens = path.is_dir() and not _is_notebook(path)
            for source in _within(path) if opens else [Source(path, path.name, True)]:
                key = source.path.parent.resolve() / source.path.name
                if source.named or key not in found:
                    found[key] = source
        if len(found) > FILE_LIMIT:
            raise Refusal(
                f"An import reads at most {FILE_LIMIT:,} files, and {path} has more: "
                "name the adventure's own folder."
            )
    return [*found.values()]


def _within(folder: Path) -> Iterator[Source]:
    """An adventure is a folder and the folders directly inside it."""
    for path in _listed(folder):
        opens = path.is_dir() and path.name.casefold() not in (JOURNALS, NOTEBOOK)
        # An export's pictures are skipped in one line, and not one by one.
        if opens and path.name == PICTURES:
            opens = any(inner.suffix.casefold() in (".toml", *_MARKDOWN) for inner in _listed(path))
        for inner in _listed(path) if opens else [path]:
            yield Source(inner, inner.relative_to(folder).as_posix(), False)


def _listed(folder: Path) -> list[Path]:
    visible = (path for path in folder.iterdir() if not path.name.startswith("."))
    return sorted(visible, key=lambda path: (path.name.casefold(), path.name))


def _why_not_read(path: Path, folder: Folder, exchange: GameExchange) -> str:
    if _is_notebook(path):
        return ""
    if path.is_dir() and path.name == PICTURES:
        return "pictures are not imported"
    if path.is_dir():
        journals = path.name.casefold() == JOURNALS
        return "journals are only for reading" if journals else "a folder this deep must be named"
    if not path.is_file() or path.suffix.casefold() not in (".toml", *_MARKDOWN):
        return "only .md and .toml files are read"
    if path.suffix.casefold() in _MARKDOWN and not exchange.reads_markdown and _is_filed(path):
        return _only_toml(folder)
    return ""


def _is_filed(path: Path) -> bool:
    """Whether it is among the character sheets."""
    return path.absolute().parent.name.casefold() == SHEETS


def _only_toml(folder: Folder) -> str:
    return f"{folder.game.title} imports TOML sheets, and only notes from Markdown"


def _read_or_refuse(
    source: Source, folder: Folder, exchange: GameExchange, rules: Rules
) -> ParsedImport:
    try:
        with suppress(MemoryError):
            return _read(source, folder, exchange, rules)
    except Refusal as refusal:
        if source.named or exchange.reads_markdown or source.path.suffix.casefold() == ".toml":
            raise
        # Notes that happen to lie beside a game's TOML sheets must not keep those out.
        return ParsedImport(source.path, source.shown, remarks=[ReportLine.warn(str(refusal))])
    raise Refusal(f"There is not enough memory to read {source.path}: split it into smaller files.")


def _read(source: Source, folder: Folder, exchange: GameExchange, rules: Rules) -> ParsedImport:
    if _is_notebook(source.path):
        return read_notebook(source.path, source.shown)
    path, text = source.path, read_text(source.path)
    parsed = ParsedImport(path, source.shown)
    with in_file(path):
        if path.suffix.casefold() == ".toml":
            read_toml_sheets(text, folder, exchange, rules, parsed, named=source.named)
            return parsed
        document = Document.read(text)
        if system := document.matter.get("system"):
            require_system(document.text_of("system"), folder.game, system.number)
        if exchange.reads_markdown:
            exchange.read(document, rules, parsed, named=source.named)
        else:
            _read_notes(document, source, folder, parsed)
    only_notes = not (parsed.sheets or parsed.pools) and all(
        each.part == "world" and not each.whole for each in parsed.prose
    )
    if only_notes and not _is_filed(path) and text.strip() and (card := as_card(path, text)):
        return ParsedImport(path, source.shown, cards=[card])
    return parsed


def _read_notes(document: Document, source: Source, folder: Folder, parsed: ParsedImport) -> None:
    """For a game that has no Markdown format of its own."""
    world = bool(_WORLD.fullmatch(source.path.stem))
    titles = {label(line.text) for line in document.lines if line.kind == "heading"}
    if not world and titles & _SHEET_TITLES:
        if source.named:
            raise Refusal(f"{source.path} cannot be imported: {_only_toml(folder)}.")
        parsed.note(_only_toml(folder))
    elif world or source.named:
        parsed.prose.append(Passages("world", [*passages(document.lines)], whole=world))
    elif document.lines:
        parsed.note("name it to keep its prose as cards")


def read_notebook(folder: Path, shown: str) -> ParsedImport:
    """Every card in a folder, however deep. One that cannot be read is reported and skipped."""
    parsed = ParsedImport(folder, shown)
    problems: list[Problem] = []
    files = [*islice(markdown_files(folder, problems), CARD_LIMIT + 1)]
    if len(files) > CARD_LIMIT:
        raise Refusal(f"A notebook holds at most {CARD_LIMIT:,} cards, and {folder} has more.")
    for where, _ in files:
        try:
            decode(data := read_card_file(folder / where), folder / where)
        except Refusal as refusal:
            problems.append(Problem("file", None, str(refusal)))
            continue
        name = parse_card(data.decode("utf-8-sig"), Place(OWN, where), folder).name
        parsed.cards.append(IncomingCard(name, one_line(where), data.decode()))
    uses = Counter(identity(card.name) for card in parsed.cards)
    parsed.cards[:] = (c._replace(has_twin=uses[identity(c.name)] > 1) for c in parsed.cards)
    parsed.remarks += (ReportLine.warn(problem.message) for problem in problems)
    return parsed


def as_card(path: Path, text: str) -> IncomingCard | None:
    """The file as one card, if its front matter, a tag or its folder gives it a kind."""
    alone = parse_card(text, Place(OWN, path.name), path.parent)
    name = f"{file_stem(alone.place.stem)}.md"
    if alone.kind != "note" or alone.aliases:
        return IncomingCard(alone.name, name, text)
    folder = file_stem(path.absolute().parent.name)
    if parse_card("", Place(OWN, f"{folder}/{name}"), path.parent).kind != "note":
        return IncomingCard(alone.name, f"{folder}/{name}", text)
    return None
