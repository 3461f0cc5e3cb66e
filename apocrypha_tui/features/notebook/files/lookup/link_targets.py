"""Which of several cards with one name a link means, by the rules that Obsidian follows.

1. `./` and `../` count from the folder of the note that has the link. Any other path counts from
   the vault's root.
2. The note at exactly that path wins. So `[[Tavern]]` means the root's `Tavern.md`, if there is
   one, even in a folder that has a `Tavern.md` of its own.
3. Otherwise, unless the link starts with `/`, it is a note whose path ends with the link's: first
   one in or below the linking note's folder, and then the one with the shortest path.

Case makes no difference, but accents do. The campaign's own notebook and the vault are two such
roots, and a link is looked for in its own root first.
"""

import posixpath
from collections.abc import Iterable

from apocrypha_tui.core.text import identity
from apocrypha_tui.features.notebook.files.card import Card


def card_meant(namesakes: Iterable[Card], target: str, source: Card | None) -> Card | None:
    """`namesakes` are the cards that have the name with which `target` ends."""
    here = _folder(source) if source else ""
    relative = target.startswith(("./", "../"))
    path = posixpath.normpath(posixpath.join(here, target) if relative else target)
    if path.startswith("../"):
        return None
    wanted = identity(path.lstrip("/").rpartition("/")[0])

    def is_abroad(card: Card) -> bool:
        return bool(source and source.place.root != card.place.root)

    def fits(card: Card) -> bool:
        folder = _folder(card)
        if not wanted or target.startswith("/"):
            return folder == wanted or not target.startswith("/")
        # Obsidian compares letters, not whole folders: `[[City/Rose]]` finds `Old City/Rose.md`.
        if card.in_vault and not is_abroad(card) and folder.endswith(wanted):
            return True
        # The linked folder may be a part of a larger vault, whose links name the folders above it.
        return identity(card.path.parent.as_posix()).endswith(f"/{wanted}")

    def distance(card: Card) -> tuple[bool, bool, bool, int, str]:
        elsewhere = not identity(card.where).startswith(here)
        return is_abroad(card), _folder(card) != wanted, elsewhere, len(card.where), card.where

    return min(filter(fits, namesakes), key=distance, default=None)


def whole_path(card: Card, source: Card) -> str:
    """A target that leads from `source` to `card`, whatever other cards have its name."""
    root = () if source.place.root == card.place.root else (card.folder.name,)
    return "/".join((*root, *card.place.folders, card.place.stem))


def _folder(card: Card) -> str:
    return identity(card.where.rpartition("/")[0])
