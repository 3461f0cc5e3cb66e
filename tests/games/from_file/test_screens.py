"""A game from a file is played by key, from a seat and by script."""

import json

import pytest

from tests.frontends.seats.ssh.hosts import Host
from tests.frontends.tui.pilot import Screen, launcher_on, table_with
from tests.support import LANTERNS, cli
from tests.support import LANTERNS_PARTY as PARTY


def test_it_is_played_by_key_from_the_welcome_screen(library):
    assert cli(library, "games", "--add", LANTERNS).returncode == 0
    with Screen(launcher_on(library)) as gm:
        gm.press("nDeep<enter>lant<enter>")
        assert "Make your first character" in gm.screen
        gm.press("<enter>Wick<enter><enter>1<enter><enter>")
        assert gm.last == "Wick joins the party, at level 1 · Nerve 1, Wits 3"
        assert "Wits" in gm.screen and "63%" in gm.screen
        assert (
            gm.press("jd1 2 3<enter>").last
            == "Wick rolls Wits: highest of 1, 2, [3] = 3 DARK · Oil 3→2"
        )
        assert "highest of 1, 2, [3] = 3" in gm.screen
        assert gm.press("jr").pc("Wick").tracks["oil"] == 3
        assert gm.press("u").pc("Wick").tracks["oil"] == 2
        assert gm.press(":correct Wick oil -2<enter>").last == "Wick's sheet is corrected · Oil 2→0"
        assert "DARK" in gm.lines[2]


@pytest.mark.parametrize(
    ("keys", "shown"),
    [
        ("i", "Nerve 3 · Wits 1"),
        ("Roil", "burns 1 Oil"),
        ("?stat", "pc add NAME [STAT N]"),
        ("L", "rolls Nerve"),
        ("T", "Stats never used"),
        ("y", "Previously, in session 1"),
        ("g", "Wick levels up"),
        ("O", "Overrule Wick's roll"),
        ("A", "Who must roll?"),
        ("M+1 oil<enter>d1 1 1 6<enter>", "highest of 1, 1, 1, [6] = 6"),
        ("an", "An adversary"),
    ],
)
def test_the_shared_screens_serve_it_too(library, keys, shown):
    with Screen(table_with(library, "lanterns", [*PARTY, "roll Wick nerve dice 1 1 1"])) as gm:
        gm.press(keys).wait_for(shown)
        assert shown in gm.screen


@pytest.mark.slow
def test_it_is_played_from_an_ssh_seat(library, tmp_path):
    with Host(library, tmp_path, "lanterns", PARTY) as gm:
        seat = gm.join("Tallow")
        seat.send("jd1 1 2\r")
        seat.showing("Oil 3→2")
        assert (
            gm.last
            == "Tallow rolls Wits: highest of 1, 1, [2] = 2 DARK · real dice · Oil 3→2 (by Tallow)"
        )
        seat.send("jr")
        gm.wait_until(lambda: gm.pc("Tallow").tracks["oil"] == 3)
        assert gm.last == "Tallow uses Refill · Oil 2→3 · Oil is full at 3: 2 lost (by Tallow)"
        seat.send("v")
        assert "Wick" in seat.showing("Tallow rolled").showing("Wick").text


def test_it_is_played_by_script(library):
    def run(*args, script=""):
        done = cli(library, *args, stdin=script)
        assert done.returncode == 0, done.stderr
        return done

    run("new", "Deep", "--system", LANTERNS)
    run("run", "Deep", script="pc add Wick nerve 3\nroll Wick nerve dice 6 5 4")
    state = json.loads(run("show", "Deep", "--json").stdout)
    assert (state["system"], state["characters"][0]["stats"]) == (
        "lanterns",
        {"nerve": 3, "wits": 1},
    )
    assert [track["name"] for track in state["characters"][0]["tracks"]] == ["Oil", "Lore"]
    assert "LIGHT" in run("log", "Deep", "--outcome", "light").stdout
    assert state["last_roll"] == {"dice": [6, 5, 4], "total": 6, "outcome": "light"}
