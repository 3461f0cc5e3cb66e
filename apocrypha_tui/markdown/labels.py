"""The words that mark something as the GM's: titles, labels, asides and tags."""

import re
from collections.abc import Iterator
from typing import Literal, NamedTuple

from apocrypha_tui.markdown.links import with_links_replaced

_GM = (
    r"[gd]m(?:s|only|notes?|info|secrets?)?|[gd] m|(?:game|dungeon) ?masters?"
    r"|(?:keeper|referee|narrator|storyteller|mc)(?: s)? (?:notes?|only|eyes)"
)
_WARNING = (
    r"(?:do not|don t) (?:read|show|tell|share|reveal)(?: aloud)?|not for (?:the )?players"
    r"|behind the s(?:creen|cenes)"
)
_SAYS_GM = re.compile(rf"\b(?:{_GM}|{_WARNING}|spoilers?)\b")
_STARTS_WITH_GM = re.compile(rf"(?:{_GM})\b")
_SECRET = re.compile(r"\bsecrets?\b")
_MARKER = re.compile(rf"\b(?:{_GM}|{_WARNING}|spoilers?|secrets?|hidden|private)\b")
_FILLER = re.compile(
    r"s|and|for|to|the|from|top|only|eyes|players?|alert|warning|section|stuff|info(rmation)?"
    r"|(note|agenda|motive|goal|truth)s?"
)
_IN_A_SENTENCE = re.compile(
    r"\b(?:i|you|he|she|it|we|they|there|everyone|nobody|no|not|is|are|was|were|has|have|had"
    r"|keeps?|kept|knows?|knew|in secret)\b"
)
_PREPARATION = re.compile(r"(?:prep|plans?)(?: (?:agenda|notes?|motives?|goals?|truths?))?")
_TITLE_PARTS = re.compile(r"[:：(\[|–—]| - ")
_PUBLIC = re.compile(r"(?i)[(\[] ?public ?[)\]]")
_WORD = re.compile(r"[^\W_]+")
_MAY_BE_A_LABEL = re.compile(
    r"(?i)(?<![^\W_])(?:[gd]\W?m|secret|spoiler|hidden|private|game|dungeon|keeper|referee"
    r"|narrator|storyteller|mc|do\W+not|don\W+t|not\W+for|behind)"
)
"""Text without a match has no label, which spares most of it a closer look."""

MARKS = re.compile(r"(?:[ >]|[-*+•◦▪‣·–—](?: |$)|[0-9]{1,9}[.)](?: |$)|\[.\](?: |$))*+")
"""What comes before the words of a line: indents, quote marks, bullets and task boxes."""
CALLOUT = re.compile(r"\[!(?P<type>[^\[\]\n]{0,200})\](?P<fold>[-+]?) *")
_BOLD_TAG = re.compile(r"(?i)</?(?:b|strong|h[1-6])\b[^<>]{0,200}>")
BREAK_TAG = re.compile(r"(?i)<br ?/?>")
TAG = re.compile(r"</?[a-zA-Z][^<>]{0,2000}>")
_NO_LABEL_COLON = re.compile(r"(?<=[0-9]):(?=[0-9])|:(?=//)")
_EMPHASISED = re.compile(r"[^\w*]{0,10}(\*{1,3}|_{1,3}|==)(?P<words>[^*\n]{1,200}?)\1(?P<rest>.*)")
_BEFORE_A_COLON = re.compile(r"(?:[^:：.!?;()\[\]]|[(\[][^:：()\[\]]*+[)\]]){1,150}+(?=[:：])")
_CLAUSE = re.compile(r"(?:[gdGD]\.[mM]\.?|(?!(?<= )--? )[^\n.!?;:：|()\[\]{}–—])++")
_LAST_PART = re.compile(r"\*\*|__|,")
_HIDING_MARK = re.compile(r"\\[\\|<>\[]|[%^]|[:?!](?=[:?!])")
_HASHTAG = re.compile(r"(?<!\S)#([^\W\d][\w/-]*)")


class Label(NamedTuple):
    kind: Literal["title", "label", "aside", "flag"]
    """A title has its line to itself, as `**GM notes**` does. A label has words after it, as in
    `GM: ...`. An aside is in brackets. A flag, such as `(secret)`, marks the words around it."""
    start: int


def _words(text: str) -> str:
    return " ".join(_WORD.findall(text.casefold()))


def is_bare_marker(text: str) -> bool:
    """Whether it says "for the GM" and nothing else, as `Secrets` or `GM's eyes only` does."""
    if not _MAY_BE_A_LABEL.search(text) or _WORD.search(text.partition(":")[2]):
        return False
    rest, found = _MARKER.subn("", _words(text))
    return bool(found) and all(map(_FILLER.fullmatch, rest.split()))


def is_secret_label(words: str) -> bool:
    """Whether a title, or a column's header, says GM, DM, secret or spoiler."""
    plain = _words(masked(words))
    return bool(_SAYS_GM.search(plain) or _SECRET.search(plain)) or is_bare_marker(plain)


