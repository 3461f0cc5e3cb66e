"""A process that saves a card again and again is killed at random moments."""

import random
import subprocess
import sys
import time

import pytest

from apocrypha_tui.features.notebook.files.notebook import CardNotebook
from tests.support import SOAK

KILLS = 200 if SOAK else 3
LINES = 5_000
SAVER = f"""
import sys
from pathlib import Path
from apocrypha_tui.features.notebook.files.notebook import CardNotebook

notebook = CardNotebook(Path(sys.argv[1]))
draft = notebook.draft(sys.argv[2])
while True:
    number = int(draft.text.split()[1]) + 1
    draft = notebook.save(draft, f"Version {{number}}\\n" * {LINES}).draft
    print(number, flush=True)
"""


@pytest.mark.long
def test_a_kill_during_a_save_leaves_the_old_card_or_the_new(tmp_path):
    (vault := tmp_path / "vault").mkdir()
    (vault / "Ann.md").write_bytes(b"Version 0\n")
    notebook, chance = CardNotebook(campaign := tmp_path / "campaign"), random.Random(1)
    notebook.link(vault)
    notebook.keep(card := notebook.cards()[0].id)
    for _ in range(KILLS):
        command = [sys.executable, "-c", SAVER, campaign, card]
        with subprocess.Popen(command, stdout=subprocess.PIPE) as saver:
            confirmed = [saver.stdout.readline()]
            time.sleep(chance.uniform(0, 0.05))
            saver.kill()
            last = int([*confirmed, *saver.stdout.read().split()][-1])
        whole = [f"Version {number}\n".encode() * LINES for number in (last, last + 1)]
        assert (vault / "Ann.md").read_bytes() in whole
        reopened = CardNotebook(campaign)
        assert ([each.id for each in reopened.cards()], reopened.problems()) == ([card], [])
        assert len([*vault.iterdir()]) <= 2
