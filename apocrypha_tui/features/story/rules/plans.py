"""A planned scene, as its card writes it.

Each part stands under a heading, or after a label such as `Question:`. The rest of the card is the
GM's own, and is left alone.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from apocrypha_tui.core.text import clean, one_line
from apocrypha_tui.markdown.blocks import Block, blocks, comments_by_line, plain
from apocrypha_tui.markdown.enclosed import A_COMMENT
from apocrypha_tui.markdown.for_players import readable
from apocrypha_tui.markdown.inline_secrets import FOLDED_CALLOUT, GM_CALLOUT
from apocrypha_tui.markdown.labels import CALLOUT, is_secret_label, reads_as_a_label
from apocrypha_tui.markdown.links import links_in
from apocrypha_tui.markdown.pictures import pictures_in
from apocrypha_tui.markdown.secrets import public_part
from apocrypha_tui.markdown.withholding import Cut, Sifted, sift

Part = Literal["question", "aloud", "picture", "cards", "clocks", "foes"]
_HEADINGS: dict[Part, str] = {
    "question": "Question",
    "aloud": "Read aloud",
    "picture": "Picture",
    "cards": "Cards",
    "clocks": "Clocks",
    "foes": "Encounter",
}
_LABEL = re.compile(
    r"""[\W_]*(?:the\s+)?(?:
      (?P<question>(?:dramatic\s+|scene(?:['’]s)?\s+)?question)
      |(?P<aloud>(?:words\s+)?(?:to\s+)?read[-\s]*(?:aloud|out)|boxed\s+text)
      |(?P<picture>(?:opening\s+)?picture(?=\W*$|.*\.(?:png|jpe?g|gif|webp|avif|bmp|tiff?|svg)\b))
      |(?P<cards>cards?|cast)
      |(?P<clocks>clocks?|countdowns?)
      |(?P<foes>encounters?|adversar(?:y|ies)|foes?|enem(?:y|ies))
    )[*_]*\s*(?:$|(?:[:：]+|[-–—]\s)(?:[*_]+(?=\s|$))?\s*(?P<rest>.*))""",
    re.IGNORECASE | re.VERBOSE,
)
_ENDS_A_QUESTION = re.compile(r"[.?!？。]\W*$")
_REMARK = re.compile(r"\s*$|\W*[\w' ]{1,20}[*_]*:|\W*\(")
_RELATIVE = re.compile(r"^(\.\.?/)+")


class Plan(NamedTuple):
    """Each text is Markdown, as it is written."""

    question: str = ""
    """Without whatever is withheld, since the players get it."""
    aloud: str = ""
    cards: tuple[str, ...] = ()
    """Their names, or `folder/name`."""
    clocks: tuple[str, ...] = ()
    """Such as `Dawn 6 hidden`."""
    encounter: str = ""
    """What its adversaries are called as a group. Without it, they go by the card's name."""
    foes: tuple[str, ...] = ()
    """Such as `Ghoul x2`, `Wisp waiting`, or a name and what `foe add` takes after it."""
    picture: str = ""
    """The file of the picture that the scene opens with."""


class _Text(NamedTuple):
    words: str
    lines: range
    is_title: bool = False
    """The words are the title of a callout on those lines."""


@dataclass
class _Section:
    part: Part
    label: range
    """The lines of its heading, or the line of its label, on which a text may begin."""
    title: str = ""
    prose: list[_Text] = field(default_factory=list)
    listed: list[_Text] = field(default_factory=list)

    def take(self, block: Block) -> None:
        if block.kind == "quote":
            self.prose.append(self._quoted(block))
        elif block.kind == "paragraph":
            self.prose.append(_Text(block.text, block.lines))
        elif block.kind == "table":
            self.listed += (_Text(" ".join(row.cells), block.lines) for row in block.items[1:])
        else:
            self.listed += (_Text(item.cells[0], item.lines) for item in block.items)

    def _quoted(self, block: Block) -> _Text:
        """A callout's body, except that its title is the question, whose answer may follow."""
        if not (callout := CALLOUT.match(block.text)):
            return _Text(block.text, block.lines)
        title, _, body = block.text[callout.end() :].partition("\n")
        is_secret = is_secret_label(callout["type"]) or (
            reads_as_a_label(title) and "?" not in title
        )
        if self.part == "question" and not is_secret and _unlabelled(title):
            return _Text(_unlabelled(title), block.lines, is_title=True)
        return _Text(body.lstrip("\n"), block.lines)

    @property
    def texts(self) -> list[_Text]:
        """Those that count. The others are the GM's remarks."""
        every = sorted([*self.prose, *self.listed], key=lambda text: text.lines.start)
        if self.part == "question":
            return [*map(_question, every[:1])]
        return every if self.part == "aloud" else self.listed or self.prose


def _question(text: _Text) -> _Text:
    """The players get it, so a remark on the next line must stay out."""
    lines = text.words.split("\n")
    ends = (n for n in range(1, len(lines)) if _ENDS_A_QUESTION.search(lines[n - 1]))
    remarks = (n for n in range(1, len(lines)) if _REMARK.match(lines[n]))
    size = min((*ends, *remarks), default=None)
    return text._replace(words="\n".join(lines[:size]), lines=text.lines[:size])


def _labelled(text: str) -> tuple[Part, str] | None:
    found = _LABEL.fullmatch(text.strip())
    if not found:
        return None
    return next(part for part in _HEADINGS if found[part]), (found["rest"] or "").strip()


def _unlabelled(text: str) -> str:
    label = _labelled(text)
    return label[1] if label else text.strip()


def _split_at_labels(block: Block) -> Iterator[Block]:
    """A paragraph may hold several labelled lines."""
    if block.kind == "list" and all(_labelled(item.cells[0]) for item in block.items):
        yield from (Block("paragraph", item.lines, item.cells[0]) for item in block.items)
    elif block.kind == "paragraph":
        lines, first = block.text.split("\n"), block.lines.start
        starts = [n for n, line in enumerate(lines) if not n or _labelled(line)]
        for start, end in zip(starts, [*starts[1:], len(lines)], strict=True):
            yield Block("paragraph", range(first + start, first + end), "\n".join(lines[start:end]))
    else:
        yield block


def _sections(markdown: str) -> list[_Section]:
    sections: list[_Section] = []
    current: _Section | None = None
    under_heading = False
    for block in (piece for whole in blocks(markdown) for piece in _split_at_labels(whole)):
        first, _, more = block.text.partition("\n")
        found = _labelled(first) if block.kind in ("heading", "paragraph") else None
        if found:
            part, rest = found
            under_heading = block.kind == "heading"
            current = _Section(part, block.lines if under_heading else block.lines[:1])
            sections.append(current)
            if part == "foes" and under_heading:
                current.title = rest
            elif words := f"{rest}\n{more}".strip():
                current.prose.append(_Text(words, block.lines if rest else block.lines[1:]))
        elif block.kind == "heading":
            current = None
        elif current and (under_heading or not current.texts or _is_its_list(current, block)):
            current.take(block)
        else:
            current = None
    return sections


def _is_its_list(section: _Section, block: Block) -> bool:
    """In `Encounter: Ambush` with a list below it, the words after the label are a title."""
    if section.part != "foes" or section.listed or block.kind not in ("list", "table"):
        return False
    section.title = section.prose.pop().words
    return True


def _card_names(line: str) -> list[str]:
    linked = [_RELATIVE.sub("", link.target) for link in links_in(line) if link.target]
    return linked or [plain(each) for each in line.split(",")]


def _first_question(sections: list[_Section]) -> _Text | None:
    return next((text for each in sections if each.part == "question" for text in each.texts), None)


def _sifted(markdown: str) -> Sifted:
    """A plan's own headings mark no secret, not even `## Question: Who knows the secret?`."""
    found = [*blocks(markdown)]
    headings = [block for block in found if block.kind == "heading"]
    own = [each for each in headings if _labelled(each.text) or each.text.lower() == "plan"]
    if [each.text for each in headings[:2]] == ["Known", "GM"]:
        # `card add Raid scene -- Question: Who?` writes the plan straight under that heading.
        after = found[found.index(headings[1]) + 1 :]
        if after and _labelled(after[0].text.partition("\n")[0]):
            own.append(headings[1])
    return sift(markdown, {heading.lines.start for heading in own})


def _public_question(markdown: str, sections: list[_Section]) -> tuple[str, str]:
    """What players may read of the question. If that is nothing, the reason comes second."""
    if (written := _first_question(sections)) is None:
        return "", ""
    sifted, start = _sifted(markdown), written.lines.start
    cuts = [cut for cut in sifted.cuts if start in cut.lines]
    reason = cuts[0].reason if cuts else "marked for the GM"
    if written.is_title:
        words = _public_title(sifted, start, cuts)
    else:
        shown = _first_question(_sections("\n".join(line or "" for line in sifted.shown)))
        words = shown.words if shown and shown.lines.start in written.lines else ""
    return " ".join(words.split()), "" if words else reason


def _public_title(sifted: Sifted, line: int, cuts: list[Cut]) -> str:
    """A callout's title shows even when it is folded, unless something around it is secret."""
    callout = CALLOUT.search(sifted.source[line])
    is_only_folded = any(cut.reason in (FOLDED_CALLOUT, GM_CALLOUT) for cut in cuts)
    is_inside_a_secret = any(cut.lines.start < line for cut in cuts)
    if not callout or is_inside_a_secret or not (sifted.shown[line] or is_only_folded):
        return ""
    return _unlabelled(public_part(callout.string[callout.end() :]))


def public_aloud(markdown: str) -> tuple[str, list[str]]:
    """The words to read aloud that players may be sent, and each piece that is withheld."""

    def texts(source: str) -> list[_Text]:
        return [text for each in _sections(source) if each.part == "aloud" for text in each.texts]

    sifted, written = _sifted(markdown), {n for text in texts(markdown) for n in text.lines}
    shown = texts("\n".join(line or "" for line in sifted.shown))
    paragraphs = (p for t in shown if t.lines.start in written for p in t.words.split("\n\n"))
    cuts = (cut for cut in sifted.cuts if not written.isdisjoint(cut.lines))
    left_out = [f"{cut.reason}: {readable(cut.source)}".strip(": ") for cut in cuts]
    return "\n\n".join(map(one_line, paragraphs)).strip(), left_out


def _picture(sections: list[_Section]) -> str:
    """An embed, a link or a bare name."""
    texts = (text.words for each in sections if each.part == "picture" for text in each.texts)
    words = next(texts, "")
    files = (*(each.file for each in pictures_in(words)), *(k.address for k in links_in(words)))
    return one_line(next(iter(files), words.partition("\n")[0])).strip()


def picture_is_withheld(markdown: str) -> bool:
    shown = "\n".join(line or "" for line in _sifted(markdown).shown)
    return _picture(_sections(shown)) != _picture(_sections(markdown))


def why_no_question(markdown: str) -> str:
    """Why the plan's question is withheld. It is empty if the question passes, or there is none."""
    return _public_question(markdown, _sections(markdown))[1]


def read_plan(markdown: str) -> Plan:
    sections = _sections(markdown)

    def texts(part: Part) -> list[str]:
        return [text.words for each in sections if each.part == part for text in each.texts]

    def lines(part: Part) -> tuple[str, ...]:
        every = (line.strip() for text in texts(part) for line in text.split("\n"))
        return tuple(filter(None, every))

    names = (name for line in lines("cards") for name in _card_names(line))
    return Plan(
        question=_public_question(markdown, sections)[0],
        aloud="\n\n".join(texts("aloud")),
        cards=tuple(dict.fromkeys(filter(None, names))),
        clocks=lines("clocks"),
        encounter=next((plain(each.title) for each in sections if each.title), ""),
        foes=lines("foes"),
        picture=_picture(sections),
    )


def _written(plan: Plan, part: Part) -> list[str]:
    body = {
        "question": [one_line(plan.question)] if plan.question else [],
        "aloud": [f"> {line}".rstrip() for line in plan.aloud.splitlines()],
        "picture": [f"![[{plan.picture}]]"] if plan.picture else [],
        "cards": [f"- [[{name}]]" for name in plan.cards],
        "clocks": [f"- {line}" for line in plan.clocks],
        "foes": [f"- {line}" for line in plan.foes],
    }[part]
    title = f": {plan.encounter}" if part == "foes" and plan.encounter else ""
    return [f"## {_HEADINGS[part]}{title}", "", *body, ""] if body or title else []


def _secret_lines(markdown: str) -> set[int]:
    return {line for cut in _sifted(markdown).cuts if cut.reason != A_COMMENT for line in cut.lines}


def write_plan(plan: Plan, into: str = "") -> str:
    """A card's Markdown with this plan. All else in it stays, as do the parts that are the same."""
    old, sections = read_plan(into), _sections(into)
    lines: list[str | None] = [*clean(into).split("\n")]
    comments, added = comments_by_line(into), []
    for part in _HEADINGS:
        if (new := _written(plan, part)) == _written(old, part):
            continue
        own = [each for each in sections if each.part == part]
        texts = [text for each in own for text in each.texts if not text.is_title]
        places = {n for span in (*(e.label for e in own), *(t.lines for t in texts)) for n in span}
        secrets = _secret_lines(into) if part == "question" else ()
        for place in places:
            # The form never showed what is withheld, so those lines stay, below the new question.
            if place not in secrets:
                lines[place] = comments[place] or None
        if own:
            place = own[0].label.start
            lines[place] = "\n".join(["", *new, lines[place] or ""])
        else:
            added += new
    whole = "\n".join([*(line for line in lines if line is not None), "", *added])
    return re.sub(r"\n{3,}", "\n\n", whole).strip("\n") + "\n" if plan != old else into
