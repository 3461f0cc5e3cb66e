"""The words that mark something as the GM's: titles, labels, asides and tags."""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from typing import Literal, NamedTuple

from apocrypha_tui.markdown.links import with_links_replaced
from apocrypha_tui.markdown.names import without_names

_GM = (
    r"[gd]m(?:s|only|notes?|info|secrets?)?|[gd] m|(?:game|dungeon) ?masters?"
    r"|(?:keeper|referee|narrator|storyteller|mc)(?: s)? (?:notes?|only|eyes)"
)
_UNKNOWN = (
    r"(?:the )?(?:players|pcs) (?:do not|don t|must not|mustn t) (?:yet )?know"
    r"|unknown to (?:the )?(?:players|pcs)"
)
_WARNING = (
    r"(?:do not|don t) (?:read|show|tell|share|reveal)(?: aloud)?|not for (?:the )?players"
    rf"|behind the s(?:creen|cenes)|{_UNKNOWN}"
)
_SAYS_GM = re.compile(rf"\b(?:{_GM}|{_WARNING}|spoilers?)\b")
_STARTS_WITH_GM = re.compile(rf"(?:{_GM}|{_UNKNOWN})\b")
_SECRET = re.compile(r"\bsecrets?\b")
_MARKER = re.compile(rf"\b(?:{_GM}|{_WARNING}|spoilers?|secrets?|hidden|private)\b")
_FILLER = re.compile(
    r"s|and|for|to|the|from|top|only|eyes|players?|alert|warning|section|stuff|info(rmation)?"
    r"|(note|agenda|motive|goal|truth)s?"
)
_THE_REST = re.compile(
    r"\b(?:(?:below|beyond|past|after|under|from) (?:this (?:line|point)|the line)"
    r"|from here on(?:wards?)?|(?:only|notes|secrets?|spoilers) (?:below|from|past|beyond) here)\b"
)
_WHAT_FOLLOWS = re.compile(
    r"\b(?:ahead|below|beyond|follows?|following|next|incoming|(?:start|begin)s? here)\b"
)
_IN_A_NOTICE = re.compile(r"\b(?:all|everything|what|is|are|major|minor|big|plot|beware|here)\b")
_SECRET_THAT = re.compile(r"(?:(?:a|the) )?secrets? (?:that|which|known|about|only)\b")
_THE_TRUTH = re.compile(
    r"(?:(?:the|her|his|their|its) )?"
    r"(?:(?:real )?truth|reality|(?:true|real) (?:identity|name|nature|motives?|goals?|agenda))"
)
_IS_IT_TRUE = re.compile(r"(?:is it )?true(?: (?:or )?false)?|t f|actually")
_VERDICT = re.compile(
    r"(?i)[*_ ]*(?:(?:partly|partially|mostly|half)[ -])?(?:true|false|untrue)[*_ ]*(?:,.*)?"
)
_ANSWERS = ("answer", "answers", "solution")
_A_DIE = re.compile(r"(?:(?:dice|die|roll|no) ?)?(?:[0-9]*d[0-9]*)?")
_CHECK = re.compile(r"\bdc ?[0-9]+\b")
_FOR_ME = re.compile(
    r"(?:(?:just|only|notes?) )?(?:for|to) (?:me|myself|self)(?: only)?|my eyes only"
)
_LOCK = re.compile(r"[*_= ]*[🔒🔐🔏]")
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
    r"|narrator|storyteller|mc|do\W+not|don\W+t|not\W+for|behind|players\W+must|pcs\W+must"
    r"|unknown|tru[et]|false|untrue|real|dc)|[🔒🔐🔏]"
)
"""Text without a match has no label, which spares most of it a closer look."""

