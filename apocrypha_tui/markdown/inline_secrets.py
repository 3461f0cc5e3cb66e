"""Finding the secrets within one paragraph or cell. `withholding.py` goes through the blocks."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from apocrypha_tui.markdown.enclosed import A_SPOILER, LABELLED, Span
from apocrypha_tui.markdown.labels import (
    CALLOUT,
    is_secret_callout_title,
    labels_in,
    marks_end,
    masked,
    reads_as_a_label,
)
from apocrypha_tui.markdown.names import without_names

FOLDED_CALLOUT = "a folded callout"
GM_CALLOUT = "a callout for the GM"
_A_FOOTNOTE = "a footnote"
GM_COLUMN = "a column for the GM"
NO_RANK = 7
"""The rank of a title that is not a heading. Any heading ends its section."""
_RANKS = {"title": NO_RANK, "border": 1}
LISTS = ("bullet_list", "ordered_list")
_DEFINITION = re.compile(r"\[(?:[^\[\]\\]|\\.)++\]:")
_INLINE_OPENING = re.compile(r"(?P<spoiler>\\?\|\\?\|)|\^\[(?!\[)|\^(?=\[\[.{0,500}?\]\].*?\])")
SPOILER_MARK = re.compile(r"\\?\|\\?\|")
_BRACKET = re.compile(r"[(（\[{]|[)）\]}]")


ANY_KIND = (*LISTS, "table", "blockquote", "paragraph")
LISTED = (*LISTS, "table", "blockquote")


class Stop(NamedTuple):
    """The place in a paragraph from which all is withheld."""

    start: int
    reason: str
    kinds: tuple[str, ...] = LISTED
    """The kinds of block that belong to it if they come next."""
    rank: int = 0
    """It is a title, or is never closed, and so takes everything up to a heading of this rank."""


def inline_secrets(
    text: str, find_labels: bool = True, *, whole_line: bool = True, is_field: bool = False
) -> tuple[list[Span], Stop | None]:
    """The pieces to cut out of a paragraph or a cell, and the place from which nothing passes."""
    seen = masked(without_names(text))
    openings = [
        Stop(found.start(), A_SPOILER if found["spoiler"] else _A_FOOTNOTE)
        for found in _INLINE_OPENING.finditer(text)
    ]
    stop = None
    for found in _marked_lines(text, seen, whole_line, is_field) if find_labels else ():
        if found.reason == "an aside":
            openings.append(found)
        else:
            stop = found
            break
    spans: list[Span] = []
    for start, reason, _, _ in sorted(openings):
        if stop and start >= stop.start:
            break
        if spans and start < spans[-1].end:
            continue
        end = _closing(text, start, reason)
        if end is None and text[start - 1 : start + 3] == " || ":
            continue
        if end is None:
            return spans, Stop(start, reason, rank=NO_RANK)
        if stop and end > stop.start:
            return spans, stop._replace(start=start)
        spans.append(Span(start, end, reason))
    return spans, stop


def _closing(text: str, start: int, reason: str) -> int | None:
    """Where the spoiler, or the bracket, that opens at `start` ends."""
    if reason == A_SPOILER:
        mark = SPOILER_MARK.search(text, start + (4 if text[start] == "\\" else 2))
        return mark.end() if mark else None
    depth, end = 0, None
    for bracket in _BRACKET.finditer(text, start):
        if end and bracket[0] in "(（[{":
            break
        # In "(GM: 1) this, 2) that)", the last bracket closes it.
        depth += 1 if bracket[0] in "(（[{" else -1
        end = bracket.end() if depth <= 0 else None
    return end


def _marked_lines(text: str, seen: str, whole_line: bool, is_field: bool) -> Iterator[Stop]:
    """Each aside, and each place from which the rest is the GM's. `seen` is `text`, masked."""
    start = field_start = 0
    for line, words in zip(text.split("\n"), seen.split("\n"), strict=True):
        first = marks_end(line) if whole_line else 0
        field_start = start if line.startswith("**", first) else field_start
        if whole_line and (reason := _secret_opening(line, first)):
            yield Stop(start, reason, ANY_KIND if ">" in line[:first] else LISTS * ("!" in line))
        elif whole_line and "|" in words and _has_secret_header(words):
            yield Stop(start, GM_COLUMN)
        for kind, at in labels_in(words, whole_line=whole_line):
            opens_line = at <= first or not words[first:at].strip("*_= ")
            if kind == "aside":
                yield Stop(start + at, "an aside")
            elif kind == "flag":
                yield Stop(field_start, LABELLED)
            elif not (is_field and not start and (opens_line or _is_first_colon(words, at))):
                at = 0 if opens_line else len(line[:at].rstrip("*_ "))
                yield Stop(start + at, LABELLED, rank=_RANKS.get(kind, 0))
        start += len(line) + 1


def _is_first_colon(line: str, end: int) -> bool:
    """Whether a field's value starts at `end`, as in `Applies When: Secrets - finding them`."""
    return line.find(":") == end - 1


def _secret_opening(line: str, first: int) -> str:
    """Why nothing from this line on passes, if it opens a secret callout or a definition."""
    if callout := CALLOUT.match(line, first):
        if callout["fold"] == "-":
            return FOLDED_CALLOUT
        names = (*re.split(r"[\W_]+", callout["type"]), callout["type"], line[callout.end() :])
        return GM_CALLOUT if any(map(is_secret_callout_title, names)) else ""
    if _DEFINITION.match(line, first):
        return _A_FOOTNOTE if line.startswith("[^", first) else "a link's definition"
    return ""


def _has_secret_header(line: str) -> bool:
    """In a table that is typed too loosely for Markdown, columns cannot be told apart."""
    return not SPOILER_MARK.search(line) and any(map(reads_as_a_label, line.split("|")))
