"""Changing values in a typed TOML file, and leaving every other line exactly as it is.

The file is split into statements: a heading, a key with its value, a comment or a blank line. Only
those that change are written again, by tomlkit. Editing the whole document with it instead would
delete the comments that follow a removed table, which are about the next one.

A place is given by plain keys (`as_id`), and is found however the file spells it.
"""

import re
from collections import Counter
from collections.abc import Iterator, Mapping, MutableMapping
from dataclasses import dataclass
from functools import cached_property
from itertools import takewhile
from typing import Literal, cast

import rtoml
import tomlkit
from tomlkit.exceptions import TOMLKitError
from tomlkit.items import Array, InlineTable, Item, Table

from apocrypha_tui.core.refusal import Place, Refusal
from apocrypha_tui.core.text import as_id
from apocrypha_tui.storage.typed_toml.positions import TOKEN

_BOM = "\ufeff"
_LONGEST_LINE = 100


@dataclass
class _Statement:
    text: str
    role: Literal["heading", "value", "other"]
    section: Place = ()
    """The place of the heading that it stands under, or is."""
    keys: tuple[str, ...] = ()
    """A value's own, as typed."""

    @cached_property
    def place(self) -> Place:
        return (*self.section, *map(as_id, self.keys if self.section else _undotted(self.keys)))


def _undotted(keys: tuple[str, ...]) -> tuple[str, ...]:
    """At the top of a file, `"fear.max"` in quotes means what it does without them."""
    return (*keys[0].split("."), *keys[1:]) if keys else ()


def _is_within(place: Place, outer: Place) -> bool:
    return place[: len(outer)] == outer


def _plain(place: Place) -> Place:
    return tuple(as_id(step) if isinstance(step, str) else step for step in place)


def _readable(text: str) -> str:
    """Lines copied from a web page bring no-break spaces."""
    return text.replace("\xa0", " ")


def _texts(text: str) -> Iterator[str]:
    """Each statement's own. The text ends with a line break."""
    start = depth = 0
    for token in re.finditer(TOKEN, text):
        depth += (token[0] in ("[", "{")) - (token[0] in ("]", "}"))
        if token[0] == "\n" and not depth:
            yield text[start : token.end()]
            start = token.end()


def _keys(text: str) -> tuple[str, ...]:
    """A heading's or a value's."""
    tokens = (token[0] for token in re.finditer(TOKEN, _readable(text)))
    parts = (t for t in takewhile(lambda t: t not in ("=", "]"), tokens) if t not in ("[", "."))
    return tuple(next(iter(rtoml.loads(f"{p} = 0"))) if p[0] in "\"'" else p for p in parts)


def _statements(text: str) -> Iterator[_Statement]:
    section: Place = ()
    items = Counter[Place]()
    for each in _texts(text):
        start = each.lstrip()[:1]
        if start in ("", "#"):
            yield _Statement(each, "other", section)
            continue
        keys, is_item = _keys(each), each.lstrip().startswith("[[")
        if start != "[":
            yield _Statement(each, "value", section, keys)
            continue
        section = ()
        for depth, key in enumerate(keys := _undotted(keys), 1):
            section = (*section, as_id(key))
            items[section] += is_item and depth == len(keys)
            if items[section]:
                section = (*section, items[section] - 1)
        yield _Statement(each, "heading", section)


def _inline(value: object, *, wrap: bool = False) -> Item:
    """`wrap` lets a long list or text take several lines."""
    if isinstance(value, Mapping):
        pairs = ", ".join(f"{_dotted((k,))} = {_inline(v).as_string()}" for k, v in value.items())
        return tomlkit.value(f"{{ {pairs} }}" if pairs else "{}")
    if isinstance(value, list | tuple):
        items = [_inline(each).as_string() for each in value]
        if wrap and len(", ".join(items)) > _LONGEST_LINE - 20:
            return tomlkit.value("[\n" + "".join(f"    {each},\n" for each in items) + "]")
        return tomlkit.value(f"[{', '.join(items)}]")
    if wrap and isinstance(value, str) and "\n" in value:
        return tomlkit.string(value, multiline=True)
    return tomlkit.item(value)


def _dotted(place: Place) -> str:
    return ".".join(tomlkit.key(str(step)).as_string() for step in place)


def _lines(keys: Place, value: object) -> Iterator[str]:
    line = f"{_dotted(keys)} = {_inline(value, wrap=True).as_string()}\n"
    if isinstance(value, Mapping) and value:
        nested = any(isinstance(each, Mapping | list) for each in value.values())
        if len(line) > _LONGEST_LINE or (nested and len(keys) == 1):
            for key, each in value.items():
                yield from _lines((*keys, key), each)
            return
    yield line


def _spelling(node: object, step: str | int) -> str | int | None:
    """The key or index under which `node` has that step."""
    if isinstance(node, Mapping) and isinstance(step, str):
        return next((key for key in node if as_id(key) == as_id(step)), None)
    return step if isinstance(node, list) and isinstance(step, int) and step < len(node) else None


