"""Taking out of a passage the marks that players must not get, or could not use."""

import re
import textwrap
from collections.abc import Callable

from apocrypha_tui.markdown import UNNAMED
from apocrypha_tui.markdown.enclosed import COMMENT, FENCE, region_mark
from apocrypha_tui.markdown.labels import CALLOUT, MARKS, TAG, marks_end
from apocrypha_tui.markdown.links import Link, links_in, with_links_replaced

_HELD_LINK = re.compile("\x01([0-9]+)\x02")
_ODD_PICTURE = re.compile(r"!\[.*")
"""A picture that is too oddly written to be read, and the rest of its line."""
_HTML_PICTURE = re.compile(r"(?i)<img\b[^<>]{0,2000}>")
_BROKEN_LINK = re.compile(
    r"!?\[\[(?s:.*?)(?:\]\]|(?=\n\n)|\Z)|(?:\[[^\[\]\n]{0,500}+)?\]\((?:.*\)|[^)]*\)?)"
)
_REFERENCE = re.compile(r"\[([^\[\]]{1,500}+)\]\[[^\[\]]{0,500}+\]")
_FOOTNOTE_MARK = re.compile(r"\[\^[^\[\]\s]{1,100}\]")
_BLOCK_ID = re.compile(r"(?m)(?<!\S)\^[a-zA-Z0-9-]++ *$")
_BREAK = re.compile(r"(?i)<br ?/?>|</(?:p|div|li|t[dh]|d[dt]|summary)>")
_OPEN_TAG = re.compile(r"(?<!\\)<(?=[a-zA-Z/!?])")
_DEFINITION = re.compile(rf"(?m)^({MARKS.pattern})\[\^?([^\[\]\n]+)\]:")
_HIDING_MARKS = re.compile(
    r"(?i)%%|<!--|-->|\{>>|<<\}|(?<!\S)>!(?!\[)|!<|\\?\|\\?\|(?!\s*-)|\^(?=\[)|\[/?spoiler\]"
)
_WEB = r"(?:https?://|mailto:|www\.)"
_WEB_ADDRESS = re.compile(f"(?i){_WEB}")
_TAG_WITH_A_PATH = re.compile(
    rf"(?i)<[a-z]+\s(?=[^<>]{{0,2000}}?(?:href|src)\s*+=\s*+[\"']?+(?!{_WEB}))[^<>]{{0,2000}}>"
    r"(?:(?P<words>[^<>]{0,500})</a>)?"
)
_PATH_IN_A_TAG = re.compile(r"(?i)(?:href|src)\s*=\s*(?:\"([^\"]*)|'([^']*)|([^\s>]*))")
_MAY_HAVE_MARKS = re.compile(r"[\[\]<^\x03]")
_BLANK_LINES = re.compile(r"\n{3,}")
_CHANGED = "\x03"
"""Stands where a mark was taken out, so that a line which held nothing else can be dropped."""


def for_players(markdown: str) -> tuple[str, tuple[str, ...]]:
    """The passage with its links as written, and the pictures and embeds that were taken out.

    Nothing is left that only looks like a link, and no HTML, block id or callout marker.
    """
    if not _MAY_HAVE_MARKS.search(markdown):
        return tidied(markdown), ()
    links: list[str] = []
    pictures: list[str] = []

    def take_picture(source: str) -> str:
        pictures.append(source)
        return _CHANGED

    def hold(link: Link) -> str:
        if link.embed:
            return take_picture(link.source)
        words = TAG.sub("", link.shown).replace(_CHANGED, "")
        links.append(link.source.replace(link.shown, words, 1).replace(_CHANGED, ""))
        return f"\x01{len(links) - 1}\x02"

    # Twice, for a picture inside a link.
    text = with_links_replaced(
        markdown, lambda link: hold(link) if link.embed else link.source, in_code=True
    )
    text = _HTML_PICTURE.sub(
        lambda tag: take_picture(tag[0]), with_links_replaced(text, hold, in_code=True)
    )
    text = _BREAK.sub(f" {_CHANGED}", text)
    for marks in (TAG, CALLOUT, _FOOTNOTE_MARK, _BLOCK_ID):
        text = marks.sub(_CHANGED, text)
    lines = (line for line in text.split("\n") if not _is_emptied(line))
    text = _BROKEN_LINK.sub(UNNAMED, "\n".join(lines).replace(_CHANGED, ""))
    text = _ODD_PICTURE.sub("", _REFERENCE.sub(r"\1", text))
    text = _OPEN_TAG.sub(r"\\<", _DEFINITION.sub(r"\1\2:", text))
    text = "\n".join(_with_links(line, links) for line in text.split("\n"))
    return tidied(text), tuple(pictures)


def without_paths(markdown: str, words: Callable[[Link], str]) -> str:
    """With `words` for each link to a file, and no embedded file. Web addresses stay."""
    if not _MAY_HAVE_MARKS.search(markdown):
        return markdown
    held: list[str] = []

    def hold(link: Link) -> str:
        if _WEB_ADDRESS.match(link.address):
            held.append(link.source)
        else:
            held.append("" if link.embed else words(link))
        return f"\x01{len(held) - 1}\x02"

    def as_markdown(tag: re.Match[str]) -> str:
        path = "".join(_PATH_IN_A_TAG.findall(tag[0])[0])
        return f"[{tag['words']}](<{path}>)" if tag["words"] else ""

    def restored(text: str) -> str:
        return _HELD_LINK.sub(lambda place: restored(held[int(place[1])]), text)

    text = _TAG_WITH_A_PATH.sub(as_markdown, markdown)
    # Twice, for a picture inside a link.
    text = with_links_replaced(with_links_replaced(text, hold, in_code=True), hold, in_code=True)
    return restored(_BROKEN_LINK.sub(UNNAMED, text))


def _is_emptied(line: str) -> bool:
    left = line.replace(_CHANGED, "")
    return left != line and marks_end(left) == len(left)


def _with_links(line: str, links: list[str]) -> str:
    """Backticks go if they would hide a link from whoever decides what it reads as."""
    whole, count = _HELD_LINK.subn(lambda held: links[int(held[1])], line)
    return whole.replace("`", "") if count > len([*links_in(whole)]) else whole


def tidied(text: str) -> str:
    """Without empty lines or bullets at either end, and without runs of blank lines."""
    lines = [line.rstrip() for line in text.split("\n")]
    filled = [place for place, line in enumerate(lines) if marks_end(line) < len(line)]
    kept = "\n".join(lines[filled[0] : filled[-1] + 1]).lstrip(" ") if filled else ""
    return _BLANK_LINES.sub("\n\n", kept)


def readable(secret: str) -> str:
    """The words of something withheld, as `for_players` has them, without the marks that hid it."""
    text = COMMENT.sub(lambda comment: "" if region_mark(comment[0]) else comment[0], secret)
    text = _HIDING_MARKS.sub("", FENCE.sub(_CHANGED, _DEFINITION.sub(r"\1\2:", text)))
    return for_players(textwrap.dedent(text))[0]
