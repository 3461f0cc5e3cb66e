"""From the text of a file to a card, whose kind is told from the words that GMs use."""

import re
from collections.abc import Iterable
from functools import lru_cache
from pathlib import Path

from apocrypha_tui.core.model import CardId, CardKind
from apocrypha_tui.core.text import NAME_LIMIT, fold, identity, one_line
from apocrypha_tui.features.notebook.files.card import Card, Place
from apocrypha_tui.features.notebook.files.text.titles import card_name
from apocrypha_tui.markdown import front_matter
from apocrypha_tui.markdown.links import links_in
from apocrypha_tui.markdown.picture_links import pictures_in_fields
from apocrypha_tui.markdown.relinking import links_in_front_matter
from apocrypha_tui.safe_text import tidy

_TAG = re.compile(r"#(?<!\S#)([^\W\d][\w/-]*)")
_MOST_ALIASES = 100


def parse_card(source: str, place: Place, folder: Path) -> Card:
    """The card has no id yet."""
    yaml, body, unclosed = front_matter.split(tidy(source))
    fields, fault = {}, "it has no closing ---" if unclosed else ""
    try:
        fields = front_matter.read_fields(yaml) if yaml else {}
    except ValueError as error:
        fault = one_line(str(error))
    titles = front_matter.values(fields, "name", "title", commas=False)
    name = card_name(place.stem, titles, body)
    others = (*front_matter.values(fields, "aliases", "alias"), *titles)
    aliases = {identity(alias): alias for alias in others if len(alias) <= NAME_LIMIT}
    aliases.pop(identity(name), None)
    listed = (tag for tags in front_matter.values(fields, "tags", "tag") for tag in tags.split())
    tags, in_text = [tag.lstrip("#") for tag in listed], _TAG.findall(body)
    stated = front_matter.values(fields, "kind", "type", "category")
    hints = (*tags, *reversed(place.folders), *in_text)
    links = (*links_in(body), *links_in_front_matter(yaml or ""))
    return Card(
        id=CardId(""),
        name=name,
        kind="note" if place.is_template else kind_from(stated, hints),
        aliases=tuple(aliases.values())[:_MOST_ALIASES],
        tags=tuple(dict.fromkeys((*tags, *in_text))),
        text=body.strip("\n"),
        targets=tuple(dict.fromkeys(link.target for link in links if link.target)),
        place=place,
        folder=folder,
        fault=fault,
        pictures=tuple(pictures_in_fields(fields)),
    )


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
