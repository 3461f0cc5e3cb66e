"""The text of a card's file: as a new one starts, and as an edit is put back."""

import codecs
import re
from difflib import SequenceMatcher
from typing import NamedTuple

from apocrypha_tui.core.model import CardKind
from apocrypha_tui.features.notebook.files.card import Card
from apocrypha_tui.features.notebook.state import CardRef
from apocrypha_tui.files import decode
from apocrypha_tui.markdown.front_matter import field_line
from apocrypha_tui.safe_text import tidy

_LINE = re.compile(r"[^\r\n]*(?:\r\n?|\n)|[^\r\n]+")
_LIKE_A_HEADING = re.compile(r"(?m)^([ \t]*)(#|[-=]+[ \t]*$)")


class Draft(NamedTuple):
    """A card that is being edited."""

    card: Card
    stored: bytes
    """Its file, when the editing began."""

    @property
    def text(self) -> str:
        """The whole file, front matter included, as an editor should show it."""
        return tidy(decode(self.stored, self.card.path))

    def encoded(self, edited: str) -> bytes:
        """`edited` as the file should hold it. A line that was not changed keeps its bytes."""
        old = _LINE.findall(decode(self.stored, self.card.path))
        new = _LINE.findall(tidy(edited))
        crlf = 2 * self.stored.count(b"\r\n") > self.stored.count(b"\n")
        lines = [line.replace("\n", "\r\n") if crlf else line for line in new]
        if "".join(old) != (self.text.replace("\n", "\r\n") if crlf else self.text):
            for was, now, size in SequenceMatcher(
                None, [*map(tidy, old)], new
            ).get_matching_blocks():
                lines[now : now + size] = old[was : was + size]
        mark = codecs.BOM_UTF8 if self.stored.startswith(codecs.BOM_UTF8) else b""
        return mark + "".join(lines).encode()


def card_head(name: str, kind: CardKind, stem: str) -> str:
    """The front matter of a new card, which holds its name if its file's name cannot."""
    named = "" if name == stem else field_line("name", name)
    return f"---\n{named}{field_line('kind', kind)}---\n\n"


def new_card_text(card: CardRef, stem: str, known: str, text: str) -> str:
    """`Known` comes first even when it is empty, so that no heading in `text` can stand for it."""
    known = _LIKE_A_HEADING.sub(r"\1\\\2", tidy(known).strip())
    blocks = ("## Known", known, "## GM", tidy(text).strip())
    return card_head(card.name, card.kind, stem) + "\n\n".join(filter(None, blocks)) + "\n"
