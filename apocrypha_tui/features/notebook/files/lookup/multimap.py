"""Cards' ids by a word or a name."""

from collections.abc import Iterable

from apocrypha_tui.core.model import CardId


class MultiMap:
    """The ids are the keys of a dict of strings, which the garbage collector never visits."""

    def __init__(self) -> None:
        self._ids: dict[str, dict[CardId, None]] = {}

    def add(self, keys: Iterable[str], card: CardId) -> None:
        for key in keys:
            self._ids.setdefault(key, {})[card] = None

    def remove(self, keys: Iterable[str], card: CardId) -> None:
        for key in keys:
            del self._ids[key][card]
            if not self._ids[key]:
                del self._ids[key]

    def get(self, key: str) -> list[CardId]:
        return [*self._ids.get(key, ())]
