"""Telling that two entries are the same action, in whichever file and place each stands."""

import json
import zlib

from apocrypha_tui.engine.entry import Entry


def fingerprint(entry: Entry) -> str:
    """It outlasts a correction of the words or changes by hand, and being carried over."""
    if entry.carried_from:
        return entry.carried_from
    command = {name: value for name, value in (entry.command or {}).items() if name != "text"}
    action = json.dumps([entry.at.timestamp(), entry.kind, command], sort_keys=True, default=str)
    return f"{zlib.crc32(action.encode()):08x}"
