"""How messages are written as JSON, and how an update holds only what has changed."""

import json
from collections.abc import Mapping, Sequence
from datetime import datetime
from functools import cache
from typing import TypeVar

from apocrypha_tui.frontends.seats.web.messages.room import TvParts
from apocrypha_tui.frontends.seats.web.messages.to_page import PhoneParts, ToPage, Update
from apocrypha_tui.ui.dialogs import Copy
from apocrypha_tui.ui.events import Notice

_Item = TypeVar("_Item")
_ITEM_BY_ITEM = ("log", "party", "talk")


@cache
def blank_defaults(named_tuple: type) -> dict[str, object]:
    """The fields that are left out while they have their default, since it says nothing."""
    defaults: dict[str, object] = getattr(named_tuple, "_field_defaults", {})
    return {name: value for name, value in defaults.items() if not value or value == "plain"}


def _plain(value: object) -> object:
    if value is None or isinstance(value, str | int):
        return value
    if names := getattr(value, "_fields", None):
        kind: type = type(value)
        blank = blank_defaults(kind)
        fields = ((name, getattr(value, name)) for name in names)
        return {name: _plain(v) for name, v in fields if name not in blank or v != blank[name]}
    if isinstance(value, Sequence):
        return [*map(_plain, value)]
    if isinstance(value, Mapping):
        return {key: _plain(item) for key, item in value.items()}
    return value.isoformat(timespec="seconds") if isinstance(value, datetime) else value


def json_of(message: ToPage) -> str:
    return json.dumps(_plain(message), ensure_ascii=False, separators=(",", ":"))


class Updates:
    """Keeps what one browser has been sent."""

    def __init__(self) -> None:
        self.number = 0
        """That of the last update."""
        self._sent: PhoneParts | TvParts | None = None

    def start_again(self) -> None:
        """The browser is on a new connection, and has nothing."""
        self._sent = None

    def next(
        self,
        parts: PhoneParts | TvParts,
        notices: tuple[Notice, ...] = (),
        copy: Copy | None = None,
    ) -> Update | None:
        """What brings the page to these parts, unless there is nothing to say."""
        sent, self._sent = self._sent, parts
        changed, log, party, talk = dict(parts), None, None, None
        if sent is not None:
            before = dict(sent)
            changed = {
                name: part
                for name, part in changed.items()
                if name not in _ITEM_BY_ITEM and part != before[name]
            }
            log = _changed_items(sent["log"], parts["log"])
            party = _changed_items(sent["party"], parts["party"])
            talk = _changed_items(sent["talk"], parts["talk"])
        if not (changed or log or party or talk or notices or copy):
            return None
        self.number += 1
        return Update("update", self.number, changed, log, party, talk, notices, copy)


def _changed_items(
    before: Mapping[int, _Item], after: Mapping[int, _Item]
) -> dict[int, _Item | None] | None:
    places = sorted({*before, *after})
    return {at: after.get(at) for at in places if after.get(at) != before.get(at)} or None
