"""What `config.toml` does to the terminal's keys, and the theme that is remembered."""

import pytest

from apocrypha_tui.core.refusal import Refusal
from apocrypha_tui.frontends.tui.settings import load_config
from apocrypha_tui.storage.settings.config import config_path
from apocrypha_tui.wiring import GAMES
from tests.frontends.tui.pilot import Screen, table_with
from tests.support import APOCRYPHA_PARTY


def settings(text):
    config_path().parent.mkdir(parents=True, exist_ok=True)
    config_path().write_text(text, "utf-8")
    return load_config(config_path(), GAMES)


@pytest.mark.parametrize(
    ("key", "pressed"), [("Y", "Y"), (",", ","), ("space", " "), ("'", "'"), ("é", "é")]
)
def test_any_character_can_be_bound_even_the_one_that_copies_the_recap(library, key, pressed):
    keys = settings(f'keys.roll = "{key}"').keys
    with Screen(table_with(library, "apocrypha", APOCRYPHA_PARTY), keys=keys) as gm:
        assert gm.press(pressed).state["last_roll"]
        assert gm.app.clipboard == ""


def test_a_key_in_the_settings_wins_over_the_action_that_usually_has_it(library):
    keys = settings('keys.roll = "u"').keys
    with Screen(table_with(library, "apocrypha", APOCRYPHA_PARTY), keys=keys) as gm:
        assert gm.press("u").state["last_roll"]


def test_a_key_that_the_settings_give_to_two_actions_is_refused():
    with pytest.raises(Refusal, match='"u" is the key of both roll and undo'):
        settings('keys.roll = "u"\nkeys.undo = "u"')


def test_the_theme_that_the_gm_chose_is_remembered(gm):
    assert gm.press("<ctrl+t>").said == "The light theme."
    assert load_config(config_path(), GAMES).theme == "light"
    assert gm.press("<ctrl+t><ctrl+t>").app.theme == "dark"
