"""Making one file's text from another's, with its comments kept."""

from collections.abc import Iterable, Mapping
from itertools import takewhile

import tomli_w

from apocrypha_tui.storage.typed_toml.editing import TomlEditor
from apocrypha_tui.storage.typed_toml.syntax import plain_text

_LONGEST_EDITED = 1_000_000
"""Characters. Editing more takes many seconds, and nobody has typed so much."""
_Values = Mapping[str, object]


def edited(text: str, old: _Values, new: _Values, without: Iterable[str] = ()) -> str | None:
    """A text that means `old` made to mean `new`, both by dotted key. None if it is too long.

    Whatever it has under the dotted keys of `without` is taken out.
    """
    if len(text) > _LONGEST_EDITED:
        return None
    editor = TomlEditor(plain_text(text))
    for key in without:
        editor.remove((*key.split("."),))
    for key in {**old, **new}:
        editor.change((*key.split("."),), old.get(key), new.get(key))
    return editor.text


def opening_comments(text: str) -> str:
    lines = takewhile(lambda line: line.strip()[:1] in "#", plain_text(text).split("\n"))
    comments = "\n".join(lines).strip()
    return f"{comments}\n\n" if comments else ""


def with_lists(text: str, lists: Mapping[str, Iterable[_Values]]) -> str:
    """With each item under a `[[heading]]` of its own, at the end."""
    parts = [text.rstrip()]
    for key, items in lists.items():
        for item in items:
            # Dumped as a plain table, since tomli-w would write a short list of tables inline.
            table = tomli_w.dumps({key: item}, multiline_strings=True).strip()
            parts.append(table.replace(f"[{key}]", f"[[{key}]]", 1))
    return "\n\n".join(filter(None, parts)) + "\n"
