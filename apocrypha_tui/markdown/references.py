"""Links that give their address on another line: `[words][id]`, with `[id]: Name.md`."""

import re
from collections.abc import Mapping

from apocrypha_tui.markdown.labels import MARKS

_DEFINITION = re.compile(
    rf"(?m)^{MARKS.pattern}\[(?P<id>[^\[\]\n^]{{1,500}}+)\]:[ \t]*+(?:\n[ \t>]*+)?"
    r"(?:<(?P<bracketed>[^<>\n]{1,490})>|(?P<address>[^<>\n]{1,490}?)"
    r"(?: +(?:\".*\"|'.*'|\(.*\)))?[ \t]*$)"
)
_REFERENCE = re.compile(
    r"(?<![\[\\])\[(?P<words>[^\[\]^]{1,500}+)\](?:\[(?P<id>[^\[\]^]{0,500}+)\])?+(?![(\]])"
)
_A_WORD = re.compile(r"[^\W\d_]{2}")


def _key(name: str) -> str:
    return " ".join(name.casefold().split())


def definitions(markdown: str) -> dict[str, str]:
    """The address of each id. The first definition counts."""
    found = [*_DEFINITION.finditer(markdown)] if "]:" in markdown else []
    return {_key(each["id"]): each["bracketed"] or each["address"] for each in reversed(found)}


def inlined(markdown: str, addresses: Mapping[str, str]) -> str:
    """With each reference as an ordinary link. If its id is not defined, its address is empty."""

    def as_link(found: re.Match[str]) -> str:
        address = addresses.get(_key(found["id"] or found["words"]), "")
        # Neither `[sic]` nor a row of boxes, `[x][ ]`, is a link.
        if not address and (found["id"] is None or not _A_WORD.search(found[0])):
            return found[0]
        address = f"<{address}>" if re.search(r"[ ()]", address) else address
        return f"[{' '.join(found['words'].split())}]({address})"

    return _REFERENCE.sub(as_link, markdown)
