"""Following a vault of which a part cannot be read."""

import subprocess
import sys
import tempfile

import pytest

from tests.support import WINDOWS

WATCHER = """
import os, queue, sys, time
from pathlib import Path
import encodings.utf_8_sig, watchfiles  # While this process can still read them.
from apocrypha_tui.features.notebook.files.watching import background
from apocrypha_tui.features.notebook.files.notebook import CardNotebook

background._LOOK_AGAIN_SECONDS = 0.1
top = Path(sys.argv[1])
if os.getuid() == 0:  # Root can read any folder, so this process gives that up.
    os.chown(top, 65534, -1)
    os.setuid(65534)
folders = [top / "vault" / letter for letter in "abcdefgh"]
for folder in folders:
    (folder / ".private").mkdir(parents=True, mode=0)
notebook, seen = CardNotebook(top / "campaign"), queue.Queue()
notebook.link(top / "vault")
notebook.start(lambda: seen.put(len(notebook.cards())))
try:
    for count, folder in enumerate(folders, 1):
        time.sleep(0.6 if count == 1 else 0)  # The first look after starting is not the watcher's.
        (folder / "New.md").touch()
        while seen.get(timeout=30) != count:
            pass
    print(len(notebook.cards()))
finally:
    for folder in folders:
        (folder / ".private").rmdir()
"""


@pytest.mark.skipif(WINDOWS, reason="needs permissions")
def test_new_notes_appear_though_the_vault_has_an_unreadable_dot_folder():
    # pytest's own temporary folders are closed to other users.
    with tempfile.TemporaryDirectory() as top:
        done = subprocess.run([sys.executable, "-c", WATCHER, top], capture_output=True, text=True)
    assert (done.stdout, done.stderr) == ("8\n", "")
