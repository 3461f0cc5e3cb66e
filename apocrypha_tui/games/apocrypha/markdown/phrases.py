"""The phrases that sheets and adversary blocks share, read from lines already free of markup."""

import re
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from apocrypha_tui.core.grammar.numerals import is_punctuation, plain_numerals
from apocrypha_tui.core.text import TEXT_LIMIT, shorten
from apocrypha_tui.exchange.document import label
from apocrypha_tui.exchange.report import Fault
from apocrypha_tui.markdown.outline import Line

UNMARKED = 7
"""The level of a section whose title is a plain or bold line, and not a heading."""

_MODIFIERS = (
    re.compile(r"\((?P<n>[-+][0-9]{1,2})\)(?=( \[Stress: [^\[\]]*\])?$)"),
    re.compile(r"[(\[] ?(?P<n>[-+]? ?[0-9]{1,2}) ?[)\]]"),
    re.compile(r"(?<!\w)(?P<n>[-+][0-9]{1,2})(?![.,]?\w)"),
)
_STRESS_TAG = re.compile(
    r"\[ ?stress(?:ed)? ?[:：=]?(?P<square>[^\[\]]*)\]"
    r"|\( ?stress(?:ed)? ?[:=]?(?P<round>[^()]*)\)"
    r"|[(\[](?P<unlabelled>(?:\d )?(?:light|deep)(?: stress)?(?:, ?(?:light|deep))*)[)\]]"
    r"|[(\[](?P<counted>\d) stress[)\]]"
    r"|\bstress ?[:=](?P<bare>.*)",
    re.IGNORECASE,
)
_NUMBER = re.compile(
    r"\+?(?P<n>[0-9]{1,9})(?![.,]?[0-9])"
    r"(?:\s*(?:/|of|out of)\s*[0-9]+|\s*\(max\w*:? ?[0-9]+\))?"
)
_MODIFIER_COLUMNS = {"modifier", "mod", "bonus"}
_SEPARATORS = " \n:,;|·-–—"
KEYWORDS_SECTION = dict.fromkeys(("keywords", "keyword", "key words"), "keywords")
NOTHING = ("", "0", "none", "no", "n a", "nil", "clear", "no stress", "none yet")


class Rated(NamedTuple):
    name: str
    modifier: int
    stress: str
    remark: str


def rated(line: Line) -> Rated | None:
    """`Name (+2) [Stress: ...]`, or the like."""
    text = line.text
    if len(text) > TEXT_LIMIT:
        return None
    exact = _MODIFIERS[0].search(text)
    text = text if exact else " ".join(text.split())
    plain = plain_numerals(text)
    match = exact or next(filter(None, (each.search(plain) for each in _MODIFIERS)), None)
    if not match or (match.re is _MODIFIERS[2] and is_punctuation(text, match.start())):
        return None
    name, rest = text[: match.start()].strip(), text[match.end() :]
    if not exact:
        name = name.rstrip(_SEPARATORS)
    modifier = int(match["n"].replace(" ", ""))
    tag = _STRESS_TAG.search(rest)
    stress = tag[tag.lastgroup or 0].strip() if tag else ""
    remark = _STRESS_TAG.sub("", rest, count=1).strip(_SEPARATORS)
    return Rated(name, modifier, stress, remark if label(remark) else "")


def untabled(lines: Sequence[Line]) -> Iterator[Line]:
    """A table of keywords as a list of them, with any other columns as lines beneath each."""
    head: Line | None = None
    for line in lines:
        if line.kind == "row" and not line.wraps:
            head = line if _MODIFIER_COLUMNS & {*map(label, line.cells)} else None
        if line.kind != "row" or head is None:
            yield line
        elif line is not head and any(line.cells):
            (_, name), *cells = zip(head.cells, line.cells, strict=True)
            modifier = next(cell for column, cell in cells if label(column) in _MODIFIER_COLUMNS)
            stress = next((cell for column, cell in cells if label(column) == "stress"), "")
            title = f"{name} ({modifier}) [Stress: {stress}]"
            yield Line(line.number, f"- {name}", text=title, level=1, bullet=True)
            for column, cell in cells:
                if cell and label(column) not in ("stress", *_MODIFIER_COLUMNS):
                    detail = f"{column}: {cell}"
                    yield Line(line.number, f"  - {detail}", "text", detail, 2, column, bullet=True)


