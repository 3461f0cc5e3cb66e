"""What one browser has been sent, so that an update holds only what has changed."""

from collections.abc import Mapping

from apocrypha_tui.core.model import Json

_NOTHING = object()


class SentParts:
    """A page's state is a flat set of named parts. A part that has gone is sent as null."""

    def __init__(self) -> None:
        self._sent: Mapping[str, object] = {}

    def forget(self) -> None:
        """The browser is on a new connection, and starts with nothing."""
        self._sent = {}

    def changes(self, parts: Mapping[str, object]) -> Json:
        sent, self._sent = self._sent, parts
        gone: Json = dict.fromkeys(sent.keys() - parts.keys())
        return gone | {name: p for name, p in parts.items() if sent.get(name, _NOTHING) != p}


def listed(name: str, items: Mapping[int, object]) -> Json:
    """A part for each item of a list, so that one can change without the rest being sent."""
    return {f"{name}.{place}": item for place, item in items.items()}
