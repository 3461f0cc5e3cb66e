"""Write the messages' types as a JSON Schema, from which `make lint` makes the scripts' types."""

import json
import operator
from functools import cache, reduce
from pathlib import Path
from types import NoneType, UnionType
from typing import Literal, NotRequired, Union, get_args, get_origin, get_type_hints

from pydantic import TypeAdapter
from pydantic.json_schema import GenerateJsonSchema
from typing_extensions import TypeAliasType, TypedDict, is_typeddict

from apocrypha_tui.core.tones import Tone
from apocrypha_tui.frontends.seats.web.messages import from_page, room, to_page
from apocrypha_tui.frontends.seats.web.messages.sending import blank_defaults
from apocrypha_tui.ui.action_names import ActionName, Common

FILE = Path(__file__).parents[3] / "build" / "messages.schema.json"
# A script names only the actions that every game has, so one word stands for all the others.
_ACTION_NAME = TypeAliasType("ActionName", Literal[*map(str, Common), "(a game's own)"])
_NAMED = {
    Tone: "Tone",
    to_page.Dialog: "Dialog",
    to_page.ToPage: "ToPage",
    from_page.AnyTap: "AnyTap",
    from_page.FromPhone: "FromPhone",
}
_OTHERS = (to_page.PhoneParts, room.TvParts, from_page.Join, from_page.Ping)


@cache
def as_sent(annotation):
    """The type that a value has in JSON, where a named tuple is an object."""
    if annotation is ActionName:
        return _ACTION_NAME
    if is_typeddict(annotation) or hasattr(annotation, "_fields"):
        blank = blank_defaults(annotation)
        fields = {
            name: NotRequired[_either(*_options(kind) - {NoneType})]
            if name in blank
            else as_sent(kind)
            for name, kind in get_type_hints(annotation).items()
        }
        return TypedDict(annotation.__name__, fields)
    origin, arguments = get_origin(annotation), get_args(annotation)
    if origin in (Union, UnionType):
        sent = _either(*arguments)
    elif origin in (None, Literal):
        sent = annotation
    else:
        sent = origin[*(each if each is ... else as_sent(each) for each in arguments)]
    return TypeAliasType(_NAMED[annotation], sent) if annotation in _NAMED else sent


def _options(annotation):
    return {*get_args(annotation)} if get_origin(annotation) in (Union, UnionType) else {annotation}


def _either(*options):
    return reduce(operator.or_, map(as_sent, options))


class _WithoutFieldTitles(GenerateJsonSchema):
    """A field with a title would become a type of its own."""

    def field_title_should_be_set(self, schema):
        return False


def schema():
    every = TypeAdapter(_either(*_NAMED, *_OTHERS))
    return every.json_schema(schema_generator=_WithoutFieldTitles) | {"title": "Everything"}


if __name__ == "__main__":
    FILE.parent.mkdir(exist_ok=True)
    FILE.write_text(json.dumps(schema(), indent=1), "utf-8")
