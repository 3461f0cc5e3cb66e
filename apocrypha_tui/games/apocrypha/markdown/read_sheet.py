"""Reading `character.md`."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import takewhile

from apocrypha_tui.core.grammar.numerals import plain_numerals
from apocrypha_tui.core.text import TEXT_LIMIT, shorten
from apocrypha_tui.exchange.document import label
from apocrypha_tui.exchange.holdings_markdown import ReadHoldings
from apocrypha_tui.exchange.parsed_import import ParsedImport
from apocrypha_tui.exchange.prose import kept, unwrapped
from apocrypha_tui.exchange.report import Fault, on_line, too_long
from apocrypha_tui.games.apocrypha.markdown.phrases import (
    KEYWORDS_SECTION,
    NOTHING,
    Facts,
    Rated,
    divided,
    facts_in,
    labelled,
    needs_modifier,
    number,
    rated,
    section_of,
    untabled,
)
from apocrypha_tui.games.apocrypha.markdown.secrets import LineTest, without_unplaced
from apocrypha_tui.games.apocrypha.rules.pack import ApocryphaRules
from apocrypha_tui.games.apocrypha.rules.state import Hero, Keyword, Milestone
from apocrypha_tui.markdown.labels import is_secret_heading
from apocrypha_tui.markdown.outline import Line

_SECTIONS = {
    **KEYWORDS_SECTION,
    **dict.fromkeys(("tokens", "token", "hope"), "hope"),
    "level": "level",
    **dict.fromkeys(("progression log", "progression"), "progression"),
    "notes": "notes",
}
_FACTS = {
    **dict.fromkeys(("name", "character name"), "name"),
    **dict.fromkeys(("hope", "hope tokens", "current hope"), "hope"),
    **dict.fromkeys(("level", "current level"), "level"),
    **dict.fromkeys(("max keywords", "maximum keywords"), "places"),
    "status": "status",
    "concept": "concept",
}
_COLUMNS = tuple(Milestone.model_fields)
_FILE_TITLES = ("character sheet", "character sheets", "character", "characters", "party")
_TEMPLATE_NOTES = ("appearance", "personality", "goals", "backstory")
_KEYWORD_DETAILS = {
    "origin": "origin",
    **dict.fromkeys(("applies when", "applies", "applies to", "scope"), "applies"),
    **dict.fromkeys(
        ("does not apply", "does not apply when", "does not apply to", "doesn t apply", "not"),
        "excludes",
    ),
    **dict.fromkeys(("excludes", "exclusions"), "excludes"),
    **dict.fromkeys(("deep stress", "deep stress source"), "source"),
    "stress": "stress",
}
_STRESS = re.compile(
    r"(?:(?P<before>[0-9]{1,2}) (?:x )?)?(?P<depth>light|deep)(?: stress)?"
    r"(?: x? ?(?P<after>[0-9]{1,2}))?"
)
_PENALTY = re.compile(r" ?\(? ?[-−–－]\d\b ?\)?")
_NEXT_MARK = re.compile(r"(?i)(?:[,;+&/]|\band\b)(?= ?(?:\d ?x? ?)?(?:light|deep)\b| ?$)")
_SOURCE = re.compile(r"(?i):|\((?!x? ?\d\))| - |[–—]| from ")


def is_sheet(lines: Sequence[Line]) -> bool:
    """Whether a file with no telling name has a sheet's own sections."""
    found = {section_of(line, _SECTIONS) for line in lines}
    return "keywords" in found or {"hope", "level"} <= found


def has_numbers(lines: Sequence[Line]) -> bool:
    """Whether a file among the sheets has any of a character's keywords, Hope or level."""
    return any(
        section_of(line, _SECTIONS) in ("keywords", "hope", "level")
        or ((line.kind == "heading" or line.bold) and rated(line))
        or {"hope", "level"}
        & {f for f, value in facts_in(line, _FACTS) if re.match(r"[\d●○]", value)}
        for line in lines
    )


def fields_of(lines: Sequence[Line]) -> LineTest:
    """Which lines are a sheet's own. A keyword such as `Secret Keeper (+2)` marks no secret."""

    def is_field(line: Line) -> bool:
        if line.kind == "row":
            return any(re.fullmatch(r"[-+−]?[0-9]{1,2}", cell) for cell in line.cells)
        if line.kind == "heading":
            is_name = line.level == 1 and not is_secret_heading(line.text, is_name=True)
            return line is lines[0] or is_name or bool(rated(line))
        if not (line.bold or line.bullet):
            return False
        keyword = rated(line)
        is_keyword = (
            keyword
            and ":" not in keyword.name
            and not is_secret_heading(keyword.name, is_name=True)
        )
        return bool(is_keyword or _is_detail(line) or facts_in(line, _FACTS))

    return is_field


def read_sheets(
    lines: Sequence[Line], name: str, rules: ApocryphaRules, parsed: ParsedImport, placed: LineTest
) -> None:
    """`name` is the one that the front matter gives, if any."""
    for sheet in _sheets(lines):
        parsed.add(_hero(sheet, name, rules, parsed, placed), sheet[0].number)


