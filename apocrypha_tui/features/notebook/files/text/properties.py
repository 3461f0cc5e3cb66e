"""The properties in a card's front matter. They are read only to be shown, and are not indexed."""

from collections.abc import Iterator
from contextlib import suppress

from apocrypha_tui.core.refusal import Refusal
from apocrypha_tui.core.text import one_line, shorten
from apocrypha_tui.features.notebook.files.card import Card
from apocrypha_tui.features.notebook.files.disk.folders import read_card_file
from apocrypha_tui.files import decode
from apocrypha_tui.markdown import front_matter
from apocrypha_tui.markdown.links import with_links_replaced
from apocrypha_tui.safe_text import tidy

_SHOWN_ELSEWHERE = ("name", "title", "aliases", "alias", "tags", "tag")
_LONGEST = 200
_MOST_ITEMS, _DEEPEST = 12, 3
"""With YAML's anchors, a short text can be a huge or an endless list."""


def properties_of(card: Card) -> Iterator[tuple[str, str]]:
    """Each one's name, and its value in words. Front matter that cannot be read has none."""
    fields: dict[str, object] = {}
    with suppress(Refusal, ValueError):
        source = front_matter.split(tidy(decode(read_card_file(card.path), card.path))).yaml
        fields = front_matter.read_fields(source) if source else {}
    for name, value in fields.items():
        if name in _SHOWN_ELSEWHERE or (name, value) == ("kind", card.kind):
            continue
        if words := with_links_replaced(_in_words(value), lambda link: link.words):
            yield one_line(name), shorten(" ".join(one_line(words).split()), _LONGEST)


def _in_words(value: object, depth: int = 0) -> str:
    if not isinstance(value, list | dict):
        return "" if value in ("null", "~") else str(value)[: 2 * _LONGEST]
    if depth == _DEEPEST:
        return "…"
    if isinstance(value, dict):
        parts = [f"{k} {_in_words(v, depth + 1)}" for k, v in [*value.items()][:_MOST_ITEMS]]
    else:
        parts = [_in_words(each, depth + 1) for each in value[:_MOST_ITEMS]]
    return ", ".join(filter(None, (*parts, "…" if len(value) > _MOST_ITEMS else "")))
