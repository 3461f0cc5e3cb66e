"""A campaign's `house-rules.toml`."""

import re
from collections.abc import Collection
from pathlib import Path

from pydantic import ValidationError

from apocrypha_tui.core.model import Json
from apocrypha_tui.core.refusal import Refusal, explain, nearest
from apocrypha_tui.core.rules import flatten, overlay
from apocrypha_tui.features.setting.state import SETTING_TABLES
from apocrypha_tui.files import parse_toml, read_text, stamp, write_whole
from apocrypha_tui.storage.folder import Folder
from apocrypha_tui.storage.game_files import load_pack, pack_text
from apocrypha_tui.storage.sessions.git_markers import marker_line

FILE = "house-rules.toml"
_FREE_TEXT = (".name", ".about")
"""The keys whose values keep their case. Any other text is one of a few known words."""
_INTRODUCTION = """\
# House rules for this campaign. Every value below is the game's own, commented out.
# To change one, remove the # before it and edit the value. The change is logged at the
# table's next action, and never alters what has already been played.
"""

_OWN_PAGES = """\
## Pages of your own for the rules reference, which the players can read too. Give each in this way:
# [[reference]]
# title = "Our world"
# text = "Markdown. For several lines, use triple quotes."
"""


def _key(typed: str) -> str:
    return re.sub(r"[-\s]+", "_", typed.strip().casefold())


def _with_plain_keys(item: object) -> object:
    """An item of a list, which may be a table such as `[[reference]]`."""
    return {_key(key): value for key, value in item.items()} if isinstance(item, dict) else item


def read_settings(path: Path, known: Collection[str] | None = None) -> Json:
    """A typed TOML file by dotted key, whatever its case and spacing. A missing file is empty.

    With `known`, any other key is refused.
    """
    return _settings_in(read_text(path) if stamp(path) else "", path, known)


def _settings_in(text: str, path: Path, known: Collection[str] | None) -> Json:
    if line := marker_line(text.encode()):
        raise Refusal(f"{path}, line {line}: git has left conflict markers. Keep one side.")
    settings: Json = {}
    # Lines copied from a web page bring no-break spaces, which nobody can see in an error.
    values = dict(parse_toml(text.replace("\xa0", " "), path))
    for table in SETTING_TABLES:
        if isinstance(values.get(table), dict):
            settings |= {f"{table}.{_key(key)}": each for key, each in values.pop(table).items()}
    for typed, value in flatten(values):
        key = _key(typed)
        if known is not None and key not in known:
            raise Refusal(
                f'{path}: there is no key "{typed}". Did you mean "{nearest(key, known)}"?'
            )
        if key in settings:
            raise Refusal(f'{path}: "{key}" is given twice. Keep one.')
        settings[key] = value
    return settings


def read_house_rules(folder: Folder) -> Json:
    """The values that differ from the pack, by dotted key."""
    path = folder.path / FILE
    return house_rules_in(read_text(path) if stamp(path) else "", path, folder)


def house_rules_in(text: str, path: Path, folder: Folder) -> Json:
    pack = load_pack(folder.files)
    usual = {**dict(flatten(pack)), "reference": []}
    house = _settings_in(text, path, usual)
    if not house:
        return {}
    definitions = {key: house.pop(key) for key in [*house] if key not in usual}
    for key, value in house.items():
        items = value if isinstance(value, list) else [value]
        if bool in map(type, items) and not isinstance(usual[key], bool):
            raise Refusal(
                f"{path}: {key} cannot be true or false. The usual value is {usual[key]}."
            )
        if isinstance(value, list):
            house[key] = [*map(_with_plain_keys, value)]
        elif isinstance(value, str):
            house[key] = value.strip() if key.endswith(_FREE_TEXT) else value.strip().casefold()
    try:
        rules = folder.game.rules_type.model_validate(overlay(pack, house | definitions))
    except ValidationError as error:
        raise Refusal(f"{path}: {explain(error)}. Correct that value.") from None
    values = dict(flatten(rules.model_dump(mode="json", exclude_none=True)))
    return {key: values[key] for key in house if values[key] != usual[key]} | definitions


def write_starting_file(folder: Folder) -> Path:
    """Write a commented file, unless there is one already."""
    path = folder.path / FILE
    if not folder.path.is_dir():
        raise Refusal(f"{folder.path} has been renamed or moved: open the campaign again.")
    if not path.exists():
        write_whole(path, starting_text(folder))
    return path


def starting_text(folder: Folder) -> str:
    """Every value of the game, commented out."""
    _credit, _, numbers = pack_text(folder.files)[0].partition("\n\n")
    commented = re.sub(r"(?m)^(?=[^#\[\n])", "# ", re.sub(r"(?m)^# ", "## ", numbers))
    return f"{_INTRODUCTION}\n{commented.rstrip()}\n\n{_OWN_PAGES}"
