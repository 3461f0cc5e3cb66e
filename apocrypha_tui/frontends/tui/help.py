"""The help page, made from the keys and the commands in force."""

from collections.abc import Sequence
from itertools import groupby
from typing import NamedTuple

from apocrypha_tui.core.rulebook import Rulebook
from apocrypha_tui.core.text import fold
from apocrypha_tui.frontends.tui.keymap import Keymap, key_label
from apocrypha_tui.ui.dialogs import Block, Heading, Page, Paragraph
from apocrypha_tui.ui.phrases import phrase

_KEY_COLUMN = 9


class _Item(NamedTuple):
    heading: str
    words: str
    """What a search looks through, with the heading."""
    paragraphs: tuple[Paragraph, ...]


def _key_item(group: str, keys: str, about: str) -> _Item:
    line = Paragraph(phrase(about), term=phrase(keys.ljust(_KEY_COLUMN), "title"))
    return _Item(group, f"{keys} {about}", (line,))


def _key_items(keymap: Keymap) -> list[_Item]:
    items = [
        _key_item(each.group, " ".join(map(key_label, keymap.keys[name])) or "palette", each.help)
        for name, each in keymap.actions.items()
    ]
    headings = [item.heading for item in items]
    return sorted(items, key=lambda item: headings.index(item.heading))


def _blocks(items: Sequence[_Item], query: str) -> list[Block]:
    wanted = fold(query).split()
    found = (
        item for item in items if all(w in fold(f"{item.heading} {item.words}") for w in wanted)
    )
    blocks: list[Block] = []
    for heading, group in groupby(found, key=lambda item: item.heading):
        blocks += [Heading(heading), *(p for item in group for p in item.paragraphs), Paragraph()]
    return blocks or [Paragraph(phrase("Nothing matches. Backspace widens the search.", "dim"))]


def gm_help(keymap: Keymap, rulebook: Rulebook) -> Page:
    keys = _key_items(keymap)
    items = [_key_item(keys[0].heading, "1-9", "Choose a character"), *keys]
    for rule in sorted(rulebook.rules.values(), key=lambda rule: rule.topic):
        lines = Paragraph(phrase(rule.usage, "title")), Paragraph(phrase(rule.summary), indent=1)
        items.append(_Item(f"Commands: {rule.topic}", f"{rule.usage} {rule.summary}", lines))
    return Page("Help · keys, then commands", lambda query: _blocks(items, query), searchable=True)


def seat_help(keymap: Keymap) -> Page:
    return Page("Keys", lambda query: _blocks(_key_items(keymap), query))
