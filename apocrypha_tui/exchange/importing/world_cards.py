"""Cutting notes on the world into cards, at their headings."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import zip_longest

from apocrypha_tui.core.model import CardKind
from apocrypha_tui.core.text import NAME_LIMIT, capital, identity, one_line, shorten
from apocrypha_tui.exchange.document import label
from apocrypha_tui.exchange.parsed_import import IncomingCard, ParsedImport
from apocrypha_tui.features.notebook.files.text.card_text import card_head
from apocrypha_tui.features.notebook.files.text.file_names import file_stem
from apocrypha_tui.features.notebook.files.text.parsing import kind_from
from apocrypha_tui.markdown.links import with_links_replaced
from apocrypha_tui.markdown.structure import cells_of

SECTION_LIMIT = 2_000
_HEADING = re.compile(r"(#{1,6})(?: (.*))?")
_MARKUP = re.compile(r"\\(.)|[\[\]*`]|\b_+|_+\b")
_NAMED_ITEM = re.compile(
    r"(?m)^(?:(?:[-*+]|[0-9]+[.)]) +)?\*\*([^*\n]{1,200})\*\*[ ,:–—-]*"
    r"|^(?:[-*+]|[0-9]+[.)]) +((?:[^\s:.,]+ ){0,3}?[^\s:.,]+)(?::| [–—-]) +"
)
"""`**Name** and its text`, or an item of a list such as `- Name: its text`."""
_TABLE = re.compile(r"(?m)^(\|.*)\n\|[ :|-]+\n((?:\|.*\n?)+)")
_PART_OF_A_CARD = re.compile(
    r"known|secrets?|gm( notes?| only)?|notes?|description|appearance|personality|goals?|wants"
)


@dataclass
class _Section:
    level: int
    title: str
    prose: list[str]
    inner: "list[_Section]" = field(default_factory=list)

    def text(self, top: int) -> str:
        """All that is under its heading, with the headings of rank `top` made the second."""
        parts = [*self.prose]
        for section in self.inner:
            rank = "#" * min(max(section.level - top + 2, 2), 6)
            parts.append(f"{rank} {section.title}\n{section.text(top)}".rstrip())
        return "\n\n".join(parts)


def _plain(title: str) -> str:
    title = with_links_replaced(title, lambda link: link.words)
    words = one_line(_MARKUP.sub(lambda mark: mark[1] or "", title)).split()
    return shorten(" ".join(words).rstrip(":"), NAME_LIMIT - 10).strip()


def _outline(title: str, passages: Sequence[str]) -> _Section:
    """A passage starts with its heading, if it has one, and holds no other."""
    open_sections = [_Section(0, title, [])]
    for passage in passages:
        first, _, rest = passage.partition("\n")
        if not (heading := _HEADING.fullmatch(first)):
            open_sections[-1].prose.append(passage)
            continue
        section = _Section(
            len(heading[1]), heading[2] or "", [rest.strip()] if rest.strip() else []
        )
        while open_sections[-1].level >= section.level:
            open_sections.pop()
        open_sections[-1].inner.append(section)
        open_sections.append(section)
    return open_sections[0]


def _listed_kind(title: str) -> CardKind:
    """The kind of what a heading such as `Key NPCs` lists. `The Bell Guild` lists nothing."""
    plurals = [word for word in label(title).split() if word.endswith(("s", "people", "cast"))]
    return kind_from(plurals[-1:])


def _is_part(section: _Section) -> bool:
    return bool(_PART_OF_A_CARD.fullmatch(label(section.title))) or not _plain(section.title)


def _cells(row: str) -> list[str]:
    return [row[cell].strip() for cell in cells_of(row)]


def _items(prose: str) -> tuple[str, list[tuple[str, str]]]:
    """What is left of `prose`, and the name and text of each entry in its lists and tables."""
    items: list[tuple[str, str]] = []

    def take_rows(table: re.Match[str]) -> str:
        first, *titles = _cells(table[1])
        if label(first) != "name" and kind_from([first]) == "note":
            return table[0]
        for name, *cells in map(_cells, table[2].splitlines()):
            fields = zip_longest(titles, cells, fillvalue="")
            text = "\n\n".join(
                f"**{key}**: {cell}" if key else cell for key, cell in fields if cell
            )
            items.append((name, text))
        return ""

    prose, *found = _NAMED_ITEM.split(_TABLE.sub(take_rows, prose))
    listed: list[tuple[str, str]] = []
    for bold, plain, text in zip(found[::3], found[1::3], found[2::3], strict=True):
        name, text = bold or plain, re.sub(r"(?m)^  ", "", text.strip())
        if listed and _PART_OF_A_CARD.fullmatch(label(name)):
            listed[-1] = listed[-1][0], f"{listed[-1][1]}\n\n**{name.rstrip(':')}**: {text}".strip()
        else:
            listed.append((name, text))
    return prose, listed + items


def _cards(section: _Section, kind: CardKind) -> Iterator[tuple[str, CardKind, str]]:
    """The name, kind and text of each card. A title or a list's heading is cut further."""
    name, listed = _plain(section.title), _listed_kind(section.title)
    has_known = any(label(inner.title) == "known" for inner in section.inner)
    if has_known or (section.level > 1 and listed == "note"):
        top = min((inner.level for inner in section.inner), default=0)
        yield name, kind, section.text(top)
        return
    prose = "\n\n".join(section.prose)
    prose, items = _items(prose) if listed != "note" else (prose, [])
    parts = [inner for inner in section.inner if _is_part(inner)]
    own = _Section(section.level, name, [prose.strip()] if prose.strip() else [], parts)
    if text := own.text(section.level + 1):
        yield name, kind, text
    yield from ((_plain(item), listed, about) for item, about in items)
    for inner in section.inner:
        if not _is_part(inner):
            yield from _cards(inner, kind if listed == "note" else listed)


def cards_of(parsed: ParsedImport) -> Iterator[IncomingCard]:
    """The cards that a file's notes on the world become. Its secret parts become one."""
    stem = re.sub(r"_[0-9]{2}$", "", parsed.path.stem).replace("_", " ")
    title = _plain(capital(stem)) or "Notes"
    world = [passages for passages in parsed.prose if passages.part == "world"]
    texts = [text for passages in world if not passages.secret for text in passages.texts]
    secrets = [text for passages in world if passages.secret for text in passages.texts]
    found: list[tuple[str, CardKind, str]] = []
    if len(texts) > SECTION_LIMIT:
        remark = f"it has over {SECTION_LIMIT:,} sections, too many to become cards: split it"
        parsed.warn(1, remark)
    else:
        found += _cards(_outline(title, texts), "note")
    if secrets:
        found.append((f"{title} (GM notes)", "note", "\n\n".join(secrets)))
    seen: dict[str, int] = {}
    for name, kind, text in found:
        name = name or title
        seen[identity(name)] = number = seen.get(identity(name), 0) + 1
        name = f"{name} {number}" if number > 1 else name
        head = card_head(name, kind, file_stem(name))
        yield IncomingCard(name, f"{file_stem(name)}.md", f"{head}{text}\n")
