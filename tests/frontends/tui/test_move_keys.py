"""Moves by key, at the GM's table and at a seat."""

from contextlib import contextmanager

import pytest

from apocrypha_tui.application.seats.controller import SeatService
from apocrypha_tui.frontends.tui.apps.seat import SeatApp
from apocrypha_tui.frontends.tui.terminal.capabilities import ALL_COLOURS
from tests.features.moves.settings import FIRST, SETTINGS, held
from tests.frontends.tui.pilot import Screen, launcher_on
from tests.support import APOCRYPHA_PARTY, APRPG_PARTY, Game


def table(library, system="aprpg", more=""):
    party = APRPG_PARTY if system == "aprpg" else APOCRYPHA_PARTY
    with Game(library, system, "Kestrel", party) as game:
        game.house_rules(SETTINGS[system] + more)
    launcher = launcher_on(library)
    launcher.open(game.folder)
    return launcher


@pytest.fixture
def gm(library):
    with Screen(table(library)) as screen:
        yield screen


@contextmanager
def seated(library, system, size=(80, 24)):
    launcher = table(library, system)
    seat = SeatService(launcher.current).join(FIRST)
    with Screen(SeatApp(seat, colours=ALL_COLOURS), size) as screen:
        yield screen, launcher.current
    launcher.close()


def line_with(screen, words):
    return next(line for line in screen.lines if words in line)


def test_a_move_shows_its_odds_and_terms_and_then_its_result_and_choice(gm):
    assert line_with(gm, "• Jury-rig").split()[-4:] == ["+0", "17%", "42%", "42%"]
    assert "• Hard burn" not in gm.press("jjjjjj").screen
    assert "When you patch a system" in gm.screen
    assert "Dell · Jury-rig · Sharp +0 · costs 20 Credits" in gm.screen
    gm.press("d44<enter>")
    assert "Dell has a choice to make for Jury-rig" in gm.lines[1]
    assert "Jury-rig: Choose one.  (1) It leaks.  (2) It burns you." in gm.lines[-3]
    assert "Dell's Oxygen" in gm.press("<enter>").screen and "6→5" in gm.screen
    gm.press("1")
    assert held(gm.controller, "oxygen") == 5 and "→ It leaks." in gm.lines[-3]


def test_r_asks_what_to_roll_a_move_with_and_makes_an_unrolled_one_at_once(gm):
    assert "Swift +1" in gm.press("Fscav<enter>r").screen
    assert gm.press("2").controller.table.last_roll.using == "Swift"
    assert "Resupply is not rolled" in gm.press("Fresup<enter>d").said
    assert "Dell uses Resupply" in gm.press("r").screen


def test_an_unrolled_move_takes_the_banner_from_an_earlier_roll_until_the_next_entry(gm):
    gm.do("roll Dell strong dice 3 3", "move Dell resupply")
    banner = "\n".join(gm.lines[-5:-1])
    assert "• Dell uses Resupply" in banner and "The tanks hiss." in banner
    assert "Dell's 8:" in gm.lines[-2] and "SUCCESS" not in banner
    assert "MIXED SUCCESS" in gm.do("note -- Quiet.").lines[-3]


def test_a_players_banner_has_an_unrolled_move_without_its_hidden_effects(library):
    with seated(library, "aprpg") as (dell, gm):
        dell.call(gm.send_line, "track hide Hull")
        dell.call(gm.send_line, "move Dell resupply")
        assert "• Dell uses Resupply" in dell.screen and "Hull" not in dell.screen


def test_a_long_move_keeps_its_name_where_no_figure_needs_the_room(library):
    with Screen(table(library, more="[moves.breathe_from_the_reserve_tank]\n")) as gm:
        assert "▸• Breathe from the reserve tank" in gm.press("Fbreathe<enter>").screen


def test_a_price_that_cannot_be_paid_says_so_in_a_line_that_fits(gm):
    gm.do("track set Credits 5").press("Fjury<enter>")
    assert "Not enough Credits: it costs 20." in gm.screen


def test_the_next_roll_takes_a_second_row_rather_than_lose_most_of_its_words(library):
    more = "[moves.pray_at_the_broken_altar]\npay.credits = 20\non.success_hope = {}\n"
    with Screen(table(library, "apocrypha", more)) as gm:
        set_up = gm.press("Fpray<enter>").screen.partition("─ Next roll")[2].partition("─ Log")[0]
        assert "Pray at the broken altar" in set_up and "…" not in set_up


def test_a_choice_does_nothing_once_the_roll_that_it_showed_has_changed(gm):
    gm.do("move Dell jury dice 4 4").press("<enter>")
    gm.call(gm.controller.send_line, "move Dell jury dice 4 5")
    gm.press("1")
    assert held(gm.controller, "oxygen") == 6 and "Dell chooses for Jury-rig" in gm.screen


def test_the_gm_calls_for_the_selected_move_and_rolls_it_for_all(gm):
    gm.press("Fjury<enter>Aa<ctrl+s>")
    assert "Still to roll for Jury-rig" in gm.lines[1]
    gm.press("<enter>r")
    assert held(gm.controller, "credits") == 60


def test_the_gm_gives_a_move_which_is_then_on_the_sheet(gm):
    gm.press("pMhard<enter>").resize(100, 50)
    assert "Hard burn · with Swift or Strong · costs 1 Stress" in gm.press("i").screen


def test_one_of_a_thousand_moves_is_found_by_typing(library):
    more = "".join(f'[moves.trick_{n}]\nstat = "Swift"\non.failure = {{}}\n' for n in range(995))
    with Screen(table(library, more=more)) as gm:
        assert "▸• Trick 871" in gm.press("F871<enter>").screen
        assert gm.press("r").controller.table.last_roll.move.name == "Trick 871"


def test_a_player_answers_a_call_for_a_move_and_makes_its_choice(library):
    with seated(library, "apocrypha") as (mira, gm):
        mira.call(gm.send_line, "call Mira move jury vs 14")
        assert "You are called to roll for Jury-rig, against 14." in mira.lines[1]
        mira.press("d15 2<enter>")
        assert "F Make your choice for Jury-rig." in mira.lines[1]
        assert "Choose one.  (1) It leaks." in mira.press("v").screen
        mira.press("<escape>F2")
        assert held(gm, "fear") == 3


def test_a_players_rules_have_the_moves_without_any_hidden_track(library):
    with seated(library, "aprpg") as (dell, _):
        assert "Failure: It blows. (+1 Harm, -2 Oxygen, -3 Hull)" in dell.press("Rjury").screen
