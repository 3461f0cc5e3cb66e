"""Before format 4 a request had no number, and in format 1 its command was the words as typed."""

import json
import re
from collections.abc import Sequence
from contextlib import suppress
from itertools import count

from apocrypha_tui.core.changes import copied, patch
from apocrypha_tui.files import Toml
from apocrypha_tui.storage.upgrade.records import MALFORMED

_ASKS = {
    "declare": re.compile("accept a declaration"),
    "invoke": re.compile("raise the roll with (?P<aspect>.+)"),
    "endure": re.compile("mark (?P<severity>[0-9]+) Stress in place of (?P<name>.+)"),
}
"""All that a player could ask for in format 1, by the kind of its command."""


def upgrade_requests(opening: Toml, entries: Sequence[Toml]) -> None:
    """An entry that changed such requests now gives the whole list, before and after."""
    if "requests" not in opening and all(entry.get("kind") != "request" for entry in entries):
        return
    with suppress(*MALFORMED):
        saved, numbers = {"requests": copied(opening.get("requests", []))}, _Numbers()
        if saved["requests"]:
            opening["requests"] = numbers.upgraded(saved["requests"], 1)
        for entry in entries:
            changes = entry.get("changes", ())
            if not (own := [c for c in changes if c["path"].startswith("requests")]):
                continue
            before = copied(saved["requests"])
            patch(saved, own)
            if any("number" not in request for request in (*before, *saved["requests"])):
                was, now = (
                    numbers.upgraded(each, entry["n"]) for each in (before, saved["requests"])
                )
                whole = {"path": "requests", "before": was, "after": now}
                entry["changes"] = [whole, *(change for change in changes if change not in own)]


class _Numbers:
    """A request is known by its content, so that it keeps its number through undo and redo."""

    def __init__(self) -> None:
        self._given: dict[str, int] = {}

    def upgraded(self, requests: list[Toml], entry: int) -> list[Toml]:
        """One that is new gets the number of that entry, or the next that is free."""
        return [
            {**request, "command": _command(request), "number": self._number(request, entry)}
            for request in copied(requests)
        ]

    def _number(self, request: Toml, entry: int) -> int:
        key = json.dumps(request, sort_keys=True)
        if key not in self._given:
            free = (n for n in count(entry) if n not in self._given.values())
            self._given[key] = request.get("number") or next(free)
        return self._given[key]


def _command(request: Toml) -> object:
    """Words that cannot be understood leave a request that can only be turned down."""
    command = request["command"]
    if command.pop("words", None) is None:
        return command
    for kind, form in _ASKS.items():
        if asked := form.fullmatch(request["asks"]):
            values = {"who": request["who"]}
            if kind == "invoke":
                values |= {"aspect": asked["aspect"], "raises": True}
            elif kind == "endure":
                values |= {
                    "severity": int(asked["severity"]),
                    "unstable": asked["name"] == "Unstable",
                }
            return {**command, "kind": kind, "values": values}
    return command
