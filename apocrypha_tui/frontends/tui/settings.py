"""Reading `config.toml` for the terminal, which alone knows all the actions and their keys."""

from pathlib import Path

from apocrypha_tui.application.plugin import Games
from apocrypha_tui.core.refusal import Refusal
from apocrypha_tui.frontends.tui.screens.gm_table import gm_keymap
from apocrypha_tui.storage.game_files import FromFile
from apocrypha_tui.storage.settings.config import Config, read_config


def load_config(path: Path, games: Games) -> Config:
    """Read the settings, and check their keys against every game before any screen is up."""
    # With no file there are no keys to check, and the games that are not played need not load.
    plugins = [*games.values(), games[FromFile("any", "Any")]] if path.exists() else []
    config = read_config(path, {name for plugin in plugins for name in gm_keymap(plugin).actions})
    for plugin in plugins:
        try:
            gm_keymap(plugin, config.keys)
        except Refusal as refusal:
            raise Refusal(f"{path}: {refusal}") from None
    return config
