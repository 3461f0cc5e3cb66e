"""The campaigns that earlier versions saved: 0.1.0 in format 1, and 0.2.0 in format 2."""

import shutil

from apocrypha_tui.storage.folder import Folder
from tests.support import ROOT

_FIXTURES = ROOT / "tests" / "fixtures"
_FOLDERS = {"apocrypha": "the-salt-road", "aprpg": "the-night-line"}
SAVED = {
    version: {system: _FIXTURES / release / "campaigns" / name for system, name in _FOLDERS.items()}
    for version, release in {1: "0.1.0", 2: "0.2.0"}.items()
}
"""By format, and then by game. The last session of each was left open."""
FORMAT_1 = SAVED[1]


def copy_into(library, system, version=1):
    saved = SAVED[version][system]
    return Folder.read(shutil.copytree(saved, library.campaigns_dir / saved.name), library.games)
