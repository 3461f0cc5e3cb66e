"""Stress, Hope and Fear, by key."""

import pytest

from tests.frontends.tui.test_rolling_keys import TOLLKEEPER


def smuggler(gm):
    return gm.pc("Mira").keywords[0]


@pytest.mark.parametrize(
    ("keys", "light", "deep", "fear"),
    [
        ("s", 1, (), 4),
        ("x", 1, (), 5),
        ("SThe boat sank<enter>", 0, ("The boat sank",), 3),
        ("XThe boat sank<enter>", 0, ("The boat sank",), 5),
        ("fs<enter>", 1, (), 4),
        ("fSThe boat sank<enter>", 0, ("The boat sank",), 3),
        ("fcThe rope frays<enter>", 0, (), 4),
        ("fiHorns<enter>", 0, (), 2),
        ("f=9<enter><enter>", 0, (), 9),
    ],
)
def test_stress_and_what_fear_buys(gm, keys, light, deep, fear):
    gm.do("fear 5").press(keys)
    assert (smuggler(gm).light, smuggler(gm).deep, gm.state["fear"]) == (light, deep, fear)
    assert gm.at_table


def test_deep_stress_that_cannot_be_paid_is_refused_before_any_typing(gm):
    assert "costs 2 Fear and the pool holds 1" in gm.press("S").said
    assert gm.at_table


def test_stress_needs_a_keyword(gm):
    assert gm.press("kx").said.startswith("Stress sits on a keyword")


@pytest.mark.parametrize("keys", ["c", "h1<enter>"])
def test_light_stress_clears_for_a_hope(gm, keys):
    gm.press("x" + keys)
    assert (smuggler(gm).light, gm.pc("Mira").hope) == (0, 0)


def test_deep_stress_shows_its_source_until_it_is_resolved(gm):
    assert "Deep stress: The boat sank" in gm.press("XThe boat sank<enter>").screen
    gm.press("CShe sails again<enter>")
    assert smuggler(gm).deep == ()


def test_crisis_stands_out_in_the_roster(gm):
    gm.press("jxxjxx")
    assert "CRISIS" in next(line for line in gm.lines if "1 Mira Voss" in line)


def test_the_hope_menu_gives_prices_and_says_what_cannot_be_bought(gm):
    assert "2 Hope ×" in gm.press("h").screen
    assert "costs 2 Hope and Mira Voss has 1" in gm.press("d").said
    gm.press("=+2<ctrl+s>hdA skiff<enter>")
    assert gm.pc("Mira").hope == 1


def test_high_fear_nudges_the_gm(gm):
    assert "spend it" not in gm.do("fear 6").screen
    assert "spend it" in gm.do("fear 7").screen


def test_a_fear_ability_is_paid_and_carried_out_in_one_undo_step(gm):
    gm.do(TOLLKEEPER, "fear 3")
    before = gm.state
    assert "Tollkeeper: Call In" in gm.press("f").screen
    gm.press("14<enter>")
    assert (gm.pc("Brother").keywords[0].light, gm.state["fear"]) == (1, 2)
    assert gm.press("u").state == before


@pytest.mark.parametrize(("keys", "left"), [("zr", [0, 0]), ("zo", [1, 0]), ("zm<enter>", [0, 0])])
def test_rest_and_montage(gm, keys, left):
    gm.press("x2x" + keys)
    assert [gm.pc(name).keywords[0].light for name in ("Mira", "Brother")] == left
