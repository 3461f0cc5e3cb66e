"""Changing the text of a typed file, with its comments kept."""

from collections.abc import Callable, Iterable, Mapping, MutableMapping
from contextlib import suppress
from itertools import takewhile

import tomli_w
import tomlkit
from tomlkit.exceptions import TOMLKitError

from apocrypha_tui.core.text import as_id
from apocrypha_tui.storage.typed_toml.syntax import plain_text

Document = MutableMapping[str, object]
_LONGEST_EDITED = 500_000
"""Characters. tomlkit takes seconds over more, and nobody has typed so much."""


def key_in(table: Mapping[str, object], key: str) -> str | None:
    """As the table spells it."""
    return next((typed for typed in table if as_id(typed) == as_id(key)), None)


def take_out(table: Document, *keys: str) -> None:
    for typed in [typed for typed in table if as_id(typed) in keys]:
        del table[typed]


def lay_over(below: Document, above: Mapping[str, object]) -> None:
    """Tables are joined key by key, and any other value takes the place of the one below."""
    for key, value in above.items():
        typed = key_in(below, key) or key
        if isinstance(old := below.get(typed), dict) and isinstance(value, dict):
            lay_over(old, value)
        else:
            below[typed] = value


def document(text: str) -> Document:
    return tomlkit.parse(plain_text(text))


def opening_comments(text: str) -> str:
    lines = takewhile(lambda line: line.strip()[:1] in "#", plain_text(text).split("\n"))
    comments = "\n".join(lines).strip()
    return f"{comments}\n\n" if comments else ""


def edited(
    text: str, edit: Callable[[Document], object], is_right: Callable[[str], bool]
) -> str | None:
    """None if the comments cannot be kept. tomlkit mishandles a few layouts, hence `is_right`."""
    if len(text) <= _LONGEST_EDITED:
        with suppress(TOMLKitError, ValueError, LookupError):
            edit(parsed := document(text))
            if is_right(new := tomlkit.dumps(parsed)):
                return new
    return None


def with_lists(text: str, **lists: Iterable[Mapping[str, object]]) -> str:
    """With each item under a `[[heading]]` of its own, at the end."""
    parts = [text.rstrip()]
    for key, items in lists.items():
        for item in items:
            # Dumped as a plain table, since tomli-w would write a short list of tables inline.
            table = tomli_w.dumps({key: item}, multiline_strings=True).strip()
            parts.append(table.replace(f"[{key}]", f"[[{key}]]", 1))
    return "\n\n".join(filter(None, parts)) + "\n"


def with_first(text: str, values: Mapping[str, object]) -> str:
    """With these keys at the top, below any opening comment that stands apart."""
    if not values:
        return text
    comments, gap, rest = plain_text(text).partition("\n\n")
    if not gap or opening_comments(comments).strip() != comments.strip():
        comments, rest = "", plain_text(text)
    return "\n\n".join(filter(None, (comments, tomli_w.dumps(values).strip(), rest.lstrip("\n"))))


def change(table: Document, old: Mapping[str, object], new: Mapping[str, object]) -> None:
    """Make a table that means `old` mean `new`, touching only what differs."""
    take_out(table, *map(as_id, old.keys() - new.keys()))
    for key, value in new.items():
        was, typed = old.get(key), key_in(table, key) or key
        if isinstance(inner := table.get(typed), dict) and isinstance(value, dict):
            change(inner, was if isinstance(was, dict) else {}, value)
        elif was != value:
            table[typed] = value