def is_public_heading(title: str) -> bool:
    return bool(_PUBLIC.search(title))


def is_secret_heading(title: str, *, is_name: bool = False) -> bool:
    """A heading that `is_name` names the whole note, and may be "The Secret Garden"."""
    if is_public_heading(title):
        return False
    parts = _TITLE_PARTS.split(masked(title))
    if is_name:
        return any(is_bare_marker(part) or _SAYS_GM.search(_words(part)) for part in parts)
    return any(is_secret_label(part) or _PREPARATION.fullmatch(_words(part)) for part in parts)


def reads_as_a_label(text: str) -> bool:
    """`Secret identity` does. `It is no secret` is part of a sentence."""
    words = _words(text).split()
    plain = " ".join(words[-10:])
    if _SAYS_GM.search(plain) or is_bare_marker(plain):
        return True
    return len(words) <= 5 and bool(_SECRET.search(plain)) and not _IN_A_SENTENCE.search(plain)


def masked(text: str) -> str:
    """The words that a reader sees, each where it is in `text`. Addresses and tags are spaces."""
    if "[" in text:
        text = with_links_replaced(
            text,
            lambda link: ("" if link.embed else link.words.replace("|", " ")).ljust(
                len(link.source)
            )[: len(link.source)],
            in_code=True,
        )
    if "<" in text:
        text = _BOLD_TAG.sub(lambda tag: "**".ljust(len(tag[0])), text)
        text = BREAK_TAG.sub(lambda tag: ";".ljust(len(tag[0])), text)
        text = TAG.sub(lambda tag: re.sub(".", " ", tag[0]), text)
    return _NO_LABEL_COLON.sub(" ", text)


def labels_in(line: str, *, whole_line: bool = True) -> Iterator[Label]:
    """The labels in a `masked` line, or in a table's cell, from left to right."""
    if not _MAY_BE_A_LABEL.search(line):
        return
    start = marks_end(line) if whole_line else 0
    if opening := _opening_label(line[start:].rstrip(" \\")):
        yield Label(opening, start)
    elif any(is_bare_marker(tag) for tag in _HASHTAG.findall(line)):
        yield Label("flag", start)
    for clause in _CLAUSE.finditer(line, start):
        if _MAY_BE_A_LABEL.search(clause[0]) and (label := _clause_label(clause)):
            yield label


def disarmed(text: str) -> str:
    """Markdown that reads the same, with each mark and label spelled so that it hides nothing."""

    def as_entity(found: re.Match[str]) -> str:
        mark = found[0].removeprefix("\\")
        return f"&#{ord(mark[0])};{mark[1:]}"

    return _HIDING_MARK.sub(as_entity, _MAY_BE_A_LABEL.sub(as_entity, text))


def marks_end(line: str) -> int:
    marks = MARKS.match(line)
    return marks.end() if marks else 0


def _opening_label(text: str) -> Literal["title", "label"] | None:
    if is_bare_marker(text):
        return "title"
    if emphasised := _EMPHASISED.match(text):
        words, rest = emphasised["words"].strip(), emphasised["rest"].strip()
        is_bold = len(emphasised[1]) > 1
        if is_bare_marker(words) and (is_bold or _SAYS_GM.search(_words(words))):
            return "label"
        if is_bold and reads_as_a_label(words):
            if not _WORD.search(rest) and not re.search(r"[:：].*\w", words):
                return "title"
            if words.endswith((".", "!", "?")) or rest.startswith((*".-–—",)):
                return "label"
    if before := _BEFORE_A_COLON.match(text):
        # "What she keeps secret:" is the title of a list, though it reads like a sentence.
        introduces = not _WORD.search(text, before.end()) and len(before[0].split()) <= 8
        if reads_as_a_label(before[0]) or (introduces and is_secret_label(before[0])):
            return "label"
    return None


def _clause_label(clause: re.Match[str]) -> Label | None:
    line, text, start = clause.string, clause[0], clause.start()
    before, after = line[start - 1 : start], line[clause.end() : clause.end() + 1]
    bracketed = before in ("(", "[", "{")
    says_gm_first = bool(_STARTS_WITH_GM.match(_words(text)))
    if bracketed and after in (")", "]", "}") and is_bare_marker(text):
        return Label("flag", start - 1)
    is_label = bracketed and says_gm_first
    if after in (":", "："):
        last = _LAST_PART.split(text.rstrip("*_ "))[-1]
        is_label = is_label or reads_as_a_label(text)
        if not is_label and reads_as_a_label(last):
            is_label, start = True, start if bracketed else start + text.rindex(last)
    elif after in ("-", "–", "—"):
        is_label = is_label or says_gm_first or (is_bare_marker(text) and before not in (*"-–—",))
    if not is_label:
        return None
    return Label("aside", start - 1) if bracketed else Label("label", start)
