"""The Keywords section of a sheet."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

from apocrypha_tui.core.grammar.numerals import plain_numerals
from apocrypha_tui.core.text import TEXT_LIMIT, shorten
from apocrypha_tui.exchange.document import label
from apocrypha_tui.exchange.fault import Fault, on_line, too_long
from apocrypha_tui.games.apocrypha.markdown.phrases import (
    NOTHING,
    Rated,
    labelled,
    needs_modifier,
    rated,
    untabled,
)
from apocrypha_tui.games.apocrypha.rules.state import Keyword
from apocrypha_tui.markdown.outline import Line

_LABELS = {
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


def read_keywords(lines: Sequence[Line], rest: list[Line]) -> Iterator[Keyword]:
    """What is not part of a keyword joins `rest`."""
    lines = [*untabled(lines)]
    headed = any(line.kind == "heading" for line in lines)
    starts = [(n, found) for n, line in enumerate(lines) if (found := _title(line, headed=headed))]
    ends = [*(place for place, _ in starts), len(lines)]
    rest += lines[: ends[0]]
    for (place, title), end in zip(starts, ends[1:], strict=True):
        yield _keyword(title, lines[place], lines[place + 1 : end], rest)


def is_detail(line: Line) -> bool:
    """Such as `**Origin**: Nine years in the tower.`"""
    return labelled(line, _LABELS) is not None


def _title(line: Line, *, headed: bool) -> Rated | None:
    if line.kind == "heading":
        if title := rated(line):
            return title
        raise needs_modifier(line)
    if line.kind != "text" or is_detail(line) or not (title := rated(line)):
        return None
    marked = line.bold or (line.bullet and line.level == 1 and not headed)
    return title if marked or not (title.remark or headed) else None


def _keyword(title: Rated, top: Line, lines: Sequence[Line], rest: list[Line]) -> Keyword:
    values: list[tuple[str, Line, str]] = [("stress", top, title.stress)]
    loose: list[Line] = []
    carried = None
    for line in lines:
        fact = labelled(line, _LABELS) if line.kind == "text" else None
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
