"""The prompt, help, palette, mouse and settings."""

import pytest
from textual import events

from apocrypha_tui.wiring import GAMES
from tests.frontends.tui.pilot import Screen, demo_of, table_with
from tests.support import APOCRYPHA_PARTY


@pytest.mark.parametrize("system", GAMES)
def test_every_action_has_its_function_and_every_key_its_binding(library, system):
    with Screen(demo_of(library, system)) as gm:
        keymap, table = gm.app.keymap, gm.app.screen
        assert table.handlers.keys() == keymap.actions.keys()
        bound = [active.binding.id for active in table.active_bindings.values()]
        assert sorted(filter(None, bound)) == sorted(keymap.by_key.values())


def test_the_prompt_completes_verbs_names_and_keywords(gm):
    gm.press(":stre<tab>Mi<tab>Ow<tab>li<tab>")
    assert gm.lines[-1].strip() == ':stress "Mira Voss" "Owes the Tollkeeper" light'
    assert gm.press("<enter>").pc("Mira").keywords[2].light == 1


def test_a_refused_line_is_one_key_away_in_the_history(gm):
    assert "Nobody" in gm.do("roll Nobody").said
    gm.press(":<up><ctrl+w>Mira<enter>")
    assert gm.state["last_roll"]


def test_a_paste_at_the_table_is_never_taken_for_keys(gm):
    gm.post(events.Paste("rrr"))
    assert gm.state["last_roll"] is None


def test_a_key_that_does_nothing_says_so(gm):
    assert gm.press("%").said == '"%" does nothing here: ? lists the keys.'


@pytest.mark.parametrize("key", ["?", "<f1>"])
def test_help_lists_keys_and_commands(gm, key):
    gm.press(key + "montage")
    assert "Rest, or a montage" in gm.screen
    assert "Let time pass" in gm.screen


def test_a_rebound_key_works_and_is_shown_everywhere(library):
    with Screen(table_with(library, "apocrypha", APOCRYPHA_PARTY), keys={"roll": ("F5",)}) as gm:
        assert gm.press("r").state["last_roll"] is None
        assert gm.press("<f5>").state["last_roll"]
        assert gm.lines[-1].startswith(" F5 roll")
        assert " F5  " in gm.press("?what is set up").screen


def test_the_palette_runs_actions_and_begins_commands(gm):
    assert gm.press("<ctrl+p>unlock rolling<enter>").controller.table.locked
    assert gm.press("<ctrl+p>: clock add<enter>").lines[-1].startswith(":clock add ")


def test_the_reference_gives_the_numbers_in_force(gm):
    gm.controller.campaign.folder.path.joinpath("house-rules.toml").write_text("hope.max = 9")
    assert "9 at most" in gm.do("rules reload").press("Rtheir own hope").screen


def test_the_theme_changes_in_place(gm):
    dark = gm.call(gm.app.export_screenshot)
    assert "#f7f1e3" in gm.press("<ctrl+t>").call(gm.app.export_screenshot)
    assert "#f7f1e3" not in dark


def test_the_mouse_selects_and_acts(gm):
    gm.click("2 Brother Ode")
    gm.click("Seeks Pardon   ")
    gm.click("r roll")
    assert gm.controller.table.last_roll.using == "Seeks Pardon"


@pytest.mark.parametrize("key", ["q", "<ctrl+c>", "<ctrl+q>"])
def test_quitting_asks_nothing(gm, key):
    gm.press(key)
    assert gm.app.return_code == 0