MARKS = re.compile(r"(?:[ >]|[-*+•◦▪‣·–—](?: |$)|[0-9]{1,9}[.)](?: |$)|\[.\](?: |$))*+")
"""What comes before the words of a line: indents, quote marks, bullets and task boxes."""
CALLOUT = re.compile(r"\[!(?P<type>[^\[\]\n]{0,200})\](?P<fold>[-+]?) *")
_BOLD_TAG = re.compile(r"(?i)</?(?:b|strong|h[1-6])\b[^<>]{0,200}>")
BREAK_TAG = re.compile(r"(?i)<br ?/?>")
TAG = re.compile(r"</?[a-zA-Z][^<>]{0,2000}>")
_TERM_END = re.compile(r"(?i)</dt>")
_NO_LABEL_COLON = re.compile(r"(?<=[0-9]):(?=[0-9])|:(?=//)")
_EMPHASISED = re.compile(r"[^\w*]{0,10}(\*{1,3}|_{1,3}|==)(?P<words>[^*\n]{1,200}?)\1(?P<rest>.*)")
_BEFORE_A_COLON = re.compile(r"(?:[^:：.!?;()\[\]]|[(\[][^:：()\[\]]*+[)\]]){1,150}+(?=[:：])")
_CLAUSE = re.compile(r"(?:[gdGD]\.[mM]\.?|(?!(?<= )--? )[^\n.!?;:：|()\[\]{}–—])++")
_BEFORE_AN_ARROW = re.compile(r"(.{1,100}?)(?:[→⇒⟶➜➔➡►»]|-+>|(?<!=)=(?!=))")
_LAST_PART = re.compile(r"\*\*|__|,")
_HIDING_MARK = re.compile(r"\\[\\|<>\[]|[%^]|[:?!](?=[:?!])")
_SPLIT_BY_EMPHASIS = re.compile(
    r"(?<![\w*~=])[*~=]{0,3}(?:[a-zA-Z]{1,9}+[*~=]{1,3}){1,9}[a-zA-Z]*+"
)
_OTHER_FORM = re.compile("[（）Ａ-Ｚａ-ｚ\U0001d400-\U0001d6a3]")
"""Full-width brackets and letters, and the bold or slanted letters that are pasted from chats."""
_CONFIDED = re.compile(r"(?:secretly|in secret)\b")
_HASHTAG = re.compile(r"(?<!\S)#([^\W\d][\w/-]*)")


class Label(NamedTuple):
    kind: Literal["title", "border", "label", "aside", "flag"]
    """A title has its line to itself, as `**GM notes**` does. A border, such as
    `GM only below this line`, marks the rest of the note. A label has words after it, as in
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
    """Whether a title, or a column's header, says GM, DM, secret, spoiler or the truth."""
    plain = _words(masked(words))
    if _THE_TRUTH.fullmatch(plain) or _IS_IT_TRUE.fullmatch(plain):
        return True
    return bool(_SAYS_GM.search(plain) or _SECRET.search(plain)) or is_bare_marker(plain)


def secret_columns(headers: Sequence[str]) -> list[bool]:
    """`Answer` is the GM's beside a riddle, but not beside a die, where it is what is drawn."""
    words = [_words(masked(header)) for header in headers]
    others = [each for each in words if each not in _ANSWERS and not _A_DIE.fullmatch(each)]
    pairs = zip(headers, words, strict=True)
    return [is_secret_label(header) or bool(others and each in _ANSWERS) for header, each in pairs]


def is_secret_callout_title(title: str) -> bool:
    return is_secret_label(title) or bool(_FOR_ME.fullmatch(_words(title)) or _LOCK.match(title))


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
    if _SAYS_GM.search(plain) or is_bare_marker(plain) or _SECRET_THAT.match(" ".join(words)):
        return True
    if _THE_TRUTH.fullmatch(plain) or (len(words) <= 8 and _CHECK.search(plain)):
        return True
    return len(words) <= 5 and bool(_SECRET.search(plain)) and not _IN_A_SENTENCE.search(plain)


def is_secret_row(cells: Sequence[str]) -> bool:
    """Its first cell is a label, as in `| Secret | ... |`, or a cell flags it."""
    words = [masked(without_names(cell)) for cell in cells]
    flags = (label.kind == "flag" for cell in words for label in labels_in(cell, whole_line=False))
    is_labelled = any(":" not in first and reads_as_a_label(first) for first in words[:1])
    return is_labelled or any(map(is_bare_marker, words)) or any(flags)


def is_title_row(cells: Sequence[str]) -> bool:
    """It holds nothing but a word such as `Secrets`, which is meant for the rows under it."""
    return bool(cells) and is_bare_marker(cells[0]) and not any(cells[1:])


def masked(text: str) -> str:
    """The words that a reader sees, each where it is in `text`. Addresses and tags are spaces."""
    text = _in_plain_letters(text)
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
        text = _TERM_END.sub(":    ", text)
        text = TAG.sub(lambda tag: re.sub(".", " ", tag[0]), text)
    text = _SPLIT_BY_EMPHASIS.sub(_as_one_marker, text)
    return _NO_LABEL_COLON.sub(" ", text.replace("&nbsp;", " " * 6))


