"""Ids for the entries and campaigns that were saved before format 4, which had none."""

import json
import re
import zlib
from collections import Counter
from collections.abc import Iterable, Sequence
from contextlib import suppress
from datetime import datetime

from apocrypha_tui.core.entry import make_id
from apocrypha_tui.files import Toml
from apocrypha_tui.storage.upgrade.records import MALFORMED

_CARRIED = "----"
"""Ends the id of an old entry that was carried over, from a session that was not written down."""
_FIRST_TIME = rb"(?m)^[ \t]*at *= *([0-9][-+:.0-9TZ ]+[0-9Z])"


def old_campaign_id(system: str, first_session: bytes) -> str:
    """For a campaign from before format 4: by its game, and the time of its first entry."""
    with suppress(ValueError):
        if first := re.search(_FIRST_TIME, first_session):
            return make_id(system, datetime.fromisoformat(first[1].decode()).timestamp())
    return make_id(system)


def give_ids(entries: Sequence[Toml], session: object) -> None:
    """An entry without an id gets one from its content, so that two computers agree on it.

    The first half is the checksum by which formats 2 and 3 knew it, even once it was carried
    over. The second tells apart the actions of one second: by their words, order and session.
    """
    seen: Counter[str] = Counter()
    taken: set[str] = set()
    for entry in entries:
        if entry.get("id"):
            continue
        with suppress(*MALFORMED):
            kind, at = entry["kind"], datetime.fromisoformat(str(entry["at"]))
            command = {name: v for name, v in entry.get("command", {}).items() if name != "text"}
            action = json.dumps([at.timestamp(), kind, command], sort_keys=True, default=str)
            carried = entry.pop("carried_from", "")
            checksum = carried or f"{zlib.crc32(action.encode()):08x}"
            words = entry.get("text", "") if kind in ("note", "secret") else ""
            if "command" not in entry:
                words += entry["lines"][0]
            seen[key := f"{checksum} {at.timestamp()} {words}"] += 1
            place = _CARRIED if carried else make_id(session)[:4]
            first = int(make_id(key, seen[key])[:4], 16)
            # A script can make hundreds of like entries in a second, so their digits may meet.
            ids = (f"{checksum}{(first + step) % 0x10000:04x}{place}" for step in range(0x10000))
            entry["id"] = next((free for free in ids if free not in taken), make_id(key, seen[key]))
            taken.add(entry["id"])


def lasting_part(entry_id: str) -> str:
    """What stays of an id when its entry's words are corrected in an editor."""
    return entry_id[:8]


class EntryIds:
    """A set of ids, in which an entry that format 2 or 3 carried over matches its original."""

    def __init__(self, ids: Iterable[str] = ()) -> None:
        self._ids = {*ids}
        self._as_carried = {*map(_as_carried, self._ids)}

    def __contains__(self, entry_id: str) -> bool:
        carried = _as_carried(entry_id)
        return entry_id in self._as_carried or not self._ids.isdisjoint((entry_id, carried))


def _as_carried(entry_id: str) -> str:
    return entry_id[: -len(_CARRIED)] + _CARRIED