def _is_title(line: Line) -> bool:
    return line.kind == "heading" and not section_of(line, _SECTIONS) and not rated(line)


def _sheets(lines: Sequence[Line]) -> Iterator[Sequence[Line]]:
    """One file may hold the whole party: a new title, with keywords of its own, starts a sheet."""
    headings = [(place, line) for place, line in enumerate(lines) if line.kind == "heading"]
    start, title, level = 0, None, 0
    for place, line in headings:
        if section_of(line, _SECTIONS) == "keywords" and (not level or line.level <= level):
            if level and title is not None:
                yield lines[start:title]
                start = title
            title, level = None, line.level
        elif line.level < level and _is_title(line):
            title = place
    if lines:
        yield lines[start:]


def _named(lines: Sequence[Line]) -> tuple[str, list[Line]]:
    """The name in the title, and the other lines."""
    headings = [line for line in lines if line.kind == "heading"]
    if headings[1:] and label(headings[0].text) in _FILE_TITLES and _is_title(headings[1]):
        lines = [line for line in lines if line is not headings[0]]
        del headings[0]
    if not headings or (headings[0].level > 1 and not _is_title(headings[0])):
        return "", [*lines]
    title = headings[0]
    # Matched as typed: an export escapes the colon of a name that only looks like this.
    prefix = re.match(r"(?i)(character( sheet)?|name)\s*:\s*(?=\S)", title.source)
    name = title.text.removeprefix(prefix[0]) if prefix else title.text
    return name, [line for line in lines if line is not title]


def _hero(
    lines: Sequence[Line], name: str, rules: ApocryphaRules, parsed: ParsedImport, placed: LineTest
) -> Hero:
    title, body = _named(lines)
    facts, holdings = Facts(), ReadHoldings(parsed)
    keywords: list[Keyword] = []
    rows: list[Milestone] = []
    notes: list[Line] = []
    extra: list[Line] = []
    concept, about = "", f"From {parsed.path.name}"
    for section, heading, part in divided(body, _SECTIONS, "keywords"):
        if section == "head":
            lead = [*takewhile(lambda line: line.italic, part)]
            concept, part = unwrapped(lead), part[len(lead) :]
        if section == "notes":
            notes += without_unplaced([*without_empty_headings(part)], parsed, placed, about)
            continue
        rest: list[Line] = []
        if section == "other" and heading and rated(heading):
            section, part = "keywords", [heading, *part]
        elif section == "other" and heading:
            left = holdings.take(heading, part, moves=True)
            part = [heading, *left] if left or not part else []
        # A fact may stand anywhere but in the notes, as it does when its own section is missing.
        part = [line for line in part if not _take_facts(line, section, facts)]
        if section == "keywords":
            keywords += _keywords(part, rest)
        elif section == "progression":
            rows += _milestones(part, rest)
        else:
            rest = part
        extra += without_unplaced(rest, parsed, placed, about)
    if extra:
        parsed.remark(extra[0].number, "prose that has no field is kept in the notes")
    name = str(facts.values.pop("name", "")) or title or name or _file_name(lines[0], parsed)
    with on_line(lines[0].number):
        return Hero.model_validate(
            {
                "name": name,
                "hope": rules.hope.start,
                "concept": concept,
                "keywords": keywords,
                "progression": rows,
                "notes": "\n\n".join(filter(None, (kept(notes, 2), kept(extra, 2)))),
                **holdings.fields(name),
                **facts.values,
            }
        )


def _file_name(first: Line, parsed: ParsedImport) -> str:
    if (stem := label(parsed.path.stem)) in ("", *_FILE_TITLES):
        raise Fault(first.number, "the sheet has no name. Begin it with a heading: # Mira Voss")
    parsed.warn(first.number, "the sheet has no name, so it is called after its file")
    return stem.title()


def without_empty_headings(lines: Sequence[Line]) -> Iterator[Line]:
    """A template's headings that were never filled in are not notes."""
    for line, after in zip(lines, [*lines[1:], None], strict=False):
        empty = after is None or (after.kind == "heading" and after.level <= line.level)
        if not (empty and line.kind == "heading" and label(line.text) in _TEMPLATE_NOTES):
            yield line


def _take_facts(line: Line, section: str, facts: Facts) -> bool:
    """Whether the line held facts, and nothing else that is worth keeping."""
    if section in ("keywords", "progression") and (line.kind != "text" or rated(line)):
        return False
    found = facts_in(line, _FACTS)
    if not found and section in ("hope", "level") and re.fullmatch(r"[\d●○/／ ]+", line.text):
        found = [(section, line.text)]
    whole = bool(found)
    for field, value in found:
        if field == "places" or re.fullmatch(r"[_? ]*(/ ?[0-9]+)?", value):
            continue  # The level decides the places, and a blank is a value not given.
        if field in ("hope", "level") and (section != "other" or re.match(r"[\d●○]", value)):
            count, remark = number(line, field.title(), value)
            facts.set(line, field, count)
            whole &= not remark
        elif field in ("name", "concept") and section == "head":
            facts.set(line, field, value)
        elif field == "status" and label(value) in ("active", "benched", "dead"):
            facts.set(line, field, label(value))
        else:
            whole = False
    return whole


