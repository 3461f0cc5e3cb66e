"""The campaigns that version 0.1.0 saved."""

import shutil
from pathlib import Path

from apocrypha_tui.storage.folder import Folder

_CAMPAIGNS = Path(__file__).parents[1] / "fixtures" / "0.1.0" / "campaigns"
FORMAT_1 = {"apocrypha": _CAMPAIGNS / "the-salt-road", "aprpg": _CAMPAIGNS / "the-night-line"}


def copy_into(library, system):
    path = shutil.copytree(FORMAT_1[system], library.campaigns_dir / FORMAT_1[system].name)
    return Folder.read(path, library.games)
