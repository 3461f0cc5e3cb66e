"""What a card is called: its file's name, as a title or its heading spells it.

A title that says more than the file's name may be a secret, so it never becomes the name.
"""

import re
import unicodedata

from apocrypha_tui.core.text import NAME_LIMIT, fold, identity, one_line
from apocrypha_tui.features.notebook.files.text.file_names import is_stem_of

_NOT_A_LETTER = re.compile(r"[\W_]+")
_FIRST_HEADING = re.compile(r"(?m)^(#+)[ \t]+(.*)")
_MARKS = re.compile(r"[*_`\[\]#]|==|~~|[\u200d\ufe0f]")
_SORTING_NUMBER = re.compile(r"^\d+[-_. ]+")
_SMALL_WORDS = ("the", "a", "an", "of", "and")


def card_name(stem: str, titles: list[str], body: str) -> str:
    """`titles` are those of the front matter, which come before the heading."""
    for title in titles:
        if len(title) <= NAME_LIMIT and (title == stem or spells(title, stem)):
            return title
    if (heading := title_heading(body)) and _stands_for(title := title_in(heading[2]), stem):
        return title
    return " ".join(one_line(stem).split())[:NAME_LIMIT].strip() or "Card"


def title_heading(body: str) -> re.Match[str] | None:
    """The text's first heading, if that has one `#`. Its second group is the words."""
    found = _FIRST_HEADING.search(body)
    return found if found and found[1] == "#" else None


def title_in(heading: str) -> str:
    """Without Markdown's marks, and without emoji, which may be a GM's sign for dead or false."""
    words = _MARKS.sub("", one_line(heading))
    if not words.isascii():
        words = "".join(c for c in words if unicodedata.category(c) not in ("So", "Sk"))
    return " ".join(words.split())


def _stands_for(title: str, stem: str) -> bool:
    """A name that is written out, such as `Old Mill.md`, is as the GM wants it already."""
    is_slug = stem.islower() or (" " not in stem and identity(title) != identity(stem))
    if not (is_slug and 0 < len(title) <= NAME_LIMIT):
        return False
    if _letters(title) == _letters(stem):
        return bool(_letters(stem))
    gist = _gist(title)
    return gist != "" and gist in (_gist(stem), _gist(_SORTING_NUMBER.sub("", stem)))


def _letters(name: str) -> str:
    return _NOT_A_LETTER.sub("", fold(name))


def _gist(name: str) -> str:
    return "".join(word for word in _NOT_A_LETTER.split(fold(name)) if word not in _SMALL_WORDS)


def spells(title: str, stem: str) -> bool:
    """Whether a file's name is that title, apart from case, spacing and punctuation."""
    return "" != _letters(stem) == _letters(title) or is_stem_of(stem, title)
