"""An actor's attributes, as tracks and fields."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from apocrypha_tui.core.model import Json, given
from apocrypha_tui.core.refusal import Place
from apocrypha_tui.core.text import NAME_LIMIT, as_id, one_line, shorten
from apocrypha_tui.storage.settings.foundry.source import Source

_PLACES = ("attributestop", "attributesleft", "attributes")
_HARMFUL = ("harm", "stress")
_SIGNED = ("forward", "ongoing")
"""They are added to rolls, so they go below 0."""
_USUAL_END = 3
SIGNED_FROM = -99


class Attribute(NamedTuple):
    id: str
    name: str
    about: str
    is_track: bool
    values: Json
    """As a game file spells it, but for its name and what it is about."""
    place: Place


def attributes_of(actor: Source) -> Iterator[Attribute]:
    for part in [key for key in actor.unread() if key in _PLACES]:
        if listed := actor.table(part):
            for key in listed.unread():
                if (source := listed.short_form(key, "type")) and (read := _attribute(key, source)):
                    yield read
            listed.close()


def _attribute(key: str, source: Source) -> Attribute | None:
    kind = as_id(typed := source.text("type")).replace("_", "")
    track = _track(key, kind, source)
    if (values := _field(kind, source) if track is None else track) is None:
        source.remark(f'there is no type "{shorten(typed)}" here' if typed else "it has no type")
        return None
    name, about = source.label(), source.text("description")
    source.close()
    set_values = {k: value for k, value in values.items() if value}
    return Attribute(key, name, about, track is not None, set_values, source.place)


def _track(key: str, kind: str, source: Source) -> Json | None:
    if kind not in ("number", "resource", "clock", "xp", "track"):
        return None
    start = source.number("default") or 0
    if kind == "track":
        least, most = (_end(source.table(side)) for side in ("negative", "positive"))
        return {"min": -least, "max": most, "start": start}
    if kind == "number":
        return {"min": (start < 0 or key in _SIGNED) and min(start, SIGNED_FROM), "start": start}
    if not (most := source.number("max") or 0) and kind != "resource":
        source.remark("its boxes. It has no max, so it is a plain count")
    return {"max": most, "start": start, "harmful": key in _HARMFUL and not start}


def _end(side: Source | None) -> int:
    if side is None:
        return _USUAL_END
    most = given(side.number("max"), _USUAL_END)
    side.close()
    return abs(most)


def _field(kind: str, source: Source) -> Json | None:
    if kind in ("text", "longtext"):
        return {"kind": "text", "long": kind == "longtext", "start": source.text("default")}
    if kind == "checkbox":
        return {"kind": "flag", "start": source.take("default", bool)}
    if kind == "roll":
        return {"kind": "dice", "start": source.text("default")}
    if kind not in ("listone", "listmany"):
        return None
    words = [*map(_words, source.take("options", list) or ())]
    options: dict[str, str] = {}
    for option in filter(as_id, words):
        options.setdefault(as_id(option), option)
    if len(options) < len([*filter(as_id, words)]):
        source.remark("those that repeat an earlier one", "options")
    if not options:
        source.remark("it is left with no option, so it is a text")
        return {"kind": "text"}
    if kind == "listmany":
        return {"kind": "any_of", "options": [*options.values()]}
    start = None
    if (index := source.number("default")) is not None:
        start = options.get(as_id(words[index])) if 0 <= index < len(words) else None
        if start is None:
            source.remark(f"there is no option {index}, counting from 0", "default")
    return {"kind": "one_of", "options": [*options.values()], "start": start}


def _words(option: object) -> str:
    """Without its number of boxes. One that is only a blank to fill in has none."""
    words = re.sub(r"\|\s*\d*$", "", " ".join(one_line(str(option)).split())).strip()
    return "" if words.casefold() == "[text]" else shorten(words, NAME_LIMIT)
