"""The players' screen, in a process of its own."""

import pytest

from apocrypha_tui.application.watcher import Watcher
from apocrypha_tui.frontends.tui.apps.watch import WatchApp
from apocrypha_tui.frontends.tui.drawing.large_letters import enlarged
from apocrypha_tui.frontends.tui.terminal.capabilities import ALL_COLOURS
from apocrypha_tui.frontends.tui.widgets.big_screen.large_roll import LargeRoll, Latest
from apocrypha_tui.storage.settings.config import Config
from apocrypha_tui.ui.views import DieFace
from apocrypha_tui.wiring import GAMES
from tests.frontends.tui.pilot import Screen
from tests.frontends.tui.terminal.playing import Console, app
from tests.support import Game, cli


def watching(game):
    return Console(app(game.library, "watch", game.folder.name), (120, 40))


def piloted(folder, size=(120, 40), **settings):
    watcher = Watcher(folder, GAMES[folder.system])
    return Screen(WatchApp(watcher, Config(**settings), colours=ALL_COLOURS), size)


def is_large(words, text):
    return any(all(line in text for line in enlarged(words, scale)) for scale in range(1, 5))


def files(game):
    return {path: path.read_bytes() for path in game.folder.path.rglob("*") if path.is_file()}


@pytest.mark.slow
def test_it_shows_the_scene_party_meters_clocks_and_the_roll_large(apocrypha):
    with watching(apocrypha) as tv:
        tv.wait_for("The next roll will be shown here")
        apocrypha.do("scene start -- Do they cross?", "clock add Tide 6", "clock tick Tide 2")
        apocrypha.do("fear 7", "roll Mira Smuggler dice 10 4")
        tv.wait_until(lambda: is_large("16", tv.text) and is_large("SUCCESS WITH HOPE", tv.text))
        for shown in ("Do they cross?", "Brother Ode", "●●○○○○ 2", "7/12", "■■□□□□ 2/6"):
            tv.wait_for(shown)
        apocrypha.do("undo")
        tv.wait_for("The next roll will be shown here")


@pytest.mark.slow
def test_it_follows_into_the_next_session(aprpg):
    with watching(aprpg) as tv:
        tv.wait_for("Session 1")
        aprpg.do("session end", "session start", "harm Kit 3", "roll Kit swift dice 6 6")
        tv.wait_until(lambda: "Session 2" in tv.text and is_large("FULL SUCCESS", tv.text))
        tv.wait_for("3/7")
        aprpg.do("pause")
        tv.wait_until(lambda: is_large("PAUSED", tv.text))


@pytest.mark.slow
def test_it_is_read_only_and_silent_until_something_public_happens(apocrypha):
    with watching(apocrypha) as tv:
        tv.wait_for("q quit")
        tv.settle()
        sent = len(tv.output)
        apocrypha.do("secret -- The ferryman sank it.", "clock add Doom 4 hidden")
        before = files(apocrypha)
        tv.send("rusn:fear 3\r")
        assert tv.stays_silent() and len(tv.output) == sent
        tv.send("q")
        assert tv.wait() == 0 and tv.is_restored and files(apocrypha) == before


def test_damage_stops_it_without_quoting_the_save_and_it_goes_on_once_repaired(apocrypha):
    apocrypha.do("secret -- Xyzzy", "note -- All is well.")
    path = apocrypha.folder.session_path(1)
    whole = path.read_text("utf-8")
    with watching(apocrypha) as tv:
        tv.wait_for("All is well.")
        path.write_text(whole.replace('"Xyzzy"', "Xyzzy"), "utf-8")
        tv.wait_for("This is how it last stood")
        path.write_text(whole.replace("All is well", "All is mended"), "utf-8")
        tv.showing("All is mended.").wait_for("q quit")
        assert b"Xyzzy" not in tv.output


@pytest.mark.slow
def test_an_unknown_campaign_is_named(library):
    with Console(app(library, "watch", "Nowhere")) as tv:
        status, said = tv.parting()
    assert status == 1 and said.strip() == cli(library, "show", "Nowhere").stderr.strip()


@pytest.mark.long
@pytest.mark.parametrize("system", GAMES)
def test_it_fills_any_screen_exactly_and_can_keep_to_ascii(library, system):
    with Game(library, system, "Empty") as empty:
        folders = empty.folder, library.install_example(system)
    for folder in folders:
        with piloted(folder, ascii=True) as tv:
            assert tv.screen.isascii()
            for width in (1, 9, 40, 80, 120, 240):
                for height in (1, 3, 12, 24, 40, 67):
                    strips = tv.resize(width, height).strips
                    assert [strip.cell_length for strip in strips] == [width] * height
                    assert tv.screen.isascii()


@pytest.mark.parametrize("count", [1, 3, 8])
def test_a_roll_of_any_number_of_dice_shows_every_die(aprpg, count):
    aprpg.do("roll Kit swift")
    with piloted(aprpg.folder) as tv:
        large = tv.app.screen.query_one(LargeRoll)
        dice = tuple(DieFace(f"D{n}", 5, 6, "plain") for n in range(count))
        tv.call(large.show, Latest(large.view.roll._replace(dice=dice), ""))
        assert tv.screen.count("╭") == count
        assert all(f" {die.name} " in tv.screen for die in dice)


def test_switching_to_ascii_redraws_the_roll_without_half_blocks(aprpg):
    aprpg.do("roll Kit swift dice 6 6")
    with piloted(aprpg.folder, (80, 30)) as tv:
        assert "▀" in tv.screen
        tv.call(setattr, tv.app, "ascii", True)
        assert all(line.replace("█", "#") in tv.screen for line in enlarged("14", 2))


def test_a_party_too_large_for_cards_is_listed_with_nobody_selected(apocrypha):
    apocrypha.do(*(f'pc add {name} "A +2" "B +1" "C +1"' for name in ("Ann", "Bo", "Cy")))
    with piloted(apocrypha.folder, (80, 40)) as tv:
        assert "─ Party" in tv.screen and "5 Cy" in tv.screen and "▸" not in tv.screen
        assert "─ Cy ─" in tv.resize(120, 40).screen
