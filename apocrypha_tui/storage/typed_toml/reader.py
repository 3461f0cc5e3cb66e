"""Reading typed TOML into models. The models' own types say how each value is tidied."""

import re
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import cached_property
from itertools import islice
from types import UnionType
from typing import Annotated, Literal, Self, TypeVar, Union, get_args, get_origin

from pydantic import ValidationError
from pydantic_core import ErrorDetails

from apocrypha_tui.core.grammar.numerals import plain_number
from apocrypha_tui.core.model import Model
from apocrypha_tui.core.refusal import Place, Refusal, near, spelt
from apocrypha_tui.core.text import NAME_LIMIT, Name, as_id
from apocrypha_tui.core.typed_faults import NOT_A_NUMBER, cause_of
from apocrypha_tui.files import Toml
from apocrypha_tui.markdown.fault import Fault
from apocrypha_tui.storage.typed_toml.faults import (
    MOST_FAULTS,
    FileFault,
    sentence,
)
from apocrypha_tui.storage.typed_toml.positions import positions
from apocrypha_tui.storage.typed_toml.syntax import Parsed, parse

M = TypeVar("M", bound=Model)
_FAULTY = object()
"""In place of a value that has been blamed."""
_THOUSANDS = r"\d\.000(?!\d)"


class Key(str):
    """A key in its plain form, which remembers how it was typed."""

    typed: str

    @classmethod
    def of(cls, typed: str) -> Self:
        key = cls(as_id(typed))
        key.typed = typed
        return key


def typed_key(key: str) -> str:
    return key.typed if isinstance(key, Key) else key


def as_typed(value: object) -> object:
    """The value, with the keys inside it spelt as they were typed."""
    if isinstance(value, dict):
        return {typed_key(key): as_typed(item) for key, item in value.items()}
    return [*map(as_typed, value)] if isinstance(value, list) else value


def _plain(place: Place) -> Place:
    return tuple(as_id(step) if isinstance(step, str) else step for step in place)


def _types(annotation: object) -> list[object]:
    """The types that it allows."""
    if get_origin(annotation) is Annotated:
        return _types(get_args(annotation)[0])
    if get_origin(annotation) in (Union, UnionType):
        return [each for member in get_args(annotation) for each in _types(member)]
    return [annotation]


def _models(annotation: object) -> list[type[Model]]:
    return [t for t in _types(annotation) if isinstance(t, type) and issubclass(t, Model)]


def keys_of(kind: type[Model]) -> dict[str, object]:
    """The keys that a file may give, each with its type."""
    fields = kind.model_fields.items()
    return {each.alias or name: each.annotation for name, each in fields if name != "stable_id"}


def is_by_id(annotation: object) -> bool:
    """Whether it is a table whose keys the file chooses."""
    return any(get_origin(each) in (dict, Mapping) for each in _types(annotation))


def _places_of(key: str, keys: Mapping[str, object]) -> Iterator[Place]:
    """Where in the tables below these there is such a key."""
    for name, annotation in keys.items():
        for inner in map(keys_of, _models(annotation)):
            if key in inner:
                yield name, key
            yield from ((name, *place) for place in _places_of(key, inner))


