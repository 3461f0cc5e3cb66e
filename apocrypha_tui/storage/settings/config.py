"""`config.toml`, with the theme and the keys, and the theme that was last chosen in the app."""

from collections.abc import Collection, Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path

import platformdirs
import tomli_w

from apocrypha_tui.core.model import Json
from apocrypha_tui.core.refusal import Refusal, near
from apocrypha_tui.core.rules import flatten
from apocrypha_tui.core.text import listing
from apocrypha_tui.files import read_text, read_toml, stamp, write_whole
from apocrypha_tui.storage.unsynced_folders import APP

THEMES = ("dark", "light", "terminal")


@dataclass(frozen=True)
class Config:
    """The settings of this machine's user."""

    theme: str = THEMES[0]
    ascii: bool = False
    keys: Mapping[str, tuple[str, ...]] = field(default_factory=dict)
    """The keys of each action that is rebound."""


def config_path() -> Path:
    return platformdirs.user_config_path(APP, appauthor=False) / "config.toml"


def _settings(path: Path, known: Collection[str] | None = None) -> Json:
    """By dotted key. A missing file is empty. With `known`, any other key is refused."""
    if not stamp(path):
        return {}
    from apocrypha_tui.storage.typed_toml.faults import FaultyFile
    from apocrypha_tui.storage.typed_toml.reader import TypedToml

    toml = TypedToml(read_text(path))
    settings = dict(flatten(toml.values))
    for key in settings:
        if known is not None and key not in known:
            meant = near(key, known)
            toml.blame_unknown((*key.split("."),), (meant,) if meant else ())
    if toml.faults:
        raise FaultyFile(path, toml.in_order())
    return settings


def read_config(path: Path, actions: Collection[str]) -> Config:
    settings = _settings(path, ["theme", "ascii", *(f"keys.{name}" for name in actions)])
    configured = str(settings.pop("theme")).strip().casefold() if "theme" in settings else None
    theme = THEMES[0] if configured is None else configured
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
        keys[name.removeprefix("keys.")] = tuple(map(str, listed))
    return Config(_remembered_theme(configured or "") or theme, plain, keys)


def _theme_path() -> Path:
    return platformdirs.user_state_path(APP, appauthor=False) / "theme.toml"


def remember_theme(name: str) -> None:
    """Use this theme from now on, until the one in `config.toml` is changed.

    It is a convenience, so a failure is passed over.
    """
    configured = ""
    with suppress(Refusal):
        configured = str(_settings(config_path()).get("theme", "")).strip().casefold()
    with suppress(Refusal):
        write_whole(_theme_path(), tomli_w.dumps({"theme": name, "instead_of": configured}))


def _remembered_theme(configured: str) -> str | None:
    with suppress(Refusal, OSError):
        stored = read_toml(_theme_path())
        if stored.get("instead_of") != configured:
            # Forgotten, so that it does not return if config.toml is changed back.
            _theme_path().unlink()
        elif stored.get("theme") in THEMES:
            return str(stored["theme"])
    return None
