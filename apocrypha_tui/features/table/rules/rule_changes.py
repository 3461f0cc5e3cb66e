"""What differs between two sets of house rules, in plain words."""

from collections.abc import Iterator, Mapping
from typing import NamedTuple

from apocrypha_tui.core.text import capital, listing, shorten, some
from apocrypha_tui.features.setting.state import name_from_id

_Rules = Mapping[str, object]
_NOUNS = {"playbooks": "ready-made characters"}
_MOST_TOLD = 20


class Told(NamedTuple):
    text: str
    public: bool


def differences(old: _Rules, new: _Rules, usual: _Rules) -> Iterator[Told]:
    """`usual` is the pack, by dotted key.

    Tracks are told to the GM alone, since any may be hidden, now or later. Of the other
    definitions only the names are told, since their values may mention a track.
    """
    tables: dict[str, dict[str, list[str]]] = {}
    for key in {**old, **new}:
        before, after = old.get(key, usual.get(key)), new.get(key, usual.get(key))
        table, dot, own = key.partition(".")
        if before == after:
            continue
        if dot and (isinstance(before, dict) or isinstance(after, dict)):
            how, name = _definition(own, before, after, with_values=table == "tracks")
            tables.setdefault(table, {}).setdefault(how, []).append(name)
        elif before is None or after is None or _is_long(before) or _is_long(after):
            yield Told(f"{key} changes", public=True)
        else:
            yield Told(f"{key} {before}→{after}", public=True)
    for table, ways in tables.items():
        for how, names in ways.items():
            noun = capital(_NOUNS.get(table, table))
            told = listing(names) if len(names) <= _MOST_TOLD else some(names)
            yield Told(
                f"{noun if names[1:] else noun.removesuffix('s')} {how}: {told}",
                public=table != "tracks",
            )


def _is_long(value: object) -> bool:
    """Such as the reference's pages, which are too long to quote."""
    items = value if isinstance(value, list) else [value]
    return any(isinstance(item, dict) for item in items) or len(str(value)) > 200


def _definition(key: str, before: object, after: object, *, with_values: bool) -> tuple[str, str]:
    """What became of it, and its name with what differs."""

    def name(fields: _Rules) -> str:
        return shorten(str(fields.get("name") or name_from_id(key)))

    if not isinstance(before, dict) or not isinstance(after, dict):
        how, fields = ("added", after) if before is None else ("taken out", before)
        return how, name(fields if isinstance(fields, dict) else {})
    parts = [f"was {name(before)}"] if name(before) != name(after) else []
    for part in {**before, **after}:
        if part != "name" and (was := before.get(part)) != (now := after.get(part)):
            parts.append(_part(part, was, now) if with_values else "")
    said = ", ".join(filter(None, parts))
    return "changed", f"{name(after)} ({said})" if said else name(after)


def _part(part: str, was: object, now: object) -> str:
    """Of a track. A value at its default is not stored."""
    if isinstance(was or now, bool):
        return f"now {part}" if now else f"no longer {part}"
    if isinstance(was or now, dict):
        return f"its {part}"
    usual = {"max": "none", "for": "everyone"}.get(part, 0)
    return f"{part} {was or usual}→{now or usual}"