def _child(node: object, step: str | int) -> object:
    key = _spelling(node, step)
    if isinstance(node, list) and isinstance(key, int):
        return node[key]
    return node[key] if isinstance(node, Mapping) and key is not None else None


def _with(table: Mapping[str, object], place: Place, value: object) -> dict[str, object]:
    """A copy with that value at that place, or with nothing there for None."""
    key = str(_spelling(table, place[0]) or place[0])
    if place[1:]:
        inner = table.get(key)
        if value is None and inner is None:
            return {**table}
        value = _with(inner if isinstance(inner, dict) else {}, place[1:], value)
    return {k: each for k, each in {**table, key: value}.items() if each is not None}


def _with_key(table: InlineTable, place: Place, value: object) -> Item:
    """tomlkit spaces a table unevenly when a key comes or goes, so one line is made afresh."""
    values = _with(table.unwrap(), place, value)
    if "\n" not in table.as_string():
        return _inline(values)
    key = str(_spelling(table, place[0]) or place[0])
    if key in values:
        table[key] = _inline(values[key])
    else:
        table.pop(key, None)
    return table


def _is_there_to_set(table: InlineTable, place: Place, value: object) -> bool:
    """Whether the change leaves this table's own keys as they are."""
    inner = _child(table, place[0])
    if place[1:]:
        return isinstance(inner, InlineTable | Array)
    return isinstance(inner, Item | bool) and not isinstance(inner, Table) and value is not None


