"""Cards' ids by a word or a name."""

from collections.abc import Iterable

from apocrypha_tui.core.model import CardId


class MultiMap:
    """Most keys have one card, whose id is kept alone to save memory.

    Several are the keys of a dict of strings, which the garbage collector never visits.
    """

    def __init__(self) -> None:
        self._ids: dict[str, CardId | dict[CardId, None]] = {}

    def add(self, keys: Iterable[str], card: CardId) -> None:
        for key in keys:
            held = self._ids.setdefault(key, card)
            if isinstance(held, dict):
                held[card] = None
            elif held != card:
                self._ids[key] = {held: None, card: None}

    def remove(self, keys: Iterable[str], card: CardId) -> None:
        for key in keys:
            held = self._ids[key]
            if isinstance(held, dict) and len(held) > 1:
                del held[card]
            else:
                del self._ids[key]

    def get(self, key: str) -> list[CardId]:
        held = self._ids.get(key, ())
        return [held] if isinstance(held, str) else [*held]
