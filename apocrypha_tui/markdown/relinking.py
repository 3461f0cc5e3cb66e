"""Giving links a new target, so that nothing else in the file changes.

A link in front matter is inside a YAML string, where a quotation mark may have to be escaped.
"""

import json
import re
from collections.abc import Iterator, Mapping
from contextlib import suppress
from urllib.parse import quote, unquote

from apocrypha_tui.markdown.front_matter import read_fields, split
from apocrypha_tui.markdown.links import Link, links_in

_BEFORE_THE_TARGET = re.compile(r"!?(?:\[\[|\[[^\]]*\]\(\s*(?P<angle><)?)\s*")
_SEPARATOR = re.compile(r"[/\\]")
# Obsidian does not decode every escape, such as that of `&`, so only these are written as escapes.
_ENDS_AN_ADDRESS = re.compile(r"[\s%()]")
_LOOKS_ESCAPED = re.compile(r"%(?=[0-9A-Fa-f]{2})")
_KEY_WITHOUT_A_SPACE = re.compile(r"(?m)^(\w*)\w:(?=\S)")
_NO_STRING = "none"


def relinked(text: str, targets: Mapping[str, str]) -> str:
    """`text`, with each link to a key of `targets` leading to that key's value.

    `text` is a whole file as it is stored, with any line endings and byte order mark.
    """
    # Each replacement keeps the length, so that a place in `lines` is the same place in `text`.
    lines = text.replace("\r\n", " \n").replace("\r", "\n").replace("\ufeff", " ", 1)
    yaml, body, _ = split(lines)
    edits: list[tuple[int, Link, str]] = []
    if yaml:
        start = lines.index("\n", lines.index("---")) + 1
        for written, style in _with_styles(yaml, [*links_in(yaml)]):
            if (link := _unescaped(written, style)).target in targets:
                edits.append((start, written, _escaped(_retargeted(link, targets), style)))
    start = len(lines) - len(body)
    edits += (
        (start, link, _retargeted(link, targets))
        for link in links_in(body)
        if link.target in targets
    )
    pieces: list[str] = []
    done = 0
    for start, link, new in edits:
        pieces += text[done : start + link.start], new
        done = start + link.start + len(link.source)
    return "".join((*pieces, text[done:]))


def links_in_front_matter(yaml: str) -> list[Link]:
    """Without YAML's escapes: `'[[O''Venn]]'` leads to O'Venn."""
    links = [*links_in(yaml)]
    if any("''" in link.source or "\\" in link.source for link in links):
        return [_unescaped(link, style) for link, style in _with_styles(yaml, links)]
    return links


def _retargeted(link: Link, targets: Mapping[str, str]) -> str:
    source, target = link.source, targets[link.target]
    if not (opening := _BEFORE_THE_TARGET.match(source)):
        return source
    start = opening.end()
    ends = range(len(source), start, -1)
    end = next((end for end in ends if _read(source[start:end], link) == link.target), None)
    if end is None:
        return source
    folder, _, name = target.rpartition("/")
    written = target
    if folder == link.target.rpartition("/")[0] and _SEPARATOR.search(source, start, end):
        start, written = end - len(_SEPARATOR.split(source[start:end])[-1]), name
    if not link.wiki:
        unfit = _LOOKS_ESCAPED if opening["angle"] else _ENDS_AN_ADDRESS
        written = unfit.sub(lambda mark: quote(mark[0]), written)
    before, after = source[:start], source[end:]
    # Words that only repeat the name change with it. Left alone, they would give the old one away.
    if link.shown == link.name and not link.wiki:
        before = before.replace(link.shown, name, 1)
    elif link.shown == link.name:
        after = name.join(after.rsplit(link.shown, 1))
    if [new.target for new in links_in(before + written + after)] != [target]:
        written += ".md"  # A name such as `map.png` would be taken for a picture's.
    return before + written + after


def _read(written: str, link: Link) -> str:
    return (written if link.wiki else unquote(written)).replace("\\", "/")


def _with_styles(source: str, links: list[Link]) -> Iterator[tuple[Link, str | None]]:
    """Each link, with the mark that opens the YAML string that it is in, if there is one."""
    import yaml

    # As lenient as `read_fields`, but without moving anything.
    spaced = _KEY_WITHOUT_A_SPACE.sub(r"\1: ", re.sub("[\t\xa0]", " ", source))
    strings: list[tuple[range, str | None]] = []
    outside = None
    with suppress(ValueError, yaml.YAMLError):
        if links and read_fields(source):
            for token in yaml.scan(spaced, yaml.BaseLoader):
                if isinstance(token, yaml.ScalarToken) and token.start_mark and token.end_mark:
                    span = range(token.start_mark.index, token.end_mark.index)
                    strings.append((span, token.style))
            outside = _NO_STRING
    for link in links:
        yield link, next((style for span, style in strings if link.start in span), outside)


def _unescaped(link: Link, style: str | None) -> Link:
    if style in ("'", '"'):
        with suppress(ValueError):
            text = str(read_fields(f"link: {style}{link.source}{style}")["link"])
            return next(links_in(text), link)
    return link


def _escaped(link: str, style: str | None) -> str:
    quoted = json.dumps(link, ensure_ascii=False)
    if style == _NO_STRING:
        return link if _can_go_unquoted(link) else quoted
    return {"'": link.replace("'", "''"), '"': quoted[1:-1]}.get(style or "", link)


def _can_go_unquoted(link: str) -> bool:
    """YAML reads a bare `[[Name]]` as a list in a list, which a comma in the name would split."""
    try:
        return read_fields(f"link: {link}")["link"] == [[link[2:-2].strip()]]
    except ValueError:
        return False
