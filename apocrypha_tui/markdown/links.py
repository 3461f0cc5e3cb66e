"""The links in a card's Markdown: `[[Name]]`, `[[folder/Name#part|shown]]`, `[shown](Name.md)`."""

import re
from collections.abc import Callable, Iterator
from typing import NamedTuple
from urllib.parse import unquote

CODE = (
    r"^[ \t>]*(?P<fence>`{3,}(?=[^`\n]*$)|~{3,})(?s:.*?)(?:^[ \t>]*(?P=fence)|\Z)"
    r"|(?<!`)(?P<ticks>`{1,3})(?!`)[^\n]{1,500}?(?<!`)(?P=ticks)(?!`)"
)
"""A pattern for a fenced block or a span of code, in which nothing is markup."""
LINK = (
    r"(?P<embed>!?)(?:\[\[(?P<wiki>(?:[^\[\]\n]|\[[^\[\]\n]*\]){1,500}?)\]\]"
    r"|\[(?P<shown>[^\[\]\n]{0,500})\]\([ \t]*"
    r"(?P<address><[^<>\n]{0,500}>|(?:[^()\n]|\([^()\n]{0,200}\)){0,500})\))"
)
_LINK_OR_CODE = re.compile(f"(?m){CODE}|{LINK}")
_LINK = re.compile(f"(?=[!\\[]){LINK}")
_BEGUN = re.compile(r"\[\[([^\[\]|#]{0,200})$")
_TITLE = re.compile(r"""\s+("[^"]*"|'[^']*')\s*$""")
_OTHER_SCHEME = re.compile(r"[a-zA-Z][a-zA-Z0-9+.-]*:|//")
_ATTACHMENT = re.compile(
    r"(?i)\.(png|jpe?g|gif|webp|svg|bmp|avif|pdf|mp[34]|wav|ogg|m4a|flac|webm|mov|canvas|base"
    r"|html?|txt|csv|toml|json|docx?|xlsx?|zip)$"
)
SUFFIX = re.compile(r"(?i)\.(md|markdown)$")


class Link(NamedTuple):
    target: str
    """The name or path, without `.md`. It is empty for the web, an image or the card itself."""
    part: str
    """What follows the target, from its `#`."""
    shown: str
    """The words that stand for it, if it gives any."""
    embed: bool
    wiki: bool
    source: str
    """All of it, as written."""
    start: int = 0
    """Where it starts in the text."""
    address: str = ""
    """What it leads to, as written, even if that is no card."""

    @property
    def name(self) -> str:
        return self.target.rpartition("/")[2]

    @property
    def words(self) -> str:
        """What a reader sees."""
        return self.shown or self.name

    @property
    def file_name(self) -> str:
        """Its `name`, or else that of the picture or other file that it leads to."""
        path = unquote(self.address.partition("#")[0]).strip()
        return self.name or _ATTACHMENT.sub("", SUFFIX.sub("", re.split(r"[/\\=]", path)[-1]))


def link_of(match: re.Match[str]) -> Link:
    """From a match of `LINK`."""
    if wiki := match["wiki"]:
        # In a table, the bar is escaped.
        address, _, shown = wiki.replace("\\|", "|").partition("|")
    else:
        address, shown = _TITLE.sub("", match["address"]).strip().strip("<>"), match["shown"]
    target, mark, part = address.partition("#")
    if not wiki:
        target = "" if _OTHER_SCHEME.match(target) else unquote(target)
    target = "" if _ATTACHMENT.search(target) else SUFFIX.sub("", target.strip())
    target = target.replace("\\", "/")
    embed = bool(match["embed"])
    return Link(
        target, mark + part, shown.strip(), embed, bool(wiki), match[0], match.start(), address
    )


def begun_link(line: str) -> str | None:
    """What has been typed of the name, if the line ends in a `[[` link that is not yet closed."""
    found = _BEGUN.search(line)
    return found[1] if found else None


def _pattern(text: str) -> re.Pattern[str]:
    return _LINK_OR_CODE if "`" in text or "~~~" in text else _LINK


def links_in(text: str) -> Iterator[Link]:
    if "[" in text:
        matches = _pattern(text).finditer(text)
        yield from (link_of(match) for match in matches if match["embed"] is not None)


def with_links_replaced(
    text: str, replacement: Callable[[Link], str], *, in_code: bool = False
) -> str:
    """Code is left as it is, unless `in_code` is given."""
    return (_LINK if in_code else _pattern(text)).sub(
        lambda match: match[0] if match["embed"] is None else replacement(link_of(match)), text
    )
