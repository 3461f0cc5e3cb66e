"""The table at any size, with any names."""

import pytest
from rich.cells import cell_len

from apocrypha_tui.tui.cells import DOT, cut, fit, size, text, wrap
from apocrypha_tui.tui.look import Look
from tests.tui.pilot import Screen, lobby_on, table_with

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


@pytest.mark.parametrize("system", ["apocrypha", "aprpg"])
def test_every_size_is_filled_exactly(library, system):
    with Screen(lobby_on(library).demo(system)) as gm:
        for keys in ("", "e", "<escape>P", "<escape>?", "<escape>:roll "):
            gm.press(keys)
            for width in (1, 9, 40, 79, 80, 109, 110, 170):
                for height in (1, 3, 12, 23, 24, 32, 60):
                    assert [*map(size, gm.desk.frame(width, height))] == [width] * height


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
    with Screen(lobby_on(library).demo(system), (120, 40), Look(ascii=True)) as gm:
        for keys in ("", "e", "<escape>P", "<escape>?", "<escape>L", "<escape>T"):
            assert {c for c in gm.press(keys).screen if not c.isascii()} == set()


def test_half_of_a_wide_character_becomes_a_space():
    assert cut(text("影の子"), 1, 5) == ((" の ", ""),)
    assert fit(text("影の子"), 4) == (("影 ", ""), ("…", ""))


def test_a_list_breaks_between_its_items():
    rows = wrap((("one two", ""), DOT, ("three four", "")), 16)
    assert ["".join(words for words, _ in row) for row in rows] == ["one two", "three four"]


def test_a_tall_screen_shows_the_whole_of_the_next_roll(library):
    with Screen(lobby_on(library).demo("apocrypha"), (120, 40)) as gm:
        assert "Mira Voss · Smuggler of the Salt Marsh +2 · ◂ vs 15 ▸" in gm.screen
        assert "at The Tollkeeper: Knows Every Debt" in gm.screen
