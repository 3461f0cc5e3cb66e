"""A game's rule pack: its numbers and its reference text."""

import re
from collections.abc import Mapping
from functools import cache
from typing import Any, NamedTuple

from apocrypha_tui.engine.rules import Rules, flatten
from apocrypha_tui.engine.text import listing
from apocrypha_tui.storage.files import parse_toml, shipped

_REFERENCE = "[[reference]]"
_PLACEHOLDER = re.compile(r"\{([a-z_]+(?:\.[a-z_0-9]+)+)(:\+)?\}")


class Article(NamedTuple):
    title: str
    text: str


def pack_text(system: str) -> tuple[str, str]:
    """The pack's numbers and its reference, as they are written."""
    text = shipped("rules", f"{system}.toml").read_text("utf-8")
    numbers, mark, reference = text.partition(_REFERENCE)
    return numbers, mark + reference


@cache
def load_pack(system: str) -> Mapping[str, Any]:
    return parse_toml(pack_text(system)[0], f"rules/{system}.toml")


def reference(system: str, rules: Rules) -> list[Article]:
    """The reference text, with each `{table.key}` filled in from the rules in force.

    `{key:+}` shows a sign, and `{key.0}` is one item of a list.
    """
    values = dict(flatten(rules.model_dump()))
    for key, value in [*values.items()]:
        if isinstance(value, tuple):
            values |= {f"{key}.{place}": item for place, item in enumerate(value)}

    def shown(value: object, signed: bool) -> str:
        if isinstance(value, tuple):
            return listing(shown(item, signed) for item in value)
        if isinstance(value, bool):
            return "on" if value else "off"
        return f"{value:+}" if signed else str(value)

    def fill(text: str) -> str:
        return _PLACEHOLDER.sub(lambda m: shown(values.get(m[1], "?"), bool(m[2])), text.strip())

    articles = parse_toml(pack_text(system)[1], f"rules/{system}.toml")["reference"]
    return [Article(article["title"], fill(article["text"])) for article in articles]
