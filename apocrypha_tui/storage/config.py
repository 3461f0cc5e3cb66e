"""`config.toml`: the theme and the keys."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, field
from pathlib import Path

import platformdirs

from apocrypha_tui.engine.refusal import Refusal
from apocrypha_tui.engine.text import listing
from apocrypha_tui.storage.house_rules import read_settings
from apocrypha_tui.storage.campaign_library import APP

THEMES = ("dark", "light", "terminal")


@dataclass(frozen=True)
class Config:
    theme: str = THEMES[0]
    ascii: bool = False
    keys: Mapping[str, tuple[str, ...]] = field(default_factory=dict)
    """The keys of each action that is rebound."""


def config_path() -> Path:
    return platformdirs.user_config_path(APP, appauthor=False) / "config.toml"


def read_config(path: Path, actions: Collection[str]) -> Config:
    settings = read_settings(path, ["theme", "ascii", *(f"keys.{name}" for name in actions)])
    theme = str(settings.pop("theme", THEMES[0])).strip().casefold()
    if theme not in THEMES:
        raise Refusal(f'{path}: theme cannot be "{theme}". Choose {listing(THEMES, "or")}.')
    plain = settings.pop("ascii", False)
    if not isinstance(plain, bool):
        raise Refusal(f"{path}: ascii is true or false, without quotes.")
    keys = {}
    for name, value in settings.items():
        listed = value if isinstance(value, list) else [value]
        if not all(isinstance(key, str) for key in listed):
            raise Refusal(f'{path}: {name} is a key in quotes, such as "r", or a list of them.')
        keys[name.removeprefix("keys.")] = tuple(listed)
    return Config(theme, plain, keys)
