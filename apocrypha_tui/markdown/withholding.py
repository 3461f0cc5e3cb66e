"""The one function that decides what is secret: `sift`.

It passes plain prose, lists, tables and quotes, at any nesting. In doubt it withholds.
"""

import re
from collections.abc import Collection, Sequence
from itertools import pairwise
from typing import NamedTuple

from apocrypha_tui.markdown.enclosed import A_SPOILER, LABELLED, Span, enclosed_spans
from apocrypha_tui.markdown.inline_secrets import (
    ANY_KIND,
    GM_COLUMN,
    LISTED,
    LISTS,
    NO_RANK,
    SPOILER_MARK,
    inline_secrets,
)
from apocrypha_tui.markdown.labels import (
    is_bare_marker,
    is_secret_heading,
    is_secret_row,
    is_title_row,
    marks_end,
    masked,
    reads_as_a_label,
    secret_columns,
)
from apocrypha_tui.markdown.parser import is_underlined_title
from apocrypha_tui.markdown.structure import UNREADABLE, Node, cells_of, structure
from apocrypha_tui.safe_text import clean, tidy

UNDER_A_TITLE = "under a title for the GM"
_INDENT = re.compile(r"(?m)^[ \t>*+.)0-9-]+")
_OTHER_SPACE = re.compile(r"[^\S\n ]")
_QUOTE_MARKS = re.compile(r"[ >]*")
_PICTURE_OR_HTML_BLOCK = re.compile(
    r"(?i)[ >]*+(?:\[?!\[|<(?:img|figure|[uod]l|table|blockquote)\b)"
)
_ENDS_IN_A_COLON = re.compile(r"[:：][*_ ]*+$")


class Cut(NamedTuple):
    """Something that is withheld."""

    lines: range
    reason: str
    source: str
    """As it is written."""


class Sifted(NamedTuple):
    source: list[str]
    """The note's lines, without anything that could drive a terminal."""
    shown: list[str | None]
    """What passes of each line. None if nothing does."""
    cuts: list[Cut]
    """In the order of their first lines."""
    blocks: list[Node]
    """The outermost blocks, without their children."""


def sift(markdown: str, fields: Collection[int] = ()) -> Sifted:
    """Decide what players may read of a note that has no front matter.

    `fields` are lines that a file's format gives a meaning, such as a sheet's `Secret Keeper (+2)`.
    Their own titles and labels mark no secret, and they end the paragraph before them.
    """
    text = clean(_INDENT.sub(lambda indent: indent[0].expandtabs(4), tidy(markdown)))
    source = text.split("\n")
    remains, cuts = _without_spans(text, enclosed_spans(_OTHER_SPACE.sub(" ", text)))
    # What is left is read as if the lines that are gone had never been there.
    numbers = [number for number, line in enumerate(remains) if line is not None]
    sieve = _Sieve(
        [line for line in remains if line is not None],
        {place for place, number in enumerate(numbers) if number in fields},
    )
    nodes = structure(sieve.lines)
    sieve.sift_blocks(nodes, len(numbers), outermost=True)

    def in_source(start: int, end: int) -> tuple[int, int]:
        while end - 1 > start and not sieve.lines[end - 1].strip():
            end -= 1
        return numbers[start], numbers[end - 1] + 1

    for number, line in zip(numbers, sieve.shown, strict=True):
        remains[number] = line
    cuts += (c._replace(lines=range(*in_source(c.lines.start, c.lines.stop))) for c in sieve.cuts)
    blocks = [Node(node.kind, *in_source(node.start, node.end), node.rank) for node in nodes]
    return Sifted(source, remains, sorted(cuts, key=lambda cut: cut.lines.start), blocks)


def _without_spans(text: str, spans: Sequence[Span]) -> tuple[list[str | None], list[Cut]]:
    """What is left of each line, or None if that is only quote marks, and what was cut."""
    parts, cuts, done, line = [], [], 0, 0
    for start, end, reason in spans:
        line += text.count("\n", done, start)
        breaks = text.count("\n", start, end)
        while start > done and text[start - 1] in "*_" and text.startswith(text[start - 1], end):
            # Emphasis with nothing left in it would show that something was cut.
            start, end = start - 1, end + 1
        before = text[done:start]
        if text.startswith((*" .,;",), end) and before[-2:-1].strip(" \n>"):
            before = (
                before.removesuffix(" ") if text[end] == " " or before[-2].isalpha() else before
            )
        parts += [before, "\0\n" * breaks, "\0"]
        cuts.append(Cut(range(line, line + breaks + 1), reason, text[start:end]))
        done, line = end, line + breaks
    lines = "".join((*parts, text[done:])).split("\n")
    return [
        None if "\0" in each and not each.strip("\0 >") else each.replace("\0", "")
        for each in lines
    ], cuts


class _Claim(NamedTuple):
    """What a secret takes of the blocks after it."""

    reason: str
    rank: int = 0
    """It is a title, and takes everything up to a heading of this rank."""
    kinds: tuple[str, ...] = ()
    """It takes the next block if that is of such a kind, or has no blank line before it."""