class TypedToml:
    """One file. Its faults gather in `faults`, and reading goes on past each."""

    def __init__(self, text: str) -> None:
        self._parsed = self.parsed(text)
        self.faults: list[FileFault] = [*self._parsed.faults]
        self._renamed: dict[Place, str] = {}
        self._blamed: set[Place] = set()
        """The values that are faulty, and the tables that hold them."""
        self.is_read = self._parsed.is_read
        self.values: Toml = self._folded_table(self._parsed.values.items(), ())
        """Every key is a `Key`."""

    def parsed(self, text: str) -> Parsed:
        return parse(text)

    @classmethod
    def sound(cls, text: str) -> Self:
        """For a reader that stops at the first fault."""
        (toml := cls(text)).raise_first()
        return toml

    def _folded(self, value: object, place: Place) -> object:
        if isinstance(value, list):
            return [self._folded(item, (*place, n)) for n, item in enumerate(value)]
        return self._folded_table(value.items(), place) if isinstance(value, dict) else value

    def _folded_table(self, pairs: Iterable[tuple[str, object]], place: Place) -> Toml:
        spellings: dict[Key, list[tuple[str, object]]] = {}
        for typed, item in pairs:
            spellings.setdefault(Key.of(typed), []).append((typed, item))
        folded: Toml = {}
        for key, given in spellings.items():
            here = (*place, key)
            tables = [item for _, item in given if isinstance(item, dict)]
            # `[Moves.a]` and `[moves.b]` are one table, but two definitions of one thing are not.
            filled = sum(not all(isinstance(v, dict) for v in each.values()) for each in tables)
            if len(tables) == len(given) and (filled < 2 or not place):
                folded[key] = self._folded_table((p for t in tables for p in t.items()), here)
                continue
            if given[1:]:
                cause = sentence(here, "this is given twice. Keep one")
                self._add(FileFault(max(self._lines[here].values()), here, cause))
            folded[key] = self._folded(given[0][1], here)
        return folded

    # Faults

    @cached_property
    def _lines(self) -> dict[Place, dict[Place, int]]:
        """For each place, the first line of each of its spellings. Only a fault needs them."""
        lines: dict[Place, dict[Place, int]] = {}
        for typed, line in positions(self._parsed.text):
            place = _plain(typed)
            lines.setdefault(place, {}).setdefault(typed, line)
        return lines

    @cached_property
    def _text_lines(self) -> list[str]:
        return ["", *self._parsed.text.split("\n")]

    def line(self, place: Place) -> int:
        """The line that gives `place`, or else the table that lacks it. 0 if there is neither."""
        meant = _plain(place)
        plain = tuple(self._renamed.get(meant[:n], step) for n, step in enumerate(meant, 1))
        known = (self._lines.get(plain[:end]) for end in range(len(plain), 0, -1))
        return min(next(filter(None, known), {(): 0}).values())

    def at(self, place: Place, cause: str) -> FileFault:
        return FileFault(self.line(place) or 1, place, sentence(place, cause))

    def blame(self, place: Place, cause: str) -> None:
        self._add(self.at(place, cause))
        self._blamed |= {_plain(place[:end]) for end in range(1, len(place) + 1)}

    def blame_all(self, faults: Iterable[tuple[Place, str]]) -> None:
        """All but those that may come only of a faulty value having been left out."""
        earlier = {*self._blamed}
        for place, cause in islice(faults, MOST_FAULTS):
            if _plain(place) not in earlier:
                self.blame(place, cause)

    def also_called(self, place: Place, key: str) -> None:
        """From now on, the last key of `place` may be given as `key`."""
        self._renamed[_plain((*place[:-1], key))] = as_id(str(place[-1]))

    def _add(self, fault: FileFault) -> None:
        if len(self.faults) < MOST_FAULTS and fault not in self.faults:
            self.faults.append(fault)

    def blame_unknown(self, place: Place, meant: Place = (), advice: str = "") -> None:
        """A key that does not exist."""
        # A short way there is quoted whole, as it can be typed.
        is_short = len(place) <= 3 and int not in map(type, place)
        split = 0 if is_short else len(place) - 1
        if meant:
            advice = f'Did you mean "{spelt(meant[split:])}"?'
        cause = f'there is no key "{spelt(place[split:])}". {advice or "Remove it."}'
        cause = sentence(place[:split], cause)
        self._add(FileFault(self.line(place), place, cause))

    def in_order(self) -> list[FileFault]:
        return sorted(self.faults, key=lambda fault: fault.line)

    def raise_first(self) -> None:
        if self.faults:
            raise Fault(self.faults[0].line or 1, self.faults[0].cause)

    def fault(self, place: Place, cause: str) -> Fault:
        return Fault(self.line(place) or 1, sentence(place, cause))

    def check(self, place: Place, test: Callable[[], None]) -> None:
        """Blame `place` if the test refuses."""
        try:
            test()
        except Refusal as refusal:
            raise Fault(self.line(place) or 1, str(refusal)) from None

    # Models

    def model(self, kind: type[M], fields: Mapping[str, object], place: Place = ()) -> M:
        """The table that stands at `place`. Its first fault is raised."""
        made = self.validated(kind.model_validate, self.tidied(kind, fields, place), place)
        self.raise_first()
        assert made is not None
        return made

    def tidied(
        self,
        kind: type[Model],
        fields: Mapping[str, object],
        place: Place = (),
        others: Iterable[str] = (),
    ) -> Toml:
        """The fields as `kind` spells them, without those that are blamed here.

        `others` are keys that may stand there too, and that the caller has taken out.
        """
        keys, tidy = keys_of(kind), {}
        for key, value in fields.items():
            if key in keys:
                tidy[str(key)] = self.tidied_value(keys[key], value, (*place, key))
            elif kind.model_config.get("extra") == "allow":
                tidy[str(key)] = as_typed(value)
            elif len(self.faults) < MOST_FAULTS:
                meant = self._blame_key(key, value, dict.fromkeys(others) | keys, place)
                if meant in keys and meant not in fields:
                    # Reading on as if it were right finds the faults inside it, and no false ones.
                    self.also_called((*place, key), meant)
                    tidy[meant] = self.tidied_value(keys[meant], value, (*place, meant))
        return {key: value for key, value in tidy.items() if value is not _FAULTY}

    def _blame_key(self, key: str, value: object, keys: Mapping[str, object], at: Place) -> str:
        """Returns the key that was probably meant, if any."""
        if meant := near(key, keys):
            self.blame_unknown((*at, key), (*at, meant))
        elif len(below := [*_places_of(key, keys)]) == 1:
            self.blame_unknown((*at, key), (*at, *below[0]))
        else:
            self.blame_unknown((*at, key), advice=self.advice_for((*at, key), value, [*keys]))
        return meant

    def advice_for(self, place: Place, value: object, keys: Sequence[str]) -> str:
        """What to do about a key that is like none that exists."""
        return f"The keys here are {', '.join(keys)}." if len(keys) <= 12 else ""

    def tidied_value(self, annotation: object, value: object, place: Place) -> object:
        types = _types(annotation)
        if isinstance(value, dict):
            if models := _models(annotation):
                kind = max(models, key=lambda each: len(keys_of(each).keys() & value.keys()))
                return self.tidied(kind, value, place)
            for each in types:
                if get_origin(each) in (dict, Mapping):
                    key_type, item_type = get_args(each)
                    return self._tidied_by_id(key_type, item_type, value, place)
        elif isinstance(value, list):
            for each in types:
                if get_origin(each) in (tuple, list):
                    return self._tidied_items(get_args(each), value, place)
        elif int in types and not {bool, float, type(value)} & {*types}:
            return self._tidied_number(value, place)
        elif isinstance(value, str) and str not in types:
            words = (w for t in types if get_origin(t) is Literal for w in get_args(t))
            return next((word for word in words if as_id(str(word)) == as_id(value)), value)
        return as_typed(value)

    def _tidied_by_id(self, key_type: object, kind: object, table: Toml, place: Place) -> Toml:
        tidy, is_named = {}, any("name" in each.model_fields for each in _models(kind))
        for key, value in table.items():
            here, typed = (*place, key), typed_key(key).strip()
            if not 0 < len(key) <= NAME_LIMIT:
                self.blame(here, f"a name has from 1 to {NAME_LIMIT} letters or digits")
            elif (item := self.tidied_value(kind, value, here)) is not _FAULTY:
                if is_named and isinstance(item, dict) and re.sub("[- ]", "_", typed) != key:
                    # It is the user's own text, as in `[tracks.HP]`.
                    item = {"name": typed.replace("_", " "), **item}
                tidy[typed if key_type == Name else str(key)] = item
        return tidy

    def _tidied_items(self, kinds: Sequence[object], items: list[object], place: Place) -> object:
        tidy = [self.tidied_value(kinds[0], item, (*place, n)) for n, item in enumerate(items)]
        return _FAULTY if any(item is _FAULTY for item in tidy) else tidy

    def _tidied_number(self, value: object, place: Place) -> object:
        if isinstance(value, bool):
            self.blame(place, f"{NOT_A_NUMBER}, and cannot be true or false")
        elif re.search(_THOUSANDS, self._as_written(value, place)):
            self.blame(place, "write a number without a dot: 1, or 1000")
        else:
            return plain_number(value) if isinstance(value, str) else value
        return _FAULTY

    def _as_written(self, value: object, place: Place) -> str:
        return self._text_lines[self.line(place)] if isinstance(value, float) else str(value)

    def validated(self, make: Callable[[Toml], M], fields: Toml, place: Place = ()) -> M | None:
        """What `make` gives for tidied fields, once those that it refuses are blamed and removed.

        So the checks that need a whole model are made too. None if too little is left for one.
        """
        while True:
            try:
                return make(fields)
            except ValidationError as error:
                details = error.errors(include_url=False, include_input=False)
            found: dict[Place, ErrorDetails] = {}
            for detail in details[: 2 * MOST_FAULTS]:
                where = _within(fields, detail["loc"], missing=detail["type"] == "missing")
                found.setdefault(where, detail)
            # Of a value that fits none of several types, the deepest fault says the most.
            outer = {where[:end] for where in found for end in range(1, len(where))}
            innermost = {where: each for where, each in found.items() if where not in outer}
            self.blame_all(
                ((*place, *where), cause_of(detail))
                for where, detail in innermost.items()
                # It may have been on a line that was not TOML.
                if not (detail["type"] == "missing" and self._parsed.faults)
            )
            removed = [_remove(fields, where) for where in innermost]
            if not any(removed) or len(self.faults) >= MOST_FAULTS:
                return None


def _within(node: object, steps: Place, *, missing: bool) -> Place:
    """pydantic's place, without the steps that only name one of several types."""
    place: Place = ()
    for depth, step in enumerate(steps, 1):
        children = dict(enumerate(node)) if isinstance(node, list) else node
        if isinstance(children, dict) and step in children:
            node, place = children[step], (*place, step)
        elif isinstance(node, dict) and re.fullmatch(r"\w+", str(step)):
            node, place = {}, (*place, step)
        elif missing and depth == len(steps):
            place = (*place, step)
    return place


def _remove(fields: Toml, place: Place) -> bool:
    """Take out the innermost key on the way there. A list keeps its numbering, or goes whole."""
    node: object = fields
    last: tuple[Toml, str] | None = None
    for step in place:
        if isinstance(node, dict) and isinstance(step, str) and step in node:
            last, node = (node, step), node[step]
        elif isinstance(node, list) and isinstance(step, int) and step < len(node):
            node = node[step]
        else:
            break
    if last:
        del last[0][last[1]]
    return last is not None
