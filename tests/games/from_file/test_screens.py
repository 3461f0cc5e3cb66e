"""A game from a file is played by key, from a seat and by script."""

import json

import pytest

from apocrypha_tui.application.gm_controller import GmController
from apocrypha_tui.frontends.seats.web.pages.room_parts import _roll
from apocrypha_tui.frontends.tui.widgets.big_screen.large_roll import _result
from tests.frontends.programs.assistant import assistant_at
from tests.frontends.seats.ssh.hosts import Host
from tests.frontends.tui.pilot import Screen, launcher_on, table_with
from tests.games.from_file.files import game_file
from tests.storage.sync.laptops import two_laptops
from tests.support import LANTERNS, Game, cli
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
        ("g", "a level-up comes at 10"),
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


def test_the_big_screen_frames_only_the_dice_that_count(library):
    with Game(library, "lanterns", "Deep", [*PARTY, "roll Wick nerve dice 5 2 5"]) as game:
        shown = GmController(game.plugin, game.campaign).view().last_roll
    rows = ["".join(run.text for run in row) for row in _result(shown, 70, 6, ascii=False)]
    assert rows[0].count("╭") == 2


@pytest.mark.parametrize(
    ("text", "shown"), [("It holds", "It holds."), ("It holds.", "It holds."), ("Run!", "Run!")]
)
def test_a_page_ends_an_outcomes_text_with_one_mark(start, text, shown):
    roll = f'dice = "2d6"\noutcomes = [{{ id = "any", text = "{text}" }}]'
    game = start(game_file(roll), "pc add Kit nerve 0", "roll Kit nerve")
    assert _roll(GmController(game.plugin, game.campaign).view().last_roll).story == shown


def test_play_from_two_computers_is_merged_under_the_files_rules(library):
    with Game(library, "lanterns", "Deep", PARTY) as game:
        folder = game.folder
    a, b = two_laptops(library, folder)
    a.play("roll Wick nerve dice 1 1 1", "correct Wick wits 2")
    b.play("roll Wick nerve dice 1 2 2", "correct Wick nerve 4")
    b.receive(a, "session-001.toml", "copy.toml")
    b.keep("both")
    wick = b.open().bus.table.characters[0]
    b.close()
    assert (wick.stats, wick.tracks["oil"]) == ({"nerve": 4, "wits": 2}, 1)


def test_an_assistant_is_told_its_rules_and_held_to_the_usual_rights(library):
    Game(library, "lanterns", "Deep", PARTY).campaign.close()
    with assistant_at(library.data_dir, "Deep") as assistant:
        job = assistant.run(assistant.client.get_prompt, "game_master").messages[0].content.text
        assert "# The rules of Lanterns" in job and "Roll one d6 for each point" in job
        assert "highest of" in assistant.send("pc add Rush wits 3", "roll Rush wits")
        for line in ("roll Wick wits dice 6", "overrule blaze -- Why", "correct Wick wits 9"):
            assistant.refused("send", command=line)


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
