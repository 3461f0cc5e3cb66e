"""The table at any size, with any names."""

import re

import pytest
from rich.cells import cell_len

from apocrypha_tui.frontends.tui.drawing.figures import pips
from apocrypha_tui.frontends.tui.drawing.rows import DOT, Run, cut, fit, plain, text, wrap
from apocrypha_tui.frontends.tui.screens import table
from apocrypha_tui.frontends.tui.widgets.table.layouts import SinglePaneLayout
from tests.frontends.tui.pilot import Screen, demo_of, table_with

AWKWARD = ["Zoë [b]", "[/]", "影の子"]
KEYWORDS = " ".join(f'"Keyword {n} +1"' for n in range(1, 19))
CROWD = [f'pc add "Hero {n}" level 6 {KEYWORDS}' for n in range(1, 9)]


@pytest.mark.parametrize("shape", [(80, 24), (120, 40), (200, 50)])
def test_eight_characters_of_eighteen_keywords_stay_in_reach(library, shape):
    with Screen(table_with(library, "apocrypha", CROWD), shape) as gm:
        gm.press("8kkr")
        assert all(f"{n} Hero {n}" in gm.screen for n in range(1, 9))
        assert "▸Keyword 18" in gm.screen
        assert "Hero 8 rolls" in gm.screen


@pytest.mark.long
@pytest.mark.parametrize("system", ["apocrypha", "aprpg"])
@pytest.mark.parametrize("keys", ["", "e", "P", "?", ":roll "])
def test_every_size_is_filled_exactly(library, system, keys):
    with Screen(demo_of(library, system)) as gm:
        gm.press(keys)
        for width in (1, 9, 40, 79, 80, 109, 110, 170):
            for height in (1, 3, 12, 23, 24, 32, 60):
                assert [*map(cell_len, gm.resize(width, height).lines)] == [width] * height


def test_a_signal_to_end_in_the_middle_of_a_resize_is_no_crash(gm, monkeypatch):
    monkeypatch.setattr(table, "layout_for", lambda _: SinglePaneLayout)
    screen = gm.app.screen

    async def resize_while_ending():
        gm.app.exit(return_code=143)
        await screen.on_resize()

    gm.run(resize_while_ending())
    assert isinstance(screen.panes, SinglePaneLayout) and gm.app.return_code == 143


def test_a_resize_is_followed(gm):
    gm.resize(120, 40)
    assert "The whole party" in gm.screen
    gm.resize(50, 18)
    assert "Keywords" in gm.screen
    assert "Party" not in gm.screen
    assert "Party" in gm.press("<tab><tab><tab>").screen


def test_names_show_as_typed_and_keep_the_columns_straight(gm):
    gm.do(*(f'pc add "{name}" "{name} +2" "B +1" "C +1"' for name in AWKWARD))
    for name in AWKWARD:
        line = next(line for line in gm.lines if f" {name} " in line)
        assert cell_len(line[: line.index("│")]) == 31


@pytest.mark.parametrize("system", ["apocrypha", "aprpg"])
def test_the_ascii_setting_draws_only_ascii(library, system):
    with Screen(demo_of(library, system), (120, 40), ascii=True) as gm:
        for keys in ("", "e", "<escape>P", "<escape>?", "<escape>L", "<escape>T"):
            assert {c for c in gm.press(keys).screen if not c.isascii()} == set()


def test_half_of_a_wide_character_becomes_a_space():
    assert cut(text("影の子"), 5) == (Run("影の "),)
    assert fit(text("影の子"), 4) == (Run("影 "), Run("…"))


def test_a_list_breaks_between_its_items():
    rows = wrap((Run("one two"), DOT, Run("three four")), 16)
    assert [*map(plain, rows)] == ["one two", "three four"]


def test_a_tall_screen_shows_the_whole_of_the_next_roll(library):
    with Screen(demo_of(library, "apocrypha"), (120, 40)) as gm:
        assert "Mira Voss · Smuggler of the Salt Marsh +2 · ◂ vs 15 ▸" in gm.screen
        assert "at The Tollkeeper: Knows Every Debt" in gm.screen


def test_from_170_columns_the_log_stands_apart(gm):
    assert "Keywords" in gm.resize(170, 40).lines[2]
    assert "─ Log ─" in gm.lines[2]
    assert "─ Log ─" not in gm.resize(169, 40).lines[2]


def test_out_of_a_fight_the_whole_party_is_in_the_lower_left(gm):
    assert gm.resize(120, 40).find("The whole party")[0] < 40
    assert gm.do('foe add Wolf minor vs 12 threshold 2 "Fangs +1"').find("The whole party")[0] > 40


def test_spare_rows_hold_the_story_and_the_keys_that_the_footer_leaves_out(gm):
    gm.resize(120, 50).do("act start -- Who owns the tide?")
    assert "Act 1: Who owns the tide?" in "\n".join(line[:40] for line in gm.lines[1:])
    gm.click("i sheet")
    assert not gm.at_table


def test_a_clock_that_does_not_fit_is_marked_with_the_key_that_shows_it(gm):
    gm.do(*(f"clock add Clock{n} 4" for n in "ABCD"))
    title = next(line for line in gm.lines if "Clocks" in line)
    assert "ClockD" not in "\n".join(line[:31] for line in gm.lines[:14])
    assert "↓1" in title
    assert "w all" in title


def test_a_condition_that_does_not_fit_is_marked_with_the_key_that_shows_it(aprpg_gm):
    aprpg_gm.do(*(f"condition Dell {name} physical 1" for name in ("Cut", "Burnt", "Lame", "Deaf")))
    aprpg_gm.do("clock add Dawn 4")
    assert re.search(r"i \d more", aprpg_gm.screen)
    assert "Deaf" in aprpg_gm.press("i").screen


@pytest.mark.parametrize(
    ("filled", "total", "drawn"),
    [(6, 8, "████░░"), (7, 8, "█████░"), (99, 100, "█████░"), (1, 100, "█░░░░░"), (9, 3, "■■■")],
)
def test_a_scaled_meter_looks_empty_or_full_only_when_it_is(filled, total, drawn):
    assert plain(pips(filled, total, "bad", "■□", 6)) == drawn
