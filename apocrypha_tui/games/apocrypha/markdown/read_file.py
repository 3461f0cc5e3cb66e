"""Which of the game's files a document is, and what it gives."""

import re
from collections.abc import Sequence

from apocrypha_tui.core.text import shorten
from apocrypha_tui.exchange.document import Document, label
from apocrypha_tui.exchange.pages import SHEETS
from apocrypha_tui.exchange.parsed_import import ParsedImport, Passages
from apocrypha_tui.exchange.prose import passages
from apocrypha_tui.games.apocrypha.markdown.phrases import facts_in, number
from apocrypha_tui.games.apocrypha.markdown.read_adversary import has_threshold, read_adversaries
from apocrypha_tui.games.apocrypha.markdown.read_sheet import (
    fields_of,
    has_numbers,
    is_sheet,
    read_sheets,
)
from apocrypha_tui.games.apocrypha.markdown.secrets import (
    LineTest,
    anywhere,
    placed_in,
    without_secrets,
)
from apocrypha_tui.games.apocrypha.rules.pack import ApocryphaRules
from apocrypha_tui.markdown.outline import Line

LORE_FILES = {"adventure": "premise", "world": "world", "history": "history"}
_FEAR = dict.fromkeys(("fear", "fear pool", "fear tokens", "gm fear"), "fear")


def read_file(
    document: Document, rules: ApocryphaRules, parsed: ParsedImport, *, named: bool
) -> None:
    path, matter = parsed.path, document.matter
    stem = re.sub(r"^(adventure|world|history)_[0-9]{2}$", r"\1", path.stem.casefold())
    filed = path.absolute().parent.name.casefold() == SHEETS and stem != "readme"
    if (filed or stem == "character") and not has_threshold(document.lines):
        if has_numbers(document.lines):
            _read_sheets(document, document.lines, rules, parsed)
        elif document.lines:
            parsed.prose.append(Passages("world", [*passages(document.lines)], whole=False))
            parsed.note("it has no keywords, so it is kept as notes that only the GM sees")
        return
    lines = read_adversaries(document.lines, rules, parsed)
    part = LORE_FILES.get(stem)
    if not part and is_sheet(lines):
        _read_sheets(document, lines, rules, parsed)
        return
    adventure = part == "premise" or (not part and bool(matter.keys() & {"system", *_FEAR}))
    if adventure:
        lines = _take_fear(document, lines, parsed)
        parsed.order = document.text_of("party", lists=True).split(",")
    if adventure and not part:
        # Any of a GM's files may name the system.
        part = "premise" if matter.keys() & {*_FEAR} or _is_public(document) else "world"
    if part in ("premise", "history"):
        title = next((line.number for line in lines if line.kind == "heading"), None)
        placed = _placed(document, part)
        lines = without_secrets(
            document,
            lines,
            parsed,
            placed=lambda line: (line.number == title and line.level == 1) or placed(line),
        )
    if part or named or parsed.sheets:
        parsed.prose.append(Passages(part or "world", [*passages(lines)], whole=stem in LORE_FILES))
        _skip_matter(document, parsed, "name", *("party", *_FEAR) if adventure else ())
    elif lines:
        parsed.note("it has no sheet or adversary. Name it to keep its prose as notes")


def _is_public(document: Document) -> bool:
    return label(document.text_of("public")) in ("true", "yes")


def _placed(document: Document, kind: str) -> LineTest:
    return anywhere if _is_public(document) else placed_in(kind)


def _read_sheets(
    document: Document, lines: Sequence[Line], rules: ApocryphaRules, parsed: ParsedImport
) -> None:
    about = f"From {parsed.path.name}"
    public = without_secrets(document, lines, parsed, is_field=fields_of(lines), about=about)
    read_sheets(public, document.text_of("name"), rules, parsed, _placed(document, "sheet"))
    _skip_matter(document, parsed, "name")


def _skip_matter(document: Document, parsed: ParsedImport, *known: str) -> None:
    for key, line in document.matter.items():
        if key not in ("system", "public", *known):
            parsed.remark(line.number, f'skipped "{shorten(line.source)}" in the front matter')


def _take_fear(document: Document, lines: list[Line], parsed: ParsedImport) -> list[Line]:
    """The pool is in the front matter, or else on a line of its own."""
    for key, line in document.matter.items():
        if key in _FEAR:
            parsed.pools["fear"] = number(line, "Fear", line.text)[0]
            return lines
    for line in lines:
        for _, value in facts_in(line, _FEAR):
            if value[:1].isdecimal():
                parsed.pools["fear"], remark = number(line, "Fear", value)
                return [other for other in lines if remark or other is not line]
    return lines
