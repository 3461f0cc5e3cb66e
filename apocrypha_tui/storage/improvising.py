"""The tables of names and sparks, and the oracle's odds, which every game shares."""

from collections.abc import Mapping
from functools import cache

from apocrypha_tui.files import parse_toml, shipped


@cache
def improvising_tables() -> Mapping[str, object]:
    parts = ("oracle", "names", "sparks")
    paths = {part: shipped("rules", "improvising", f"{part}.toml") for part in parts}
    return {part: parse_toml(path.read_text("utf-8"), path) for part, path in paths.items()}