def _milestones(lines: Sequence[Line], rest: list[Line]) -> Iterator[Milestone]:
    columns: list[str] = []
    for line in lines:
        if line.kind == "row" and not line.wraps:
            columns = [re.sub("^keywords? ", "", label(cell)) for cell in line.cells]
            if "level" in columns:
                continue
        if line.kind != "row" or "level" not in columns:
            rest.append(line)
            continue
        cells = dict(zip(columns, line.cells, strict=True))
        if not any(map(label, line.cells)):
            continue
        if any(cell for column, cell in cells.items() if column not in _COLUMNS):
            rest.append(line)
        level = re.sub(r"(?i)^(level|lvl?\.?)? ?(\d+ ?(→|->|to) ?)?", "", cells["level"])
        row = {column: cell for column, cell in cells.items() if column in _COLUMNS}
        with on_line(line.number):
            yield Milestone.model_validate({**row, "level": number(line, "The level", level)[0]})


def _keywords(lines: Sequence[Line], rest: list[Line]) -> Iterator[Keyword]:
    """What is not part of a keyword joins `rest`."""
    lines = [*untabled(lines)]
    headed = any(line.kind == "heading" for line in lines)
    starts = [
        (n, found) for n, line in enumerate(lines) if (found := _keyword_title(line, headed=headed))
    ]
    ends = [*(place for place, _ in starts), len(lines)]
    rest += lines[: ends[0]]
    for (place, title), end in zip(starts, ends[1:], strict=True):
        yield _keyword(title, lines[place], lines[place + 1 : end], rest)


def _is_detail(line: Line) -> bool:
    """Such as `**Origin**: Nine years in the tower.`"""
    return labelled(line, _KEYWORD_DETAILS) is not None


def _keyword_title(line: Line, *, headed: bool) -> Rated | None:
    if line.kind == "heading":
        if title := rated(line):
            return title
        raise needs_modifier(line)
    if line.kind != "text" or _is_detail(line) or not (title := rated(line)):
        return None
    marked = line.bold or (line.bullet and line.level == 1 and not headed)
    return title if marked or not (title.remark or headed) else None


def _keyword(title: Rated, top: Line, lines: Sequence[Line], rest: list[Line]) -> Keyword:
    values: list[tuple[str, Line, str]] = [("stress", top, title.stress)]
    loose: list[Line] = []
    carried = None
    for line in lines:
        fact = labelled(line, _KEYWORD_DETAILS) if line.kind == "text" else None
        if len(values[-1][2]) > TEXT_LIMIT:
            raise too_long(values[-1][1].number)
        if fact:
            values.append((fact[0], line, fact[1]))
            carried = line
        elif carried and line.wraps and not line.bold.endswith(":") and not _other_label(line):
            values[-1] = (*values[-1][:2], f"{values[-1][2]} {line.text}".strip())
        elif carried and line.bullet and line.level > carried.level and not _other_label(line):
            values[-1] = (*values[-1][:2], ", ".join(filter(None, (values[-1][2], line.text))))
        else:
            carried = None
            loose.append(line)
    marks = [m for field, line, value in values if field == "stress" for m in _stress(line, value)]
    depths = [depth for depth, _ in marks]
    if loose or title.remark or any(source for depth, source in marks if depth == "light"):
        rest += [replace(top, level=3) if top.kind == "heading" else top]
        rest += loose
    sources = [source for depth, source in marks if depth == "deep" and source]
    sources += (value for field, _, value in values if field == "source")
    if not any(label(source) not in NOTHING for source in sources) and "deep" not in depths:
        sources = []
    with on_line(top.number):
        return Keyword(
            name=title.name,
            modifier=title.modifier,
            light=depths.count("light"),
            deep=(*sources, *[""] * (depths.count("deep") - len(sources))),
            **{
                wanted: "\n".join(value for field, _, value in values if field == wanted)
                for wanted in ("origin", "applies", "excludes")
            },
        )


def _other_label(line: Line) -> bool:
    return bool(line.bold) and ":" in line.text[: len(line.bold) + 1]


def _stress(line: Line, typed: str) -> Iterator[tuple[str, str]]:
    """Each level of stress, with its source if one follows it."""
    # A penalty in brackets, as in `light (-1)`, repeats what the word says.
    words = _PENALTY.sub("", typed).replace("×", " x ")
    for mark in _NEXT_MARK.split(words):
        depth, *source = _SOURCE.split(mark.strip(), maxsplit=1)
        if label(mark) in NOTHING and (label(words) or not label(typed)):
            continue
        if not (match := _STRESS.fullmatch(label(plain_numerals(depth)))):
            raise Fault(
                line.number,
                f'"{shorten(typed)}" is not a kind of stress. Write it as [Stress: light, deep].',
            )
        told = "".join(source).strip()
        told = told.removesuffix(")") if told.count(")") > told.count("(") else told
        yield from [(match["depth"], told)] * int(match["before"] or match["after"] or 1)