class TomlEditor:
    def __init__(self, text: str) -> None:
        """The text must be valid TOML."""
        self._bom = _BOM if text.startswith(_BOM) else ""
        self._newline = next((end for end in ("\r\n", "\r") if end in text), "\n")
        text = re.sub(r"\r\n?", "\n", text.removeprefix(_BOM))
        self._all = [*_statements(text if text.endswith("\n") or not text else f"{text}\n")]
        self._by_definition: dict[Place, list[_Statement]] | None = None
        """None once a statement has come or gone."""

    @property
    def text(self) -> str:
        return self._bom + "".join(each.text for each in self._all).replace("\n", self._newline)

    def _about(self, place: Place) -> list[_Statement]:
        """At least those at, around or inside a place. One change may touch 1,000 moves."""
        if not place[1:]:
            return self._all
        if self._by_definition is None:
            self._by_definition = {}
            for each in self._all:
                self._by_definition.setdefault(each.place[:2], []).append(each)
        found = self._by_definition
        return [*found.get(place[:1], ()), *found.get(place[:2], ())]

    def typed(self, place: Place) -> object:
        """What the file has there, with plain keys. None if it has nothing."""
        place, found = _plain(place), dict[Place, object]()
        for each in self._about(place):
            if each.role == "heading" and _is_within(each.section, place):
                found[each.section[len(place) :]] = {}
            elif each.role == "value" and (
                _is_within(each.place, place) or _is_within(place, each.place)
            ):
                node: object = rtoml.loads(_readable(each.text))
                for step in (*each.keys, *place[len(each.place) :]):
                    node = _child(node, step)
                if node is not None:
                    found[each.place[len(place) :]] = node
        return _assembled(found) if found else None

    def change(self, place: Place, old: object, new: object) -> None:
        """Write only what differs. None stands for no value.

        `old` is what the file means there, which may be spelt otherwise than it is typed.
        """
        if old == new:
            return
        typed = self.typed(place)
        if isinstance(old, dict) and isinstance(new, dict):
            keys = typed.keys() if isinstance(typed, dict) else set[str]()
            meant = {*map(as_id, old)}
            # A key may be typed as a name where `old` has an id.
            if not (keys - meant and meant - keys - {"name"}):
                for key in old | new:
                    self.change((*place, key), old.get(key), new.get(key))
                if not new and typed is not None and self.typed(place) is None:
                    self.put(place, {})
                return
        if isinstance(old, list) and isinstance(new, list) and isinstance(typed, list):
            if len(old) == len(new) == len(typed) and all(isinstance(t, dict) for t in typed):
                for n, pair in enumerate(zip(old, new, strict=True)):
                    self.change((*place, n), *pair)
                return
            if len(old) == len(typed) and self._resize(place, old, new):
                return
        if new is None:
            self.remove(place)
        else:
            self.put(place, new)

    def _resize(self, place: Place, old: list[object], new: list[object]) -> bool:
        """Keep the items of a list in brackets that stay, with their comments."""
        kept = [each for each in old if each in new]
        statement = self._holding(_plain(place))
        if statement is None or new[: len(kept)] != kept:
            return False
        node: object = (document := _document(statement))
        for step in (*statement.keys, *place[len(statement.place) :]):
            node = _child(node, step)
        if not isinstance(node, Array):
            return False
        for n in reversed(range(len(old))):
            if old[n] not in new:
                del node[n]
        node.extend(map(_inline, new[len(kept) :]))
        statement.text = document.as_string()
        return True

    def _holding(self, place: Place) -> _Statement | None:
        """The statement whose value is at that place, or has it inside."""
        values = (each for each in self._about(place) if each.role == "value")
        return next((each for each in values if _is_within(place, each.place)), None)

    def remove(self, place: Place) -> None:
        """Comments on lines of their own stay."""
        place = _plain(place)
        if (statement := self._holding(place)) and statement.place != place:
            self._edit(statement, place, None)
            return
        kept: list[_Statement] = []
        after_gap = False
        for each in self._all:
            if each.role != "other" and _is_within(each.place, place):
                after_gap = after_gap or not kept or not kept[-1].text.strip()
            elif each.text.strip() or not after_gap:
                kept.append(each)
                after_gap = False
        self._all, self._by_definition = kept[:-1] if after_gap else kept, None

    def put(self, place: Place, value: object) -> None:
        plain = _plain(place)
        if statement := self._holding(plain):
            self._edit(statement, place, value)
            return
        if isinstance(value, dict) and (typed := self.typed(place)) and isinstance(typed, dict):
            # Its heading stays, and whatever is left under it.
            for key in typed.keys() - {*map(as_id, value)}:
                self.remove((*place, key))
            for key, each in value.items():
                self.put((*place, key), each)
            return
        if self.typed(place) not in (None, {}):
            self.remove(place)
        self._insert(place, value)

    def _edit(self, statement: _Statement, place: Place, value: object) -> None:
        """`value` may be None, to remove what is inside the statement's value."""
        steps = (*statement.keys, *place[len(statement.place) :])
        node: object = (document := _document(statement))
        while True:
            inner, rest = _child(node, steps[0]), steps[1:]
            if not rest:
                new = _inline(value, wrap=len(place) == len(statement.place))
                break
            if isinstance(inner, InlineTable) and not _is_there_to_set(inner, rest, value):
                new = _with_key(inner, rest, value)
                break
            if inner is None:
                return
            node, steps = inner, rest
        key = _spelling(node, steps[0])
        cast("MutableMapping[object, Item]", node)[key] = new
        statement.text = document.as_string()

    def _insert(self, place: Place, value: object) -> None:
        """Beside the statement that has most of its place, or else under a new heading."""
        plain, self._by_definition = _plain(place), None

        def shared(each: _Statement) -> int:
            pairs = enumerate(zip(each.place, plain, strict=False))
            return next((n for n, (a, b) in pairs if a != b), min(len(each.place), len(plain)))

        near = [e for e in self._all if e.role != "other" and _is_within(plain, e.section)]
        last = max(reversed(near), key=shared, default=None)
        if last and shared(last) >= min(len(place) - (not isinstance(value, dict)), 2):
            at, section = self._index(last) + 1, last.section
            # `[Moves.a]` and `[moves.a.on]` would be two tables, so its spelling is followed.
            own = last.keys if section else _undotted(last.keys)
            spelt = own[: shared(last) - len(section)]
            keys = (*spelt, *place[len(section) + len(spelt) :])
        elif len(place) == 1:
            self._insert_at_top(place, value)
            return
        else:
            depth = min(len(place) - (not isinstance(value, dict)), 2)
            section, keys = plain[:depth], place[depth:]
            if self._all and self._all[-1].text.strip():
                self._all.append(_Statement("\n", "other", section))
            self._all.append(_Statement(f"[{_dotted(place[:depth])}]\n", "heading", section))
            at = len(self._all)
        pairs = value.items() if isinstance(value, dict) and not keys else ()
        lines = [line for key, each in pairs for line in _lines((key,), each)]
        lines += _lines(keys, value) if keys else ()
        self._all[at:at] = [_Statement(line, "value", section, _keys(line)) for line in lines]

    def _index(self, statement: _Statement) -> int:
        return next(n for n, each in enumerate(self._all) if each is statement)

    def _insert_at_top(self, place: Place, value: object) -> None:
        """Above the first heading, and below any comment that opens the file."""
        first = next((n for n, e in enumerate(self._all) if e.role == "heading"), len(self._all))
        gaps = (n + 1 for n in range(first) if not self._all[n].text.strip())
        at = next(gaps, first)
        lines = [_Statement(line, "value", (), _keys(line)) for line in _lines(place, value)]
        self._all[at:at] = [*lines, _Statement("\n", "other")]


def _document(statement: _Statement) -> tomlkit.TOMLDocument:
    try:
        return tomlkit.parse(_readable(statement.text))
    except TOMLKitError:
        keys = ".".join(statement.keys)
        raise Refusal(f'A form cannot change "{keys}" as it is typed: edit the file.') from None


def _assembled(values: Mapping[Place, object]) -> object:
    """Nested tables and lists, from the values at their places."""
    inner: dict[str | int, dict[Place, object]] = {}
    for place, value in values.items():
        if place:
            inner.setdefault(place[0], {})[place[1:]] = value
    if not inner:
        return _with_plain_keys(values[()])
    children = {step: _assembled(each) for step, each in inner.items()}
    return [*children.values()] if 0 in children else children


def _with_plain_keys(value: object) -> object:
    if isinstance(value, dict):
        return {as_id(key): _with_plain_keys(each) for key, each in value.items()}
    return [*map(_with_plain_keys, value)] if isinstance(value, list) else value