def _in_plain_letters(text: str) -> str:
    return _OTHER_FORM.sub(lambda letter: unicodedata.normalize("NFKC", letter[0]), text)


def _as_one_marker(word: re.Match[str]) -> str:
    """`**S**ecret` as `Secret`. Any other word stays as it is."""
    pieces = _WORD.findall(word[0])
    is_marker = len(pieces) > 1 and _MARKER.fullmatch("".join(pieces).casefold())
    return "".join(pieces).ljust(len(word[0])) if is_marker else word[0]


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

    def whole_word(word: re.Match[str]) -> str:
        return word[0] if _as_one_marker(word) == word[0] else re.sub(r"\w", as_entity, word[0])

    text = _SPLIT_BY_EMPHASIS.sub(whole_word, _OTHER_FORM.sub(as_entity, text))
    return _HIDING_MARK.sub(as_entity, _MAY_BE_A_LABEL.sub(as_entity, text))


def marks_end(line: str) -> int:
    marks = MARKS.match(line)
    return marks.end() if marks else 0


def _notice(text: str) -> Literal["title", "border"] | None:
    """Whether it warns of what comes after it, as `Spoilers ahead` does."""
    words = _words(text)
    rest, borders = _THE_REST.subn(" ", words)
    rest, warnings = _WHAT_FOLLOWS.subn(" ", rest)
    if not (borders or warnings) or not is_secret_label(words):
        return None
    if borders and (_SAYS_GM.search(words) or is_bare_marker(_IN_A_NOTICE.sub(" ", rest))):
        return "border"
    return "title" if _is_plain_marker(_IN_A_NOTICE.sub(" ", rest)) else None


def _is_plain_marker(text: str) -> bool:
    """A bare marker that is seldom a sentence of the story, as `Hidden.` and `Private!` may be."""
    words = _words(text)
    return is_bare_marker(text) and bool(_SAYS_GM.search(words) or _SECRET.search(words))


def _opening_label(text: str) -> Literal["title", "border", "label"] | None:
    if is_bare_marker(text):
        return "title"
    if _LOCK.match(text):
        return "label"
    if (first := _CLAUSE.search(text)) and (notice := _notice(first[0])):
        return None if text.endswith((*"([{",), 0, first.start()) else notice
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
    if bracketed and (_VERDICT.fullmatch(text) or _CONFIDED.match(_words(text))):
        return Label("aside", start - 1)
    if notice := _notice(text):
        is_aside = bracketed and _WORD.search(line, clause.end())
        return Label("aside", start - 1) if is_aside else Label(notice, start - bracketed)
    if line.endswith("{{", 0, start) and _MARKER.match(_words(text)):
        return Label("aside", start - 2)
    arrow = _BEFORE_AN_ARROW.match(text)
    is_label = (bracketed and says_gm_first) or bool(arrow and _is_marker_before(arrow[1]))
    if after in (".", "!") and _is_plain_marker(text):
        if not bracketed and before in (".", "!", "?", ";"):
            # In the middle of a line, it may be meant for the sentence before it.
            return Label("flag", start)
        is_label = is_label or bracketed or not _WORD.search(line, marks_end(line), start)
    if after in (":", "："):
        last = _LAST_PART.split(text.rstrip("*_ "))[-1]
        is_label = is_label or reads_as_a_label(text)
        if not is_label and reads_as_a_label(last):
            is_label, start = True, start if bracketed else start + text.rindex(last)
    elif after in ("-", "–", "—"):
        says_gm_first = says_gm_first or bool(_CHECK.match(_words(text)))
        is_label = is_label or says_gm_first or (is_bare_marker(text) and before not in (*"-–—",))
    if not is_label:
        return None
    return Label("aside", start - 1) if bracketed else Label("label", start)


def _is_marker_before(words: str) -> bool:
    """Whether the words before an arrow are a label. `A secret door → the crypt` has none."""
    plain = _words(words)
    is_short_label = plain.startswith("secret") and reads_as_a_label(words)
    return is_short_label or is_bare_marker(words) or bool(_STARTS_WITH_GM.match(plain))
