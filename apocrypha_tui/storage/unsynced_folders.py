"""The folders in which this computer keeps what no sync tool must reach."""

from pathlib import Path

import platformdirs

APP = "apocrypha-tui"
HOSTING = "hosting"
"""The folder for the seats' tokens and the SSH host key."""


def unsynced_dir(name: str) -> Path:
    state = platformdirs.user_state_path(APP, appauthor=False)
    # On macOS and Windows that is the data folder, which is what people sync.
    if state == platformdirs.user_data_path(APP, appauthor=False):
        return state.with_name(f"{APP}-{name}")
    return state / name


def records_dir() -> Path:
    return unsynced_dir("records")