class _Sieve:
    """Goes through the blocks of a note, and takes out of `shown` whatever is marked."""

    def __init__(self, lines: list[str], fields: Collection[int]) -> None:
        # Markdown takes no other space after `-` or `#`, and pasted text is full of others.
        self.lines = [_OTHER_SPACE.sub(" ", line) for line in lines]
        self.shown: list[str | None] = [*lines]
        self.cuts: list[Cut] = []
        self._fields = fields

    def _cut(self, start: int, end: int, reason: str) -> None:
        if gone := [line for line in self.shown[start:end] if line is not None]:
            self.cuts.append(Cut(range(start, end), reason, "\n".join(gone)))
            self.shown[start:end] = [None] * (end - start)

    def _indent(self, line: int) -> int:
        return len(self.lines[line]) - len(self.lines[line].lstrip(" >"))

    def _is_blank(self, line: int) -> bool:
        return bool(_QUOTE_MARKS.fullmatch(self.lines[line]))

    def sift_blocks(
        self, nodes: Sequence[Node], end: int, *, outermost: bool = False
    ) -> _Claim | None:
        """In a quote or an item of a list, which runs to `end`, a label takes all the rest."""
        claim, indent = None, 0
        for place, node in enumerate(nodes):
            if claim and self._is_claimed(node, claim, indent):
                self._cut(node.start, node.end, claim.reason)
                if not claim.rank:
                    kinds = LISTED if claim.kinds else LISTS * (node.kind in LISTS)
                    claim = self._claim_after(node.end, claim.reason, kinds)
                continue
            claim, indent = (
                self._sift_block(node, outermost and not place),
                self._indent(node.start),
            )
            if claim and not outermost and (claim.kinds or claim.rank):
                self._cut(node.end, end, claim.reason)
                break
        # A heading's section goes on after the quote or the list that it is in.
        return claim if not claim or 0 < claim.rank < NO_RANK else _Claim(claim.reason)

    def _is_claimed(self, node: Node, claim: _Claim, indent: int) -> bool:
        if self._is_heading(node):
            return claim.rank > 0 and node.rank > claim.rank
        if claim.rank:
            return True
        if node.start in self._fields and node.kind == "paragraph":
            return False
        follows = not self._is_blank(node.start - 1) and node.kind != "hr"
        is_indented = node.kind == "paragraph" and self._indent(node.start) > indent + 1
        is_attached = bool(claim.kinds and _PICTURE_OR_HTML_BLOCK.match(self.lines[node.start]))
        return follows or is_indented or is_attached or node.kind in claim.kinds

    def _claim_after(self, end: int, reason: str, kinds: tuple[str, ...]) -> _Claim:
        """Words that end in a colon go on in the next block, whatever that is."""
        introduces = _ENDS_IN_A_COLON.search(self.lines[end - 1][-200:])
        return _Claim(reason, kinds=ANY_KIND if introduces else kinds)

    def _is_heading(self, node: Node) -> bool:
        if node.kind != "heading" or node.end == node.start + 1:
            return node.kind == "heading"
        *words, underline = (line.strip() for line in self.lines[node.start : node.end])
        title = "\n".join(words)
        return is_underlined_title(title, underline) or is_known_title(title)

    def _sift_block(self, node: Node, is_first: bool) -> _Claim | None:
        if node.kind == "heading":
            return self._heading(node, is_first)
        if node.kind == "paragraph":
            return self._paragraph(node.start, node.end)
        if node.kind == "table":
            return self._table(node)
        if node.kind == "blockquote":
            return self.sift_blocks(node.children, node.end)
        if node.kind in LISTS:
            return self._list(node)
        if node.kind == "hr":
            return None
        reason = "too tangled to read" if node.kind == UNREADABLE else "not plain prose"
        self._cut(node.start, node.end, reason)
        return _Claim(reason)

    def _heading(self, node: Node, is_first: bool) -> _Claim | None:
        title, is_prose = self.lines[node.start], not self._is_heading(node)
        if is_prose:
            is_secret = node.end == node.start + 2 and reads_as_a_label(masked(title))
        else:
            is_secret = is_secret_heading(title, is_name=is_first and node.rank == 1)
        if is_secret and node.start not in self._fields:
            self._cut(node.start, node.end, "a title for the GM")
            return _Claim(UNDER_A_TITLE, node.rank)
        claim = self._paragraph(
            node.start, node.end, find_labels=is_prose or node.start in self._fields
        )
        is_gone = self.shown[node.start] is None
        return _Claim(UNDER_A_TITLE, node.rank) if is_gone and not is_prose else claim

    def _list(self, node: Node) -> _Claim | None:
        claim, indent, takes_siblings = None, 0, False
        for item in node.children:
            # People indent by less than Markdown asks, and mean the item to be inside the last.
            if claim and (claim.rank or takes_siblings or self._indent(item.start) > indent):
                self._cut(item.start, item.end, claim.reason)
                continue
            claim, indent = self.sift_blocks(item.children, item.end), self._indent(item.start)
            if self.shown[item.start] is None:
                self._cut(item.start, item.end, claim.reason if claim else LABELLED)
                is_alone = all(map(self._is_blank, range(item.start + 1, item.end)))
                takes_siblings = is_alone and self._is_title(item.start)
            elif not any(_has_words(line) for line in self.shown[item.start : item.end]):
                self.shown[item.start : item.end] = [None] * (item.end - item.start)
        return claim

    def _is_title(self, line: int) -> bool:
        words = self.lines[line]
        return is_bare_marker(words[marks_end(words) :]) or bool(_ENDS_IN_A_COLON.search(words))

    def _paragraph(self, start: int, end: int, *, find_labels: bool = True) -> _Claim | None:
        starts = [start, *(line for line in range(start + 1, end) if line in self._fields), end]
        claim = None
        for first, after in pairwise(starts):
            claim = self._prose(first, after, find_labels)
            if claim and (claim.rank or claim.reason != LABELLED):
                self._cut(after, end, claim.reason)
                break
        return claim

    def _prose(self, start: int, end: int, find_labels: bool) -> _Claim | None:
        lines = self.lines[start:end]
        text, claim = "\n".join(lines), None
        spans, stop = inline_secrets(text, find_labels, is_field=start in self._fields)
        if stop:
            spans.append(Span(stop.start, len(text), stop.reason))
            claim = self._claim_after(end, stop.reason, stop.kinds)
            claim = _Claim(stop.reason, stop.rank) if stop.rank else claim
        if spans:
            typed = "\n".join(line or "" for line in self.shown[start:end])
            remains, cuts = _without_spans(typed, spans)
            self.shown[start:end] = remains
            self.cuts += (
                cut._replace(lines=range(start + cut.lines.start, start + cut.lines.stop))
                for cut in cuts
            )
        return claim

    def _table(self, node: Node) -> _Claim | None:
        header = cells_of(self.lines[node.start])
        secret = secret_columns([self.lines[node.start][cell] for cell in header])
        if all(secret):
            self._cut(node.start, node.end, "a table for the GM")
            return _Claim(GM_COLUMN, kinds=LISTS)
        first = self.lines[node.start]
        if node.end > node.start + 2 and not first[marks_end(first) :].strip(" |"):
            # Word processors export an empty header, and put the real one in the first row.
            row = self.lines[node.start + 2]
            marked = {n for n, cell in enumerate(cells_of(row)) if n and is_bare_marker(row[cell])}
            secret = [place in marked for place in range(len(header))]
        columns: list[list[str]] = [[] for _ in header]
        for line in range(node.start, node.end):
            row, cells = self.lines[line], cells_of(self.lines[line])
            texts = [row[cell].strip() for cell in cells]
            if line > node.start + 1 and line not in self._fields and is_secret_row(texts):
                is_title = is_title_row(texts)
                self._cut(line, node.end if is_title else line + 1, LABELLED)
                if is_title:
                    break
            elif len(cells) != len(header) and SPOILER_MARK.search(row):
                self._cut(line, line + 1, A_SPOILER)
            elif len(cells) > len(header) and any(secret):
                self._cut(line, line + 1, "a row with too many cells")
            else:
                kept = self._row(line, texts, secret, columns)
                if kept != texts:
                    self.shown[line] = f"{row[: marks_end(row)]}| {' | '.join(kept)} |"
        for column in filter(None, columns):
            words = f"{column[0]}: {'; '.join(filter(None, column[2:]))}"
            self.cuts.append(Cut(range(node.start, node.end), GM_COLUMN, words))
        if any(secret):
            self._cut_stray_rows(node.end)
        return None

    def _row(
        self, line: int, texts: list[str], secret: list[bool], columns: list[list[str]]
    ) -> list[str]:
        """The cells that pass. Those in a `secret` column are added to `columns`."""
        kept = []
        for place, text in enumerate(texts):
            if place < len(secret) and secret[place]:
                columns[place].append(text)
                continue
            spans, stop = inline_secrets(text, whole_line=False)
            spans += [Span(stop.start, len(text), stop.reason)] if stop else []
            (left,), cuts = _without_spans(text, spans)
            self.cuts += (cut._replace(lines=range(line, line + 1)) for cut in cuts)
            kept.append((left or "").strip())
        return kept

    def _cut_stray_rows(self, start: int) -> None:
        """Rows after a blank line are no longer a table to Markdown, yet have the GM's column."""
        end = start
        for line in range(start, len(self.lines)):
            if _is_delimiter_row(self.lines[line]):
                end = max(start, line - 1)
                break
            if "|" not in masked(self.lines[line]) and not self._is_blank(line):
                break
            end = end if self._is_blank(line) else line + 1
        if not all(map(self._is_blank, range(start, end))):
            self._cut(start, end, GM_COLUMN)


def is_known_title(title: str) -> bool:
    return re.fullmatch(r"(?i)[\W_]*known[\W_]*", title) is not None


def _has_words(line: str | None) -> bool:
    return line is not None and marks_end(line) < len(line)


def _is_delimiter_row(line: str) -> bool:
    return "|" in line and "-" in line and not line.strip(" >|:-")