def needs_modifier(line: Line) -> Fault:
    name = shorten(line.text)
    return Fault(line.number, f'the keyword "{name}" needs a modifier, as in "{name} (+1)".')


def labelled(line: Line, labels: Mapping[str, str], text: str = "") -> tuple[str, str] | None:
    """`Label: value` as its field and its value, if the label is one of `labels`."""
    text = text or line.text
    typed, *value = re.split("[:：]", text, maxsplit=1)
    if value and (field := labels.get(label(typed))):
        return field, value[0].strip()
    if line.bold and text.startswith(line.bold) and (field := labels.get(label(line.bold))):
        return field, text.removeprefix(line.bold).lstrip(_SEPARATORS + "=")
    return None


def facts_in(line: Line, labels: Mapping[str, str]) -> list[tuple[str, str]]:
    """The short facts on a line, which may hold several, or in a table's row of two cells."""
    if line.kind == "code":
        return []
    text = ": ".join(line.cells) if len(line.cells) == 2 else line.text
    several = [labelled(line, labels, part.strip()) for part in re.split(r"[|·;,]", text)]
    if all(several):
        return [*filter(None, several)]
    words = re.fullmatch(r"([A-Za-z ]{1,30}?) ?[-=–]? ?(\d[\d/ ]*(?:\(.*\))?)", text)
    fact = labelled(line, labels, f"{words[1]}: {words[2]}" if words else text)
    return [fact] if fact else []


def number(line: Line, what: str, value: str) -> tuple[int, str]:
    """A number, perhaps as `2/6` or as filled dots, and the remark after it."""
    if dots := re.match(r"[●○ ]+", value):
        return dots[0].count("●"), ""
    if not (match := _NUMBER.match(plain_numerals(value))):
        raise Fault(
            line.number, f'{what} should be a whole number, not "{shorten(value)}": correct it.'
        )
    remark = value[match.end() :].strip(_SEPARATORS)
    return int(match["n"]), remark if label(remark) else ""


class Facts:
    """The values read so far. One that is given twice must agree."""

    def __init__(self) -> None:
        self.values: dict[str, object] = {}

    def set(self, line: Line, field: str, value: object) -> None:
        if self.values.setdefault(field, value) != value:
            raise Fault(
                line.number,
                f"the {field} is given again, as {value} after {self.values[field]}. Keep one.",
            )


def section_of(line: Line, sections: Mapping[str, str]) -> str | None:
    """The section that this line is the title of. A remark in brackets does not count."""
    if line.kind not in ("heading", "text") or line.bullet or len(line.text) > 80:
        return None
    if line.italic and not line.bold:
        return None
    if line.kind == "heading" and _MODIFIERS[0].search(line.text):
        return None
    title = re.sub(r"(?<=\w) ?\([^()]*\)$", "", line.text)
    return None if re.search("[●○]", title) else sections.get(label(title))


def divided(
    lines: Sequence[Line], sections: Mapping[str, str], nested: str
) -> Iterator[tuple[str, Line | None, list[Line]]]:
    """Each section's name, title line and lines. The first is `head`, and unknown ones `other`.

    Notes keep whatever is beneath them. Section `nested` has headings of its own, which a modifier
    marks even when they are at the wrong level.
    """
    name, title, level = "head", None, UNMARKED
    body: list[Line] = []
    for line in lines:
        heading = line.kind == "heading"
        rank = line.level if heading else UNMARKED
        known = section_of(line, sections)
        if name == "notes":
            inside = rank > level
        elif name == nested and known:
            inside = known == "notes" and rank > level and not heading
        else:
            inside = name == nested and heading and (level < rank or bool(rated(line)))
        starts = None if inside else known or ("other" if heading else None)
        if starts:
            yield name, title, body
            name, title, level, body = starts, line, rank, []
        else:
            body.append(line)
    yield name, title, body
