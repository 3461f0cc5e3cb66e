"""What is hidden between two marks, wherever they stand: comments, fences and hidden HTML.

Whatever is never closed runs to the end, so that a slip hides too much rather than too little.
"""

import re
from collections.abc import Iterator
from typing import NamedTuple

from apocrypha_tui.markdown.html_tables import secret_cells
from apocrypha_tui.markdown.labels import MARKS, is_bare_marker, is_secret_label
from apocrypha_tui.markdown.links import CODE

A_COMMENT = "a comment"
A_SPOILER = "a spoiler"
LABELLED = "labelled for the GM"
_FENCED = "a fenced block"

_PERCENT = r"%%(?s:.*?)(?:%%|\Z)"
_ANGLE = r"<!--(?s:.*?)(?:-->|\Z)"
COMMENT = re.compile(f"(?P<comment>{_PERCENT}|{_ANGLE})")
# Programs differ on whether a comment can start inside code or inside the other kind of comment,
# so what any reading hides is hidden.
_READINGS = [
    COMMENT,
    re.compile(f"(?m){CODE}|{COMMENT.pattern}"),
    re.compile(f"(?P<comment>{_PERCENT})"),
    re.compile(f"(?P<comment>{_ANGLE})"),
]
_SECTION_START = re.compile(r"(?m)^(?=#{1,6} )")
_REGION_START = re.compile(r"(?i)(?<![^\W_])(?:start|begin)(?![^\W_])")
_REGION_END = re.compile(r"(?i)^\W*?/|(?<![^\W_])(?:end(?: of)?|stop)(?![^\W_])")
_HTML = re.compile(r"<(?P<closes>/?)(?P<name>[a-zA-Z][\w-]*+)(?P<attributes>[^<>]{0,2000}+)")
_HIDING_ELEMENTS = {"details", "script", "style", "template", "iframe", "object", "svg", "noscript"}
_EMPTY_ELEMENTS = {"img", "br", "hr", "input"}
_HIDING_ATTRIBUTE = re.compile(
    r"(?i)hidden|secret|spoiler|private|display: *none|(?<![^\W_])[gd]m(?:only|notes?)?(?![^\W_])"
)
_SPOILER = re.compile(
    r"(?is)\[(spoiler|secret|gm|dm)(?:=[^\]\n]{0,200}\]|\])(?=(?:(?!\[\1[\]=]).)*?\[/\1\]).*?\[/\1\]"
    r"|(?<![^\s>])>!(?!\[).*?(?:!<|(?=\n *\n)|\Z)"
    r"|\{>>.*?(?:<<\}|\Z)"
)
_STRUCK_OUT = re.compile(
    r"(?is)(?<![~\\])~~(?![~\s])(?:(?!\n[ >]*\n).){1,5000}?~~"
    r"|<(s|del|strike)>(?:(?!<\1>).)*?</\1>"
)
FENCE = re.compile(rf"(?m)^{MARKS.pattern}(?P<mark>`{{3,}}+(?!.*`)|~{{3,}}|:{{3,}})(?P<info>.*)")
_ADMONITION = re.compile(
    rf"(?m)^(?P<indent>[ >]*+){MARKS.pattern}(?:!!!|\?\?\?\+?) +\w.*"
    r"(?:(?:\n[ >]*+(?=\n))*+\n(?P=indent)(?: {4}|[ >]{0,80}> {5}).*)+"
)


class Span(NamedTuple):
    start: int
    end: int
    reason: str


def enclosed_spans(text: str) -> list[Span]:
    """In order, and with no overlap."""
    comments = _merged([*_comments(text)])
    others = [*_regions(text), *_fences(text)]
    others += (Span(*found.span(), A_SPOILER) for found in _SPOILER.finditer(text))
    others += (
        Span(found.end("indent"), found.end(), _FENCED) for found in _ADMONITION.finditer(text)
    )
    others += (Span(*found.span(), "struck out") for found in _STRUCK_OUT.finditer(text))
    others += (Span(*cells, LABELLED) for cells in secret_cells(text))
    return _merged([*others, *_hidden_html(text), *comments])


def _merged(spans: list[Span]) -> list[Span]:
    merged: list[Span] = []
    for span in sorted(spans, key=lambda span: (span.start, -span.end)):
        if merged and span.start < merged[-1].end:
            merged[-1] = merged[-1]._replace(end=max(merged[-1].end, span.end))
        else:
            merged.append(span)
    return merged


def _comments(text: str) -> Iterator[Span]:
    if "%%" not in text and "<!--" not in text:
        return
    for reading in _READINGS:
        yield from (Span(*m.span(), A_COMMENT) for m in reading.finditer(text) if m["comment"])
    # With a mark too many in a section, there is no telling which side of each is the comment.
    start, is_open, never_closed = 0, False, text.count("%%") % 2
    for section in _SECTION_START.split(text):
        if section.count("%%") % 2:
            if not is_open:
                end = len(text) if never_closed else start + len(section)
                yield Span(start + section.index("%%"), end, A_COMMENT)
            is_open = not is_open
        start += len(section)


def region_mark(comment: str) -> int:
    """1 for a comment such as `<!-- gm-only -->`, -1 for `<!-- /gm-only -->`, and otherwise 0."""
    words, ends = _REGION_END.subn(" ", _REGION_START.sub(" ", comment))
    return (-1 if ends else 1) if is_bare_marker(words) else 0


def _regions(text: str) -> Iterator[Span]:
    reason, depth, start = "marked for the GM", 0, 0
    for comment in COMMENT.finditer(text):
        step = region_mark(comment[0])
        start = start if depth else comment.start()
        if depth == 1 and step < 0:
            yield Span(start, comment.end(), reason)
        depth = max(depth + step, 0)
    if depth:
        # A mark with no end may be meant for the words before it.
        yield Span(text.rfind("\n", 0, start) + 1, len(text), reason)


def _fences(text: str) -> Iterator[Span]:
    """Code fences, and `:::` blocks, which can be nested."""
    opening, depth = None, 0
    for fence in FENCE.finditer(text):
        mark, has_info = fence["mark"], bool(fence["info"].strip(" :"))
        if opening is None:
            opening, depth = fence, 1
        elif mark[0] == opening["mark"][0] == ":":
            depth += 1 if has_info else -1
        elif mark.startswith(opening["mark"]) and not has_info:
            depth = 0
        if not depth:
            yield Span(opening.start("mark"), fence.end(), _FENCED)
            opening = None
    if opening:
        yield Span(opening.start("mark"), len(text), _FENCED)


def _hidden_html(text: str) -> Iterator[Span]:
    reason, start = "folded or hidden HTML", 0
    name, depth = "", 0
    for tag in _HTML.finditer(text):
        own, is_complete = tag["name"].lower(), text.startswith(">", tag.end())
        if depth and own == name:
            quoted = text.startswith("`", tag.end() + 1) and text[tag.start() - 1] == "`"
            depth += -(is_complete and not quoted) if tag["closes"] else 1
            if not depth:
                yield Span(start, tag.end() + 1, reason)
        elif not depth and not tag["closes"] and own not in _EMPTY_ELEMENTS:
            is_address = text.endswith("](", 0, tag.start()) or tag["attributes"].startswith(":")
            marked = _HIDING_ATTRIBUTE.search(tag["attributes"]) or is_secret_label(own)
            if own in _HIDING_ELEMENTS or (marked and is_complete and not is_address):
                name, depth, start = own, 1, tag.start()
    if depth:
        yield Span(start, len(text), reason)
