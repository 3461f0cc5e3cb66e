"""Which of the game's files a document is, and what it gives."""

from collections.abc import Sequence

from apocrypha_tui.engine.text import shorten
from apocrypha_tui.exchange.document import Document
from apocrypha_tui.exchange.outline import Line
from apocrypha_tui.exchange.pages import SHEETS
from apocrypha_tui.exchange.parsed_import import ParsedImport, Passages
from apocrypha_tui.exchange.prose import passages
from apocrypha_tui.games.apocrypha.markdown.phrases import facts_in, number
from apocrypha_tui.games.apocrypha.markdown.read_adversary import has_threshold, read_adversaries
from apocrypha_tui.games.apocrypha.markdown.read_sheet import is_sheet, read_sheets
from apocrypha_tui.games.apocrypha.markdown.secrets import without_secrets
from apocrypha_tui.games.apocrypha.rules.pack import ApocryphaRules

LORE_FILES = {"adventure": "premise", "world": "world", "history": "history"}
_FEAR = dict.fromkeys(("fear", "fear pool", "fear tokens", "gm fear"), "fear")


def read_file(
    document: Document, rules: ApocryphaRules, parsed: ParsedImport, *, named: bool
) -> None:
    path, matter = parsed.path, document.matter
    stem = path.stem.casefold()
    filed = path.absolute().parent.name.casefold() == SHEETS and stem != "readme"
    if (filed or stem == "character") and not has_threshold(document.lines):
        _read_sheets(document, document.lines, rules, parsed)
        return
    lines = read_adversaries(document.lines, rules, parsed)
    part = LORE_FILES.get(stem)
    if not part and is_sheet(lines):
        _read_sheets(document, lines, rules, parsed)
        return
    if not part and matter.keys() & {"system", *_FEAR}:
        part = "premise"
    if part == "premise":
        lines = _take_fear(document, lines, parsed)
        parsed.order = matter["party"].text.split(",") if "party" in matter else []
    if part in ("premise", "history"):
        lines = without_secrets(lines, parsed)
    if part or named or parsed.sheets:
        parsed.prose.append(Passages(part or "world", [*passages(lines)], whole=stem in LORE_FILES))
        _skip_matter(document, parsed, "name", *("party", *_FEAR) if part == "premise" else ())
    elif lines:
        parsed.note("it has no sheet or adversary. Name it to keep its prose as notes")


def _read_sheets(
    document: Document, lines: Sequence[Line], rules: ApocryphaRules, parsed: ParsedImport
) -> None:
    name = document.matter.get("name")
    public = without_secrets(lines[1:], parsed, f"From {parsed.path.name}")
    read_sheets([*lines[:1], *public], name.text if name else "", rules, parsed)
    _skip_matter(document, parsed, "name")


def _skip_matter(document: Document, parsed: ParsedImport, *known: str) -> None:
    for key, line in document.matter.items():
        if key not in ("system", *known):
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
