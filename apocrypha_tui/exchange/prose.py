"""Users' text in a Markdown file: written so that it breaks nothing, and read back the same."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import groupby

from apocrypha_tui.core.text import TEXT_LIMIT
from apocrypha_tui.exchange.report import Fault, too_long
from apocrypha_tui.markdown.outline import VERBATIM, Line, is_plain_under, outline, without_comments

_MARKUP = re.compile(r"[\\`*_\[\]<>#|~$]|&(?=#?\w+;)")
_BLOCK_MARK = re.compile(r"[0-9]*(?<=[0-9])(?=[.)](?:\s|$))|(?=[-+=])")
_OTHER_BULLET = re.compile(r"^(\s*)[-*+•◦▪‣–]\s+")


def escaped(text: str) -> str:
    """Text for the middle of one line of Markdown."""
    return _MARKUP.sub(r"\\\g<0>", text).replace("\n", "<br>")


def leading(text: str) -> str:
    """Text for the start of a line or a list item, where more of it could be taken for markup."""
    line = escaped(text.strip())
    mark = _BLOCK_MARK.match(line)
    return f"{mark[0]}\\{line[mark.end() :]}" if mark else line


def paragraphs(text: str) -> str:
    """Plain text, a paragraph to each line. Lines that begin with `- ` stay a list."""
    lines = [line.strip() for line in text.split("\n") if line.strip()]
    return "\n\n".join(
        "\n".join(f"- {leading(i[2:])}" for i in run) if listed else "\n\n".join(map(leading, run))
        for listed, run in groupby(lines, key=lambda line: line.startswith("- "))
    )


def page(*blocks: str) -> str:
    return "\n\n".join(filter(None, blocks)) + "\n"


def facts(*pairs: tuple[str, object]) -> str:
    """`**Label**: value` for each value that is not None. Two spaces keep the lines apart."""
    lines = (f"**{label}**: {escaped(str(v))}".rstrip() for label, v in pairs if v is not None)
    return "  \n".join(lines)


def italic(text: str) -> str:
    return text and f"*{escaped(text)}*"


def written(text: str, under: int, stays: Callable[[list[Line]], bool] = lambda _: True) -> str:
    """Prose to stand under a heading of level `under`: as it is if that is safe, or else fenced.

    `stays` says whether an import would leave these lines where they are.
    """
    try:
        lines = outline(without_comments(text))
    except Fault:
        return _fenced(text)
    if not is_plain_under(text, under) or not stays(lines) or kept(lines, under) != text:
        return _fenced(text)
    return text


def _fenced(text: str) -> str:
    fence = "`" * max([3, *(len(run) + 1 for run in re.findall("`+", text))])
    return f"{fence}{VERBATIM}\n{text}\n{fence}"


def kept(lines: Sequence[Line], under: int = 0) -> str:
    """Lines that have no field, as Markdown whose headings are all below level `under`."""
    top = min((line.level for line in lines if line.kind == "heading"), default=under + 1)
    parts = []
    for before, line in zip([None, *lines], lines, strict=False):
        if line.kind == "heading":
            level = min(line.level + max(under + 1 - top, 0), 6)
            parts += ["\n\n", f"{'#' * level} {' '.join(line.source.split())}".rstrip()]
            continue
        apart = before and before.kind != "heading" and line.gap
        parts.append(f"\n{line.quote_marks}\n" if apart else "\n")
        if line.is_verbatim:
            parts.append(line.text.removesuffix("\n"))
        else:
            parts.append(_OTHER_BULLET.sub(r"\1- ", line.source) if line.bullet else line.source)
    return "".join(parts).strip()


def passages(lines: Sequence[Line]) -> Iterator[str]:
    """Long prose, cut at its headings, and wherever else a text's limit requires."""
    passage: list[Line] = []
    size = 0
    for line in lines:
        length = len(line.source) + 10
        if length > TEXT_LIMIT and len(kept([line])) > TEXT_LIMIT:
            raise too_long(line.number)
        if passage and (line.kind == "heading" or size + length > TEXT_LIMIT):
            yield kept(passage)
            passage, size = [], 0
        passage.append(line)
        size += length
    if last := kept(passage):
        yield last


def unwrapped(lines: Iterable[Line]) -> str:
    """The words of some lines, with those of a paragraph run together."""
    return "".join((" " if line.wraps else "\n") + line.text for line in lines).strip()
