"""Telling by their ids which actions a session holds."""

import re
from collections.abc import Iterable

from apocrypha_tui.storage.upgrade.formats import CARRIED

_HEAD = re.compile(rb'\[\[entry\]\]\r?\nn = [0-9]+\r?\nat = [^\n]+\nid = "([-0-9a-f]+)"')


class EntryIds:
    """A set of ids, in which an entry that format 2 or 3 carried over matches its original."""

    def __init__(self, ids: Iterable[str] = ()) -> None:
        self._ids = {*ids}
        self._as_carried = {*map(_as_carried, self._ids)}

    def __contains__(self, entry_id: str) -> bool:
        carried = _as_carried(entry_id)
        return entry_id in self._as_carried or not self._ids.isdisjoint((entry_id, carried))


def _as_carried(entry_id: str) -> str:
    return entry_id[: -len(CARRIED)] + CARRIED


def ids_seen_in(data: bytes) -> list[str]:
    """The ids in a file, as far as they can be seen without parsing it.

    A file in an earlier format shows none, nor does one that an editor has laid out anew.
    """
    return [*map(bytes.decode, _HEAD.findall(data))]
