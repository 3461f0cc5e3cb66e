"""The files that come with the app: each game's rule pack, and the tables for improvising."""

import re
from collections.abc import Mapping
from functools import cache
from typing import NamedTuple, Protocol, Self

from apocrypha_tui.core.rules import flatten
from apocrypha_tui.core.text import identity, listing
from apocrypha_tui.features.setting.state import Rules
from apocrypha_tui.features.table.files import GameFiles
from apocrypha_tui.features.table.rules.game import Game
from apocrypha_tui.files import parse_toml, shipped


class StoredGame(Protocol):
    @property
    def game(self) -> Game: ...

    @property
    def files(self) -> GameFiles: ...


StoredGames = Mapping[str, StoredGame]
"""By id. The first is the default, and looking one up may load it."""


class FromFile(str):
    """The id of the game of a campaign that was made from a file, with that file's name.

    Looked up among the games, it gives the one with that id, or else the one that plays any file.
    """

    name: str

    def __new__(cls, system: str, name: str) -> Self:
        made = super().__new__(cls, system)
        made.name = name
        return made


_REFERENCE = "[[reference]]"
_PLACEHOLDER = r"\{([a-z_]+(?:\.[a-z_0-9]+)+)(:\+)?\}"


class Article(NamedTuple):
    title: str
    text: str


def pack_text(files: GameFiles) -> tuple[str, str]:
    """The pack's numbers and its reference, as they are written."""
    text = files.pack.read_text("utf-8")
    numbers, mark, reference = text.partition(_REFERENCE)
    return numbers, mark + reference


@cache
def load_pack(files: GameFiles) -> Mapping[str, object]:
    return parse_toml(pack_text(files)[0], files.pack)


def usual_rules(stored: StoredGame) -> Rules:
    """A game's rules without any house rule."""
    return stored.game.rules_type.model_validate(load_pack(stored.files))


def reference(files: GameFiles, rules: Rules) -> list[Article]:
    """The reference text, with each `{table.key}` filled in from the rules in force.

    `{key:+}` shows a sign, and `{key.0}` is one item of a list. The campaign's own pages come
    last, as they are written, but one with the title of a page of the game's takes its place.
    """
    values = {**dict(flatten(rules.model_dump())), **rules.placeholders()}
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
        return re.sub(
            _PLACEHOLDER, lambda m: shown(values.get(m[1], "?"), bool(m[2])), text.strip()
        )

    articles = parse_toml(pack_text(files)[1], files.pack).get("reference", ())
    pages = [Article(rules.worded(a["title"]), fill(rules.worded(a["text"]))) for a in articles]
    own = [Article(page.title, page.text) for page in rules.reference]
    titles = {identity(page.title) for page in own}
    return [*(page for page in pages if identity(page.title) not in titles), *own]


@cache
def improvising_tables() -> Mapping[str, object]:
    parts = ("oracle", "names", "sparks")
    paths = {part: shipped("rules", "improvising", f"{part}.toml") for part in parts}
    return {part: parse_toml(path.read_text("utf-8"), path) for part, path in paths.items()}
