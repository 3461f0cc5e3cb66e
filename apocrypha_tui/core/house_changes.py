"""Changes to the house rules, one value or definition at a time.

The rules keep the order of their file, so each change gives a place in that order, as `house.3`,
and holds its key with the value: `{"fear.max": 9}`.
"""

from collections.abc import Iterator, Mapping

HOUSE = "house"
_Rules = Mapping[str, object]


def house_steps(old: _Rules, new: _Rules) -> Iterator[tuple[int, _Rules | None, _Rules | None]]:
    """Each place with what stood there and what is to, to be applied in this order."""
    if old == new:
        return
    places = {key: place for place, key in enumerate(new)}
    stay: set[str] = set()
    last = -1
    for key in old:
        if places.get(key, -1) > last:
            stay.add(key)
            last = places[key]
    for place, key in reversed([*enumerate(old)]):
        if key not in stay:
            yield place, {key: old[key]}, None
    for key, place in places.items():
        if key not in stay:
            yield place, None, {key: new[key]}
        elif old[key] != new[key]:
            yield place, {key: old[key]}, {key: new[key]}


def with_step(house: _Rules, place: int, before: _Rules, after: _Rules) -> dict[str, object]:
    """It goes by the keys, so it can be applied to other rules than those that it was made for."""
    pairs = [pair for pair in house.items() if pair[0] not in before and pair[0] not in after]
    pairs[place:place] = after.items()
    return dict(pairs)
