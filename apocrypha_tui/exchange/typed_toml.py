"""TOML as people type it: any case in keys and choices, and faults traced to their line."""

from bisect import bisect_left
from collections.abc import Callable, Iterator, Mapping
from typing import Literal, TypeVar, get_args, get_origin

import rtoml
from pydantic import ValidationError

from apocrypha_tui.core.grammar.numerals import plain_number
from apocrypha_tui.core.model import Model
from apocrypha_tui.core.refusal import Refusal, nearest
from apocrypha_tui.core.text import shorten
from apocrypha_tui.exchange.report import Fault
from apocrypha_tui.files import Toml, parse_toml

M = TypeVar("M", bound=Model)
Place = tuple[str | int, ...]
_LONGEST_VALUE = 100
"""Lines. Past that, a fault's line is only near the right one."""


def _key(typed: str) -> str:
    return "_".join(typed.casefold().replace("-", " ").split())


def _inner_model(annotation: object) -> type[Model] | None:
    candidates = (annotation, *get_args(annotation))
    return next((c for c in candidates if isinstance(c, type) and issubclass(c, Model)), None)


class TypedToml:
    def __init__(self, text: str, source: object) -> None:
        text = text.removeprefix("\ufeff").replace("\r\n", "\n").replace("\r", "\n")
        self._lines = text.split("\n")
        self.values: Toml = self._folded_table(parse_toml(text, source), ())

    def _folded(self, value: object, place: Place) -> object:
        if isinstance(value, list):
            return [self._folded(item, (*place, n)) for n, item in enumerate(value)]
        return self._folded_table(value, place) if isinstance(value, dict) else value

    def _folded_table(self, table: Toml, place: Place) -> Toml:
        folded = {}
        for typed, item in table.items():
            if (key := _key(typed)) in folded:
                raise self.fault((*place, key), "this is given twice. Spell it one way")
            folded[key] = self._folded(item, (*place, key))
        return folded

    def model(self, kind: type[M], fields: Mapping[str, object], place: Place = ()) -> M:
        """Validate the table that stands at `place`."""
        try:
            return kind.model_validate(dict(self._tidied(kind, fields, place)))
        except ValidationError as error:
            first = error.errors(include_url=False, include_input=False)[0]
            cause = {
                "missing": "this is missing. Add it",
                "tuple_type": "this should be a list",
                "model_type": "this should be a table of fields",
                "string_type": "this should be text, in quotes",
            }.get(first["type"], first["msg"].removeprefix("Value error, ").replace("Input", "it"))
            raise self.fault((*place, *first["loc"]), cause) from None

    def _tidied(
        self, kind: type[Model], fields: Mapping[str, object], place: Place
    ) -> Iterator[tuple[str, object]]:
        for key, value in fields.items():
            here = (*place, key)
            if key not in kind.model_fields or key == "stable_id":
                guess = nearest(key, (name for name in kind.model_fields if name != "stable_id"))
                raise self.fault(here, f'no such field exists. The nearest is "{guess}"')
            annotation = kind.model_fields[key].annotation
            if inner := _inner_model(annotation):
                value = self._nested(inner, value, here)
            elif get_origin(annotation) is Literal and isinstance(value, str):
                value = _key(value)
            elif annotation is int and isinstance(value, bool):
                raise self.fault(here, "this should be a number")
            elif annotation is int and isinstance(value, str):
                value = plain_number(value)
            yield key, value

    def _nested(self, kind: type[Model], value: object, place: Place) -> object:
        if isinstance(value, list):
            return [self._nested(kind, item, (*place, n)) for n, item in enumerate(value)]
        return dict(self._tidied(kind, value, place)) if isinstance(value, dict) else value

    def fault(self, place: Place, cause: str) -> Fault:
        steps = (
            f" {step + 1}" if isinstance(step, int) else f", {shorten(step)}" for step in place
        )
        return Fault(self.line(place), f"{''.join(steps).removeprefix(', ')}: {cause}.")

    def check(self, place: Place, test: Callable[[], None]) -> None:
        """Blame `place` if the test refuses. Finding a line is slow, so it waits for a fault."""
        try:
            test()
        except Refusal as refusal:
            raise Fault(self.line(place), str(refusal)) from None

    def line(self, place: Place) -> int:
        """The line that gives `place`, or else the table that lacks it.

        The parser keeps no positions, so this looks for the shortest start of the file that has it.
        """
        wanted = self._reach(len(self._lines), place)
        ends = range(1, len(self._lines) + 1)
        return 1 + bisect_left(ends, wanted, key=lambda end: self._reach(end, place))

    def _reach(self, end: int, place: Place) -> int:
        """How many steps of `place` the first `end` lines hold, read on to the end of a value."""
        node: object = None
        for stop in range(end, end + _LONGEST_VALUE):
            try:
                node = rtoml.loads("\n".join(self._lines[:stop]))
                break
            except ValueError:
                continue
        for depth, step in enumerate(place):
            children: dict[str | int, object] = {}
            if isinstance(node, dict):
                children = {_key(key): item for key, item in node.items()}
            elif isinstance(node, list):
                children = dict(enumerate(node))
            if step not in children:
                return depth
            node = children[step]
        return len(place)
