"""Lists that are typed in one line of a form: effects, prices, gear, tracks and names."""

import csv
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import NamedTuple

from apocrypha_tui.core.grammar.names import find
from apocrypha_tui.core.grammar.numerals import plain_numerals
from apocrypha_tui.core.holders import GearItem
from apocrypha_tui.core.model import LARGEST_COUNT, replace
from apocrypha_tui.core.refusal import Refusal, usable_name
from apocrypha_tui.core.text import as_id, identity, shorten
from apocrypha_tui.features.gear.rules.holdings import stacked
from apocrypha_tui.ui.fields import whole_number

_NUMBER = r"[-+]? ?[0-9]+"
_TAKING = ("lose", "loses", "spend", "spends", "pay", "pays", "use", "heal", "heals", "clear")
_GIVING = ("gain", "gains", "get", "gets", "take", "takes", "mark", "marks", "suffer", "add")


class Named(NamedTuple):
    id: str
    name: str


def parts(typed: str) -> list[str]:
    """Between commas or semicolons, which a part in quotes may hold. 1,000 is one number."""
    typed = re.sub(r"(?<=[0-9]),(?=[0-9]{3}\b)(?=([^\"]*\"[^\"]*\")*[^\"]*$)", "", typed)
    typed = re.sub(r";(?=([^\"]*\"[^\"]*\")*[^\"]*$)", ",", typed)
    row = next(csv.reader([" ".join(typed.split())], skipinitialspace=True), [])
    return [part.strip() for part in row if part.strip()]


def joined(texts: Iterable[str]) -> str:
    """As `parts` takes them."""
    quoted = ('"{}"'.format(t.replace('"', '""')) if re.search('[,;"]', t) else t for t in texts)
    return ", ".join(quoted)


def pick(typed: str, what: str, known: Sequence[Named]) -> Named:
    """By its name, its id, or a part of its name."""
    by_name = (each for each in known if identity(each.name) == identity(typed))
    by_id = (each for each in known if each.id == as_id(typed))
    return next(by_name, None) or next(by_id, None) or find(typed, what, known)


def ids_in(typed: str, what: str, known: Sequence[Named]) -> tuple[str, ...]:
    return tuple(dict.fromkeys(pick(part, what, known).id for part in parts(typed)))


def names_text(ids: Iterable[str], known: Sequence[Named]) -> str:
    names = dict(known)
    return joined(names.get(key, key) for key in ids)


def _amount(typed: str) -> int:
    return whole_number(typed.replace(" ", ""), "an amount", -LARGEST_COUNT, LARGEST_COUNT)


def _name_and_amount(part: str, tracks: Sequence[Named], example: str) -> tuple[str, int]:
    verb, _, rest = part.partition(" ")
    begins_a_name = any(identity(part).startswith(identity(track.name)) for track in tracks)
    if verb.casefold() in (*_TAKING, *_GIVING) and not begins_a_name:
        name, amount = _name_and_amount(rest, tracks, example)
        return name, -abs(amount) if verb.casefold() in _TAKING else amount
    if found := re.fullmatch(rf"(.+?)(?::? |(?=[-+]))({_NUMBER})", part):
        return found[1], _amount(found[2])
    if found := re.fullmatch(rf"({_NUMBER}) (.+)", part):
        return found[2], _amount(found[1])
    raise Refusal(f'"{shorten(part)}" needs a track and a number, as in: {example}.')


def _each_amount(typed: str) -> Iterator[str]:
    for part in parts(plain_numerals(typed)):
        halves = re.split(r"(?i)(?:^| )and ", part)
        filled = [half for half in halves if half]
        yield from filled if all(re.search("[0-9]", half) for half in filled) else [part]


def amounts_in(
    typed: str, tracks: Sequence[Named], example: str, not_tracks: Mapping[str, str]
) -> dict[str, int]:
    """By track's id, from words such as "oxygen -1, 2 harm" or "lose 1 oxygen"."""
    amounts: dict[str, int] = {}
    for part in _each_amount(typed):
        name, amount = _name_and_amount(part, tracks, example)
        if as_id(name) in not_tracks and as_id(name) not in dict(tracks):
            raise Refusal(not_tracks[as_id(name)])
        track = pick(name, "track", tracks)
        if track.id in amounts:
            raise Refusal(f"{track.name} is given twice: keep one.")
        amounts[track.id] = amount
    return amounts


def amounts_text(amounts: Mapping[str, int], tracks: Sequence[Named], *, signed: bool) -> str:
    names = dict(tracks)
    return joined(
        f"{names.get(key, key)} {n:{'+' if signed else ''}d}" for key, n in amounts.items()
    )


def gear_in(typed: str, old: Sequence[GearItem]) -> tuple[GearItem, ...]:
    """From "Skiff, Flare x3". An item that was there before keeps its description."""
    known, items = {identity(item.name): item for item in old}, []
    for part in parts(typed):
        name, count = part, 1
        found = re.fullmatch(r"(.+?)(?: [xX]| ?×) ?([0-9]+)", part)
        if found and identity(part) not in known:
            name, count = found[1], whole_number(found[2], "the count", 1, LARGEST_COUNT)
        name = usable_name(name, "the item")
        items.append(
            replace(known.get(identity(name), GearItem(name=name)), name=name, count=count)
        )
    return stacked((), items)


def gear_text(items: Iterable[GearItem]) -> str:
    return joined(item.name + (f" x{item.count}" if item.count > 1 else "") for item in items)


def sizes_in(typed: str) -> Iterator[tuple[str, int, int | None]]:
    """Each track's name, start and size, from "Hull 10/10, Cargo 0"."""
    for part in parts(plain_numerals(typed)):
        found = re.fullmatch(r"(.+?):? ([0-9]+)(?: ?(?:/|of) ?([0-9]+))?", part)
        if found is None:
            name = shorten(part, 20)
            raise Refusal(f'Give {name} a number: "{name} 6/6" for boxes, "{name} 0" for a count.')
        most = whole_number(found[3], "the boxes", 1, LARGEST_COUNT) if found[3] else None
        start = whole_number(found[2], f"the start of {found[1]}", 0, most or LARGEST_COUNT)
        yield usable_name(found[1], "the track"), start, most
