"""The tables of names and sparks, and the oracle's odds, which every game shares."""

from collections.abc import Mapping
from functools import cache

from apocrypha_tui.files import parse_toml, shipped


@cache
def improvising_tables() -> Mapping[str, object]:
    path = shipped("rules", "improvising", "tables.toml")
    return parse_toml(path.read_text("utf-8"), path)
