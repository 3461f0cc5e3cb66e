"""Any key, anywhere: no traceback, no hang, and the save still equals the table."""

import random

import pytest

from apocrypha_tui.games import SYSTEMS
from apocrypha_tui.tui.cells import size
from apocrypha_tui.tui.flows import editing, files
from tests.support import SOAK
from tests.tui.pilot import Screen, lobby_on

KEYS = [
    *map(chr, range(32, 127)),
    *"影é",
    *"123456789reeafhtpgow" * 2,
    *["enter", "escape"] * 14,
    *["ctrl+s", "down", "up", "left", "right", "tab"] * 4,
    *("shift+tab", "backspace", "delete", "home", "end", "pageup", "pagedown", "f1"),
    *("ctrl+p", "ctrl+t", "ctrl+w", "ctrl+u", "ctrl+k"),
]
SIZES = [(80, 24), (120, 40), (40, 12), (180, 50)]
# These leave the app, listen on a port, or write outside the test's folder.
UNBOUND = {"leave": (), "open_seats": (), "campaigns": ()}


@pytest.mark.parametrize("system", SYSTEMS)
@pytest.mark.parametrize("seed", range(3 if SOAK else 1))
def test_random_keys(library, system, seed, monkeypatch, tmp_path):
    monkeypatch.chdir(tmp_path)
    for module in (editing, files):
        monkeypatch.setattr(module, "run_editor", lambda *_: None)
    dice, shape = random.Random(seed), SIZES[0]
    table = lobby_on(library, keys=UNBOUND).table(library.install_example(system))
    for name in (*UNBOUND, "import_files", "export_files"):
        del table.keys.actions[name]
    with Screen(table) as gm:

        async def play(count):
            nonlocal shape
            for key in dice.choices(KEYS, k=count):
                gm.desk.press(key)
                shape = dice.choice(SIZES) if dice.random() < 0.02 else shape
                assert {*map(size, gm.desk.frame(*shape))} == {shape[0]}

        for _ in range(200 if SOAK else 20):
            gm.run(play(50))
            gm.settle()
        assert table.campaign.folder.journal(table.table.session).table == table.table
