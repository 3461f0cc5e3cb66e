"""Which kind a card is, from the words that GMs use for them."""

import re
from collections.abc import Iterable
from functools import lru_cache

from apocrypha_tui.core.ids import CardKind
from apocrypha_tui.core.text import fold

_WORDS: dict[CardKind, str] = {
    "person": "person people npc character pc ally allies villain cast contact folk personae",
    "place": "place location region city cities town village settlement site dungeon district "
    "landmark building geography",
    "faction": "faction organisation organization group guild cult",
    "thing": "thing item object artifact artefact treasure loot relic",
    "clue": "clue evidence rumour rumor",
    "thread": "thread promise debt goal reminder quest hook",
    "scene": "scene encounter",
    "note": "note",
}
_KINDS = {
    word + ending: kind
    for kind, words in _WORDS.items()
    for word in words.split()
    for ending in ("", "s")
}


@lru_cache(maxsize=4096)
def _kind_named(label: str) -> CardKind | None:
    """The last word that names a kind decides: `02 Faction NPCs` holds people."""
    kinds = [_KINDS[word] for word in re.findall(r"[^\W\d_]+", fold(label)) if word in _KINDS]
    return next((kind for kind in reversed(kinds) if kind != "note"), kinds[0] if kinds else None)


def kind_from(stated: Iterable[str], hints: Iterable[str] = ()) -> CardKind:
    """By the front matter's own word, or else by the first tag or folder that tells."""
    for label in stated:
        if kind := _kind_named(label):
            return kind
    # In the tag `faction/bell-guild` or `type/npc`, it is the first part that names a kind.
    for label in (part for hint in hints for part in hint.split("/")):
        if (kind := _kind_named(label)) and kind != "note":
            return kind
    return "note"
