"""The part of a card that players may read. Whatever is in doubt is left out."""

import re
from collections.abc import Callable, Iterator
from functools import lru_cache

from apocrypha_tui.engine.text import identity
from apocrypha_tui.markdown.links import CODE, LINK, link_of

WITHHELD = "(…)"
"""Stands for the name of a card that has not been revealed."""

_COMMENT = r"(?P<comment>%%(?s:.*?)(?:%%|\Z)|<!--(?s:.*?)(?:-->|\Z))"
# Programs differ on whether a comment can start inside code or inside the other kind of comment,
# so what any reading hides is hidden.
_HIDDEN = [
    re.compile(_COMMENT),
    re.compile(f"(?m){CODE}|{_COMMENT}"),
    re.compile(r"(?P<comment>%%(?s:.*?)(?:%%|\Z))"),
    re.compile(r"(?P<comment><!--(?s:.*?)(?:-->|\Z))"),
]
_FOLDED = re.compile(
    r"(?is)<(details|script|style|template|iframe|object|svg)\b(?:.*</\1\s*>|.*)"
    r"|<(\w+)\b[^<>]{0,500}(?:hidden|secret|spoiler|display: *none)[^<>]{0,500}>(?:.*</\2\s*>|.*)"
)
_BLANK = "\0"
_TITLE = re.compile(r"(?i)[\W_]*known[\W_]*")
_FOR_THE_GM = (
    r"(?:secrets?|spoilers?|hidden|private|[gd]m(?:['’]?s)?(?: (?:notes?|only|secrets?))?)"
)
_SECRET_TITLE = re.compile(rf"(?i)[\W_]*{_FOR_THE_GM}[\W_]*")
_TIGHT_HEADING = re.compile(r"(?m)^(#{2,6})(?=[^# \n])")
_ENDS = re.compile(
    r"(?im)^[ \t>*+\0-]*(?:[0-9]+[.)] +)?(?:#+(?![0-9#])|<h[1-6]\b|<{7} )"
    rf"|^[ \t*_\0]*{_FOR_THE_GM}[ \t*_:\0]*$"
)
_UNDERLINED = re.compile(r"(?m)^[ \t]*\S.*\n(?=[ \t>]*(?:-+|=+)[ \t]*$)")
_FOR_THE_GM_ALONE = re.compile(
    rf"(?im)^[ \t>]*>[ \t]*\[!{_FOR_THE_GM}\b.*(?:\n.*\S.*)*"
    rf"|^[ \t>*_+-]*{_FOR_THE_GM}[*_ ]*:.*(?:\n(?![-*+] ).*\S.*)*"
    r"|^[ \t>]*\[[^\[\]\n]+\]:.*(?:\n[ \t]+\S.*|(?<=:)\n.*)*"
    r"|^[ \t>]*(?P<fence>`{3,}|~{3,})[ \t]*(?:dataview|query|tasks|base|ad-)(?s:.*?)"
    r"(?:^[ \t>]*(?P=fence)|\Z)"
)
_TAG = re.compile(r"</?[a-zA-Z][^<>]{0,2000}>|[ \t]\^[a-zA-Z0-9-]+$", re.MULTILINE)
_LINK = re.compile(LINK)
_IMAGE = re.compile(r"!\[[^\n]*")
"""What is left of an image that is too oddly written to be read, and the rest of its line."""
_REFERENCE = re.compile(r"\[([^\[\]]{1,500})\]\[[^\[\]]{0,500}\]")
_BROKEN_LINK = re.compile(r"(?s)!?\[\[(?:.*?\]\]|[^\n]*)|(?<=\])\((?!…\))(?:[^\n]*\)|.*?\)|[^\n]*)")


