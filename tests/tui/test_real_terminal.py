"""The app on a real pty, where keys arrive in bursts and the process can be killed."""

import json

from tests.support import APOCRYPHA_PARTY, APP, Game, cli
from tests.terminal import Terminal
from tests.tui.test_layout import AWKWARD


def playing(library, **how):
    with Game(library, "apocrypha", "Salt", APOCRYPHA_PARTY):
        pass
    terminal = Terminal([*APP, "--data-dir", library.data_dir, "play", "Salt"], (80, 24), **how)
    terminal.wait_for("Next roll")
    return terminal


def test_a_burst_lands_in_order_and_survives_kill_9(library):
    with playing(library) as terminal:
        terminal.send("none\rntwo\r:fear 5\r2jSThe flood\rd10 4\reH11\rusnthe end\r")
        terminal.wait_for("the end")
        terminal.kill()
    with library.find("Salt").session_path(1).open() as file:
        assert "the end" in file.read()
    entries = library.find("Salt").journal(1).entries[2:]
    assert [(e.kind, e.text) for e in entries] == [
        *(("note", "one"), ("note", "two"), ("fear", ""), ("stress", "The flood")),
        *(("roll", ""), ("reroll", ""), ("undo", ""), ("stress", ""), ("note", "the end")),
    ]
    assert json.loads(cli(library, "show", "Salt", "--json").stdout)["fear"] == 2


def test_awkward_names_show_as_typed_in_straight_columns(library):
    with playing(library) as terminal:
        terminal.send("".join(f':pc add "{name}" "A +2" "B +1" "C +1"\r' for name in AWKWARD))
        terminal.wait_for("影の子 joins")
        for place, name in enumerate(AWKWARD, 3):
            assert f"{place} {name} " in terminal.text
        assert {terminal.screen.buffer[y][31].data for y in range(2, 7)} == {"│"}


def test_the_screen_comes_back_after_the_editor(library):
    with playing(library, env={"VISUAL": "sed -i.bak s/Smuggler/Pilot/"}) as terminal:
        terminal.send("pE")
        terminal.wait_for("▸Pilot")
        terminal.send("r")
        terminal.wait_for("Mira Voss rolls")
        terminal.send("q")
        assert terminal.wait() == 0
