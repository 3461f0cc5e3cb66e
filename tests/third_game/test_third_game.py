"""A game that shared code has never heard of is played by key, from a seat and by script."""

import json
import subprocess
import sys

import pytest

from apocrypha_tui.storage.campaign_library import CampaignLibrary
from apocrypha_tui.wiring import GAMES
from tests.fork_server import forked
from tests.frontends.seats.ssh.hosts import Host
from tests.frontends.tui.pilot import Screen, launcher_on, table_with
from tests.third_game.plugin import PLUGIN

PARTY = ["pc add Wick nerve", "pc add Tallow wits"]


@pytest.fixture
def library(tmp_path):
    return CampaignLibrary({**GAMES, "lanterns": PLUGIN}, tmp_path / "data")


def test_it_is_played_by_key_from_the_welcome_screen(library):
    with Screen(launcher_on(library)) as gm:
        gm.press("nDeep<enter>l<enter>")
        assert "Make your first character" in gm.screen
        gm.press("<enter>Wick<enter><enter>w<enter>")
        assert gm.last == "Wick joins the party · Nerve +1, Wits +3"
        assert "Wits" in gm.screen and "63%" in gm.screen
        assert (
            gm.press("jd1 2 3<enter>").last
            == "Wick rolls Wits: highest of 1, 2, [3] = 3 DARK · Oil 3→2"
        )
        assert "highest of 1, 2, [3] = 3" in gm.screen
        assert gm.press("ff").pc("Wick").tracks["oil"] == 3
        assert gm.press("u").pc("Wick").tracks["oil"] == 2
        assert gm.press(":correct Wick oil -2<enter>").last == "Wick's sheet is corrected · Oil 2→0"
        assert "DARK" in gm.lines[2]


@pytest.mark.parametrize(
    ("keys", "shown"),
    [
        ("i", "Nerve +3 · Wits +1"),
        ("R", "burns 1 Oil"),
        ("?lantern", "Tend the lantern"),
        ("L", "rolls Nerve"),
        ("T", "Oil burnt"),
        ("y", "Previously, in session 1"),
        ("g", "Wick levels up"),
        ("O", "Overrule Wick's roll"),
        ("A", "Who must roll?"),
        ("M+1 oil<enter>d1 1 1 6<enter>", "highest of 1, 1, 1, [6] = 6"),
        ("an", "A shade"),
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
        seat.send("f1")
        gm.wait_until(lambda: gm.pc("Tallow").tracks["oil"] == 3)
        assert gm.last == "Tallow refills the lantern (by Tallow)"
        seat.send("v")
        assert "Wick" in seat.showing("Tallow rolled").showing("Wick").text


def test_it_is_played_by_script(tmp_path):
    def run(*args, script=""):
        command = [sys.executable, "-m", "tests.third_game", "--data-dir", tmp_path, *args]
        return subprocess.run(
            forked(command), input=script, capture_output=True, encoding="utf-8", check=True
        )

    run("new", "Deep", "--system", "lanterns")
    run("run", "Deep", script="pc add Wick nerve\nroll Wick nerve dice 6 5 4")
    state = json.loads(run("show", "Deep", "--json").stdout)
    assert state["last_roll"] == {"dice": [6, 5, 4], "total": 6, "outcome": "light"}