def _blanked(text: str) -> str:
    """`text` with each character of a comment replaced, so that its lines keep their places."""
    spans = [
        match.span()
        for pattern in (_HIDDEN if "%%" in text or "<!--" in text else ())
        for match in pattern.finditer(text)
        if match["comment"]
    ]
    spans += [match.span() for match in _FOLDED.finditer(text)]
    parts, done = [], 0
    for start, end in sorted(spans):
        if end > done:
            start = max(start, done)
            parts += [text[done:start], re.sub(".", _BLANK, text[start:end])]
            done = end
    return "".join((*parts, text[done:]))


def _headings(text: str, blanked: str) -> Iterator[tuple[int, str, int]]:
    """The rank, title and next line of each, as far as the last that could be `Known`."""
    lines = blanked.split("\n")
    if not (likely := [number for number, line in enumerate(lines) if _TITLE.fullmatch(line)]):
        return
    from markdown_it import MarkdownIt

    parser = MarkdownIt("commonmark").disable(["inline", "html_block"])
    head = "\n".join(text.split("\n")[: likely[-1] + 2])
    for token in parser.parse(_TIGHT_HEADING.sub(r"\1 ", head)):
        if token.type == "heading_open" and token.level == 0 and token.map:
            start, end = token.map
            yield int(token.tag[1]), "".join(lines[start:end]), end


def _start(text: str, blanked: str) -> int | None:
    """The line on which the section starts. One inside a section for the GM does not count."""
    found: list[tuple[int, int]] = []
    secret_rank = None
    for rank, title, line in _headings(text, blanked):
        if secret_rank is None or rank <= secret_rank:
            secret_rank = rank if rank > 1 and _SECRET_TITLE.fullmatch(title) else None
            if _TITLE.fullmatch(title):
                found.append((max(rank, 2), line))
    return min(found)[1] if found else None


def _length(rest: str, blanked: str) -> int:
    """Up to the next thing that looks like a heading, of any rank, even in code or a comment."""
    end = min((m.start() for text in (rest, blanked) if (m := _ENDS.search(text))), default=None)
    if underlined := _UNDERLINED.search(rest, 0, len(rest) if end is None else end):
        paragraph = re.split(r"\n[ \t]*\n", "\n" + rest[: underlined.end()])[-1]
        return max(underlined.end() - len(paragraph), 0)
    return len(rest) if end is None else end


@lru_cache(maxsize=2048)
def _section(text: str) -> str:
    if "known" not in text.lower():
        return ""
    blanked = _blanked(text)
    if (start := _start(text, blanked)) is None:
        return ""
    rest, blanked = ("\n".join(each.split("\n")[start:]) for each in (text, blanked))
    end = _length(rest, blanked)
    # With a mark too many, there is no telling which side of each is the comment.
    section = blanked[: rest.index("%%") if rest.count("%%", 0, end) % 2 else end]
    section = re.sub(rf"(?m)^[ \t]*{_BLANK}[{_BLANK} \t]*(?:\n|\Z)", "", section)
    return _FOR_THE_GM_ALONE.sub("", section.replace(_BLANK, ""))


def known_part(text: str, may_name: Callable[[str], bool]) -> str:
    """The section headed `Known`, as Markdown with no links.

    `may_name` says whether a link's target is a card that the players know of.
    """

    def words(match: re.Match[str]) -> str:
        link = link_of(match)
        if link.embed:
            return ""
        # Obsidian itself repeats the name as the words shown, so those are no choice of the GM's.
        repeats = link.target and identity(link.shown) in map(identity, (link.name, link.target))
        if (link.shown or not link.wiki) and not repeats:
            return link.shown
        return link.name if link.target and may_name(link.target) else WITHHELD

    # Twice, for an image inside a link.
    section = _LINK.sub(words, _LINK.sub(words, _section(text)))
    section = _IMAGE.sub("", _BROKEN_LINK.sub(WITHHELD, section))
    section = _TAG.sub("", _REFERENCE.sub(r"\1", section))
    lines = "\n".join(line.rstrip() for line in section.split("\n"))
    return re.sub(r"\n{3,}", "\n\n", lines).strip().removesuffix("\n\n---")
