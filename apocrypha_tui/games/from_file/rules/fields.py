"""The fields of a sheet: what each can hold, and how that is read and shown."""

from collections.abc import Iterator, Mapping
from typing import Literal, NamedTuple

from apocrypha_tui.core.grammar.args import Args
from apocrypha_tui.core.model import PartId
from apocrypha_tui.core.refusal import Refusal, suggestion
from apocrypha_tui.core.text import as_id, listing, one_line, shorten, some
from apocrypha_tui.features.rolls.rules.dice import DiceRequest
from apocrypha_tui.features.rolls.rules.game_rolls import Extra
from apocrypha_tui.games.from_file.rules.file import FieldOption, FieldRules, FieldValue, GameFile

Values = Mapping[str, FieldValue]
"""A sheet's, by the field's id."""
NONE = "none"
"""Typed in place of a value, it empties a field that has options or dice."""


class SheetField(NamedTuple):
    id: str
    name: str
    rules: FieldRules

    @property
    def empty(self) -> FieldValue:
        return False if self.rules.kind == "flag" else () if self.rules.kind == "any_of" else ""

    def checked(self, value: object) -> FieldValue:
        """A value as a sheet keeps it. Refuses one that this field cannot hold."""
        kind = self.rules.kind
        if kind == "flag":
            if not isinstance(value, bool):
                raise Refusal(f"{self.name} is true or false.")
            return value
        if kind == "any_of":
            several = [value] if isinstance(value, str) else value
            if not isinstance(several, list | tuple):
                raise Refusal(f"{self.name} is a list of its options.")
            chosen = [self._option(str(name)) for name in several if name]
            return tuple(option.name for option in self.rules.options if option in chosen)
        if not isinstance(value, str):
            raise Refusal(f"{self.name} is one text, in quotes.")
        if value and kind == "one_of":
            return self._option(value).name
        if value and kind == "dice":
            DiceRequest.read(value)
        return value if self.rules.long else one_line(value)

    def _option(self, name: str) -> FieldOption:
        for option in self.rules.options:
            if as_id(option.name) == as_id(name):
                return option
        names = [option.name for option in self.rules.options]
        advice = suggestion(name, names) or f" It has {some(names)}."
        raise Refusal(f'{self.name} has no option "{shorten(name)}".{advice}')

    def value(self, values: Values) -> FieldValue:
        """What a sheet holds, as far as the field can still hold that."""
        held = values.get(self.id, self.rules.start)
        if self.rules.has_options:
            names = tuple(option.name for option in self._among(held))
            return names if self.rules.kind == "any_of" else "".join(names[:1])
        return held if held is not None and type(held) is type(self.empty) else self.empty

    def _among(self, held: FieldValue | None) -> list[FieldOption]:
        names = (held,) if isinstance(held, str) else held if isinstance(held, tuple) else ()
        wanted = {*map(as_id, names)}
        return [each for each in self.rules.options if as_id(each.name) in wanted] if names else []

    def extras(self, values: Values) -> Iterator[Extra]:
        if self.rules.modifier and self.value(values):
            yield Extra(PartId(self.id), self.name, self.rules.modifier)
        if any(option.modifier for option in self.rules.options):
            for option in self._among(self.value(values)):
                if option.modifier:
                    key = PartId(f"{self.id}.{as_id(option.name)}")
                    yield Extra(key, option.name, option.modifier)

    def in_words(self, values: Values) -> str:
        """Empty while it holds nothing."""
        value = self.value(values)
        if self.rules.has_options:
            return ", ".join(map(option_label, self._among(value)))
        if value is True:
            return f"yes ({self.rules.modifier:+d})" if self.rules.modifier else "yes"
        return str(value or "")

    def read(self, args: Args) -> FieldValue:
        """A value as it is typed, up to the end of the line."""
        kind, options = self.rules.kind, self.rules.options
        if kind == "flag":
            return args.choice("yes", "no") == "yes"
        if kind == "text":
            first = args.word(f'the text, or "" to empty {self.name}')
            return " ".join([first, *(word.text for word in args.rest())])
        if not any(as_id(option.name) == NONE for option in options) and args.flag(NONE):
            return self.empty
        if kind == "dice":
            first = args.word("the dice, such as d8+1")
            return " ".join([first, *(word.text for word in args.rest())])
        names = [args.pick(f"option of {self.name}", options).name]
        while kind == "any_of" and args.wants(each for each in options if each.name not in names):
            names.append(args.pick(f"option of {self.name}", options).name)
        return tuple(names) if kind == "any_of" else names[0]

    def change(self, was: Values, now: Values) -> str:
        """For a receipt. A text is not quoted, since it may hold a secret."""
        if self.rules.kind == "text":
            return f"{self.name} is {'rewritten' if self.value(now) else 'emptied'}"
        if self.rules.kind == "flag":
            return f"{'now' if self.value(now) else 'no longer'} {self.name}"
        if self.rules.kind != "any_of":
            return f"{self.name} {self.value(was) or NONE}→{self.value(now) or NONE}"
        before, after = ([each.name for each in self._among(self.value(v))] for v in (was, now))
        moved = {
            "gains": [name for name in after if name not in before],
            "loses": [name for name in before if name not in after],
        }
        return f"{self.name} " + ", ".join(f"{how} {listing(n)}" for how, n in moved.items() if n)


def option_label(option: FieldOption) -> str:
    return f"{option.name} ({option.modifier:+d})" if option.modifier else option.name


def fields_for(rules: GameFile, scope: Literal["everyone", "adversaries"]) -> list[SheetField]:
    return [
        SheetField(key, field.called(key), field)
        for key, field in rules.fields.items()
        if field.scope == scope
    ]


def read_field(args: Args, fields: list[SheetField]) -> SheetField:
    """By its name or a part of that, or else by its id."""
    if not args.at_name(fields):
        for field in args.looked_up(lambda typed: [f for f in fields if f.id == as_id(typed)]):
            return field
    return args.pick("field", fields)


def field_called(fields: list[SheetField], key: str) -> SheetField:
    """By its id, or else by its name."""
    wanted = as_id(key)
    by_id, by_name = (
        (f for f in fields if f.id == wanted),
        (f for f in fields if as_id(f.name) == wanted),
    )
    if found := next(by_id, None) or next(by_name, None):
        return found
    advice = suggestion(key, [field.id for field in fields])
    raise Refusal(f'The sheet has no field "{shorten(key)}".{advice}')


def checked_values(fields: list[SheetField], given: Mapping[str, object]) -> dict[str, FieldValue]:
    found = ((field_called(fields, key), value) for key, value in given.items())
    return {field.id: field.checked(value) for field, value in found}


def starting_values(fields: list[SheetField]) -> dict[str, FieldValue]:
    """A new sheet stores them, so that it stays as it is when the file's `start` changes."""
    return {field.id: value for field in fields if (value := field.value({}))}
